"""A clause with "is", "call" or "has": which phrase is its subject, and whether it teaches or asks."""

from __future__ import annotations

from dataclasses import replace
from functools import reduce
from itertools import pairwise
from operator import and_

from ..meaning import AT_THIS, IT, NOTHING, QUALITIES, Act, Intent, Referent, Role
from .clauses import NOMINAL
from .cores import with_role
from .lexicon import Lexicon
from .phrases import Phrase
from .predicates import ABOUT_PEOPLE, all_words, as_quality, end_of_predicate, read_predicate


def read_statement(phrases: list[Phrase], asked: bool, lexicon: Lexicon) -> Act:
    if lexicon.verb_is_last and any(phrase.value == "named" for phrase in phrases):  # "इसे हम ... कहते हैं": we call it
        phrases = [phrase for phrase in phrases if phrase.tag != "person"]
    verb = next(at for at, phrase in enumerate(phrases) if phrase.tag in ("be", "call", "has"))
    at, inverted = _subject_at(phrases, verb, asked, lexicon)
    topic = IT if at is None else phrases[at].referent
    asked = asked or inverted
    lead = phrases if lexicon.verb_is_last else phrases[: max(verb, at or 0)]
    lead_tags = {phrase.tag for phrase in lead} - ({"person"} if asked or phrases[verb].tag == "call" else set())
    if "was" in lead_tags or (at is not None and phrases[at].tag == "scene"):
        return Act(Intent.NONE)
    # "Isn't this red?" asks whether it is.
    rest = [p for n, p in enumerate(phrases) if n != at and not (asked and p.tag == "not" and n < (at or 0))]
    if not lexicon.verb_is_last:
        rest = [p for p in rest if p.first > phrases[verb].first or p.tag == "not"]
        topic = reduce(and_, (p.referent for p in lead if p.tag == "place"), topic)
    if inverted and rest[:1] and rest[0].referent == IT:  # "and this one, is it green"
        rest = rest[1:]
    subject, predicate = _parted(topic, read_predicate(rest, lexicon), asked or phrases[verb].tag == "call")
    kinds = {phrase.value for phrase in phrases if phrase.tag in NOMINAL}
    if phrases[verb].tag == "has" and kinds.isdisjoint(QUALITIES):
        return Act(Intent.NONE)  # "it has a red handle"
    if phrases[verb].value == "named":
        predicate = replace(predicate, words=with_role(predicate.words, Role.NAMING))
    elif "shape" not in kinds and (not lexicon.verb_is_last or "color" in kinds):
        predicate = as_quality(predicate)
    is_remark = bool(rest) and rest[0].value == "remark" and not lexicon.verb_is_last
    is_talk = (is_remark or any(phrase.tag == "talk" for phrase in rest[: end_of_predicate(rest)])) and not asked
    is_general = bool(subject.words) and not subject.pointing and (subject.article != "the" or subject.number != 0)
    if not lead_tags.isdisjoint(ABOUT_PEOPLE) or (at is not None and phrases[at].tag == "talk") or is_talk:
        return Act(Intent.NONE, predicate=all_words(phrases))
    if not predicate.is_described:
        return _without_predicate(subject, phrases, asked)
    if asked and at is None and predicate.article == "a" and lexicon.verb_is_last:
        return Act(Intent.FIND, subject=predicate, kind="whether")  # "क्या कोई कप है": is any cup
    if asked:
        return Act(Intent.ASK, subject=subject, predicate=predicate)
    if _is_denial_unclear(rest, lexicon) or (predicate.unplaced and all(term.negated for term in predicate.terms)):
        return Act(Intent.NONE)
    if not (predicate.words or predicate.owner) or (is_general and not lexicon.verb_is_last):
        return Act(Intent.NONE, subject=subject, predicate=predicate)
    if phrases[verb].value == "habit" and not subject.pointing.startswith("th"):
        return Act(Intent.NONE, subject=subject, predicate=predicate)
    is_state = all(phrase.value == "state" for phrase in rest if phrase.referent.words) and "state" in kinds
    kind = "state" if is_state else phrases[verb].value
    return Act(Intent.DESCRIBE, subject=subject, predicate=predicate, kind=kind)


def _is_denial_unclear(phrases: list[Phrase], lexicon: Lexicon) -> bool:
    """ "I don't think it is not red" has two denials of one word, and in "it is red not" one is left hanging."""
    tags = [phrase.tag for phrase in phrases if phrase.tag == "not" or phrase.referent.is_described]
    return ("not", "not") in pairwise(tags) or (tags[-1:] == ["not"] and not lexicon.verb_is_last)


def _subject_at(phrases: list[Phrase], verb: int, asked: bool, lexicon: Lexicon) -> tuple[int | None, bool]:
    """Return which phrase is the subject, and whether the order of the words makes the clause a question."""
    nouns = [at for at, phrase in enumerate(phrases) if phrase.tag in NOMINAL - {"place"}]
    if phrases[verb].tag == "call" or "ask" in (phrase.tag for phrase in phrases):
        nouns = [at for at in nouns if phrases[at].tag != "person"]
    before, after = [at for at in nouns if at < verb], [at for at in nouns if at > verb]
    if lexicon.verb_is_last:
        pointing = [at for at in nouns if phrases[at].referent.pointing]
        said = [at for at, phrase in enumerate(phrases) if phrase.tag in NOMINAL]
        has_two = len(said) > 1 and said[0] in nouns and phrases[said[0] + 1].tag != "not"
        return pointing[0] if pointing else said[0] if has_two else None, False
    first = phrases[after[0]].referent if after else NOTHING
    is_be = phrases[verb].tag == "be"
    if before:
        return before[-1], is_be and first == IT and after[0] + 1 < len(phrases)
    inverts = lexicon.asks_by_inverting or (asked and bool(first.places))
    if first.pointing in AT_THIS or (first.article == "the" and inverts):
        return after[0], is_be and not any(phrase.tag == "place" for phrase in phrases[:verb])
    after = [at for at in after if at < verb + end_of_predicate(phrases[verb:])]
    last = phrases[after[-1]].referent if after else NOTHING
    return after[-1] if len(after) > 1 and (last.pointing or last.article == "the") else None, False


def _parted(subject: Referent, predicate: Referent, may_be_joined: bool) -> tuple[Referent, Referent]:
    """ "This red" and "the box bigger than the bottle" read as one phrase each, but hold their own predicate."""
    if not subject.is_described and not subject.pointing:
        subject = IT  # "the colour", "the object"
    if predicate.is_described or not (may_be_joined or subject.pointing):
        return subject, predicate
    if subject.pointing in AT_THIS:
        return Referent(pointing=subject.pointing), replace(subject, pointing="")
    if subject.places and may_be_joined:
        return replace(subject, places=subject.places[:-1]), Referent(places=subject.places[-1:])
    return subject, predicate


def _without_predicate(subject: Referent, phrases: list[Phrase], asked: bool) -> Act:
    tags = [phrase.tag for phrase in phrases]
    if asked and subject.is_described:
        return Act(Intent.ASK, subject=subject)
    kind = next((p.value for p in phrases if p.value in QUALITIES and not p.referent.unplaced), "")
    if kind and "not" not in tags:  # "tell me its colour"
        return Act(Intent.IDENTIFY, subject=subject, kind=kind)
    is_short = set(tags) <= {"thing", "be", "not"} and tags.count("thing") < 2
    if is_short and not (asked or subject.is_described or any(phrase.referent.unplaced for phrase in phrases)):
        return Act(Intent.NO if "not" in tags else Intent.YES)  # "it is"; "it isn't"
    return Act(Intent.NONE, subject=subject)
