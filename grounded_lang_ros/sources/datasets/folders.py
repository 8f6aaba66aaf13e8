"""Folders of views and descriptions: UMBC's, UW's, a user's own, and a memory's export."""

from __future__ import annotations

import json
import re
import shutil
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ...errors import SourceError
from ...language import Description
from ...memory.file import make_private, partial_file, publish
from ...view import View
from .clouds import write_cloud
from .descriptions import (
    WORKBOOK_SUFFIXES,
    Line,
    check_language,
    language_in_name,
    read_descriptions,
    write_descriptions,
)
from .text_files import line_error, read_json
from .view_files import read_view, write_view
from .view_names import ViewFiles, group_by_view

# The whole UW data set has some 700 video frames of each object, and neighbours are nearly the same.
MAX_VIEWS_PER_OBJECT = 64
DESCRIPTION_SUFFIXES = (".conf", ".csv", ".tsv", ".txt")
ID_FILE = "object.json"
PRIVATE_FOLDER = 0o700


@dataclass(frozen=True)
class Dataset:
    views: dict[str, list[View]]
    lines: list[Line]  # those whose object has views, with its id spelled as in `views`
    ids_without_views: list[str]


def load_dataset(
    folder: Path | str, description_files: Iterable[Path | str] = (), language: str | None = None
) -> Dataset:
    """Read all of a data set, or raise a `SourceError`.

    With no `description_files`, those of the folder itself are read, but for any named for another language.
    """
    folder = Path(folder).expanduser()
    paths = [Path(path).expanduser() for path in description_files] or find_description_files(folder, language)
    each_once = {path.resolve(): path for path in paths}.values()
    lines = [line for path in each_once for line in read_descriptions(path, language)]
    dataset = match_lines(read_dataset(folder), lines)
    if not dataset.lines:
        cause = f"{lines[0].object_id!r} has no views in {folder}, nor has any other id: "
        raise line_error(lines[0].path, lines[0].line_number, f"{cause}write ids such as {next(iter(dataset.views))!r}")
    return dataset


def read_dataset(folder: Path | str, max_views: int = MAX_VIEWS_PER_OBJECT) -> dict[str, list[View]]:
    """Return each object's views, evenly thinned to `max_views`. An id is a folder's path, as in "arch/arch_1"."""
    folder = Path(folder).expanduser()
    found: dict[str, list[tuple[ViewFiles, Path | None]]] = defaultdict(list)
    for directory, paths, camera_file in _walk(folder, None, ()):
        id_file = _named(paths, ID_FILE)
        folder_id = _read_id(id_file) if id_file else "/".join(directory.relative_to(folder).parts)
        for name, files in group_by_view(paths).items():
            found[folder_id or name or folder.resolve().name].append((files, camera_file))
    if not found:
        raise SourceError(f"{folder} holds no pictures or point clouds: give each object a folder with its views")
    return {
        object_id: [
            read_view(*views[at]) for at in np.linspace(0, len(views) - 1, min(len(views), max_views), dtype=int)
        ]
        for object_id, views in found.items()
    }


def find_description_files(folder: Path, language: str | None = None) -> list[Path]:
    """Return the folder's descriptions*.conf, .csv, .tsv and .txt, but for those named for another language."""
    code = check_language(language)
    named = [path for path in _entries(folder) if path.name.casefold().startswith("descrip") and path.is_file()]
    paths = [path for path in named if path.suffix.lower() in DESCRIPTION_SUFFIXES]
    paths = paths or [path for path in named if path.suffix.lower() in WORKBOOK_SUFFIXES]
    paths = [path for path in paths if not code or language_in_name(path) in ("", code)]
    if not paths:
        name = f"descriptions_{code}.csv" if code else "descriptions.csv"
        raise SourceError(f"{folder} has no {name} (or .tsv, .conf, .txt): add one, or name one with --descriptions")
    return paths


def match_lines(views: dict[str, list[View]], lines: Iterable[Line]) -> Dataset:
    """Give each line to its object. An id may be typed in another case, without its class, or as a file name."""
    by_path, by_instance = defaultdict(list), defaultdict(list)
    for object_id in views:
        by_path[_folded(object_id)].append(object_id)
        by_instance[_folded(object_id).rpartition("/")[2]].append(object_id)

    def candidates(typed: str) -> list[str]:
        path = _folded(typed)
        if path not in by_path and path not in by_instance:
            path = re.sub(r"\.(png|jpe?g|pcd|ply)$", "", path)
        class_name, _, instance = path.rpartition("/")
        # "arch/arch_1" is the folder "arch_1", but "arch/1" need not be the folder "1".
        without_class = by_path.get(instance, []) if instance.startswith(class_name) else []
        return [typed] if typed in views else by_path.get(path) or by_instance.get(path) or without_class

    matched, missing = [], []
    for line in lines:
        ids = candidates(line.object_id)
        if len(ids) > 1:
            cause = f"{line.object_id!r} may be {ids[0]!r} or {ids[1]!r}: write the id in full"
            raise line_error(line.path, line.line_number, cause)
        if ids:
            matched.append(replace(line, object_id=ids[0]))
        else:
            missing.append(line.object_id)
    return Dataset(views, matched, list(dict.fromkeys(missing)))


def write_dataset(
    folder: Path | str,
    views_by_object: Mapping[str, Sequence[View]],
    descriptions: Iterable[Description],
    clouds: bool = False,
) -> None:
    """Fill a new or empty folder with what `load_dataset` reads. Only this user can read it.

    `clouds` adds a PLY file to each view with depth.
    """
    folder = Path(folder).expanduser()
    try:
        folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise SourceError(f"{folder} is not empty: name a new folder")
        try:
            for number, (object_id, views) in enumerate(views_by_object.items(), 1):
                _write_object(folder / _folder_name(number, object_id), object_id, views, clouds)
            with partial_file(table := folder / "descriptions.csv") as partial:
                write_descriptions(partial, descriptions)
                publish(partial, table)
        except BaseException:
            # Half an export would pass for a whole one.
            for path in folder.iterdir():
                shutil.rmtree(path) if path.is_dir() else path.unlink()
            raise
    except OSError as error:
        raise SourceError(f"{folder} cannot be written: {error.strerror or error}") from error


def _folder_name(number: int, object_id: str) -> str:
    """An id is any text, so the number keeps names apart and the rest is only a hint for people."""
    words = re.findall("[a-z0-9]+", unicodedata.normalize("NFKD", object_id.lower()).encode("ascii", "ignore").decode())
    return "_".join([f"{number:03}", *words])[:60]


def _write_object(directory: Path, object_id: str, views: Sequence[View], clouds: bool) -> None:
    directory.mkdir(PRIVATE_FOLDER)
    (directory / ID_FILE).write_text(json.dumps({"id": object_id}, ensure_ascii=False) + "\n", "utf-8")
    for number, view in enumerate(views, 1):
        write_view(view, directory / str(number))
        if clouds and view.depth is not None and view.depth[view.mask].any():
            write_cloud(view, directory / f"{number}.ply")
    for path in directory.iterdir():
        make_private(path)


def _read_id(path: Path) -> str:
    object_id = read_json(path).get("id")
    if not isinstance(object_id, str) or not object_id:
        raise SourceError(f'{path} must give the object\'s id as text, as in {{"id": "banana_1"}}')
    return object_id


def _walk(
    directory: Path, camera_file: Path | None, above: tuple[Path, ...]
) -> Iterator[tuple[Path, list[Path], Path | None]]:
    """Yield each folder with its files and the nearest camera.json. Links are followed, but not in a circle."""
    entries = _entries(directory)
    paths = [path for path in entries if not path.is_dir()]
    camera_file = _named(paths, "camera.json") or camera_file
    yield directory, paths, camera_file
    above = (*above, directory.resolve())
    for path in entries:
        if path.is_dir() and path.resolve() not in above:
            yield from _walk(path, camera_file, above)


def _entries(directory: Path) -> list[Path]:
    """List a folder as a person would count (2 before 10), without what desktops and archivers leave in it."""
    try:
        paths = [path for path in directory.iterdir() if not path.name.startswith((".", "__MACOSX", "~$"))]
    except OSError as error:
        raise SourceError(f"the folder {directory} cannot be read: {error.strerror}") from error
    return sorted(paths, key=lambda path: (re.sub("[0-9]+", lambda digits: digits[0].zfill(12), path.name), path))


def _named(paths: list[Path], name: str) -> Path | None:
    return next((path for path in paths if path.name.lower() == name), None)


def _folded(object_id: str) -> str:
    parts = re.split(r"[/\\]", unicodedata.normalize("NFKC", object_id).casefold())
    return "/".join(part.strip() for part in parts if part.strip() not in ("", "."))
