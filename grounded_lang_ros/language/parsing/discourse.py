"""How a sentence's clauses hang together: what continues, corrects or asks about the clause before."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ..meaning import IT, NOTHING, TEACHING, Act, Intent, Place, Referent, Role
from .acts import read_act
from .clauses import Clause
from .cores import with_role
from .lexicon import Lexicon
from .phrases import PhraseReader

_CONTINUED = (*TEACHING, Intent.ASK, Intent.FIND)


def read_acts(clauses: Sequence[Clause], reader: PhraseReader) -> list[Act]:
    acts: list[Act] = []
    start = 0  # the first token of the last act
    for earlier, clause in pairwise([Clause(), *clauses]):
        act, last = read_act(clause, reader), acts[-1] if acts else None
        if last and last.intent is Intent.FIND and act.fragment and act.predicate.article and clause.joiner != "stop":
            act = Act(Intent.FIND, act.text, act.predicate, fragment=True)  # "get a cup and a spoon"
        if (at := _revised_at(acts, act)) is not None:
            acts[at:] = [_revised(acts[at], act.said, reader.lexicon)]
            continue
        shares_verb = reader.lexicon.verb_is_last and clause.joiner == "and" and act.intent is Intent.FIND
        if last and last.fragment and shares_verb:  # "कप और चम्मच लाओ": cup and spoon bring
            acts[-1] = replace(act, text=last.text, subject=replace(last.said, pointing=""))
            act = replace(act, kind=act.kind or "another")
        if last and (joined := _joined(last, act, clause)):
            acts[-1] = replace(joined, text=reader.quote(start, clause.phrases[-1].last))
            continue
        if last and _is_dropped_for(last, act, clause):
            acts.pop()
        is_open_to_doubt = act.intent in TEACHING or act.fragment
        if last and last.intent in (Intent.NONE, Intent.SKIP) and is_open_to_doubt and _is_embedded(earlier, clause):
            act = Act(Intent.NONE, act.text, predicate=act.said)
        if last and act.fragment and act.intent in TEACHING and _is_loose(last, act, clause):
            acts[-1:] = [] if last.intent is Intent.NO else acts[-1:]
            act = Act(Intent.NONE, act.text, predicate=act.predicate)
        if last and last.intent is act.intent is Intent.FIND and clause.joiner in ("and", "or") and act.fragment:
            subject = replace(act.subject, words=act.subject.words or last.subject.words)
            act = replace(act, subject=subject, kind="another", fragment=last.fragment)
        if last and last.intent in TEACHING and act.intent is Intent.SKIP and acts:  # "it's a vase, I don't know"
            acts[-1] = replace(acts[-1], kind="unsure")
            continue
        acts.append(act)
        start = clause.phrases[0].first
    return _with_corrections(acts)


def _joined(last: Act, act: Act, clause: Clause) -> Act | None:
    """Return the act before with this clause as a part of it, if it is one."""
    is_left_open = last.intent is Intent.NONE and not last.said.is_described
    is_left_open = is_left_open and bool(last.subject.pointing or last.said.unplaced)
    if is_left_open and clause.joiner == "but" and act.fragment and act.intent is Intent.DESCRIBE:
        # "It is like the other one, but white."
        qualities = replace(act.predicate, words=with_role(act.predicate.words, Role.QUALIFYING))
        return Act(Intent.DESCRIBE, subject=Referent(pointing=last.subject.pointing or "it"), predicate=qualities)
    if last.intent is Intent.FIND and last.fragment and clause.joiner == "comma" and _is_about_it(act):
        return replace(act, subject=last.subject)  # "the mug, it is blue"
    if last.kind == "leave" and not clause.joiner and act.kind == "where":  # "leave the cup where it is"
        return last
    if last.intent is Intent.FIND and not clause.joiner and _is_relative(act, clause):
        return replace(last, subject=last.subject & Referent(unplaced=(act.text,)))
    if last.intent not in _CONTINUED or (clause.joiner == "stop" and last.intent is not Intent.FIND):
        return None
    if clause.tags == {"tag"} or (clause.asked and act.kind in ("yes", "no")):
        return replace(last, intent=Intent.ASK, kind="") if last.intent in TEACHING else last
    said = replace(act.said, pointing="", article=act.said.article)
    if last.intent is Intent.FIND:
        return _continued_request(last, act, clause) if act.fragment else None
    is_alternative = clause.joiner == "or" and act.intent in _CONTINUED and not act.subject.is_described
    if not (is_alternative or (act.fragment and act.subject.pointing in ("", "it"))) or act.kind == "again":
        return None
    if act.intent is Intent.FIND and said.words:
        return None  # "this is a mug and the bowl"
    if last.predicate.words and any(term.role is Role.NAMING for term in last.predicate.terms):
        said = replace(said, words=with_role(said.words, Role.QUALIFYING))
    if clause.joiner != "or":
        predicate = last.predicate & said
    elif all(term.negated for term in last.predicate.terms):  # "not a cube or a ball"
        predicate = last.predicate & (said if any(term.negated for term in said.terms) else ~said)
    else:
        predicate = last.predicate | said
    return replace(last, intent=Intent.ASK if clause.asked else last.intent, predicate=predicate)


def _is_about_it(act: Act) -> bool:
    return act.subject == IT and not act.fragment and act.intent in (*TEACHING, Intent.ASK, Intent.IDENTIFY)


def _is_relative(act: Act, clause: Clause) -> bool:
    """ "I keep" has no object of its own in "get the cup I keep", so it says which cup."""
    return act.intent is Intent.NONE and clause.phrases[0].tag == "person" and "thing" not in clause.tags


def _revised_at(acts: list[Act], act: Act) -> int | None:
    """Return which act is the request, if this one is the last part of "get the red cup, no, the blue one"."""
    for at in (-2, -3) if act.fragment and act.said.is_described else ():
        if [earlier.intent for earlier in acts[at:]] == [Intent.FIND, *[Intent.NO] * (-at - 1)]:
            return at
    return None


def _is_embedded(earlier: Clause, clause: Clause) -> bool:
    """ "I am not sure it is red" and "my sister says this is a lime" do not say that it is."""
    ending = [phrase.tag for phrase in earlier.phrases[-2:] if not phrase.referent.pointing]
    return not clause.joiner and ending[-1:] in (["skip"], ["was"], ["verb"])


def _revised(request: Act, said: Referent, lexicon: Lexicon) -> Act:
    """The name stands unless another is given. In "la taza roja, no, la azul", only the article shows that none is."""
    old = request.subject
    names = tuple(clause for clause in old.words if clause[0].role is Role.NAMING)
    new = [term for term in said.terms if term.role is Role.NAMING]
    agrees = len(said.words) == 1 < len(old.words) and [term.feminine for term in new] == [n[0].feminine for n in names]
    keeps_name = not new or (agrees and not lexicon.head_is_last)
    words = (*names, *said.words) if keeps_name and said.words else said.words or old.words
    places = said.places or (old.places if keeps_name else ())
    return replace(request, subject=replace(old, words=words, places=places, unplaced=said.unplaced))


def _continued_request(last: Act, act: Act, clause: Clause) -> Act | None:
    said = act.said
    if clause.phrases[0].tag == "not" or clause.phrases[-1].tag == "not":
        other = next((phrase.referent for phrase in clause.phrases if phrase.tag in ("thing", "place")), NOTHING)
        if other.pointing or (other.words and other.places):
            return replace(last, excluded=(*last.excluded, other))
        return replace(last, subject=last.subject & said)
    place = last.subject.places[-1] if last.subject.places else None
    if place and clause.joiner == "and" and said.article == "a" and any(one.number for one in place.landmarks):
        beside = Place("near", (said,))  # "among three green blocks and a blue block"
        return replace(last, subject=last.subject & Referent(places=(beside,)))
    if clause.joiner == "comma" and said.words and not (last.subject.words or last.fragment):
        return replace(last, subject=last.subject & said)  # "which is bigger, the bowl or the cube?"
    if clause.joiner == "or" and said.words:
        return replace(last, subject=last.subject | replace(said, pointing=""))
    is_quality = act.intent in TEACHING and not said.article and clause.joiner != "stop"
    # "That is in front, and the furthest" is one thing, and "the nearest and the furthest" are two.
    is_ranked = [any(place.rank for place in one.places) for one in (last.subject, said)]
    is_another = clause.joiner in ("and", "or") and said.article and is_ranked != [False, True]
    if is_quality or not (said.words or said.pointing or is_another):
        return replace(last, subject=last.subject & replace(said, pointing=""))
    return None


def _is_dropped_for(last: Act, act: Act, clause: Clause) -> bool:
    if last.kind in ("seems", "unsure") and clause.joiner == "but":  # "it looks like a lime, but it is a lemon"
        return True
    if last.intent in (Intent.YES, Intent.NO) and not clause.joiner:  # "no problem"
        return clause.phrases[0].tag == "talk"
    is_a_name = last.fragment and not last.predicate.article and len(last.predicate.words) == 1
    return (
        is_a_name and clause.joiner == "comma" and not act.fragment and act.intent is not Intent.NONE
    )  # "Pepper, ..."


def _is_loose(last: Act, act: Act, clause: Clause) -> bool:
    """Whether words with no verb go on from other talk, or follow a "no" with no pause: "no worries", "no vienen"."""
    if last.intent is Intent.NO:
        first = clause.phrases[0].referent
        return last.kind not in ("sorry", "mistake") and not clause.joiner and first == Referent(first.words) != NOTHING
    return last.intent is Intent.NONE and clause.joiner != "stop" and last.text.count(" ") > 1


def _with_corrections(acts: list[Act]) -> list[Act]:
    """A lesson corrects if it follows a "no", or opens with a denial. "No, it is dirty" takes nothing back."""
    marked: list[Act] = []
    rebutted = False
    for act in acts:
        if act.intent is Intent.DESCRIBE:
            denies = act.predicate.disowned or any(term.negated for term in act.predicate.terms[:1])
            if denies or (rebutted and act.kind not in ("state", "in passing")):
                act = replace(act, intent=Intent.CORRECT)
        rebutted = act.intent is Intent.NO or (rebutted and act.intent is Intent.NONE and not act.said.words)
        # A "sorry" rebuts what was said before, but answers no question.
        marked.append(replace(act, intent=Intent.NONE, kind="sorry") if act.kind in ("sorry", "mistake") else act)
    # With nothing put in its place, "my mistake" takes the last lesson back.
    if any(act.kind == "mistake" for act in acts) and all(act.intent is Intent.NO for act in acts):
        return [Act(Intent.UNDO, acts[-1].text, kind="mistake")]
    return marked
