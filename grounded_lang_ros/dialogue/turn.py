"""One sentence, with all that it is understood against: the scene at its time, the model, and the conversation."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..language import Act, Intent, Referent, phrase
from ..language.meaning import Role
from ..language.naming import Name, Wording
from ..learning.answers import Label
from ..learning.questions import Matches, find
from ..learning.reference import YES, Context, Resolver
from ..learning.trained import Trained
from ..perception.track import Track
from .conversation import Conversation
from .moment import Moment, Pointer
from .outcome import Request
from .status import Code, Refusal, require_learning
from .tracked_frame import TrackedFrame


@dataclass(frozen=True)
class Seen:
    """An object in view: the number of its view in its camera's resolver."""

    resolver: Resolver
    number: int
    tracked: TrackedFrame

    @property
    def track(self) -> Track:
        return self.tracked.tracks[self.number]

    @property
    def id(self) -> str:
        return self.track.id

    def level(self, referent: Referent) -> float:
        return float(self.resolver.holds(referent)[0, self.number])


@dataclass(frozen=True)
class Turn:
    trained: Trained
    moment: Moment
    request: Request
    conversation: Conversation
    language: str
    learning: bool

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.language)

    @cached_property
    def cameras(self) -> list[tuple[Resolver, TrackedFrame]]:
        """Places are judged within one camera's view. This refuses where no camera sees a table."""
        this_id, cameras = self._this_id(), []
        for tracked in self.moment.tracked_frames():
            ids = [track.id for track in tracked.tracks]
            context = Context(
                self.language,
                may_borrow=not self.request.language,
                speaker=self.request.speaker,
                speaker_at=self.request.speaker_at,
                kind=self.request.kind or None,
                object_ids=ids,
                this=ids.index(this_id) if this_id in ids else None,
                boxes=[track.box for track in tracked.tracks],
                camera_to_frame=tracked.camera_to_frame,
            )
            cameras.append((Resolver(self.trained, [track.key_view for track in tracked.tracks], context), tracked))
        return cameras

    @cached_property
    def in_view(self) -> dict[str, Seen]:
        return {
            track.id: Seen(resolver, number, tracked)
            for resolver, tracked in self.cameras
            for number, track in enumerate(tracked.tracks)
        }

    @property
    def vocabulary(self) -> Resolver:
        """Any camera's resolver knows which words are taught."""
        return self.cameras[0][0]

    @cached_property
    def without_prior(self) -> Turn:
        """The same turn, going by teaching alone."""
        return self if self.trained.without_prior is self.trained else replace(self, trained=self.trained.without_prior)

    @property
    def is_pointed(self) -> bool:
        return bool(self.request.pointer.object_id or self.request.pointer.pixel)

    def say(self, key: str, **slots: object) -> str:
        return phrase(key, self.language, **slots)

    def this(self) -> Seen:
        """Return the object that is pointed at or has the attention, or refuse with the reason that there is none."""
        return self.object(self.request.pointer)

    def object(self, pointer: Pointer) -> Seen:
        object_id = self.moment.resolve(pointer).id
        return self.in_view[object_id]

    def require_learning(self) -> None:
        require_learning(self.learning)

    def require_looked_at(self, objects: Iterable[Seen]) -> None:
        """Refuse, where the prior has not got to some of the objects. They would be passed over in silence."""
        if waiting := sum(self.trained.is_waiting_for(seen.track.key_view) for seen in objects):
            raise Refusal(Code.STILL_LOOKING, f"the prior has still to look at {waiting} of the objects: ask again")

    def needs_prior(self, referent: Referent) -> bool:
        """Whether a referent has a word that nobody has taught, but the prior knows."""
        taught = self.without_prior
        return taught is not self and taught.vocabulary.untaught(referent) != self.vocabulary.untaught(referent)

    def general(self, referent: Referent, objects: Iterable[Seen]) -> tuple[str, ...]:
        """Return the words of a referent that were judged by general knowledge, of these objects or its landmarks."""
        if self.without_prior is self:
            return ()
        forms = [form for seen in objects for form in seen.resolver.general(referent.terms, [seen.number])]
        for landmark in (landmark for place in referent.places for landmark in place.landmarks):
            forms += self.general(landmark, self.matching(Act(Intent.FIND), landmark))
        return tuple(dict.fromkeys(forms))

    def attend(self, seen: Seen, subject: Referent) -> None:
        """Make "this" the object that a subject meant, and note whether only the prior says that it did."""
        is_by_likeness = subject.pointing == "other" and not subject.words and self.without_prior is not self
        is_picked = self._this_id() != seen.id and bool(is_by_likeness or self.general(subject, [seen]))
        self.moment.attend(seen.id, is_picked or self.is_guessed(seen))

    def is_guessed(self, seen: Seen) -> bool:
        """Whether an object is "this" only because the prior took it for what somebody asked about."""
        focus = self.moment.attention.at(self.moment.time_s)
        is_shown = self.is_pointed and self._this_id() == seen.id
        return focus.is_guess and focus.object_id == seen.id and not is_shown and len(self.in_view) > 1

    def this_if_any(self) -> Seen | None:
        return self.in_view.get(self._this_id())

    def find(self, act: Act, among: Iterable[str] | None = None) -> tuple[list[tuple[Seen, float]], Matches]:
        """Return what every camera finds, and the words and parts that stood in the way."""
        allowed = self._others(act.subject) if act.subject.pointing == "other" and among is None else among
        ids = None if allowed is None else set(allowed)
        found: list[tuple[Seen, float]] = []
        for resolver, tracked in self.cameras:
            numbers = None if ids is None else [n for n, track in enumerate(tracked.tracks) if track.id in ids]
            finding = find(resolver, act, numbers)
            found += [(Seen(resolver, number, tracked), probability) for number, probability in finding.matches]
        if len(self.cameras) > 1:
            found.sort(key=lambda match: -match[1])
        return found, finding

    def matching(self, act: Act, referent: Referent, among: Iterable[str] | None = None) -> list[Seen]:
        return [seen for seen, _ in self.find(replace(act, subject=referent), among)[0]]

    def words_told(self, seen: Seen) -> list[int]:
        """Return what was said of an object, now or when it was here before under another id."""
        [earlier] = self.trained.recognised([seen.track.key_view])
        return self.trained.words_told({seen.id, *(name for name in earlier if name not in self.in_view)})

    def names(self, objects: Sequence[Seen]) -> list[Name]:
        return [self.trained.name_of(own) for own in self.labels(objects)]

    def labels(self, objects: Sequence[Seen]) -> list[list[Label]]:
        return self.trained.identify([seen.track.key_view for seen in objects], self.language)

    def _this_id(self) -> str:
        try:
            return self.moment.resolve(self.request.pointer).id
        except Refusal:
            return ""

    def _others(self, subject: Referent) -> list[str]:
        """ "The other one" is one of the kind that was just asked for or talked about, but not that one."""
        this = self.this_if_any()
        sought, found = self.conversation.sought or (Referent(), ())
        if not (this is None or this.id in found):
            names = [
                term for term in self.trained.terms_of(this.track.key_view, self.language) if term.role is Role.NAMING
            ]
            sought, found = Referent(tuple((term,) for term in names)), (this.id,)
        others = {name: seen for name, seen in self.in_view.items() if name not in found}
        names_only = tuple(clause for clause in sought.words if clause[0].role is not Role.QUALIFYING)
        for words in () if subject.words else (sought.words, names_only):
            if alike := [name for name, seen in others.items() if seen.level(Referent(words)) == YES]:
                return alike
        return list(others)
