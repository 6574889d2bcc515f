"""An ONNX model's files, from a folder or from the Hugging Face hub. No text is ever sent."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from textgauge.bench.errors import Option, TextgaugeError

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
DEFAULT_NAME = f"all-MiniLM-L6-v2@{DEFAULT_REVISION[:7]}"
TOKENIZER, POOLING = "tokenizer.json", "1_Pooling/config.json"

_DEFAULT_WEIGHTS = "onnx/model_quantized.onnx"
_WEIGHTS = ("onnx/model.onnx", "model.onnx", _DEFAULT_WEIGHTS, "model_quantized.onnx")
_ANSWER_SECONDS = 3

Announce = Callable[[str], None]


class ModelUnavailableError(TextgaugeError):
    """The model is not on this machine, and cannot be downloaded now."""


class ModelFiles(NamedTuple):
    name: str  # with its revision
    folder: Path
    weights: Path


def default_files(announce: Announce) -> ModelFiles:
    names = [TOKENIZER, _DEFAULT_WEIGHTS]
    folder = _cached(DEFAULT_MODEL, DEFAULT_REVISION, [_DEFAULT_WEIGHTS]) or _download(
        DEFAULT_MODEL, DEFAULT_REVISION, lambda: names, " (23 MB)", announce
    )
    return ModelFiles(DEFAULT_NAME, folder, folder / _DEFAULT_WEIGHTS)


def folder_files(folder: Path) -> ModelFiles:
    weights, digest = _weights_in(folder, str(folder)), hashlib.sha256()
    for path in filter(Path.is_file, [weights, folder / TOKENIZER, folder / POOLING]):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return ModelFiles(f"{folder.resolve().name}@{digest.hexdigest()[:7]}", folder, weights)


def hub_files(model: str, announce: Announce) -> ModelFiles:
    def needed() -> list[str]:
        from huggingface_hub import list_repo_files

        offered = list_repo_files(model)
        weights = [name for name in _WEIGHTS if name in offered][:1]
        beside = [name for name in offered if weights and name.startswith(f"{weights[0]}_data")]
        # The weights come last, since finding them later means that all the files are there.
        return [name for name in (TOKENIZER, POOLING, *beside, *weights) if name in offered]

    folder = _cached(model, "main", list(_WEIGHTS)) or _download(
        model, "main", needed, "", announce
    )
    return ModelFiles(f"{model}@{folder.name[:7]}", folder, _weights_in(folder, model))


def _weights_in(folder: Path, model: str) -> Path:
    found = [folder / name for name in _WEIGHTS if (folder / name).is_file()]
    if not (found and (folder / TOKENIZER).is_file()):
        raise TextgaugeError(
            f"{model} is not an ONNX model: it needs model.onnx (or onnx/model.onnx) and "
            f"{TOKENIZER}. Export it to ONNX, or save its vectors in a .npy file and give that to ",
            Option("embeddings"),
            ".",
        )
    return found[0]


def _cached(model: str, revision: str, weights: list[str]) -> Path | None:
    """The folder of an earlier download that has the tokenizer and one of these weights."""
    from huggingface_hub import try_to_load_from_cache

    tokenizer = try_to_load_from_cache(model, TOKENIZER, revision=revision)
    folder = Path(tokenizer).parent if isinstance(tokenizer, str) else None
    return folder if folder and any((folder / name).is_file() for name in weights) else None


def _download(
    model: str, revision: str, needed: Callable[[], list[str]], size: str, announce: Announce
) -> Path:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # for the hub's downloader, which is not Python
    import huggingface_hub as hub
    from huggingface_hub.utils import disable_progress_bars, httpx

    hub.constants.HF_HUB_DISABLE_TELEMETRY = True
    token = False if model == DEFAULT_MODEL else None  # a public model needs nobody's name
    try:
        # A download retries for half a minute. This asks once, so that being offline costs seconds.
        address = hub.hf_hub_url(model, TOKENIZER, revision=revision)
        hub.get_hf_file_metadata(address, token=token, timeout=_ANSWER_SECONDS)
        announce(f"Downloading the embedding model {model}{size}, once. No text is sent.")
        with disable_progress_bars():
            paths = [
                hub.hf_hub_download(model, n, revision=revision, token=token) for n in needed()
            ]
    except (OSError, httpx.HTTPError) as error:
        cause = (
            "HF_HUB_OFFLINE is set"
            if hub.is_offline_mode()
            else "the hub does not offer it"
            if isinstance(error, hub.errors.HfHubHTTPError)
            else "the hub cannot be reached"
        )
        raise ModelUnavailableError(
            f"The embedding model {model} cannot be downloaded: {cause}."
        ) from error
    return Path(paths[0]).parent
