"""The choice of sentence embeddings. A visitor never names a path on the server."""

from io import BytesIO
from typing import Any

import numpy as np
import streamlit as st

from textgauge.bench.corpora.reading import Reading
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.representations.embeddings import model_files
from textgauge.bench.representations.embeddings.embedders import choose_embedder, is_hub_name
from textgauge.bench.representations.embeddings.hub import HubModel
from textgauge.bench.wording import listed
from textgauge.dashboard.components.adding.draft import Draft
from textgauge.dashboard.components.adding.messages import NONE, TITLES
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.server import access
from textgauge.reports.models import embedding_title

DEFAULT, HUB, VECTORS = "The default model", "Another model", "My own vectors"
KEEP, MULTILINGUAL = "Keep the stored ones", "Multilingual"
_ADVICE = {
    KEEP: "Its results with {} stay as they are.",
    DEFAULT: "After words, the task is scored with all-MiniLM-L6-v2 as well, a model of English. "
    "It is downloaded once (23 MB), and no text is sent.",
    MULTILINGUAL: "After words, the task is scored with a model of over 50 languages as well. "
    "It is downloaded once (480 MB), and no text is sent.",
    NONE: "The task is scored on words alone, and nothing is downloaded.",
    HUB: "A sentence-transformers or ONNX model on the Hugging Face hub. It is downloaded once, "
    "and no text is sent.",
    VECTORS: "A .npy file from any model, with one vector for each row of data.",
}
_RESULT_NAMES = {DEFAULT: model_files.DEFAULT_NAME, MULTILINGUAL: model_files.MULTILINGUAL_NAME}


def choose_embeddings(draft: Draft, reading: Reading, stored: str | None) -> Any:
    """A value for the request's `embeddings`. Raises while the choice is unfinished or wrong.

    `stored` names the embeddings that the corpus has been scored with already.
    """
    has_text = reading.corpus.texts is not None
    offered = [DEFAULT, MULTILINGUAL, NONE, HUB, VECTORS] if has_text else [NONE, VECTORS]
    if not access.is_private():  # a stranger must not make the server fetch and run a model
        offered = [each for each in offered if each not in (MULTILINGUAL, HUB)]
    if stored:
        offered = [KEEP, *(each for each in offered if each != NONE)]
    # A choice made for a new corpus must not carry over to one whose results it would replace.
    key = f"{draft.id}-embeddings{'-again' * bool(stored)}"
    choice = st.selectbox(TITLES["embeddings"], offered, key=key, width=280)
    title = escape(embedding_title(stored or ""))
    st.caption(_ADVICE[choice].format(title))
    if stored and choice != KEEP and _RESULT_NAMES.get(choice) != stored:
        st.warning(f"Other embeddings take the place of its results with {title}.")
    if choice == MULTILINGUAL:
        model_files.require_multilingual()
        return model_files.MULTILINGUAL
    if choice == HUB:
        return _hub_model(draft)
    if choice == VECTORS:
        return _vectors(draft, reading)
    return {KEEP: "default", DEFAULT: "english" if stored else "default", NONE: "none"}[choice]


def check_model_exists(choice: Any) -> None:
    """Ask the hub before the job is queued, since a job's options cannot be changed."""
    is_on_hub = isinstance(choice, str) and is_hub_name(choice)
    if is_on_hub and (model := HubModel(choice, lambda download: None)).folder is None:
        model.offered_files()


def _hub_model(draft: Draft) -> str:
    example = model_files.EXAMPLE_MODEL if model_files.has_library() else model_files.DEFAULT_MODEL
    typed = st.text_input(
        "Name on the hub", placeholder=example, key=f"{draft.id}-hub", live=True, width=400
    )
    if not is_hub_name(typed.strip()):
        raise TextgaugeError(f"Give the model's name on the hub, such as {example}.")
    return typed.strip()


def _vectors(draft: Draft, reading: Reading) -> Any:
    files = dict.fromkeys(reading.origin(d).file for d in range(len(reading.corpus)))
    if 1 < len(files) <= 5:
        st.caption(escape(f"The rows of {listed([*map(str, files)])}, in that order."))
    file = st.file_uploader("Vectors", "npy", key=f"{draft.id}-vectors")
    if file is None:
        raise TextgaugeError("Upload the vectors, or choose other embeddings.")
    try:
        vectors = np.lib.format.read_array(BytesIO(file.getvalue()), allow_pickle=False)
    except (ValueError, MemoryError) as error:
        raise TextgaugeError(
            f"{file.name} is not an array of numbers. Save the vectors with numpy.save."
        ) from error
    choose_embedder(vectors, reading)  # refuses a wrong shape now, and not once the job has begun
    return vectors
