"""What a sentence means: one or more acts, each about a referent. It is plain data, so it can be sent."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum
from functools import reduce
from itertools import product

# "A red cube or a green ball" multiplies out to four clauses. Past this many, only the first alternative is kept.
MAX_CLAUSES = 32
# Whose left, whose mug, and nearest to whom.
SPEAKER, ROBOT = "speaker", "robot"
# The places that change over when the viewer does.
SIDES = ("left", "right", "front", "back", "behind")
# The ways of pointing at the one object that has the attention; "other" points away from it.
AT_THIS = ("this", "that", "it")
# As a referent's number: "the cubes", "both cubes".
ALL = -1
# What a quality can be about. The language files have the nouns for these, and list common words of each.
QUALITIES = ("color", "shape", "size", "pattern")


class Intent(Enum):
    DESCRIBE = "describe"  # "this is a yellow banana"
    CORRECT = "correct"  # "no, that is a lime"; "this is not yellow"
    DEFINE = "define"  # "mustard is not a colour"
    ASK = "ask"  # "is this yellow?"
    IDENTIFY = "identify"  # "what is this?"; "what colour is the drill?"
    FIND = "find"  # "bring me the cube"; "where is it?"; "is there a cube?"
    COUNT = "count"  # "how many cubes are there?"
    LIST = "list"  # "what do you see?"
    UNDO = "undo"  # "scratch that"
    YES = "yes"
    NO = "no"
    SKIP = "skip"  # "I don't know"
    NONE = "none"  # other talk, or the robot's own reply


TEACHING = (Intent.DESCRIBE, Intent.CORRECT)
ANSWERS = (Intent.YES, Intent.NO, Intent.SKIP)


class Role(IntEnum):
    UNCLEAR = 0
    NAMING = 1  # "a red CUBE"
    QUALIFYING = 2  # "a RED cube"; "this is RED"


@dataclass(frozen=True)
class Term:
    form: str  # cleaned, but not stemmed
    negated: bool = False
    role: Role = Role.UNCLEAR
    size: str = ""  # "big", "small", "tall" or "short", for a word that can pick a thing out by its box
    feminine: bool | None = None  # of a name, where the words around it show that
    kind: str = field(default="", compare=False)  # one of QUALITIES, where the language or the phrase shows that
    name: str = field(default="", compare=False)  # the name of several words that it is a part of: "coffee mug"
    modifies: bool = field(default=False, compare=False)  # it is a part of that name, but not its head


# All clauses hold, and a clause holds if any of its terms does: "a red or green cube" is ((red, green), (cube,)).
Words = tuple[tuple[Term, ...], ...]


@dataclass(frozen=True)
class Place:
    """Where a thing is, or how large: among its like, or against one or two landmarks."""

    name: str  # one that `space` knows
    landmarks: tuple[Referent, ...] = ()
    rank: int = 0  # 1 for "leftmost", 2 for "second from the left"; 0 for a plain "on the left"
    viewer: str = ""  # SPEAKER or ROBOT, where the sentence says "my" or "your"
    negated: bool = False


@dataclass(frozen=True)
class Referent:
    words: Words = ()
    pointing: str = ""  # "this", "that", "it" or "other"
    article: str = ""  # "a" or "the"
    owner: str = ""  # SPEAKER, or a name
    disowned: bool = False  # "not Anna's"
    number: int = 0  # 0 where none was said
    places: tuple[Place, ...] = ()
    unplaced: tuple[str, ...] = ()  # parts that were not understood, as they were said

    @property
    def terms(self) -> list[Term]:
        return [term for clause in self.words for term in clause]

    @property
    def forms(self) -> set[str]:
        return {term.form for term in self.terms}

    @property
    def is_described(self) -> bool:
        """Whether it says anything of its object, beyond pointing at it."""
        return bool(self.words or self.places or self.owner)

    def with_landmarks(self) -> Iterator[Referent]:
        yield self
        for place in self.places:
            for landmark in place.landmarks:
                yield from landmark.with_landmarks()

    def seen_by(self, viewer: str) -> Referent:
        """Give a viewer to each side that has none."""
        places = (
            replace(
                place,
                viewer=place.viewer or viewer * (place.name in SIDES),
                landmarks=tuple(landmark.seen_by(viewer) for landmark in place.landmarks),
            )
            for place in self.places
        )
        return replace(self, places=tuple(places))

    def __and__(self, other: Referent) -> Referent:
        """Return all that both say of one object."""
        return Referent(
            _unique((*self.words, *other.words)),
            self.pointing or other.pointing,
            self.article or other.article,
            self.owner or other.owner,
            self.disowned or other.disowned,
            self.number or other.number,
            tuple(dict.fromkeys((*self.places, *other.places))),
            self.unplaced + other.unplaced,
        )

    def __or__(self, other: Referent) -> Referent:
        return replace(self & other, words=either(self.words, other.words))

    def __invert__(self) -> Referent:
        """Deny it: "not a red cube" is not red or not a cube, but "not my mug" may well be a mug."""
        if self.owner:
            return Referent(owner=self.owner, disowned=not self.disowned, unplaced=self.unplaced)
        if self.words:
            return Referent(negation(self.words), unplaced=self.unplaced)
        places = tuple(replace(place, negated=not place.negated) for place in self.places)
        return Referent(places=places, unplaced=self.unplaced)


NOTHING = Referent()
IT = Referent(pointing="it")


@dataclass(frozen=True)
class Act:
    intent: Intent
    text: str = ""  # its part of the sentence
    subject: Referent = NOTHING
    predicate: Referent = NOTHING
    # IDENTIFY: one of QUALITIES. FIND: "where", "whether" or "leave". NO: "wrong". SKIP: "drop". UNDO: "mistake".
    # DESCRIBE: "again" for "that one too", "in passing", "seems", "unsure", or "state" for "it is dirty".
    kind: str = ""
    fragment: bool = False  # it has no verb
    excluded: tuple[Referent, ...] = ()  # "the bowl, not the one on the left"
    # Other ways to part subject and predicate, likeliest first. In "is the box red", only the taught words can tell.
    splits: tuple[tuple[Referent, Referent], ...] = ()
    defined: Term | None = None  # DEFINE, or ASK about a word: the word, with the kind that it is or is not

    @property
    def said(self) -> Referent:
        return self.subject & self.predicate


@dataclass(frozen=True)
class Sentence:
    language: str
    acts: tuple[Act, ...]
    addressed: bool = False  # it calls the robot by its name
    is_long_shot: bool = False  # another language has more grammar words in it, but could make nothing of it

    @property
    def intent(self) -> Intent:
        """What it mainly does: that of its first act which is more than an answer or other talk."""
        intents = [act.intent for act in self.acts if act.intent is not Intent.NONE]
        return next((intent for intent in intents if intent not in ANSWERS), intents[0] if intents else Intent.NONE)


def either(first: Words, second: Words) -> Words:
    """Return clauses that hold where those of `first` or of `second` do."""
    if not (first and second) or len(first) * len(second) > MAX_CLAUSES:
        return first or second
    clauses = {frozenset(map(_gist, one + two)): one + two for one, two in product(first, second)}
    return tuple(
        tuple({_gist(term): term for term in clause}.values())
        for terms, clause in clauses.items()
        if not any(other < terms for other in clauses)
    )


def negation(words: Words) -> Words:
    denials: list[Words] = [tuple((replace(term, negated=not term.negated),) for term in clause) for clause in words]
    return reduce(either, denials, ())


def _gist(term: Term) -> tuple[str, bool]:
    return term.form, term.negated


def _unique(words: Words) -> Words:
    clauses: dict[frozenset[tuple[str, bool]], tuple[Term, ...]] = {}
    for clause in words:
        clauses.setdefault(frozenset(map(_gist, clause)), clause)
    return tuple(clauses.values())
