"""Teaching from files: all of it or nothing, and nothing twice."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from ...errors import SentenceError, SettingError
from ...language import Description
from ...learning.learner import Learner
from ...memory.identity import DerivedUids, identity, match_objects
from ...memory.packing import digest
from ...view import View
from .descriptions import Line, with_languages
from .text_files import line_error


@dataclass(frozen=True)
class Added:
    objects: int
    views: int
    descriptions: int
    known: int  # lines that the memory held already
    outdated: int  # descriptions that seem to have been edited or removed in the file; they are kept


def import_lines(
    learner: Learner,
    views: Mapping[str, Sequence[View]],
    lines: Sequence[Line],
    progress: Callable[[Any], Iterable[Any]] = iter,
) -> Added:
    """Show the views and tell the lines that the learner does not have yet."""
    digests = {name: [digest(view) for view in views[name]] for name in views}
    names = match_objects(digests, learner.memory.digests_by_object())
    incoming = list(_descriptions(lines, names, learner.language))
    outdated = _count_outdated(learner.descriptions.values(), incoming)
    held, before = set(map(identity, learner.descriptions.values())), _size(learner)
    with learner.batch():
        for name in progress(views):
            for view in views[name]:
                learner.show(names[name], view)
        for line, said in zip(lines, incoming, strict=True):
            if identity(said) not in held:
                with _blaming(line):
                    learner.add(said)
                held.add(identity(said))
    objects, new_views, descriptions = (now - then for now, then in zip(_size(learner), before, strict=True))
    return Added(objects, new_views, descriptions, len(lines) - descriptions, outdated)


def _descriptions(lines: Sequence[Line], names: Mapping[str, str], language: str) -> Iterator[Description]:
    uids = DerivedUids()
    for line in with_languages(lines, language):
        uid = line.uid or uids.next(line.object_id, line.text, line.language, line.speaker)
        yield replace(line.description(time.time()), object_id=names[line.object_id], uid=uid)


def _count_outdated(held: Iterable[Description], incoming: Sequence[Description]) -> int:
    """Count what came from a file of the same name, or has a line's uid, but is no longer among the lines."""
    current = set(map(identity, incoming))
    sources, uids = {(said.object_id, said.source) for said in incoming}, {(s.object_id, s.uid) for s in incoming}
    return sum(
        identity(said) not in current
        for said in held
        if (said.object_id, said.source) in sources or (said.object_id, said.uid) in uids
    )


@contextmanager
def _blaming(line: Line) -> Iterator[None]:
    try:
        yield
    except (SentenceError, SettingError) as error:
        raise line_error(line.path, line.line_number, str(error)) from error


def _size(learner: Learner) -> tuple[int, int, int]:
    return len(learner.objects), sum(map(len, learner.objects.values())), len(learner.descriptions)
