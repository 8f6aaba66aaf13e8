"""Which views a prior must have looked at before a sentence can be answered."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from ..errors import GroundedLangError
from ..language import Act, Intent, Sentence
from ..language.meaning import ANSWERS, TEACHING
from ..learning.trained import Trained
from ..view import View
from .moment import Moment, Pointer
from .outcome import Request
from .status import Refusal

_ABOUT_NO_THING = (*ANSWERS, Intent.NONE, Intent.UNDO, Intent.DEFINE)


def views_for(acts: Iterable[Act], moment: Moment, pointer: Pointer) -> list[View]:
    """Return them with "this" first. "Is this a mug?" needs one view, and a lesson about "this" none."""
    acts = [act for act in acts if act.intent not in _ABOUT_NO_THING]
    try:
        views = [track.key_view for tracked in moment.tracked_frames() for track in tracked.tracks]
    except Refusal:
        return []
    try:
        this = [moment.resolve(pointer).key_view]
    except Refusal:
        this = []
    if not all(map(_is_about_this, acts)):
        return list(dict.fromkeys(this + views))
    return this if any(act.intent not in TEACHING for act in acts) else []


def as_served(trained: Trained, intent: Intent, request: Request) -> Sentence:
    """Read a program's text as what its service says that it is. Bad input is left for the service to refuse."""
    with suppress(GroundedLangError):
        sentence = trained.read(request.text, request.language or None)
        return replace(sentence, acts=tuple(replace(act, intent=intent) for act in sentence.acts))
    return Sentence(trained.language, (Act(intent),))


def _is_about_this(act: Act) -> bool:
    is_this = act.subject.pointing in ("this", "it") or not (act.subject.is_described or act.subject.pointing)
    is_alone = not (act.said.places or act.splits or (act.fragment and act.intent in TEACHING))
    return act.intent in (Intent.ASK, Intent.IDENTIFY, *TEACHING) and is_this and is_alone
