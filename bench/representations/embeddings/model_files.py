"""Which of a model's files are needed, what runs them, and the name that its results carry."""

import hashlib
import json
import mmap
import posixpath
import re
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from textgauge.bench.errors import Option, TextgaugeError
from textgauge.bench.representations.embeddings.hub import Announce, HubModel, ModelUnavailableError

ENGLISH, MULTILINGUAL = "english", "multilingual"  # the models that have a short name
DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
DEFAULT_NAME = f"all-MiniLM-L6-v2@{DEFAULT_REVISION[:7]}"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MULTILINGUAL_REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
MULTILINGUAL_NAME = f"{MULTILINGUAL_MODEL}@{MULTILINGUAL_REVISION[:7]}+torch"
EXAMPLE_MODEL = "sentence-transformers/all-mpnet-base-v2"
TOKENIZER, POOLING, MODULES = "tokenizer.json", "1_Pooling/config.json", "modules.json"
INSTALL_MODELS = 'pip install ".[models]"'

_DEFAULT_WEIGHTS = "onnx/model_quantized.onnx"
_DEFAULT_CHECKSUMS = {
    TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    _DEFAULT_WEIGHTS: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}
_PROMPTS, _CASING = "config_sentence_transformers.json", "sentence_bert_config.json"
_ONNX_WEIGHTS = ("onnx/model.onnx", "model.onnx", _DEFAULT_WEIGHTS, "model_quantized.onnx")
_TORCH_WEIGHTS = re.compile(r"(.+/)?(pytorch_|adapter_)?model(-\d+-of-\d+)?\.(safetensors|bin)")
_SETTINGS = (".json", ".txt", ".model", ".codes", ".jinja")  # and vocabularies; never code
_NOT_THE_MODEL = re.compile(r"(onnx|openvino|eval|checkpoint[^/]*|\.[^/]+)/")
# How an ONNX file, which is a protocol buffer, names another file: a key, a length, the name.
_EXTERNAL_FILE = re.compile(rb"\n\x08location\x12([\x01-\x7f])")


class ModelFiles(NamedTuple):
    name: str  # with its revision
    folder: Path
    weights: Path | None  # the ONNX file; None if sentence-transformers runs the folder


def has_library() -> bool:
    """Whether the extra `models` is installed. Importing it would take seconds."""
    return find_spec("sentence_transformers") is not None


def needs_library(model: str, reason: str) -> TextgaugeError:
    if has_library():
        return TextgaugeError(
            f"{model} {reason}, and it has no PyTorch weights for sentence-transformers. "
            "Give another model, or its vectors in a .npy file, to ",
            Option("embeddings"),
            ".",
        )
    return TextgaugeError(
        f"{model} {reason}. It needs sentence-transformers, which comes with the extra `models`: "
        f"run {INSTALL_MODELS} in textgauge's folder."
    )


def default_files(announce: Announce) -> ModelFiles:
    source = HubModel(DEFAULT_MODEL, announce, DEFAULT_REVISION, "23 MB", anonymous=True)
    folder = source.fetch(list(_DEFAULT_CHECKSUMS), _DEFAULT_CHECKSUMS)
    return ModelFiles(DEFAULT_NAME, folder, folder / _DEFAULT_WEIGHTS)


def require_multilingual() -> None:
    if not has_library():
        raise needs_library("The multilingual model", "runs on PyTorch")


def multilingual_files(announce: Announce) -> ModelFiles:
    require_multilingual()
    source = HubModel(MULTILINGUAL_MODEL, announce, MULTILINGUAL_REVISION, "480 MB", anonymous=True)
    return hub_files(source)


def hub_files(source: HubModel) -> ModelFiles:
    """An earlier download is checked and completed, or used as it is if the hub does not answer."""
    try:
        offered = source.offered_files()
    except ModelUnavailableError:
        kept = _files_in(source.folder) if source.folder else []
        if not (source.folder and (_for_library(kept) or _onnx_weights(kept))):
            raise
        folder = source.folder
    else:
        folder = _fetch(source, offered)
    return _named(f"{source.name}@{folder.name[:7]}", folder, _find_weights(folder, source.name))


def folder_files(folder: Path) -> ModelFiles:
    weights, digest = _find_weights(folder, str(folder)), hashlib.sha256()
    used = (
        [weights, TOKENIZER, POOLING, *_external_weights(folder, weights)]
        if weights
        else _for_library(_files_in(folder))
    )
    for path in filter(Path.is_file, [folder / name for name in used]):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return _named(f"{folder.resolve().name}@{digest.hexdigest()[:7]}", folder, weights)


def read_settings(path: Path) -> Any:
    """The contents of one of a model's JSON files, or nothing if it has no such file."""
    try:
        return json.loads(path.read_bytes()) if path.is_file() else {}
    except ValueError as error:
        raise TextgaugeError(f"The embedding model's file {path} is damaged: {error}.") from error


def _named(name: str, folder: Path, onnx_weights: str | None) -> ModelFiles:
    """The two ways to run a model cut long texts differently, so their names must differ."""
    if onnx_weights:
        return ModelFiles(name, folder, folder / onnx_weights)
    return ModelFiles(f"{name}+torch", folder, None)


def _fetch(source: HubModel, offered: Sequence[str]) -> Path:
    if files := _for_library(offered):
        return source.fetch(files)
    weights = _require_onnx_weights(offered, source.name)
    settings = [f for f in (TOKENIZER, POOLING, MODULES, _PROMPTS, _CASING) if f in offered]
    _check_onnx_suffices(source.fetch(settings), source.name)  # before the long download
    external = _external_weights(source.fetch([weights]), weights)
    return source.fetch([file for file in external if file in offered])


def _find_weights(folder: Path, model: str) -> str | None:
    """The ONNX file to run, or None if sentence-transformers is here and can run the model."""
    files = _files_in(folder)
    if _for_library(files):
        return None
    weights = _require_onnx_weights(files, model)
    _check_onnx_suffices(folder, model)
    return weights


def _files_in(folder: Path) -> list[str]:
    """The whole tree only of what is surely a model: the user may have named any folder."""
    patterns = ["**/*"] if (folder / MODULES).is_file() else ["*", "onnx/*"]
    paths = [path for pattern in patterns for path in folder.glob(pattern)]
    return sorted(path.relative_to(folder).as_posix() for path in paths if path.is_file())


def _for_library(files: Sequence[str]) -> list[str]:
    """The files that sentence-transformers loads, or none if it cannot run this model here."""
    files = [file for file in files if not _NOT_THE_MODEL.match(file)]
    weights = [file for file in files if _TORCH_WEIGHTS.fullmatch(file)]
    if not (weights and {MODULES, "config.json"} & set(files) and has_library()):
        return []
    safe = {posixpath.dirname(file) for file in weights if file.endswith(".safetensors")}
    weights = [w for w in weights if not (w.endswith(".bin") and posixpath.dirname(w) in safe)]
    return [*(file for file in files if file.endswith(_SETTINGS)), *weights]


def _onnx_weights(files: Sequence[str]) -> str | None:
    return next((name for name in _ONNX_WEIGHTS if name in files and TOKENIZER in files), None)


def _require_onnx_weights(files: Sequence[str], model: str) -> str:
    if weights := _onnx_weights(files):
        return weights
    raise needs_library(model, f"is not an ONNX model, which has model.onnx and {TOKENIZER}")


def _check_onnx_suffices(folder: Path, model: str) -> None:
    """An ONNX file holds the transformer alone. We add pooling and unit length, and no more."""
    steps = [
        kind
        for module in read_settings(folder / MODULES)
        if (kind := module["type"].rpartition(".")[2]) not in ("Transformer", "Normalize")
        and f"{module['path']}/config.json" != POOLING
    ]
    if steps:
        raise needs_library(model, f"has a {steps[0]} layer that its ONNX file lacks")
    prompts = read_settings(folder / _PROMPTS)
    if (prompts.get("prompts") or {}).get(prompts.get("default_prompt_name")):
        raise needs_library(model, "puts a prompt before each text")
    if read_settings(folder / _CASING).get("do_lower_case"):
        raise needs_library(model, "puts each text in lower case first")


def _external_weights(folder: Path, weights: str) -> Iterable[str]:
    """The files in which a large ONNX model keeps its numbers. They may have any names."""
    if not (folder / weights).stat().st_size:
        return []
    with (
        (folder / weights).open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data,
    ):
        spans = [(found.end(), found[1][0]) for found in _EXTERNAL_FILE.finditer(data)]
        names = {data[start : start + length].decode(errors="replace") for start, length in spans}
    return [posixpath.normpath(f"{weights}/../{name}") for name in sorted(names)]
