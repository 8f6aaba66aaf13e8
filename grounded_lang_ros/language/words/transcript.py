"""All that was said, kept up to date one description at a time."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from functools import lru_cache

from ..claims import about_one_object, as_name, claims_of, is_correction, said_in
from ..contract import Description, TextSettings
from ..files import language_code
from ..meaning import SPEAKER, Intent, Role, Term
from ..parsing.lexicon import CONTENT, lexicon_of
from ..parsing.sentences import parse
from ..replies import answer_in, phrase
from ..text import words_of
from .ledger import Ledger, ReadDescription
from .mentions import Mentions
from .names import parts_of

__all__ = ["Mentions", "TextSettings", "Transcript", "owner_key"]

# The papers drop only function words, and keep "object", "colour" and "table".
_KEPT_IN_A_BAG = CONTENT | {"thing", "kind", "scene", "side", "number"}


class Transcript:
    """Holds descriptions. Its `mentions` depend only on which it holds, never on the order in which they came."""

    def __init__(self, settings: TextSettings) -> None:
        self.settings = settings
        self._lines: dict[int, ReadDescription] = {}
        self._ledger: Ledger | None = Ledger(settings)
        self._mentions: Mentions | None = None
        # The thesis ranks all tokens by IDF, function words among them.
        self._all_tokens: Transcript | None = None
        if settings.domain_stop_share:
            unfiltered = dataclasses.replace(settings, stop_words=False, domain_stop_share=0.0, discount=False)
            self._all_tokens = Transcript(unfiltered)

    def add(self, description: Description) -> None:
        """Take in a description, in place of any that has its id."""
        line = self._lines[description.id] = self._read(description)
        if self._ledger and (self._ledger.last_id is None or description.id > self._ledger.last_id):
            self._ledger.append(line)
        else:
            self._ledger = None
        self._mentions = None
        if self._all_tokens:
            self._all_tokens.add(description)

    def remove(self, description_ids: Iterable[int]) -> None:
        """Drop descriptions, as if they had never been added. An id that is not held is ignored."""
        held = self._lines.keys() & set(description_ids)
        for number in held:
            del self._lines[number]
            self._ledger = self._mentions = None
        if self._all_tokens:
            self._all_tokens.remove(held)

    def has_heard(self, form: str, language: str) -> bool:
        """Tell whether a form was said in a language, without making the table."""
        vocabulary = self._up_to_date().vocabularies.get(language)
        return vocabulary is not None and vocabulary.has(form)

    def mentions(self) -> Mentions:
        """Return the table of descriptions by words: the same instance until something is added or removed."""
        if self._mentions is None:
            share = self.settings.domain_stop_share
            dropped = self._all_tokens.mentions().lowest_idf(share) if self._all_tokens else []
            self._mentions = Mentions(self._up_to_date(), dropped)
        return self._mentions

    def _up_to_date(self) -> Ledger:
        if self._ledger is None:
            self._ledger = Ledger(self.settings)
            for number in sorted(self._lines):
                self._ledger.append(self._lines[number])
        return self._ledger

    def _read(self, description: Description) -> ReadDescription:
        # Format 1 kept only an answer's text, in which the word may be one that is now grammar: "this is not top".
        settles = description.settles or (description.prompted and answer_in(description.text, description.language))
        if settles:
            plain = tuple(Term(form.removeprefix("-"), form.startswith("-")) for form in settles)
            answers = self._as_a_name(description, " ".join(settles)) or plain
            read = ReadDescription(description, language_code(description.language), answers, len(answers), False)
        else:
            read = ReadDescription(description, *_read_text(description.text, description.language, self.settings))
        if read.owner:
            read = read._replace(owner=owner_key(read.owner, description.speaker))
        if struck := description.struck:
            claims = tuple(claim for claim in read.claims if not _is_struck(claim, struck))
            length = max(read.length - len(read.claims) + len(claims), 0)
            definitions = tuple(term for term in read.definitions if not _is_struck(term, struck))
            read = read._replace(claims=claims, length=length, definitions=definitions)
        return read

    def _as_a_name(self, description: Description, settled: str) -> tuple[Term, ...]:
        """Return the claims of an answer that was written with an article: "an orange" says nothing of the colour."""
        form, is_denial = settled.removeprefix("-"), settled.startswith("-")
        if description.text == phrase("deny" if is_denial else "affirm", description.language, word=form):
            return ()
        claims = _read_text(description.text, description.language, self.settings)[1]
        names = [(words_of(claim.form), claim.negated) for claim in claims if claim.role is Role.NAMING]
        return claims if (words_of(form), is_denial) in names else ()


def owner_key(owner: str, speaker: str) -> str:
    """Anna's "my mug" and anybody's "Anna's mug" have one owner."""
    return (speaker.strip().casefold() or SPEAKER) if owner == SPEAKER else owner


def _is_struck(claim: Term, struck: frozenset[str]) -> bool:
    """A name of several words goes with any of them, and takes all but its head along."""
    return not struck.isdisjoint((claim.form, *parts_of(claim.form), claim.name * claim.modifies))


@lru_cache(maxsize=1 << 15)
def _read_text(
    text: str, language: str, settings: TextSettings
) -> tuple[str, tuple[Term, ...], int, bool, str, bool, tuple[Term, ...]]:
    sentence = parse(text, language)
    acts, lexicon = about_one_object(sentence.acts), lexicon_of(sentence.language)
    claims, correction, said = claims_of(acts), is_correction(acts), said_in(acts)
    length = len(claims)
    if any(not act.defined for act in sentence.acts) and not (settings.syntax and settings.stop_words):
        forms = words_of(text)
        function_words = [Term(form) for form in forms if lexicon.class_of(form) not in _KEPT_IN_A_BAG]
        # Read as a bag of words, a correction would teach the opposite of what it says.
        if not (settings.syntax or correction):
            claims = [Term(form) for form in forms if not settings.stop_words or Term(form) not in function_words]
            length = len(forms) - len(function_words)
        elif not settings.stop_words:
            order = {form: at for at, form in enumerate(forms)}  # paragraph vectors read it
            claims = sorted(claims + function_words, key=lambda claim: order.get(claim.form, 0))
    if settings.syntax and settings.stop_words:
        claims += [as_name(claim) for claim in claims if claim.name and not claim.modifies]
    definitions = tuple(act.defined for act in acts if act.defined and act.intent is Intent.DEFINE)
    # "Mustard is not a colour" is about a word, so it is no silence about the object.
    correction |= bool(definitions and not claims)
    return sentence.language, tuple(claims), length, correction, said.owner, said.disowned, definitions
