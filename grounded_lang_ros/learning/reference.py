"""Which objects a referent means. Every object in view gets a score, so vague wording still ranks them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import SettingError
from ..language import Place, Referent, Term
from ..language.meaning import ALL, AT_THIS, ROBOT, SIDES, SPEAKER, Words
from ..language.words.transcript import owner_key
from ..space import MIDDLE_M, SIZES, Layout, SpaceConstants
from ..view import Box, View
from .answers import Verdict
from .trained import NAME_KINDS, Trained, check_kind
from .viewpoints import SPEAKER_PLACES

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
# A verdict as a number. "And" is then the least of its parts, "or" the greatest, and "not" the mirror image.
NO, UNKNOWN, YES = 0.0, 0.5, 1.0
VERDICTS: dict[float, Verdict] = {NO: "no", UNKNOWN: "unknown", YES: "yes"}
# A relation is false below the first of these, and true above the second.
FALSE_BELOW, TRUE_ABOVE = 0.25, 0.6
# With no viewer named, these are the robot's: it is the one to reach out, and only its picture has a top.
_FROM_THE_ROBOT = ("near", "far", "ahead", "top", "bottom", "above", "below")


@dataclass(frozen=True)
class Context:
    """Who speaks, from where, and what is known of the views besides how they look."""

    language: str
    may_borrow: bool = True  # a word of another language counts: "is this rojo?"
    speaker: str = ""
    speaker_at: str = "camera"
    kind: str | None = None  # put every word to this one of its classifiers
    object_ids: Sequence[str] = ()
    this: int | None = None  # the view that "this" and "it" mean
    boxes: Sequence[Box] = ()  # in place of the views' own
    camera_to_frame: Floats | None = None
    constants: SpaceConstants = field(default_factory=SpaceConstants)

    def __post_init__(self) -> None:
        check_kind(self.kind)
        if self.speaker_at not in SPEAKER_PLACES:
            raise SettingError(f"speaker_at is {self.speaker_at!r}: choose {' or '.join(map(repr, SPEAKER_PLACES))}")


class Resolver:
    """For the referents of one sentence, among the objects that one camera sees."""

    def __init__(self, trained: Trained, views: Sequence[View], context: Context) -> None:
        self.trained, self.views, self.context = trained, views, context
        self._words: dict[str, tuple[int, ...]] = {}
        self._terms: dict[tuple[str, str, int], tuple[int, ...]] = {}
        self._general: dict[int, Mask] = {}  # by word: the views of which a prior decided it
        self._truths: dict[int, Floats] = {}  # by word: each view's verdict, and its probability

    @cached_property
    def layout(self) -> Layout:
        boxes = self.context.boxes or [view.box for view in self.views if view.box]
        if len(boxes) < len(self.views):
            raise SettingError("words of place and size need each view's box: make the views with find_objects")
        if self.context.camera_to_frame is None:
            return _layout_of(tuple((*b.center_m, *b.size_m, *b.quaternion) for b in boxes), self.context.constants)
        return Layout(boxes, self.context.camera_to_frame, self.context.constants)

    @cached_property
    def _recognised(self) -> list[list[str]]:
        return self.trained.recognised(self.views)

    def lookup(self, form: str) -> tuple[int, ...]:
        if form not in self._words:
            self._words[form] = self.trained.lookup(form, self.context.language, self.context.may_borrow)
        return self._words[form]

    def words_of(self, term: Term) -> tuple[int, ...]:
        """Unlike `lookup`, this knows whole names, and a prior's words."""
        if (key := (term.form, term.name, term.role)) not in self._terms:
            self._terms[key] = self.trained.lookup_term(term, self.context.language, self.context.may_borrow)
        return self._terms[key]

    def form_of(self, term: Term) -> str:
        """Return a word as it was said, or the whole name that it stands for."""
        is_whole = term.name and any(" " in self.trained.spoken(word).form for word in self.words_of(term))
        return term.name if is_whole else term.form

    def general(self, terms: Iterable[Term], numbers: list[int]) -> tuple[str, ...]:
        """Return the words that were judged by general knowledge, of any of these views."""
        known = [term for term in terms if self.words_of(term) and not term.size]
        self._score(word for term in known for word in self.words_of(term))
        judged = (t for t in known if any(self._general[word][numbers].any() for word in self.words_of(t)))
        return tuple(dict.fromkeys(map(self.form_of, judged)))

    def untaught(self, referent: Referent, sizes_are_words: bool = False) -> tuple[str, ...]:
        terms = (term for one in referent.with_landmarks() for term in one.terms)
        asked = (term for term in terms if sizes_are_words or not term.size)
        return tuple(dict.fromkeys(term.form for term in asked if not self.words_of(term)))

    def has_unknown_owner(self, referent: Referent) -> bool:
        known = {owner for owner, _ in self.trained.mentions.owners}
        return any(
            owner_key(one.owner, self.context.speaker) not in known for one in referent.with_landmarks() if one.owner
        )

    def truth(self, words: Words) -> Floats:
        """Return two rows: each view's verdict, as a number, and its probability.

        Probabilities combine as verdicts do. A product would deny "a yellow cube" of a thing that it
        calls yellow and a cube.
        """
        found = [self.words_of(term) for clause in words for term in clause]
        if not (found and self.views and all(found)):
            return np.full((2, len(self.views)), UNKNOWN if found else YES)
        self._score(word for own in found for word in own)

        def of(term: Term) -> Floats:
            affirmed = reduce(np.minimum, (self._truths[word] for word in self.words_of(term)))
            return 1 - affirmed if term.negated else affirmed

        return reduce(np.minimum, (reduce(np.maximum, map(of, clause)) for clause in words))

    def holds(self, referent: Referent) -> Floats:
        """Like `truth`, for all that a predicate says: its words, its owner and its places."""
        truth = self.truth(referent.words)
        if referent.owner:
            truth = np.minimum(truth, self._owned(referent))
        for place in referent.places:
            degree = self._degree(place, truth[0] == YES) if self.views else truth[1]
            level = np.where(degree < FALSE_BELOW, NO, np.where(degree > TRUE_ABOVE, YES, UNKNOWN))
            truth = np.minimum(truth, [level, degree])
        return np.minimum(truth, UNKNOWN) if referent.unplaced else truth

    def matches(
        self, referent: Referent, excluded: Sequence[Referent] = (), among: Iterable[int] | None = None
    ) -> list[int]:
        """Return the views that may be meant, best first."""
        return [number for number, _ in self.ranked(referent, excluded, among)]

    def ranked(
        self, referent: Referent, excluded: Sequence[Referent] = (), among: Iterable[int] | None = None
    ) -> list[tuple[int, float]]:
        """Like `matches`, with the probability that each has the referent's words."""
        if not self.views or self.untaught(referent):
            return []
        self._score(word for one in referent.with_landmarks() for term in one.terms for word in self.words_of(term))
        numbers = None if among is None else list(among)
        # Across a table, people use a plain "left" both ways, and more often for the listener's.
        if self.context.speaker_at == "opposite" and (own := referent.seen_by(ROBOT)) != referent:
            views = (own, referent.seen_by(SPEAKER))
            return list(dict(match for view in views for match in self.ranked(view, excluded, numbers)).items())
        allowed = np.ones(len(self.views), bool) if numbers is None else np.isin(range(len(self.views)), numbers)
        for other in excluded:
            allowed[self.matches(other)] = False
        words, places = _without_sizes(referent)
        level, probability = self.truth(words)
        fitting = (level == YES) & allowed
        found = self._best(referent, places, fitting, probability)
        # A half hidden block may fail its name. If its place fits best, the nearer block is no sure match.
        if found and places and (doubtful := self._lookalikes(words, fitting, allowed)).any():
            [best, *_] = self._best(referent, places, fitting | doubtful, probability) or found
            if doubtful[best] and self._is_nameless(best):
                found.insert(0, best)
        return [(number, float(probability[number])) for number in found]

    def _score(self, words: Iterable[int]) -> None:
        if new := [word for word in dict.fromkeys(words) if word not in self._truths]:
            scores = self.trained.score(self.views, new, self.context.kind)
            levels = np.where(scores.known, np.where(scores.probability >= 0.5, YES, NO), UNKNOWN)
            self._truths.update(zip(new, np.array([levels.T, scores.probability.T]).swapaxes(0, 1), strict=True))
            general = np.zeros_like(scores.known) if scores.general is None else scores.general
            self._general.update(zip(new, general.T, strict=True))

    def _best(self, referent: Referent, places: Sequence[Place], fitting: Mask, probability: Floats) -> list[int]:
        """Relations say which objects come into question. "Leftmost" and its like then choose among those."""
        scores = fitting.astype(float)
        if referent.owner:
            scores *= self._owned(referent)[0] == YES
        if not referent.is_described and referent.pointing in AT_THIS:
            scores *= np.arange(len(scores)) == self.context.this
        for place in (place for place in places if _is_relation(place) and scores.any()):
            degree, preference = self._relation(place)
            scores *= 1.0 * (degree < 0.5) if place.negated else preference * (degree >= FALSE_BELOW)
        choices = [place for place in places if not _is_relation(place)]
        # In "the nearest one on the left" and "the cubes on the left", the side only says which come into question.
        is_filter = referent.number == ALL or any(place.rank for place in choices)
        for side in [place for place in choices if place.name in SIDES and not place.rank]:
            if (is_filter or side.negated) and scores.any():
                on_side = self._degree(side, scores > 0) >= (FALSE_BELOW if side.negated else 0.5)
                scores *= on_side if side.negated or scores[on_side].any() else 1
                choices.remove(side)
        peers = scores > 0
        for place in choices if peers.any() else ():
            scores *= self._extreme(place, peers)
        count = int((scores >= max(self.context.constants.rival_share * scores.max(), 1e-30)).sum())
        if places and referent.number > 1:  # "the two nearest"
            count = min(referent.number, int((scores > 0).sum()))
        return list(np.lexsort((-probability, -scores))[:count].tolist())

    def _lookalikes(self, words: Words, fitting: Mask, allowed: Mask) -> Mask:
        """Return the objects that fail a name, but have the colours asked for and the size of one that fits."""
        doubtful = allowed & ~fitting & self.layout.same_size(fitting)
        if not doubtful.any():
            return doubtful
        colors = (c for c in words if c[0].negated or self.trained.kind_of(self.words_of(c[0])) == "color")
        return doubtful & (self.truth(tuple(colors))[0] == YES)

    def _is_nameless(self, number: int) -> bool:
        return all(label.kind not in NAME_KINDS for label in self.trained.identify([self.views[number]])[0])

    def _degree(self, place: Place, peers: Mask) -> Floats:
        """How true a place is of each object. One that is "on the left" need only be left of the middle."""
        if _is_relation(place):
            degree = self._relation(place)[0]
            return 1 - degree if place.negated else degree
        peers = peers if peers.sum() > 1 else np.ones(len(peers), bool)
        if place.rank or place.name in ("middle", "alone"):
            return self._extreme(place, peers)
        extent = self._extent(place, peers) * (-1 if place.negated else 1)
        middle = (extent[peers].min() + extent[peers].max()) / 2
        return 0.5 + 0.5 * np.tanh((extent - middle) / MIDDLE_M)

    def _relation(self, place: Place) -> tuple[Floats, Floats]:
        """Return how true the relation is of each object, and how likely that makes it to be meant."""
        landmarks = [self._landmarks(landmark) for landmark in place.landmarks]
        if not all(len(found) for found in landmarks):
            return np.full(len(self.views), 1.0 * place.negated), np.zeros(len(self.views))
        if place.name == "between":
            truth, closeness = self.layout.between(landmarks[0], landmarks[-1])
        else:
            truth = self.layout.relation(place.name, self._is_opposite(place))[:, landmarks[0]]
            is_scale = place.name in (*SIZES, "far")
            closeness = np.ones(1) if is_scale else self.layout.closeness()[:, landmarks[0]]
            if place.name == "far":  # from every one of them
                return (degree := truth.min(axis=1)), degree
        # Of "next to two blue blocks", the second best must hold too.
        nth = -min(max(place.landmarks[0].number, 1), truth.shape[1]) if place.name != "between" else -1
        return np.sort(truth, axis=1)[:, nth], np.sort(truth * closeness, axis=1)[:, nth]

    def _extreme(self, place: Place, peers: Mask) -> Floats:
        extent, constants = self._extent(place, peers), self.context.constants
        ordered = np.sort(extent[peers & np.isfinite(extent)])[::-1]
        if not 0 < max(place.rank, 1) <= len(ordered):
            return np.zeros(len(extent))
        mark = ordered[place.rank if place.rank < 0 else max(place.rank, 1) - 1]
        off_m = np.nan_to_num(np.abs(extent - mark), nan=np.inf)
        side_m = 0 if place.rank else constants.side_share * np.ptp(ordered)
        score = np.exp(-off_m / max(constants.extreme_m, side_m))
        return 1 - score if place.negated else score

    def _extent(self, place: Place, peers: Mask) -> Floats:
        if not place.landmarks:
            return self.layout.extent(place.name, self._is_opposite(place), peers)
        distance_m = np.fmin.reduce(self.layout.distance_m()[:, self._landmarks(place.landmarks[0])], 1, initial=np.nan)
        return distance_m if place.name == "far" else -distance_m

    def _landmarks(self, referent: Referent) -> NDArray[np.intp]:
        return np.array(
            self.matches(replace(referent, pointing="") if referent.pointing == "other" else referent), np.intp
        )

    def _is_opposite(self, place: Place) -> bool:
        viewer = place.viewer or (ROBOT if place.name in _FROM_THE_ROBOT else SPEAKER)
        return viewer == SPEAKER and self.context.speaker_at == "opposite"

    def _owned(self, referent: Referent) -> Floats:
        """An owner cannot be seen, so it holds of the very object that it was said of, and is unknown of others."""
        owner, level = owner_key(referent.owner, self.context.speaker), np.full(len(self.views), UNKNOWN)
        for (said_owner, object_id), is_theirs in self.trained.mentions.owners.items():
            if said_owner == owner:
                level[self._showing(object_id)] = YES if is_theirs != referent.disowned else NO
        return np.array([level, level])

    def _showing(self, object_id: str) -> list[int]:
        if object_id in self.context.object_ids:
            return [self.context.object_ids.index(object_id)]
        return [number for number, own in enumerate(self._recognised) if object_id in own]


@lru_cache(maxsize=4)
def _layout_of(boxes: tuple[tuple[Any, ...], ...], constants: SpaceConstants) -> Layout:
    """A program asks one set of views many things."""
    return Layout([Box(box[:3], box[3:6], box[6:]) for box in boxes], None, constants)


def _without_sizes(referent: Referent) -> tuple[Words, list[Place]]:
    """In "the big box", the size picks among the boxes as a place does."""
    sizes = [clause[0] for clause in referent.words if len(clause) == 1 and clause[0].size]
    places = [*referent.places, *(Place(term.size, negated=term.negated) for term in sizes)]
    return tuple(clause for clause in referent.words if clause[0] not in sizes), places


def _is_relation(place: Place) -> bool:
    """ "Left of the box" is true or false of an object. "Nearest to the box", like "leftmost", compares several."""
    return bool(place.landmarks) and not (place.rank and place.name in ("nearest", "far"))
