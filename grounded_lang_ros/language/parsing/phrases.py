"""Tagged words to phrases: each noun phrase as a referent, with the other words left as cues between them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from ..meaning import NOTHING, Place, Referent, Role, Words, negation
from ..text import Token
from .cores import DISTANCES, Draft, read_core, with_role
from .grammar import PHRASE_CLASSES, Node, phrase_trees
from .lexicon import CONTENT, Lexicon
from .names import joined_by

# A longer stretch is cut, which bounds how deep phrases nest.
MAX_PHRASE_TOKENS = 48
# What a relation to a person comes to: the thing in front of you is the one near you.
_FROM_A_PERSON = {"front": "ahead", "on": "near", "in": "near", "beside": "near", "nearest": "near", "behind": "far"}


class Phrase(NamedTuple):
    # "thing", "place" (a modifier by itself), "person", "scene" or "talk"; or else a cue's word class.
    tag: str
    value: str  # a cue's value; one of QUALITIES, "state" or "remark" for a thing of such words
    first: int  # of its tokens
    last: int
    referent: Referent = NOTHING


class PhraseReader:
    """`viewer` is whose left a plain "left" is, where the sentence says "from your point of view"."""

    def __init__(self, text: str, tokens: Sequence[Token], lexicon: Lexicon, viewer: str) -> None:
        self.text, self.tokens, self.lexicon = text, tokens, lexicon
        self._base = 0
        self._viewer = viewer

    def quote(self, first: int, last: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[last].end]

    def phrases(self, first: int, end: int) -> Iterator[Phrase]:
        for in_phrase, group in groupby(range(first, end), lambda at: self.tokens[at].tag in PHRASE_CLASSES):
            run = list(group)
            if not in_phrase:
                yield from map(self._cue, run)
                continue
            for base in run[::MAX_PHRASE_TOKENS]:
                classes = tuple(token.tag for token in self.tokens[base : min(base + MAX_PHRASE_TOKENS, run[-1] + 1)])
                for tree in phrase_trees(self.lexicon.code, classes):
                    self._base = base
                    yield self._cue(base + tree.first) if tree.rule == "stray" else self._phrase(tree)

    def _cue(self, at: int) -> Phrase:
        return Phrase(self.tokens[at].tag, self.tokens[at].value, at, at)

    def _phrase(self, tree: Node) -> Phrase:
        if tree.rule == "noun_phrase":
            draft = self._noun_phrase(tree)
        else:
            self._modify(draft := Draft(), tree)
        tag = "person" if draft.person else "scene" if draft.scene else "talk" if draft.talk else "thing"
        if tag == "thing" and not (draft.is_thing or draft.article or draft.kind or draft.owner):
            tag = "place"
        value = draft.kind or "state" * draft.state or "remark" * draft.remark
        return Phrase(
            tag, value, self._base + tree.first, self._base + tree.last, draft.referent().seen_by(self._viewer)
        )

    def _quoted(self, node: Node) -> str:
        return self.quote(self._base + node.first, self._base + node.last)

    def _own(self, node: Node) -> list[Token]:
        return [self.tokens[self._base + at] for at in node.tokens]

    def _noun_phrase(self, node: Node) -> Draft:
        draft, modifiers = self._head(node)
        for modifier in modifiers:
            self._modify(draft, modifier)
        return draft

    def _head(self, node: Node) -> tuple[Draft, list[Node]]:
        """Return a noun phrase's core, and its modifiers, which are not applied yet."""
        cores = [child for child in node.children if child.rule in ("core", "owned", "pronoun")]
        tokens = [token for core in cores for token in self._own(core) if token.tag != "owns"]
        owner = self._own(cores[0].children[0]) if cores and cores[0].rule == "owned" else []
        # "A green child's toy" is a kind of toy, and nobody's own.
        if owner and (owner[0].value == "a" or sum(token.tag in CONTENT for token in owner) > 1):
            tokens, owner = owner + tokens, []
        draft = read_core(tokens, self.lexicon)
        if owner:
            draft.article, draft.owner = "the", owner[-1].form
            draft.pointing = "this" * (owner[0].value in ("this", "that"))
            draft.words = with_role(draft.words, Role.NAMING)
        return draft, [child for child in node.children if child not in cores]

    def _modify(self, head: Draft, node: Node) -> None:
        links = self._own(node)
        if node.rule == "relative":
            self._relative(head, node, {link.tag for link in links})
        elif node.rule == "between":
            self._between(head, node)
        elif node.children:
            self._prepositional(head, node, links[0])
        elif links[0].tag == "relation":
            head.places.append(Place(links[0].value))

    def _prepositional(self, head: Draft, node: Node, link: Token) -> None:
        other, rest = self._head(node.children[0])
        while rest and (other.is_thing or self._completes(other, rest[0])):
            self._modify(other, rest.pop(0))
        if other.person:
            self._to_person(head, link, other.person)
        elif other.places and not other.is_thing:
            _to_side(head, link, other.places)
        elif other.scene and link.tag != "of" and self.lexicon.verb_is_last and len(other.words) > 1:
            head.words += other.words[:2]  # nothing marks where the thing's words end and the table's begin
        elif other.scene and link.tag == "to" and head.places and head.places[-1].name in DISTANCES:
            head.unplaced.append(self._quoted(node))  # "nearest to the wall"
            head.places.pop()
        elif other.scene and (other.elsewhere or link.tag == "relation"):  # "on the floor"; "under the table"
            head.unplaced.append(self._quoted(node))
        elif other.is_thing or (other.kind and not other.scene):
            self._to_thing(head, node, link, other)
        for modifier in rest:
            self._modify(head, modifier)

    def _completes(self, other: Draft, modifier: Node) -> bool:
        """Whether a modifier belongs to a phrase that is no thing: "the left of the box", "color de rosa"."""
        return not other.person and modifier.rule == "prepositional" and self._own(modifier)[0].tag == "of"

    def _to_person(self, head: Draft, link: Token, person: str) -> None:
        if link.tag in ("to", "of"):
            if (at := _open_place(head)) is not None:
                head.places[at] = replace(head.places[at], viewer=person)
        elif link.tag in ("relation", "at"):
            name = _FROM_A_PERSON.get(link.value, link.value)
            head.places.append(Place(name, rank=int(link.value == "nearest"), viewer=person))

    def _to_thing(self, head: Draft, node: Node, link: Token, other: Draft) -> None:
        at, bare = _open_place(head), not (other.article or other.pointing or other.owner)
        is_named = any(term.role is not Role.QUALIFYING for clause in head.words for term in clause)
        lead = self.tokens[max(self._base + node.first - 4, 0)]
        is_its_color = head.kind == "color" and (other.article == "a" or lead.value in ("it", "this", "that"))
        # What has "the colour of a banana" is no banana.
        is_comparison = "color" in (head.kind, other.kind) if link.tag == "like" else is_its_color and not bare
        if link.tag in ("to", "of") and at is not None and not self._is_choice(head, link, other):
            place = head.places[at]
            head.places[at] = replace(place, name=_AGAINST.get(place.name, place.name), landmarks=(other.referent(),))
        elif link.tag == "of" and self._is_a_name(node.children[0]):
            head.owner = other.words[0][0].form
        elif link.tag == "of" and (other.article != "the" or not head.words) and not is_comparison:
            if bare and not (head.kind or other.kind or other.stand_in):
                head.words, other.words = joined_by(head.words, link, other.words, self.lexicon)
            head.absorb(other)
        elif (other.kind and link.tag in ("with", "at")) or (link.value == "in" and bare and not other.talk):
            head.absorb(replace(other, words=_as_qualities(other)))
        elif link.tag == "like" and other.article != "the" and not (is_named or other.pointing or is_comparison):
            head.absorb(other)
        elif link.value == "far" and other.pointing == "other":  # "apart from the others"
            head.places.append(Place("alone", rank=1))
        elif link.tag in ("relation", "at", "with") and not other.talk:
            head.places.append(Place(link.value or "with", (other.referent(),), rank=int(link.value == "nearest")))
        else:
            if not (link.tag == "for" and other.talk):  # "for a minute" narrows nothing
                head.unplaced.append(self._quoted(node))
            # "It is hard to say" describes nothing.
            is_bare = bool(head.words) and not (head.article or head.kind or self.lexicon.verb_is_last)
            head.talk |= link.tag in ("to", "for") and is_bare

    def _is_choice(self, head: Draft, link: Token, other: Draft) -> bool:
        """Whether it is "the nearest of the bowls" or "the nearest can of soup", and not "left of the bowl"."""
        of_several = not head.words and other.number != 0 and head.places[-1].rank > 0
        return link.tag == "of" and (of_several or (head.is_thing and not (other.article or other.pointing)))

    def _is_a_name(self, node: Node) -> bool:
        written = self._quoted(node)
        return self.lexicon.owner_follows and node.first == node.last and written.istitle() and not self.text.istitle()

    def _between(self, head: Draft, node: Node) -> None:
        landmarks = [self._noun_phrase(child).referent() for child in node.children]
        if len(landmarks) == 1 and any(token.tag == "join" for token in self._span(node)):
            # "Between the red and green cubes": each of the two words has a landmark.
            words = landmarks[0].words
            cut = sum(token.tag == "word" for token in self._before_join(node))
            landmarks = [Referent(words[:cut]), Referent(words[cut:])]
        head.places.append(Place("between", tuple(landmarks)) if landmarks else Place("middle"))

    def _span(self, node: Node) -> Sequence[Token]:
        return self.tokens[self._base + node.first : self._base + node.last + 1]

    def _before_join(self, node: Node) -> Iterator[Token]:
        for token in self._span(node):
            if token.tag == "join":
                return
            yield token

    def _relative(self, head: Draft, node: Node, links: set[str]) -> None:
        said = Draft()
        for child in node.children:
            if child.rule == "noun_phrase":
                said = self._noun_phrase(child)
            elif child.rule == "core":
                said = read_core(self._own(child), self.lexicon)
            else:
                self._modify(said, child)
        if "has" in links and not said.kind:
            said = Draft(places=[Place("with", (said.referent(),))])
        elif said.talk or said.person or (said.words and links.isdisjoint(("be", "has"))):
            head.unplaced.append(self._quoted(node))
            return
        said.words = _as_qualities(said)
        if "not" in links and said.words:
            said.words = negation(said.words)
        elif "not" in links:
            said.places = [replace(place, negated=True) for place in said.places]
        head.absorb(replace(said, pointing="", article=""))


# A side or a distance, once it has a landmark: "the back of the box".
_AGAINST = {"near": "nearest", "back": "behind", "top": "on", "bottom": "below", "middle": "between"}


def _as_qualities(draft: Draft) -> Words:
    return draft.words if draft.kind == "shape" else with_role(draft.words, Role.QUALIFYING)


def _open_place(head: Draft) -> int | None:
    """Return which of a phrase's places could still take a "to", "from" or "of": "nearest to you"."""
    for at, place in reversed(list(enumerate(head.places))):
        if not place.landmarks and (not head.is_thing or (place.name in DISTANCES and not place.viewer)):
            return at if place.name not in ("big", "small", "tall", "short", "alone") else None
    return None


def _counts_from(head: Draft, place: Place, link: Token) -> bool:
    """Whether a side tells which way a rank goes. After "on" it does so only in "is furthest on" and "second on"."""
    is_open = place.rank > 1 or (place.name == "far" and not (head.is_thing or place.viewer))
    return place.name in DISTANCES and (link.tag in ("to", "of") or (link.tag == "at" and is_open))


def _to_side(head: Draft, link: Token, sides: list[Place]) -> None:
    """ "Furthest to the left" and "second from the left" are each one place, and "furthest, on the left" is two."""
    at = _open_place(head)
    if at is not None and _counts_from(head, head.places[at], link) and not sides[0].landmarks:
        distance = head.places.pop(at)
        away = distance.name == "far" and link.value == "from"
        sides = [replace(side, rank=distance.rank, negated=away) for side in sides]
    head.places += sides
