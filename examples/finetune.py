"""A learner for textgauge that fine-tunes a transformer. Copy it, and put in your own model.

    pip install ".[models]"
    textgauge score reviews.csv --learner examples/finetune.py:distilbert \\
        --learner-labels 1000 --learner-folds 1

The settings let one training take about a minute on one core. With a GPU, allow more tokens and
epochs, and freeze no layer. If the processor lacks bfloat16, `bfloat16=False` is quicker.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup


def distilbert() -> "FineTuned":
    return FineTuned("distilbert/distilbert-base-uncased")


@dataclass
class FineTuned:
    """A linear layer on the mean of a transformer's outputs, trained together with it."""

    model: str
    epochs: int = 3
    tokens: int = 64  # the rest of a text is cut off
    batch: int = 16
    frozen_layers: int = 3  # the lowest ones, which stay as they are, like the word embeddings
    rate: float = 1e-4
    head_rate: float = 3e-3
    bfloat16: bool = True
    seed: int = 0

    def fit(self, texts: list[str], labels: np.ndarray) -> Self:
        """`labels` has each text's class or, if texts may have several, a column for each class."""
        torch.manual_seed(self.seed)
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self.multi_label = labels.ndim == 2
        if self.multi_label:
            self.classes_, targets = np.arange(labels.shape[1]), labels.astype(np.float32)
            loss = functional.binary_cross_entropy_with_logits
        else:
            self.classes_, targets = np.unique(labels, return_inverse=True)
            loss = functional.cross_entropy
        self.tokenizer = AutoTokenizer.from_pretrained(self.model)
        self.body = AutoModel.from_pretrained(self.model).to(self.device).train()
        layers = next(part for part in self.body.modules() if isinstance(part, torch.nn.ModuleList))
        self.body.requires_grad_(False)
        layers[self.frozen_layers :].requires_grad_(True)
        self.head = torch.nn.Linear(self.body.config.hidden_size, len(self.classes_))
        head = {"params": self.head.to(self.device).parameters(), "lr": self.head_rate}
        body = {"params": self.body.parameters(), "lr": self.rate}
        optimizer = torch.optim.AdamW([body, head], fused=True)

        random = np.random.default_rng(self.seed)
        batches = [rows for _ in range(self.epochs) for rows in self._batches(texts, random)]
        schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 10, len(batches))
        for rows in batches:
            logits = self._logits([texts[row] for row in rows])
            loss(logits, torch.as_tensor(targets[rows], device=self.device)).backward()
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
        self.body.eval()
        return self

    @torch.no_grad()
    def predict_proba(self, texts: list[str]) -> np.ndarray:
        logits = torch.empty(len(texts), len(self.classes_))
        for rows in self._batches(texts, np.random.default_rng(self.seed)):
            logits[rows] = self._logits([texts[row] for row in rows]).cpu()
        return (logits.sigmoid() if self.multi_label else logits.softmax(dim=1)).numpy()

    def predict(self, texts: list[str]) -> np.ndarray:
        probabilities = self.predict_proba(texts)
        if self.multi_label:
            return probabilities > 0.5
        return self.classes_[probabilities.argmax(axis=1)]

    def _batches(self, texts: list[str], random: np.random.Generator) -> list[np.ndarray]:
        """In random order. Each has texts of about one length, so that little of it is padding."""
        encoded = self.tokenizer(texts, truncation=True, max_length=self.tokens)["input_ids"]
        order = np.argsort([len(ids) + 2 * random.random() for ids in encoded])
        starts = random.permutation(np.arange(0, len(order), self.batch))
        return [order[start : start + self.batch] for start in starts]

    def _logits(self, texts: list[str]) -> torch.Tensor:
        inputs = self.tokenizer(
            texts, padding=True, truncation=True, max_length=self.tokens, return_tensors="pt"
        ).to(self.device)
        with torch.autocast(self.device, torch.bfloat16, enabled=self.bfloat16):
            outputs = self.body(**inputs).last_hidden_state
        mask = inputs["attention_mask"].unsqueeze(-1)
        return self.head((outputs.float() * mask).sum(dim=1) / mask.sum(dim=1))
