"""What the robot does with a sentence. The learner node and off-line lessons both run this."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from ..errors import GroundedLangError
from ..language import join_words, languages, phrase, spell
from ..language.contract import Description, Intent, Sentence
from ..learning.answers import Label, Question
from ..learning.trained import Trained
from ..perception.track import Track
from .lessons import Lesson
from .moment import Moment, Pointer
from .scene import Scene
from .status import Code, Refusal, Status, require_text
from .tracked_frame import TrackedFrame

# After this long, a "yes" in the room is more likely about something else.
QUESTION_LIFE_S = 30.0


@dataclass(frozen=True)
class Request:
    text: str = ""
    language: str = ""
    speaker: str = ""
    kind: str = ""
    pointer: Pointer = field(default_factory=Pointer)
    uid: str = ""  # for the description, should this teach


@dataclass(frozen=True)
class Found:
    track: Track
    tracked: TrackedFrame
    probability: float


@dataclass(frozen=True)
class Outcome:
    status: Status = field(default_factory=Status)
    reply: str = ""
    language: str = ""
    object_ids: tuple[str, ...] = ()
    verdict: str = ""
    probability: float = 0.0
    words: tuple[str, ...] = ()
    labels: tuple[Label, ...] = ()
    found: tuple[Found, ...] = ()
    lesson: Lesson | None = None  # to be stored, and then answered by `acknowledge`

    @property
    def object_id(self) -> str:
        """Return the one object that was taken as meant; empty after a failure."""
        return self.object_ids[0] if self.object_ids and self.status.code == Code.OK else ""

    @classmethod
    def failure(cls, error: Exception, language: str) -> Outcome:
        status = Status.of(error)
        return cls(status, phrase(status.reply_key, language), language, status.candidates)


@dataclass(frozen=True)
class _OpenQuestion:
    question: Question
    object_id: str
    asked_at: float


class Robot:
    """Answers from `trained`, and never writes: what is to be learned comes back as the outcome's lesson."""

    def __init__(self, scene: Scene, trained: Trained) -> None:
        self.scene = scene
        self.trained = trained
        self.learning = True
        self._open: _OpenQuestion | None = None
        self._skipped: deque[tuple[str, str]] = deque(maxlen=1000)

    def act(self, intent: Intent, request: Request, moment: Moment) -> Outcome:
        """Do what a sentence of this intent, said at that moment, asks for. Bad input comes back as a status."""
        actions: dict[Intent, Callable[[Request, Moment], Outcome]] = {
            Intent.DESCRIBE: self._describe,
            Intent.CORRECT: self._describe,
            Intent.ASK: self._ask,
            Intent.IDENTIFY: self._identify,
            Intent.FIND: self._find,
            Intent.YES: partial(self._take_answer, "affirm"),
            Intent.NO: partial(self._take_answer, "deny"),
            Intent.NONE: lambda *_: Outcome(),
        }
        try:
            return actions[intent](request, moment)
        except GroundedLangError as error:
            return Outcome.failure(error, self._language_of(request))

    def acknowledge(self, said: Description) -> Outcome:
        """Return the outcome of a lesson that has been stored."""
        sentence = self.trained.read(said.text, said.language)
        key = "noted" if said.prompted else "corrected" if sentence.intent is Intent.CORRECT else "learned"
        reply = phrase(key, said.language, words=spell(sentence.clauses, said.language))
        return Outcome(reply=reply, language=said.language, object_ids=(said.object_id,))

    def is_own_question(self, text: str) -> bool:
        """Tell whether this is the open question coming back through the microphone."""
        return self._open is not None and _letters(text) == _letters(self._open.question.text)

    def next_question(self, language: str = "", skip: bool = False) -> tuple[Question, str] | None:
        """Open the question that would teach the most, and return it with its object's id."""
        self.require_learning()
        if skip and self._open:
            self._skipped.append((self._open.object_id, self._open.question.word))
        self._open = None
        moment = self.scene.now()
        views = {
            track.id: track.key_view for tracked in moment.tracked_frames() for track in tracked.tracks if track.still
        }
        skipped = {(views[name], word) for name, word in self._skipped if name in views}
        question = self.trained.next_question(list(views.values()), language or None, skipped)
        if question is None:
            return None
        object_id = next(name for name, view in views.items() if view is question.view)
        self._open = _OpenQuestion(question, object_id, moment.time_s)
        moment.attend(object_id)
        return question, object_id

    def require_learning(self) -> None:
        if not self.learning:
            raise Refusal(Code.LEARNING_OFF, "learning is turned off: set the learner's parameter `learning` to true")

    def _describe(self, request: Request, moment: Moment) -> Outcome:
        sentence = self._parse(request)
        self.require_learning()
        track = self._talk_about(request.pointer, moment)
        lesson = Lesson(track.id, track.key_view, request.text, sentence.language, request.speaker, uid=request.uid)
        return Outcome(language=sentence.language, object_ids=(track.id,), lesson=lesson)

    def _ask(self, request: Request, moment: Moment) -> Outcome:
        require_text(request.text)
        query = self.trained.query(request.text, request.language or None)
        track = self._talk_about(request.pointer, moment)
        answer = self.trained.ask(track.key_view, query, request.kind or None)
        return Outcome(
            reply=answer.reply,
            language=query.sentence.language,
            object_ids=(track.id,),
            verdict=answer.verdict,
            probability=answer.probability,
            words=query.taught,
        )

    def _identify(self, request: Request, moment: Moment) -> Outcome:
        # The `identify` service has no sentence, and then lists the words of every language.
        sentence = self._parse(request) if request.text else None
        wanted = sentence.language if sentence else request.language
        language = wanted or self.trained.language
        track = self._talk_about(request.pointer, moment)
        [labels] = self.trained.identify([track.key_view], wanted or None)
        if sentence and sentence.kind:
            named = [label for label in labels if label.kind == sentence.kind][:1]
        else:
            named = self.trained.caption(labels)
        words = tuple(label.word for label in named)
        reply = phrase("identified", language, words=join_words(words, language)) if words else None
        return Outcome(
            reply=reply or phrase("unidentified", language),
            language=language,
            object_ids=(track.id,),
            words=words,
            labels=tuple(labels),
        )

    def _find(self, request: Request, moment: Moment) -> Outcome:
        require_text(request.text)
        query = self.trained.query(request.text, request.language or None)
        places = {track.key_view: (track, tracked) for tracked in moment.tracked_frames() for track in tracked.tracks}
        found = tuple(Found(*places[match.view], match.probability) for match in self.trained.find([*places], query))
        self._close_question(moment)
        if found:
            moment.attend(found[0].track.id if len(found) == 1 else "")
        return Outcome(
            reply=query.say("found", count=len(found)) if found else query.say("not_found"),
            language=query.sentence.language,
            object_ids=tuple(match.track.id for match in found),
            words=query.taught,
            found=found,
        )

    def _take_answer(self, key: str, request: Request, moment: Moment) -> Outcome:
        asked = self._open
        if asked is None or moment.time_s < asked.asked_at or request.pointer.object_id not in ("", asked.object_id):
            return Outcome()
        # A yes that names its object, as the teaching page's does, cannot be a stray one.
        if moment.time_s - asked.asked_at > QUESTION_LIFE_S and not request.pointer.object_id:
            return Outcome()
        self.require_learning()
        track, language = self._talk_about(Pointer(asked.object_id), moment), asked.question.language
        self._skipped.append((track.id, asked.question.word))
        text = phrase(key, language, word=asked.question.word)
        lesson = Lesson(track.id, track.key_view, text, language, request.speaker, prompted=True, uid=request.uid)
        return Outcome(language=language, object_ids=(track.id,), lesson=lesson)

    def _talk_about(self, pointer: Pointer, moment: Moment) -> Track:
        self._close_question(moment)
        track = moment.resolve(pointer)
        moment.attend(track.id)
        return track

    def _close_question(self, moment: Moment) -> None:
        """A sentence ends the open question, unless it was said before that was asked."""
        if self._open and self._open.asked_at <= moment.time_s:
            self._open = None

    def _parse(self, request: Request) -> Sentence:
        require_text(request.text)
        return self.trained.read(request.text, request.language)

    def _language_of(self, request: Request) -> str:
        try:
            return self._parse(request).language
        except GroundedLangError:
            return request.language if request.language in languages() else self.trained.language


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
