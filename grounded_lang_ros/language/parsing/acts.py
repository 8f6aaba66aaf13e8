"""What one clause does. The cue words and the order of its phrases decide, alike for every language."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from operator import and_

from ..meaning import ALL, NOTHING, TEACHING, Act, Intent, Referent, Role
from .clauses import NOMINAL, VERBAL, Clause
from .cores import MAX_WORDS, with_role
from .lexicon import CONTENT, Lexicon
from .phrases import Phrase, PhraseReader

IT = Referent(pointing="it")
# With no verb and no article, more words than this are talk that was not understood.
MAX_BARE_WORDS = 4
MAX_SPLITS = 2
_REPLIES = {"yes": Intent.YES, "no": Intent.NO, "sorry": Intent.NO, "wrong": Intent.NO, "skip": Intent.SKIP}
_ABOUT_PEOPLE = frozenset({"person", "verb", "see", "exists"})


def read_act(clause: Clause, reader: PhraseReader) -> Act:
    phrases = _without_vocative([phrase for phrase in clause.phrases if phrase.tag != "hedge"] or clause.phrases)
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


def _without_vocative(phrases: list[Phrase]) -> list[Phrase]:
    """Drop the name in "hey Pepper this is a mug" and "mummy look a mug"."""
    at = next((at for at, phrase in enumerate(phrases) if phrase.tag != "opener"), 0)
    name, rest = phrases[at], phrases[at + 1 :]
    is_bare = (
        name.tag in ("thing", "talk") and name.referent == Referent(name.referent.words) and name.last - name.first < 2
    )
    opens = bool(rest) and (rest[0].tag == "opener" or (rest[0].referent.pointing and len(rest) > 1))
    return rest if is_bare and (opens or (at > 0 and rest and rest[0].tag not in VERBAL - {"fetch"})) else phrases[at:]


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
        return _statement(phrases, asked, lexicon)
    if "was" in tags:
        return Act(Intent.NONE)
    return _fragment(phrases, asked, lexicon)


def _wh_question(phrases: list[Phrase], tags: dict[str, str], lexicon: Lexicon) -> Act:
    kind = next((phrase.value for phrase in phrases if phrase.value in ("color", "shape")), "")
    things = [phrase.referent for phrase in phrases if phrase.tag in ("thing", "place")]
    ends_in_this = len(phrases) > 1 and phrases[-2].referent == Referent(pointing="this") and phrases[-1].tag == "be"
    if "talk" in tags or not (tags.keys().isdisjoint(("was", "verb")) or "see" in tags or ends_in_this):
        return Act(Intent.NONE)
    meant = [thing for thing in things if thing.pointing or (thing.is_described and thing.article == "the")]
    if meant and (kind or "which" not in tags):
        return Act(Intent.IDENTIFY, subject=meant[-1], kind=kind)
    said = _predicate(phrases, lexicon, strict=False)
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
        is_count = "count" in tags and "talk" not in tags and "verb" not in tags
        is_to_the_robot = phrases[0].tag == "fetch"  # "bring me the mug tomorrow" is to be told that it failed
        return (
            Act(Intent.COUNT)
            if is_count
            else Act(Intent.NONE, predicate=_all_words(phrases) if is_to_the_robot else NOTHING)
        )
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
    subject = _predicate([*ahead, *rest], lexicon, strict=False)
    if "count" in tags:
        return Act(Intent.COUNT, subject=subject)
    kind = (
        "leave"
        if leave or tags.get("fetch") == "leave"
        else "where"
        if "where" in tags
        else ""
        if "fetch" in tags
        else "whether"
    )
    return Act(Intent.FIND, subject=subject, kind=kind)


def _statement(phrases: list[Phrase], asked: bool, lexicon: Lexicon) -> Act:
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
    subject, predicate = _parted(topic, _predicate(rest, lexicon), asked or phrases[verb].tag == "call")
    kinds = {phrase.value for phrase in phrases if phrase.tag in NOMINAL}
    if phrases[verb].tag == "has" and kinds.isdisjoint(("color", "shape")):
        return Act(Intent.NONE)  # "it has a red handle"
    if phrases[verb].value == "named":
        predicate = replace(predicate, words=with_role(predicate.words, Role.NAMING))
    elif "shape" not in kinds and (not lexicon.verb_is_last or "color" in kinds):
        predicate = _as_quality(predicate)
    is_remark = bool(rest) and rest[0].value == "remark" and not lexicon.verb_is_last
    is_talk = (is_remark or any(phrase.tag == "talk" for phrase in rest[: _end_of_predicate(rest)])) and not asked
    is_general = bool(subject.words) and not subject.pointing and (subject.article != "the" or subject.number != 0)
    if not lead_tags.isdisjoint(_ABOUT_PEOPLE) or (at is not None and phrases[at].tag == "talk") or is_talk:
        return Act(Intent.NONE, predicate=_all_words(phrases))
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
    if first.pointing in ("this", "that", "it") or (first.article == "the" and inverts):
        return after[0], is_be and not any(phrase.tag == "place" for phrase in phrases[:verb])
    after = [at for at in after if at < verb + _end_of_predicate(phrases[verb:])]
    last = phrases[after[-1]].referent if after else NOTHING
    return after[-1] if len(after) > 1 and (last.pointing or last.article == "the") else None, False


def _parted(subject: Referent, predicate: Referent, may_be_joined: bool) -> tuple[Referent, Referent]:
    """ "This red" and "the box bigger than the bottle" read as one phrase each, but hold their own predicate."""
    if not subject.is_described and not subject.pointing:
        subject = IT  # "the colour", "the object"
    if predicate.is_described or not (may_be_joined or subject.pointing):
        return subject, predicate
    if subject.pointing in ("this", "that", "it"):
        return Referent(pointing=subject.pointing), replace(subject, pointing="")
    if subject.places and may_be_joined:
        return replace(subject, places=subject.places[:-1]), Referent(places=subject.places[-1:])
    return subject, predicate


def _without_predicate(subject: Referent, phrases: list[Phrase], asked: bool) -> Act:
    tags = [phrase.tag for phrase in phrases]
    if asked and subject.is_described:
        return Act(Intent.ASK, subject=subject)
    kind = next((p.value for p in phrases if p.value in ("color", "shape") and not p.referent.unplaced), "")
    if kind and "not" not in tags:  # "tell me its colour"
        return Act(Intent.IDENTIFY, subject=subject, kind=kind)
    is_short = set(tags) <= {"thing", "be", "not"} and tags.count("thing") < 2
    if is_short and not (asked or subject.is_described or any(phrase.referent.unplaced for phrase in phrases)):
        return Act(Intent.NO if "not" in tags else Intent.YES)  # "it is"; "it isn't"
    return Act(Intent.NONE, subject=subject)


def _fragment(phrases: list[Phrase], asked: bool, lexicon: Lexicon) -> Act:
    tags = {phrase.tag for phrase in phrases}
    said = _predicate(phrases, lexicon, strict=False)
    if not tags.isdisjoint(_ABOUT_PEOPLE | {"talk"}):
        return _aside(phrases, tags)
    affirmed = [p for at, p in enumerate(phrases) if p.tag == "thing" and not _is_negated(phrases, at, lexicon)]
    is_remark = phrases[0].value == "remark" and not (said.places or asked)
    if is_remark or sum(bool(phrase.referent.words) for phrase in affirmed) > 1:  # "close the door"
        return Act(Intent.NONE, predicate=_all_words(phrases))
    # "Il neige" and "ça arrive": beside a pronoun, an unlisted word is likely a verb.
    # So is what looks like a plural after "this": "this smells".
    has_a_verb = len(affirmed) > 1 or (said.number != 0 and bool(said.words))
    if has_a_verb and said.pointing in ("this", "that", "it") and not (said.article or lexicon.verb_is_last):
        return Act(Intent.NONE, predicate=_all_words(phrases))
    if said.pointing and "also" in tags and not said.is_described:
        return Act(Intent.DESCRIBE, subject=said, kind="again", fragment=True)
    if said.pointing in ("this", "that", "it") and said.words:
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
    return Act(Intent.NONE, predicate=_all_words(phrases) if says_something else NOTHING)


def _predicate(phrases: Sequence[Phrase], lexicon: Lexicon, strict: bool = True) -> Referent:
    """Return all that the phrases say of one object, with each denial applied."""
    said, named = NOTHING, False
    for at, phrase in enumerate(phrases[: _end_of_predicate(phrases) if strict else None]):
        if phrase.tag not in ("thing", "place"):
            continue
        if _is_negated(phrases, at, lexicon):
            said &= _denied(phrase.referent, lexicon, goes_on=at == 1 and not strict)
        elif (
            named
            and phrases[at - 1].value != "shape"
            and phrase.referent.article
            and phrase.referent.words
            and not lexicon.verb_is_last
        ):
            said &= Referent(unplaced=(" ".join(term.form for term in phrase.referent.terms),))
        else:
            said, named = said & phrase.referent, named or bool(phrase.referent.words)
    return said


def _denied(referent: Referent, lexicon: Lexicon, goes_on: bool) -> Referent:
    """What is "not light blue" may well be blue. With no verb, "not red blue" goes on to say what it is."""
    words = referent.words
    if len(words) < 2 or referent.article or referent.owner or referent.pointing or lexicon.verb_is_last:
        return ~referent
    if goes_on:
        return ~Referent(words[:1]) & replace(referent, words=words[1:])
    return ~replace(referent, words=words[:-1] if lexicon.head_is_last else words[1:])


def _end_of_predicate(phrases: Sequence[Phrase]) -> int:
    """ "This is the beaker I drink from" ends at "I"."""
    return next((at for at, phrase in enumerate(phrases) if phrase.tag in _ABOUT_PEOPLE | {"was"}), len(phrases))


def _is_negated(phrases: Sequence[Phrase], at: int, lexicon: Lexicon) -> bool:
    if lexicon.verb_is_last and at + 1 < len(phrases) and phrases[at + 1].tag == "not":
        return True
    is_other = phrases[at].referent.pointing == "other"  # "not that one the other one"
    for before in range(at - 1, -1, -1):
        if phrases[before].tag == "not":
            return not (lexicon.verb_is_last and before and phrases[before - 1].referent.is_described)
        if phrases[before].referent.is_described or (is_other and phrases[before].referent.pointing):
            break
    return False


def _as_quality(predicate: Referent) -> Referent:
    """With no article, what a thing is said to be qualifies it: "this is light green"."""
    if predicate.article or predicate.owner or len(predicate.words) > 3:
        return predicate
    if any(term.role is Role.NAMING and term.negated for term in predicate.terms):
        return predicate
    # But nothing shows whether the last word of "this is tomato soup" names.
    roles = {Role.NAMING: Role.UNCLEAR}
    words = tuple(
        tuple(replace(t, role=roles.get(t.role, Role.QUALIFYING)) for t in clause) for clause in predicate.words
    )
    return replace(predicate, words=words)


def _all_words(phrases: Sequence[Phrase]) -> Referent:
    """Return the words of a clause that is no lesson, for a program that gives it as a description all the same."""
    if any(phrase.tag == "not" for phrase in phrases):
        return NOTHING
    return Referent(tuple(clause for p in phrases if p.tag in ("thing", "talk") for clause in p.referent.words))


def _splits(
    act: Act, phrases: list[Phrase], asked: bool, reader: PhraseReader
) -> tuple[tuple[Referent, Referent], ...]:
    """Read the clause again with its last word or two as the predicate, where nothing else parts it from a name."""
    lexicon, tokens, first, end = reader.lexicon, reader.tokens, phrases[0].first, phrases[-1].last + 1
    inverted = act.intent is Intent.ASK and not act.subject.pointing.startswith("th") and not act.predicate.words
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
