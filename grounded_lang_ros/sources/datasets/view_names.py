"""Which of a folder's files make one view: NAME_color.png, NAME_depth.png, NAME_mask.png and so on."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from ...errors import SourceError
from .clouds import CLOUD_SUFFIXES

# Pillow cannot read HEIC, but a phone's photos must be refused aloud, not passed over.
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".tif", ".tiff", ".webp", ".ppm", ".pgm", ".avif", ".heic")
# At the end of a name, these always give the role.
IMAGE_ROLES = {
    **dict.fromkeys(("color", "colour", "rgb", "crop"), "color"),
    **dict.fromkeys(("depth", "depthcrop"), "depth"),
    **dict.fromkeys(("mask", "maskcrop"), "mask"),
    "label": "",
}
TEXT_ROLES = {"loc.txt": "loc", "camera.json": "camera", "surroundings.json": "surroundings"}
# Anywhere in a name, these give it only beside a partner: mask_1.png alone may be a picture of a mask.
ROLE_WORDS = {
    **IMAGE_ROLES,
    **dict.fromkeys(("image", "img", "frame", "photo"), "color"),
    **dict.fromkeys(("masks", "seg", "segmask", "segmentation", "matte", "silhouette", "alpha"), "mask"),
    "labels": "",
}

ViewFiles = dict[str, Path]  # by role: color, depth, mask, cloud, loc, camera, surroundings


def group_by_view(paths: Iterable[Path]) -> dict[str, ViewFiles]:
    """Sort one folder's files into views, by name. Files of other kinds are passed over."""
    groups: dict[str, ViewFiles] = defaultdict(dict)
    for path in paths:
        name, role = _name_and_role(path)
        _add(groups[name], role, path)
    views = {name: files for name, files in groups.items() if files.keys() & {"color", "depth", "mask", "cloud"}}
    _join_partners(views)
    return views


def is_named_color(path: Path) -> bool:
    return IMAGE_ROLES.get(_ending(path).lower()) == "color"


def _add(files: ViewFiles, role: str, path: Path) -> None:
    if role and role in files:
        raise SourceError(f"{files[role]} and {path.name} are both one view's {role}: rename or remove one")
    files[role] = path


def _ending(path: Path) -> str:
    return re.split(r"[_.\- ]", path.stem)[-1]


def _name_and_role(path: Path) -> tuple[str, str]:
    suffix, ending = path.suffix.lower(), _ending(path)
    name = path.stem[: -len(ending) - 1]
    if suffix in CLOUD_SUFFIXES:
        return path.stem, "cloud"
    if suffix in IMAGE_SUFFIXES:
        return (name, IMAGE_ROLES[ending.lower()]) if ending.lower() in IMAGE_ROLES else (path.stem, "color")
    return name, TEXT_ROLES.get(ending.lower() + suffix, "")


def _join_partners(views: dict[str, ViewFiles]) -> None:
    """Give mask_1.png to the one view whose name is the same but for such words: 1.png, or rgb_1.png."""
    namesakes: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
    for name, files in views.items():
        # Words part at a capital and at a number too, as in cupMask and mask1.
        words = re.findall(r"\d+|[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
        roles = [ROLE_WORDS[word] for word in words if ROLE_WORDS.get(word, "color") != "color"]
        unnamed = files.keys() == {"color"} and not is_named_color(files["color"])
        rest = tuple(word for word in words if word not in ROLE_WORDS)
        namesakes[rest][name] = roles[-1] if roles and unnamed else "color"
    for roles_by_name in namesakes.values():
        owners = [name for name, role in roles_by_name.items() if role == "color"]
        if len(owners) == 1:
            for name in sorted(roles_by_name.keys() - owners):
                _add(views[owners[0]], roles_by_name[name], views.pop(name)["color"])
