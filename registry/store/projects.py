"""The files of a corpus that has a pool, so that the dashboard can go on labelling it.

An upload is copied into a private folder, which goes with the corpus. Of a command's files only
the paths are noted there. None of this is in the registry's tables, so no bundle can hold it.
"""

import json
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from textgauge.bench.corpora.options import ReadOptions
from textgauge.registry.db.database import Registry
from textgauge.registry.db.files import remove, replacing
from textgauge.registry.db.sql import records
from textgauge.registry.store.names import holders

_MANIFEST = "project.json"


@dataclass(frozen=True)
class ProjectFiles:
    paths: Sequence[Path]
    options: ReadOptions  # whose paths are absolute
    settings: Mapping[str, Any]  # of the request that scored it, as a job stores them
    upload: Path | None = None  # the folder that has copies of all the files, if they were uploaded

    def moved(self, folder: Path) -> "ProjectFiles":
        """With the paths that its files have in another copy of the upload."""

        def moved(path: Any) -> Any:
            is_copy = (
                self.upload and isinstance(path, str) and Path(path).is_relative_to(self.upload)
            )
            return str(folder / Path(path).relative_to(self.upload or "")) if is_copy else path

        pool, names = tuple(map(moved, self.options.pool)), moved(self.options.label_names)
        return ProjectFiles(
            [Path(moved(str(path))) for path in self.paths],
            replace(self.options, pool=pool, label_names=names),
            {**self.settings, "embeddings": moved(self.settings["embeddings"])},
            folder,
        )


def folder_name(corpus_id: int) -> str:
    """By its id, since two corpora with the same labelled documents may differ in their pools."""
    return f"project-{corpus_id}"


def keep_project(registry: Registry, name: str, content_hash: str, files: ProjectFiles) -> None:
    """The open connection keeps a deletion from coming between the check and the copy."""
    query = "SELECT id FROM corpora WHERE origin = 'own' AND name = ? AND content_hash = ?"
    with registry.read() as db, registry.explaining_faults():
        for row in records(db, query, name, content_hash):
            remove(registry.caches / folder_name(row["id"]))
            folder = registry.cache_folder(folder_name(row["id"]))
            if files.upload:
                _copy_upload(files, files.upload, folder)
            stored = {
                "paths": list(map(str, files.paths)),
                "options": asdict(files.options),
                "settings": files.settings,
                "upload": files.upload and str(files.upload),
            }
            with replacing(folder / _MANIFEST, private=True) as draft:
                draft.write_text(json.dumps(stored), encoding="utf-8")


def find_project(registry: Registry, name: str) -> ProjectFiles | None:
    with registry.read() as db:
        holder = holders(db).get(name)
    if holder is None or holder.origin != "own":
        return None
    folder = registry.caches / folder_name(holder.id)
    try:
        stored = json.loads((folder / _MANIFEST).read_bytes())
    except (OSError, ValueError):
        return None
    options = {f.name: stored["options"].get(f.name, f.default) for f in fields(ReadOptions)}
    options["pool"] = tuple(options["pool"])
    files = ProjectFiles(
        list(map(Path, stored["paths"])),
        ReadOptions(**options),
        stored["settings"],
        stored["upload"] and Path(stored["upload"]),
    )
    return files.moved(folder) if files.upload else files


def _copy_upload(files: ProjectFiles, upload: Path, folder: Path) -> None:
    """Only what is read: a job's folder also has its log and its signals."""
    named = [*files.paths, *files.options.pool, files.options.label_names]
    paths = [Path(str(each)) for each in [*named, files.settings["embeddings"]]]
    for part in {path.relative_to(upload).parts[0] for path in paths if upload in path.parents}:
        copy = shutil.copytree if (upload / part).is_dir() else shutil.copyfile
        copy(upload / part, folder / part)
