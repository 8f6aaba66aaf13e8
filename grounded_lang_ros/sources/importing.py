"""Teaching from files: all of it or nothing, and nothing twice."""

from __future__ import annotations

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..errors import SentenceError, SettingError
from ..language import Description
from ..learning.learner import Learner
from ..memory import distinct_names
from ..memory.packing import digest
from ..view import View
from .descriptions import Line
from .text_files import line_error

Said = tuple[str, str, str]


@dataclass(frozen=True)
class Added:
    objects: int
    views: int
    descriptions: int
    outdated: int  # lines of an earlier file of the same name that this one lacks; they are kept


def import_lines(
    learner: Learner,
    views: Mapping[str, Sequence[View]],
    lines: Sequence[Line],
    progress: Callable[[Any], Iterable[Any]] = iter,
) -> Added:
    """Show the views and tell the lines that the learner does not have yet."""
    names = distinct_names({name: [digest(view) for view in views[name]] for name in views}, learner.memory)
    before = _size(learner)
    unheard, outdated = _compare(learner, [replace(line, object_id=names[line.object_id]) for line in lines])
    with learner.batch():
        for name in progress(views):
            for view in views[name]:
                learner.show(names[name], view)
        for line in unheard:
            said = Description(0, line.object_id, line.text, line.language, line.speaker, time.time())
            try:
                learner.add(replace(said, prompted=line.prompted, struck=line.struck), source=line.path.name)
            except (SentenceError, SettingError) as error:
                raise line_error(line.path, line.line_number, str(error)) from error
    objects, new_views, descriptions = (now - then for now, then in zip(_size(learner), before, strict=True))
    return Added(objects, new_views, descriptions, outdated)


def _compare(learner: Learner, lines: Sequence[Line]) -> tuple[list[Line], int]:
    """Return the lines that no earlier import of the same file brought, and how many of its lines are gone.

    Identical lines are different people's, so they count.
    An earlier file is the same one if it has this one's name, or if all of its lines are in this one:
    a renamed copy, a longer version, an export.
    """
    held: dict[str, Counter[Said]] = defaultdict(Counter)
    for description_id, source in learner.memory.sources().items():
        held[source][_said(learner.descriptions[description_id])] += 1
    files = defaultdict(list)
    for line in lines:
        files[line.path].append(line)
    unheard, outdated = [], 0
    for path, own in files.items():
        content = Counter(map(_said, own))
        described = {line.object_id for line in own}
        outdated += sum(count for said, count in (held[path.name] - content).items() if said[0] in described)
        again = sum((old for source, old in held.items() if source == path.name or old <= content), Counter[Said]())
        for line in own:
            again[_said(line)] -= 1
            if again[_said(line)] < 0:
                unheard.append(line)
    return unheard, outdated


def _said(line: Line | Description) -> Said:
    return line.object_id, " ".join(line.text.split()), line.speaker


def _size(learner: Learner) -> tuple[int, int, int]:
    return len(learner.objects), sum(map(len, learner.objects.values())), len(learner.descriptions)
