"""What is evaluated: views, descriptions and answers; and the one way in which they reach a learner."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, is_dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import SettingError
from ..features.contract import FeatureSet, Kind
from ..language import Transcript
from ..language.words.transcript import Mentions, TextSettings
from ..learning.contract import Method, Scores
from ..learning.learner import Learner
from ..learning.methods import METHODS, make_method
from ..learning.trained import Trained
from ..settings import override
from ..sources.datasets.descriptions import LANGUAGE_NAMES, Line
from ..view import View
from .answers import GroundTruth
from .plugins import is_import_path, own_method, require, unknown_name

# Descriptions by object.
Said = Mapping[str, Sequence[Line]]


@dataclass(frozen=True, eq=False)
class Corpus:
    """Descriptions in one language."""

    name: str
    language: str
    said: Said

    @classmethod
    def of(cls, name: str, language: str, lines: Iterable[Line]) -> Corpus:
        said: dict[str, list[Line]] = {}
        for line in lines:
            said.setdefault(line.object_id, []).append(line)
        return cls(name, language, dict(sorted(said.items())))

    @property
    def title(self) -> str:
        """The name for people: "Spanish" for "es"."""
        return LANGUAGE_NAMES[self.name][0].capitalize() if self.name in LANGUAGE_NAMES else self.name

    @property
    def lines(self) -> list[Line]:
        return [line for lines in self.said.values() for line in lines]


@dataclass(frozen=True)
class Variant:
    """A method, as a name, an import path or a class, with `name=value` settings."""

    method: str | Callable[[], Method]
    settings: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.method if isinstance(self.method, str) else getattr(self.method, "__name__", repr(self.method))

    def make(self) -> tuple[Method, TextSettings]:
        """Return a new instance of the method, and its way of reading text. A dataclass's fields are its settings."""
        if isinstance(self.method, str) and not is_import_path(self.method):
            if self.method not in METHODS:
                raise unknown_name("method", self.method, METHODS)
            return make_method(self.method, self.settings)
        own = own_method(self.method)
        groups: list[Any] = [own, own.text] if is_dataclass(own) else [own.text]
        *methods, text = override(groups, self.settings)
        return methods[0] if methods else own, text

    def but(self, *settings: str) -> Variant:
        return Variant(self.method, (*self.settings, *settings))

    def reseeded(self, salt: int) -> Variant:
        """Return this variant with a seed derived from its own, if it draws on one."""
        method = self.make()[0]
        seed = getattr(method, "seed", None) if is_dataclass(method) else None
        return self if seed is None else self.but(f"seed={seed ^ salt}")

    @property
    def text(self) -> TextSettings:
        return self.make()[1]


@dataclass(frozen=True, eq=False)
class Study:
    views: Mapping[str, Sequence[View]]
    corpora: Sequence[Corpus]
    features: FeatureSet
    answers: Sequence[GroundTruth] = ()  # which objects each word is true of, where somebody has said
    seed: int = 0
    on_lesson: Callable[[], object] = field(default=lambda: None)  # called whenever a learner has been trained
    prior: bool = False

    def teach(self, variant: Variant, said: Said, held_out: Collection[str] = ()) -> Trained:
        """Train a new learner. It gets neither the views nor the descriptions of the held-out objects."""
        method, text = variant.make()
        with Learner(method=method, features=self.features, text=text, prior=self.prior) as learner:
            with learner.batch():
                for object_id in sorted(said.keys() - set(held_out)):
                    for view in self.views[object_id]:
                        learner.show(object_id, view)
                    for line in said[object_id]:
                        learner.add(line.description())
            trained = learner.trained()
        require(trained.model, f"model that {variant.name} trains", ("words", "score"))
        self.on_lesson()
        return trained

    def ask(
        self, trained: Trained, object_ids: Sequence[str], words: Sequence[tuple[int, ...]], kind: Kind | None
    ) -> Replies:
        """Ask each word about each view of these objects, as `Learner.ask` would, but all at once.

        A word is given as `Mentions.lookup` returns it: no index where it is untaught, two for a run-on.
        """
        owners = [object_id for object_id in object_ids for _ in self.views[object_id]]
        features = [trained.features(view) for object_id in object_ids for view in self.views[object_id]]
        learned = set(trained.model.words)
        asked = {column: parts for column, parts in enumerate(words) if parts and learned.issuperset(parts)}
        places = {word: place for place, word in enumerate(sorted({w for parts in asked.values() for w in parts}))}
        probability, known = np.full((len(owners), len(words)), 0.5), np.zeros((len(owners), len(words)), bool)
        if places:
            scores = trained.model.score(features, list(places), kind)
            _check_scores(scores, (len(features), len(places)), type(trained.model).__name__)
            for column, parts in asked.items():
                picked = [places[word] for word in parts]
                probability[:, column] = scores.probability[:, picked].min(axis=1)
                known[:, column] = (scores.known & ~trained.is_doubtful(scores.probability))[:, picked].all(axis=1)
        return Replies(np.array(owners), probability, known)


@dataclass(frozen=True)
class Replies:
    """A row for each view and a column for each word."""

    owners: NDArray[np.str_]  # the object of each view
    probability: NDArray[np.float64]
    known: NDArray[np.bool_]

    @property
    def yes(self) -> NDArray[np.bool_]:
        return self.known & (self.probability >= 0.5)


def _check_scores(scores: Scores, shape: tuple[int, int], model: str) -> None:
    require(scores, f"result of {model}.score", ("probability", "known"))
    if {np.shape(scores.probability), np.shape(scores.known)} != {shape}:
        raise SettingError(f"{model}.score must return two arrays of shape {shape}: views by words")
    if not np.isfinite(scores.probability).all():
        raise SettingError(f"{model}.score returned NaN or infinity: set `known` to False where it has no answer")


def transcribe(lines: Iterable[Line], text: TextSettings) -> Mentions:
    """Read descriptions without teaching them. A description's id is its place among `lines`."""
    transcript = Transcript(text)
    for number, line in enumerate(lines):
        transcript.add(replace(line.description(), id=number))
    return transcript.mentions()
