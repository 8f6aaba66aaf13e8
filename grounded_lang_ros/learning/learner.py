"""The front class: show, tell, ask."""

from __future__ import annotations

import logging
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from numbers import Real
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from ..errors import SettingError
from ..features import make_features
from ..features.contract import FeatureSet
from ..language import Intent, Transcript, check_text, language_code, likeliest, readings
from ..language.contract import Description
from ..language.words.transcript import TextSettings
from ..memory import Memory
from ..view import View
from . import informed
from .answers import Answer, Entry, Label, Match, Question
from .contract import Example, Method
from .forgetting import Selection
from .gallery import Gallery
from .methods import make_method
from .questions import answer, find, left_over, of_one_view, question_in, requests_in
from .reference import Context, Resolver
from .trained import Trained

if TYPE_CHECKING:
    from ..prior import Prior

MAX_NAME_LENGTH = 1000

_log = logging.getLogger(__name__)


class Learner:
    """Learns words from views of objects and what people say of them.

    After Pillai and Matuszek, "Identifying Negative Exemplars in Grounded Language Data Sets".

        with Learner("memory.db") as learner:
            learner.show("thing1", view)
            learner.tell("thing1", "This is a yellow banana.")
            learner.ask(another_view, "is this yellow?").verdict

    With no `memory`, nothing is kept. `settings` are `name=value` strings for a method given by
    name. `language` is assumed where a sentence does not show its own. `confidence` is how
    probable a yes or a no must be; anything less is "unknown". With `prior`, it knows common words
    before any teaching. Training is lazy, but every answer reflects every earlier change. Use a
    learner from one thread at a time; what `trained` returns may be shared.
    """

    def __init__(
        self,
        memory: Path | str | Memory | None = None,
        *,
        method: str | Method = "default",
        features: str | FeatureSet = "builtin",
        settings: Iterable[str] = (),
        text: TextSettings | None = None,
        language: str = "en",
        confidence: float | None = None,
        prior: bool | Prior = False,
    ) -> None:
        self.language = language_code(language)
        if settings and not isinstance(method, str):
            raise SettingError("settings go with a method's name: give them to the method's constructor instead")
        self.method, method_text = make_method(method, settings) if isinstance(method, str) else (method, method.text)
        # The papers' probabilities are not calibrated, and they answer whichever side of a half they fall.
        self.confidence = getattr(self.method, "confidence", 0.5) if confidence is None else _checked(confidence)
        self._text = text or method_text
        self._features = make_features(features) if isinstance(features, str) else features
        self._knowing: type[Trained] = Trained
        if prior:
            self.method, self._features = informed.with_prior(prior, self.method, self._features)
            self._knowing = informed.InformedTrained
        self._trained: Trained | None = None
        self._last_language = ""  # a sentence that does not show its language goes on in this one
        self.memory = memory if isinstance(memory, Memory) else Memory(memory)
        try:
            self._load()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Learner:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.memory.close()

    def show(self, object_id: str, view: View) -> None:
        """Add a view of an object. Showing the same view again adds nothing."""
        _check_name("object_id", object_id, required=True)
        _check_views([view])
        with self.batch():
            self._gallery.add(object_id, view, time.time())

    def tell(
        self,
        object_id: str,
        text: str,
        language: str | None = None,
        speaker: str | None = None,
        *,
        prompted: bool = False,
        uid: str = "",
    ) -> int:
        """Add a description of an object that was shown, and return its id.

        `prompted` marks an answer to the robot's own question. A `uid` makes the call safe to repeat: if a
        description with that uid is held, nothing is added and its id is returned.
        """
        if held := self.description_with(uid):
            return held.id
        _check_name("speaker", speaker or "", required=False)
        sentence = likeliest(readings(text, language), self._transcript.has_heard, self._last_language, self.language)
        self._last_language = sentence.language
        return self.add(
            Description(0, object_id, text, sentence.language, speaker or "", time.time(), prompted, uid=uid)
        )

    def add(self, description: Description) -> int:
        """Like `tell`, for a whole record with its language. Its id is replaced."""
        if (name := description.object_id) not in self._gallery.by_object:
            raise SettingError(f"no view of {name!r} was shown: call show({name!r}, view) first")
        _check_name("speaker", description.speaker, required=False)
        _check_name("uid", description.uid, required=False)
        language = language_code(description.language)
        check_text(description.text, language)
        said = self.memory.add_description(replace(description, language=language))
        self._hold(said)
        self._stale = True
        return said.id

    def description_with(self, uid: str) -> Description | None:
        return self._descriptions.get(self._ids_by_uid.get(uid, 0))

    def ask(self, view: View, text: str, language: str | None = None, kind: str | None = None) -> Answer:
        """Say whether a word or phrase is true of a view. `kind` picks one of the word's classifiers."""
        trained = self.trained()
        sentence = trained.read(text, language)
        resolver = Resolver(trained, _check_views([view]), Context(sentence.language, not language, kind=kind))
        return answer(resolver, 0, of_one_view(question_in(sentence, text)))

    def find(
        self,
        views: Iterable[View],
        text: str,
        language: str | None = None,
        *,
        speaker_at: str = "camera",
        speaker: str = "",
    ) -> list[Match]:
        """Return the views that a phrase or a request means, best first. With one match, it is sure.

        `speaker_at` is "opposite" for a speaker who faces the camera, and so has their left on its right.
        A part that was not understood is named in the log.
        """
        trained, views = self.trained(), _check_views(views)
        sentence = trained.read(text, language)
        resolver = Resolver(trained, views, Context(sentence.language, not language, speaker, speaker_at))
        acts = requests_in(trained, sentence, text)
        results = [find(resolver, act) for act in acts if act.intent is Intent.FIND and act.kind != "leave"]
        if parts := [*(part for result in results for part in result.not_understood), *left_over(acts)]:
            _log.warning("in %r, this was not understood: %s", text, "; ".join(parts))
        found = dict(match for result in results for match in result.matches)
        return [Match(views[number], probability) for number, probability in found.items()]

    def identify(self, view: View, language: str | None = None) -> list[Label]:
        """Return the words that are true of a view, best first: of one language, or of all."""
        return self.trained().identify(_check_views([view]), language)[0]

    def recognise(self, view: View) -> str | None:
        """Return the id of the taught object that a view is of, or None if it is not surely of any."""
        [object_ids] = self.trained().recognised(_check_views([view]))
        return object_ids[0] if object_ids else None

    def words(self, language: str | None = None) -> list[Entry]:
        """Return the vocabulary, most often said first."""
        return self.trained().words(language)

    def examples(self, word: str, language: str | None = None) -> list[Example]:
        """Return the objects that a word was learned from, each with the reason."""
        return self.trained().examples(word, language)

    def explain(self, view: View, word: str, language: str | None = None) -> list[Example]:
        """Return the taught objects that weigh most in the answer about this view."""
        return self.trained().examples(word, language, _check_views([view])[0])

    def next_question(self, views: Iterable[View], language: str | None = None) -> Question | None:
        """Return the yes-or-no question about one of these views that would teach the most."""
        return self.trained().next_question(_check_views(views), language)

    def forget(
        self,
        *,
        object_id: str | None = None,
        word: str | None = None,
        description_id: int | None = None,
        speaker: str | None = None,
        since: datetime | float | None = None,
        language: str | None = None,
        drop_undescribed: bool = False,
        expected: int | None = None,
    ) -> int:
        """Undo one of these, as if never taught. Return how many descriptions were removed or changed.

        `since` is a datetime, or seconds since 1970. `language` narrows the choice to what was said in it. With
        `drop_undescribed`, an object that loses its last description loses its views too. With `expected`, as
        `would_forget` counted them, any other number of descriptions is refused.
        """
        selection = Selection(object_id, word, description_id, speaker, since, language)
        matched, view_ids = self._select(selection, drop_undescribed)
        if expected not in (None, len(matched)):
            raise SettingError(
                f"{len(matched)} descriptions match now, not {expected}, so none was forgotten: try again"
            )
        numbers = [said.id for said in matched]
        with self.batch():
            self._transcript.remove(numbers)
            if word is None:
                self.memory.remove_descriptions(numbers)
                self._gallery.remove(view_ids)
                for number in numbers:
                    del self._descriptions[number]
            else:
                self.memory.strike(matched)
                for said in matched:
                    self._hold(said)
        return len(matched)

    def would_forget(self, **choice: Any) -> list[Description]:
        """Return the descriptions that `forget` would remove or change for this choice, oldest first."""
        return [self._descriptions[said.id] for said in self._select(Selection(**choice), drop_undescribed=False)[0]]

    @property
    def descriptions(self) -> MappingProxyType[int, Description]:
        """All that was said, by id, oldest first."""
        return MappingProxyType(self._descriptions)

    @property
    def objects(self) -> Mapping[str, Sequence[int]]:
        """Each shown object's views, as ids for `memory.view`."""
        return self._gallery.by_object

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Keep all of the changes inside or, after an error, none. It also saves a wait for the disk on each."""
        try:
            with self.memory.transaction():
                yield
        except BaseException:
            self._load()
            raise
        finally:
            self._stale = True

    def trained(self) -> Trained:
        """Return what is known now, training first if anything changed."""
        if self._trained is None or self._stale:
            taught, mentions = self._gallery.taught(), self._transcript.mentions()
            model = self.method.train(taught, mentions, self._trained.model if self._trained else None)
            features = self._gallery.features
            self._trained = self._knowing(taught, mentions, model, features, self.language, self.confidence)
            self._stale = False
        return self._trained

    def _load(self) -> None:
        doing = "" if self._knowing is Trained else "The prior is looking at the memory's views, once"
        self._gallery = Gallery(self.memory, self._features, doing)
        self._descriptions: dict[int, Description] = {}
        self._ids_by_uid: dict[str, int] = {}
        self._transcript = Transcript(self._text)
        for said in self.memory.descriptions():
            self._hold(said)
        self._trained = None
        self._stale = True

    def _hold(self, said: Description) -> None:
        self._descriptions[said.id] = said
        self._ids_by_uid[said.uid] = said.id
        self._transcript.add(said)

    def _select(self, selection: Selection, drop_undescribed: bool) -> tuple[list[Description], set[int]]:
        if selection.word is not None:
            return selection.struck(self._descriptions, self._transcript.mentions()), set()
        return selection.removed(self._descriptions.values(), self._gallery.entries.values(), drop_undescribed)


def _checked(confidence: float) -> float:
    if not (isinstance(confidence, Real) and 0.5 <= confidence < 1):
        raise SettingError(f"confidence is {confidence!r}: give a probability of at least 0.5 and under 1")
    return float(confidence)


def _check_name(what: str, name: object, required: bool) -> None:
    if not isinstance(name, str) or len(name) > MAX_NAME_LENGTH or (required and not name):
        raise SettingError(f"{what} must be a string of {int(required)} to {MAX_NAME_LENGTH} characters")


def _check_views(views: Iterable[View]) -> list[View]:
    if isinstance(views, View):
        return [views]
    views = list(views)
    for view in views:
        if not isinstance(view, View):
            raise SettingError(f"expected a View, not {type(view).__name__}: make one with View(...) or find_objects")
    return views
