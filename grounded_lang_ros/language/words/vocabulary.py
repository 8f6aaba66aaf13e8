"""The forms said in one language, and which of them are the same word.

Spelling only proposes that a form is a slip for a commoner one. What the two were said of decides.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from ..contract import TextSettings, Word
from ..files import entries, language_file
from ..parsing.lexicon import lexicon_of
from ..text import fold
from .spelling import Alias, Likeness, spelling_of

# Short words have too many real neighbours (pear, peas; block, black), and one changed letter finds more than one lost.
MIN_LETTERS_TO_LOSE_ONE = 5
MIN_LETTERS_TO_CHANGE_ONE = 6
MIN_LETTERS_WITHOUT_EVIDENCE = 7
MIN_LETTERS_OF_PART = 3
MAX_LETTERS = 32
# How many times commoner than a slip its word must be, and than a run-on each of its two words.
SLIP_RATIO = 2
RUN_ON_RATIO = 4
# A cucumber is cylindrical but no cylinder, so words of one root are pooled only while one lacks uses of its own.
USES_TO_STAND_ALONE = 10
# A form said of this many objects that its look-alike was never said of is a word of its own.
OBJECTS_TO_STAND_ALONE = 3
# Word classes that add nothing to a word that they are run into. Others do: "underripe" is not ripe.
FILLERS = ("determiner", "pronoun", "be", "of", "and", "kind", "thing")


class _Needs(IntEnum):
    """The evidence that a proposal needs, surest proposal first."""

    NOTHING = 0
    NO_BETTER_MATCH = 1
    FEW_USES = 2
    RARITY = 3
    SHARED_OBJECTS = 4


_NEEDS_OF = {Likeness.SOUND: _Needs.NOTHING, Likeness.STEM: _Needs.NO_BETTER_MATCH, Likeness.ROOT: _Needs.FEW_USES}


@dataclass(eq=False)
class Stem:
    """The uses of all the forms that have one key."""

    word: Word
    uses: int = 0
    forms: Counter[str] = field(default_factory=Counter)
    objects: Counter[int] = field(default_factory=Counter)
    rows: set[int] = field(default_factory=set)
    proposals: set[_Proposal] = field(default_factory=set)

    @property
    def rank(self) -> tuple[int, int, str]:
        """Commonest first. Of two spellings that are used as much, the shorter is taken for the word."""
        return -self.uses, len(self.word.key), self.word.key


class _Proposal(NamedTuple):
    needs: _Needs
    parts: tuple[Stem, ...]  # the word that the entry may be a slip for, or the two that it may run together


class Vocabulary:
    def __init__(self, code: str, settings: TextSettings) -> None:
        self.entries: dict[str, Stem] = {}
        self._code, self._repair = code, settings.repair
        self._spell = spelling_of(code, settings.normalize, settings.repair).spell
        self._lexicon = lexicon_of(code)
        self._sticky = entries(language_file(code).get("often_run_on", ""))
        self._entry_of_form: dict[str, Stem] = {}
        self._entry_of_bare: dict[str, set[Stem]] = defaultdict(set)
        self._offered: dict[Alias, set[Stem]] = defaultdict(set)
        self._sought: dict[Alias, set[Stem]] = defaultdict(set)
        self._by_deletion: dict[str, list[str]] = defaultdict(list)
        self._by_part: dict[str, list[str]] = defaultdict(list)

    def count(self, form: str, row: int, described: int) -> Stem:
        """Note one use of `form`, in a row that is about the object numbered `described`."""
        entry = self._entry_of_form.get(form) or self._meet(form)
        entry.uses += 1
        entry.objects[described] += 1
        entry.rows.add(row)
        forms, shown = entry.forms, entry.word.form
        forms[form] += 1
        if form != shown and (-forms[form], len(form), form) < (-forms[shown], len(shown), shown):
            entry.word = Word(self._code, entry.word.key, form)
        return entry

    def has(self, form: str) -> bool:
        return self._spell(form).key in self.entries

    def repairs(self) -> dict[Stem, tuple[Stem, ...]]:
        """Return, for each entry that is no word of its own, the one or two words that it stands for."""
        repairs: dict[Stem, tuple[Stem, ...]] = {}
        # Commonest first, so that a slip of a slip finds where the first one went.
        for entry in sorted((e for e in self.entries.values() if e.proposals), key=lambda e: e.rank):
            if accepted := [proposal for proposal in entry.proposals if _is_borne_out(entry, proposal)]:
                best = min(accepted, key=lambda p: (p.needs, len(p.parts), [part.rank for part in p.parts]))
                words = tuple(word for part in best.parts for word in repairs.get(part, (part,)))
                if len(words) <= 2:
                    repairs[entry] = words
        return repairs

    def _meet(self, form: str) -> Stem:
        key, offers, seeks = self._spell(form)
        if key not in self.entries:
            self.entries[key] = Stem(Word(self._code, key, form))
        entry = self._entry_of_form[form] = self.entries[key]
        if self._repair:
            self._propose_aliases(entry, offers, seeks)
            bare = fold(form)
            if len(bare) <= MAX_LETTERS and not any(map(str.isdigit, bare)):
                self._entry_of_bare[bare].add(entry)
                self._propose_slips(bare)
                self._propose_run_ons(bare)
        return entry

    def _propose_aliases(self, entry: Stem, offers: tuple[Alias, ...], seeks: tuple[Alias, ...]) -> None:
        for alias in seeks:
            self._sought[alias].add(entry)
            for other in self._offered.get(alias, ()):
                _propose(entry, _NEEDS_OF[alias.likeness], other)
        for alias in offers:
            self._offered[alias].add(entry)
            for other in self._sought.get(alias, ()):
                _propose(other, _NEEDS_OF[alias.likeness], entry)

    def _propose_slips(self, bare: str) -> None:
        # Forms one edit apart are equal after at most one deletion from each, so no form is compared with all others.
        # People seldom get the first letter wrong, and it is all that tells "blue" from "glue".
        for shortened in {bare, *(bare[:at] + bare[at + 1 :] for at in range(1, len(bare)))}:
            for other in self._by_deletion[shortened]:
                if (needs := _slip_needs(bare, other)) is not None:
                    for one in self._entry_of_bare[bare]:
                        for two in self._entry_of_bare[other]:
                            _propose(one, needs, two)
                            _propose(two, needs, one)
            self._by_deletion[shortened].append(bare)

    def _propose_run_ons(self, bare: str) -> None:
        for part in {part for halves in splits(bare) for part in halves if len(part) >= MIN_LETTERS_OF_PART}:
            self._by_part[part].append(bare)
        for whole in (bare, *self._by_part.get(bare, ())):
            for needs, parts in self._readings(whole):
                for entry in self._entry_of_bare[whole]:
                    _propose(entry, needs, *parts)

    def _readings(self, whole: str) -> Iterator[tuple[_Needs, tuple[Stem, ...]]]:
        """Yield each way to read a form as two words, or as a word and a function word."""
        for left, right in splits(whole):
            lefts, rights = self._said(left), self._said(right)
            yield from ((_Needs.SHARED_OBJECTS, (one, two)) for one in lefts for two in rights)
            for words, rest in ((lefts, right), (rights, left)):
                if words and self._is_filler(rest):
                    needs = _Needs.NOTHING if rest in self._sticky else _Needs.SHARED_OBJECTS
                    yield from ((needs, (word,)) for word in words)

    def _said(self, part: str) -> set[Stem]:
        return self._entry_of_bare.get(part, set()) if len(part) >= MIN_LETTERS_OF_PART else set()

    def _is_filler(self, part: str) -> bool:
        return len(part) > 1 and self._lexicon.class_of(part) in FILLERS


def splits(form: str) -> Iterator[tuple[str, str]]:
    return ((form[:at], form[at:]) for at in range(1, len(form)))


def _propose(entry: Stem, needs: _Needs, *parts: Stem) -> None:
    if entry not in parts:
        entry.proposals.add(_Proposal(needs, parts))


def _slip_needs(one: str, other: str) -> _Needs | None:
    """Return what would show that two forms about one edit apart are one word; None if nothing could."""
    short, long = sorted((one, other), key=len)
    # A letter added at the end makes another word as often as not: बैंगन is an aubergine, and बैंगनी is purple.
    if long.startswith(short) and long[-1] != short[-1]:
        return None
    if len(short) == len(long) and sorted(short) != sorted(long):
        return _Needs.SHARED_OBJECTS if len(long) >= MIN_LETTERS_TO_CHANGE_ONE else None
    if len(long) >= MIN_LETTERS_WITHOUT_EVIDENCE:
        return _Needs.RARITY
    return _Needs.SHARED_OBJECTS if len(long) >= MIN_LETTERS_TO_LOSE_ONE else None


def _is_borne_out(entry: Stem, proposal: _Proposal) -> bool:
    if proposal.needs is _Needs.FEW_USES and entry.uses >= USES_TO_STAND_ALONE:
        return False
    if proposal.needs < _Needs.RARITY:
        return proposal.parts[0].rank < entry.rank
    ratio = SLIP_RATIO if len(proposal.parts) == 1 else RUN_ON_RATIO
    for part in proposal.parts:
        # Nobody spells a word two ways in one breath: "a silver sliver".
        if part.uses < ratio * entry.uses or not entry.rows.isdisjoint(part.rows):
            return False
        elsewhere = [uses for described, uses in entry.objects.items() if described not in part.objects]
        doubtful = proposal.needs is _Needs.SHARED_OBJECTS or len(elsewhere) >= OBJECTS_TO_STAND_ALONE
        if doubtful and 2 * sum(elsewhere) >= entry.uses:
            return False
    return True
