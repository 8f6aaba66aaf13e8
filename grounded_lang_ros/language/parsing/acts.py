"""What one clause does. The cue words and the order of its phrases decide, alike for every language."""

from __future__ import annotations

from dataclasses import replace
from functools import reduce
from itertools import pairwise
from operator import and_

from ..meaning import ALL, AT_THIS, IT, NOTHING, QUALITIES, TEACHING, Act, Intent, Referent, Role, Term
from .clauses import NOMINAL, VERBAL, Clause
from .cores import MAX_WORDS, with_role
from .lexicon import CONTENT, Lexicon
from .names import defined_word
from .phrases import Phrase, PhraseReader
from .predicates import ABOUT_PEOPLE, all_words, is_negated, read_predicate
from .statements import read_statement

# With no verb and no article, more words than this are talk that was not understood.
MAX_BARE_WORDS = 4
MAX_SPLITS = 2
_REPLIES = {"yes": Intent.YES, "no": Intent.NO, "sorry": Intent.NO, "wrong": Intent.NO, "skip": Intent.SKIP}


def read_act(clause: Clause, reader: PhraseReader) -> Act:
    first, last = clause.phrases[0].first, clause.phrases[-1].last
    if defined := defined_word(reader.tokens[first : last + 1], reader.lexicon):
        intent = Intent.ASK if clause.asked or reader.tokens[first].tag in ("be", "ask") else Intent.DEFINE
        return Act(intent, reader.quote(first, last), defined=defined)
    phrases = _without_vocative(
        [phrase for phrase in clause.phrases if phrase.tag != "hedge"] or clause.phrases, reader.lexicon
    )
    act = _act(phrases, clause.asked, reader.lexicon)
    if act.intent in (Intent.ASK, Intent.DESCRIBE, Intent.CORRECT) and not act.fragment:
        act = replace(act, splits=_splits(act, phrases, clause.asked, reader))
    elif act.subject.pointing == "other" and (splits := _splits(act, phrases, clause.asked, reader)):
        act = Act(Intent.DESCRIBE, "", *splits[0])
    if act.intent is Intent.FIND and not (act.fragment or reader.lexicon.verb_is_last):
        act = _with_relative_set_aside(act, phrases, clause.asked, reader)
    if act.intent in TEACHING and "hedge" in clause.tags:
        act = replace(act, kind="unsure")
    return replace(act, text=reader.quote(phrases[0].first, phrases[-1].last))


def _with_relative_set_aside(act: Act, phrases: list[Phrase], asked: bool, reader: PhraseReader) -> Act:
    """In "get the cup I used", what follows the cup narrows the request in a way that cannot be seen."""
    for at, (thing, person) in enumerate(pairwise(phrases[:-1]), 1):
        if thing.referent.words and person.tag == "person" and phrases[at + 1].tag in ("thing", "talk", "verb"):
            head, aside = _act(phrases[:at], asked, reader.lexicon), reader.quote(person.first, phrases[-1].last)
            if head.intent is Intent.FIND and not head.fragment and head.kind != "whether":
                return replace(head, subject=head.subject & Referent(unplaced=(aside,)))
    return act


def _without_vocative(phrases: list[Phrase], lexicon: Lexicon) -> list[Phrase]:
    """Drop the name in "hey Pepper this is a mug" and "mummy look a mug"."""
    at = next((at for at, phrase in enumerate(phrases) if phrase.tag != "opener"), 0)
    name, rest = phrases[at], phrases[at + 1 :]
    is_bare = (
        name.tag in ("thing", "talk") and name.referent == Referent(name.referent.words) and name.last - name.first < 2
    )
    opens = bool(rest) and (rest[0].tag == "opener" or (rest[0].referent.pointing and len(rest) > 1))
    needs_no_subject = not (lexicon.asks_by_inverting or lexicon.verb_is_last)  # "mira abuela es un vaso"
    goes_on = at > 0 and bool(rest) and (rest[0].tag not in VERBAL - {"fetch"} or needs_no_subject)
    return rest if is_bare and (opens or goes_on) else phrases[at:]


def _act(phrases: list[Phrase], asked: bool, lexicon: Lexicon) -> Act:
    tags = {phrase.tag: phrase.value for phrase in phrases}
    if phrases[0].tag in _REPLIES:
        return Act(Intent.NONE if asked else _REPLIES[phrases[0].tag], kind=phrases[0].value or phrases[0].tag)
    if "undo" in tags:
        is_plain = "not" not in tags and not any(p.referent.words and p.tag == "thing" for p in phrases)
        is_an_order = phrases[-1 if lexicon.verb_is_last else 0].tag == "undo" or tags.keys().isdisjoint(VERBAL)
        return Act(Intent.UNDO if is_plain and is_an_order else Intent.NONE)
    if not tags.keys().isdisjoint(("what", "which")) and "fetch" not in tags:
        return _wh_question(phrases, tags, lexicon)
    if not tags.keys().isdisjoint(("count", "where", "fetch")):
        return _request(phrases, tags, lexicon)
    asked = asked or "ask" in tags or "tag" in tags or tags.get("exists") == "asked"
    # "Can you" and "so is" were read as one word each, which hides that they open a question.
    if lexicon.asks_by_inverting and phrases[0].tag in ("see", "also"):
        asked = asked or ("be" not in tags and any(phrase.referent.words for phrase in phrases))
    if asked and not tags.keys().isdisjoint(("see", "exists")):
        return _request(phrases, tags, lexicon)
    if not tags.keys().isdisjoint(("be", "call", "has")):
        return read_statement(phrases, asked, lexicon)
    if "was" in tags:
        return Act(Intent.NONE)
    return _fragment(phrases, asked, lexicon)


def _wh_question(phrases: list[Phrase], tags: dict[str, str], lexicon: Lexicon) -> Act:
    kind = next((phrase.value for phrase in phrases if phrase.tag in NOMINAL and phrase.value in QUALITIES), "")
    things = [phrase.referent for phrase in phrases if phrase.tag in ("thing", "place")]
    ends_in_this = len(phrases) > 1 and phrases[-2].referent == Referent(pointing="this") and phrases[-1].tag in VERBAL
    if "talk" in tags or not (tags.keys().isdisjoint(("was", "verb")) or "see" in tags or ends_in_this):
        return Act(Intent.NONE)
    meant = [thing for thing in things if thing.pointing or (thing.is_described and thing.article == "the")]
    if meant and (kind or "which" not in tags):
        return Act(Intent.IDENTIFY, subject=meant[-1], kind=kind)
    said = read_predicate(phrases, lexicon, strict=False)
    if said.is_described:
        is_sought = (said.words or "which" in tags) and not kind
        return Act(Intent.FIND if is_sought else Intent.IDENTIFY, subject=said, kind=kind)
    if not kind and (said.number == ALL or not tags.keys().isdisjoint(("see", "exists", "place", "scene"))):
        return Act(Intent.LIST)
    return Act(Intent.IDENTIFY, subject=IT, kind=kind) if kind or "be" in tags else Act(Intent.NONE)


def _request(phrases: list[Phrase], tags: dict[str, str], lexicon: Lexicon) -> Act:
    things = [at for at, phrase in enumerate(phrases) if phrase.tag == "thing"]
    things = things or [at for at, phrase in enumerate(phrases) if phrase.referent.places and phrase.tag == "place"]
    if not things:
        if "count" in tags and "talk" not in tags and "verb" not in tags:
            return Act(Intent.COUNT)
        is_to_the_robot = phrases[0].tag == "fetch"  # "bring me the mug tomorrow" is to be told that it failed
        return Act(Intent.NONE, predicate=all_words(phrases) if is_to_the_robot else NOTHING)
    if [phrase.tag for phrase in phrases[:4]] == ["thing", "be", "where", "person"]:
        return Act(Intent.NONE)  # "this is where I keep my pens"
    verb = next((at for at, phrase in enumerate(phrases) if phrase.tag == "fetch"), 0)
    first = things[0] if lexicon.verb_is_last else next((at for at in things if at > verb), things[0])
    # "Don't bring it", as against "bring the one that is not red".
    start, end = (verb - 1, verb) if lexicon.verb_is_last else (verb - 2, max(first, verb))
    around = [phrase.tag for phrase in phrases[max(start, 0) : end]]
    leave = "fetch" in tags and "not" in around and ("not", "thing") not in pairwise(around)
    rest = [phrase for phrase in phrases[first:] if not (leave and phrase.tag == "not")]
    ahead = [phrase for phrase in phrases[: min(first, verb)] if phrase.tag == "place"]  # "on the left, get a cup"
    subject = read_predicate([*ahead, *rest], lexicon, strict=False)
    if "count" in tags:
        return Act(Intent.COUNT, subject=subject)
    if leave or tags.get("fetch") == "leave":
        return Act(Intent.FIND, subject=subject, kind="leave")
    kind = "where" if "where" in tags else "" if "fetch" in tags else "whether"
    return Act(Intent.FIND, subject=subject, kind=kind)


def _fragment(phrases: list[Phrase], asked: bool, lexicon: Lexicon) -> Act:
    tags = {phrase.tag for phrase in phrases}
    if not tags.isdisjoint(ABOUT_PEOPLE | {"talk"}):
        return _aside(phrases, tags)
    said = read_predicate(phrases, lexicon, strict=False)
    affirmed = [p for at, p in enumerate(phrases) if p.tag == "thing" and not is_negated(phrases, at, lexicon)]
    is_remark = phrases[0].value == "remark" and not (said.places or asked)
    if is_remark or sum(bool(phrase.referent.words) for phrase in affirmed) > 1:  # "close the door"
        return Act(Intent.NONE, predicate=all_words(phrases))
    # "Il neige" and "ça arrive": beside a pronoun, an unlisted word is likely a verb.
    # So is what looks like a plural after "this": "this smells".
    has_a_verb = len(affirmed) > 1 or (said.number != 0 and bool(said.words))
    if has_a_verb and said.pointing in AT_THIS and not (said.article or lexicon.verb_is_last):
        return Act(Intent.NONE, predicate=all_words(phrases))
    if said.pointing == "this" and said.owner and lexicon.asks_by_inverting:  # "this mug's white"
        qualities = tuple(tuple(replace(term, role=Role.QUALIFYING) for term in clause) for clause in said.words)
        said = Referent((*qualities, (Term(said.owner, role=Role.NAMING),)), "this")
    if said.pointing and "also" in tags and not said.is_described:
        return Act(Intent.DESCRIBE, subject=said, kind="again", fragment=True)
    if said.pointing in AT_THIS and said.words:
        subject, said = Referent(pointing=said.pointing), replace(said, pointing="")
        return Act(Intent.ASK if asked else Intent.DESCRIBE, subject=subject, predicate=said, fragment=True)
    if said.pointing or said.article == "the" or (said.places and not said.words):
        return Act(Intent.FIND, subject=said, fragment=True)
    is_loose = len(said.words) > MAX_BARE_WORDS or bool(said.unplaced)
    if not said.words or (not said.article and is_loose):
        return Act(Intent.NONE, predicate=said)
    kind = next((phrase.value for phrase in phrases if phrase.value == "state"), "")
    return Act(Intent.ASK if asked else Intent.DESCRIBE, subject=IT, predicate=said, kind=kind, fragment=True)


def _aside(phrases: list[Phrase], tags: set[str]) -> Act:
    """ "I keep my pills in this beaker" names the thing in passing."""
    mentioned = (one for p in phrases if p.tag in ("thing", "place") for one in p.referent.with_landmarks())
    for referent in mentioned if "not" not in tags and phrases[0].tag == "person" else ():
        if referent.pointing == "this" and referent.words:
            predicate = Referent(with_role(referent.words, Role.NAMING))
            return Act(Intent.DESCRIBE, subject=Referent(pointing="this"), predicate=predicate, kind="in passing")
    if "exists" in tags:
        return Act(Intent.NONE, predicate=reduce(and_, (p.referent for p in phrases if p.tag != "scene")))
    says_something = "thing" in tags or any(len(phrase.referent.words) > MAX_WORDS for phrase in phrases)
    return Act(Intent.NONE, predicate=all_words(phrases) if says_something else NOTHING)


def _splits(
    act: Act, phrases: list[Phrase], asked: bool, reader: PhraseReader
) -> tuple[tuple[Referent, Referent], ...]:
    """Read the clause again with its last word or two as the predicate, where nothing else parts it from a name."""
    lexicon, tokens, first, end = reader.lexicon, reader.tokens, phrases[0].first, phrases[-1].last + 1
    pointing = act.subject.pointing
    inverted = act.intent is Intent.ASK and (pointing == "that" or not (pointing == "this" or act.predicate.words))
    if not (inverted or (lexicon.verb_is_last and act.subject.pointing in ("it", "other"))):
        return ()
    fits = [
        at
        for at in range(first + 1, end)
        if tokens[at].tag in CONTENT and tokens[at - 1].tag in CONTENT | {"one", "thing", "side", "pronoun", "rank"}
    ]
    splits = []
    for at in fits[::-1][:MAX_SPLITS]:
        other = _act([*reader.phrases(first, at), *reader.phrases(at, end)], asked, lexicon)
        if act.intent in (other.intent, Intent.NONE) and other.predicate.is_described:
            splits.append((other.subject, other.predicate))
    return tuple(splits)
