"""The robot's answers to questions and requests. None of this changes the memory."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..language import Act, Intent, Referent, Term, join_words
from ..language.meaning import Role
from ..language.naming import Name
from ..learning.questions import answer, basis, not_understood
from ..learning.reference import NO, TRUE_ABOVE, UNKNOWN, VERDICTS, YES
from ..learning.trained import NAME_KINDS
from .conversation import Said
from .outcome import Channel, Found, Outcome
from .subjects import ask_which, nothing_found, with_basis
from .turn import Seen, Turn

RELATIONS = ("on", "left", "right", "front", "behind")


def ask(turn: Turn, act: Act, seen: Seen) -> Outcome:
    # What picked the object out need not be asked again. But "is this cube red?" is no of a ball.
    was_found = act.subject.is_described and act.subject.pointing in ("", "that") and act.predicate.is_described
    was_found = was_found and any(other.id == seen.id for other in turn.matching(act, act.subject))
    predicate = act.predicate if was_found else replace(act.said, places=act.predicate.places)
    placed_by = turn.general(replace(act.said, words=act.subject.words if was_found else ()), [seen])
    answered = answer(seen.resolver, seen.number, predicate, placed_by)
    forms = tuple(form for form in _forms_of(turn, predicate.terms) if form not in answered.untaught)
    words = [word for term in predicate.terms for word in turn.vocabulary.words_of(term)]
    is_open = answered.verdict == "unknown" and not answered.untaught
    is_plain = not (predicate.places or predicate.owner or any(len(c) > 1 or c[0].negated for c in predicate.words))
    # "No, it isn't" may as well mean that the prior has picked the wrong thing.
    is_plain = is_plain and not turn.is_guessed(seen)
    is_sure = is_plain and answered.verdict != "unknown"
    is_yes = answered.verdict == "yes"
    if is_open and is_plain and len(forms) == 1 and forms[0] in answered.general and _may_ask_back(turn):
        said, requests = Said(seen.id, forms, True, turn.language, is_guess=True), [turn.say("tell_me", words=forms[0])]
    else:
        said = Said(seen.id, forms if is_sure else (), is_yes, turn.language)
        requests = _asking_for_a_look(turn, seen, words if is_open else ())
    is_noun = (
        len(forms) == 1 and forms[0] in answered.general and any(t.role is not Role.QUALIFYING for t in predicate.terms)
    )
    turn.conversation.said = replace(said, noun=_noun(turn, turn.trained.name_from(words))) if is_noun else said
    return Outcome(
        reply=" ".join([answered.reply, *requests]),
        intent=Intent.ASK,
        object_ids=(seen.id,),
        verdict=answered.verdict,
        probability=answered.probability,
        words=forms,
        general=answered.general,
        untaught=answered.untaught,
        not_understood=predicate.unplaced,
    )


def ask_kind(turn: Turn, word: Term) -> Outcome:
    """Answer "is mustard a colour?", which is about a word and no thing. With "isn't" it asks the same."""
    taught = turn.trained.lookup(word.form, turn.language)
    if not (found := taught or turn.trained.lookup_term(replace(word, role=Role.QUALIFYING), turn.language)):
        reply = turn.say("untaught", words=word.form)
        return Outcome(reply=reply, intent=Intent.ASK, verdict="unknown", probability=0.5, untaught=(word.form,))
    level = {True: YES, False: NO, None: UNKNOWN}[turn.trained.has_kind(found[-1], word.kind)]
    general = () if level == UNKNOWN or taught else (word.form,)
    reply = turn.say(f"kind_{VERDICTS[level]}" + "_in_general" * bool(general), words=word.form)
    return Outcome(reply=reply, intent=Intent.ASK, verdict=VERDICTS[level], probability=level, general=general)


def identify(turn: Turn, act: Act, seen: Seen, in_every_language: bool = False) -> Outcome:
    [labels] = turn.trained.identify([seen.track.key_view], None if in_every_language else turn.language)
    if act.kind:
        named = turn.trained.best_of_kind(labels, act.kind)
        thing = named[0].word if named else ""
    else:
        named = turn.trained.caption(labels)
        name = turn.trained.name_of(labels)
        thing = turn.wording.indefinite(name) if name.name else name.quality
    words = tuple(label.word for label in named)
    is_guessed = turn.is_guessed(seen)
    noun = _noun(turn, turn.trained.name_of(named)) if len(named) == 1 and named[0].general else ""
    turn.conversation.said = Said(
        seen.id, () if is_guessed else words, language=turn.language, invites=not words, noun=noun
    )
    is_nameless = not act.kind and not any(label.kind in NAME_KINDS for label in named)
    request = _asking_for_a_look(turn, seen, turn.trained.words_in(turn.language) if is_nameless else ())
    general = tuple(label.word for label in named if label.general)
    outcome = Outcome(intent=Intent.IDENTIFY, object_ids=(seen.id,), words=words, general=general, labels=tuple(labels))
    if (
        is_nameless
        and not (request or is_guessed)
        and _may_ask_back(turn)
        and (guess := turn.trained.guess(seen.track.key_view, turn.language))
    ):
        noun = _noun(turn, turn.trained.name_of([guess]))
        turn.conversation.said = Said(
            seen.id, (guess.word,), True, turn.language, invites=True, is_guess=True, noun=noun
        )
        return replace(outcome, reply=turn.wording.say("guessed", thing=noun))
    if not thing:
        reply = turn.say("doubtful" if request else "unidentified")
    elif general == words:
        reply = turn.wording.say("identified_in_general", thing=thing)
    else:
        general = tuple(dict.fromkeys((*turn.general(act.subject, [seen]), *general)))
        outcome = with_basis(turn, replace(outcome, reply=turn.wording.say("identified", thing=thing)), general)
        reply = outcome.reply
    return replace(outcome, reply=" ".join([reply, *request]))


def find(turn: Turn, act: Act, among: Sequence[str] | None = None) -> Outcome:
    if act.kind == "leave":
        return Outcome(reply=turn.say("left_alone"))
    matches, finding = turn.find(act, among)
    found, subject = [seen for seen, _ in matches], act.subject
    is_yes_or_no = act.kind == "whether"
    if not found:
        outcome = nothing_found(turn, act)
        unknown = outcome.untaught or outcome.not_understood or turn.vocabulary.has_unknown_owner(subject)
        unknown = unknown or (is_yes_or_no and _may_be_there(turn, subject))
        return (
            replace(outcome, verdict="unknown" if unknown else "no", probability=0.5 * bool(unknown))
            if is_yes_or_no
            else outcome
        )
    ids = tuple(seen.id for seen in found)
    if len(found) == 1:
        turn.attend(found[0], subject)
    else:
        turn.moment.attend("")
    turn.conversation.said = Said(ids[0]) if len(ids) == 1 else None
    turn.conversation.sought = (
        subject if subject.words or not turn.conversation.sought else turn.conversation.sought[0],
        ids,
    )
    wants_one = subject.article != "a" and subject.number == 0 and not is_yes_or_no
    general = turn.general(subject, found)
    replies = [
        _say_found(turn, act, found, was_chosen=bool(among)),
        basis(turn.trained, general, turn.language) if general else "",
        not_understood(finding.not_understood, turn.language),
    ]
    if ambiguous := wants_one and len(found) > 1:
        replies.append(ask_which(turn, act, found).reply)
    return Outcome(
        reply=" ".join(filter(None, replies)),
        intent=Intent.FIND,
        object_ids=ids,
        verdict="yes" * is_yes_or_no,
        probability=matches[0][1] * is_yes_or_no,
        words=_forms_of(turn, [term for term in subject.terms if not term.size]),
        general=general,
        found=tuple(Found(seen.track, seen.tracked, probability) for seen, probability in matches),
        not_understood=finding.not_understood,
        ambiguous=ambiguous,
    )


def count(turn: Turn, act: Act) -> Outcome:
    # "How many are on the left?" asks of each whether it is, where "the one on the left" picks the best.
    subject = act.subject
    found = turn.matching(act, replace(subject, places=(), pointing=""))
    found = [seen for seen in found if seen.level(Referent(places=subject.places)) > 0.5]
    if not found and subject.is_described:
        return nothing_found(turn, act)
    thing = turn.wording.counted(_name_asked_for(turn, subject), len(found))
    reply = turn.wording.say("counted", thing=thing)
    outcome = Outcome(reply=reply, intent=Intent.COUNT, object_ids=tuple(seen.id for seen in found))
    return with_basis(turn, outcome, turn.general(subject, found))


def list_all(turn: Turn, objects: Sequence[Seen] | None = None) -> Outcome:
    objects = list(turn.in_view.values()) if objects is None else objects
    wording, labelled = turn.wording, turn.labels(objects)
    names = Counter(map(turn.trained.name_of, labelled))
    nameless = names.pop(Name(), 0)
    things = [wording.indefinite(name) if many == 1 else wording.counted(name, many) for name, many in names.items()]
    things += [wording.nameless(nameless)] if nameless else []
    reply = wording.say("listed", thing=join_words(things, turn.language)) if things else turn.say("empty_table")
    named = [label for labels in labelled for label in turn.trained.caption(labels)]
    general = tuple(dict.fromkeys(label.word for label in named if label.general))
    outcome = Outcome(reply=reply, intent=Intent.LIST, object_ids=tuple(seen.id for seen in objects), general=general)
    if named and all(label.general for label in named):
        return replace(outcome, reply=f"{reply} {turn.say('all_by_general')}")
    return with_basis(turn, outcome, general)


def _noun(turn: Turn, name: Name) -> str:
    return turn.wording.indefinite(name) if name.name else ""


def _may_ask_back(turn: Turn) -> bool:
    return turn.learning and turn.request.channel is not Channel.PROGRAM


def _may_be_there(turn: Turn, subject: Referent) -> bool:
    """Whether the robot is torn about some object. A stranger is unknown too, but not at all likely."""
    truths = (resolver.holds(subject) for resolver, _ in turn.cameras)
    return any(((level == UNKNOWN) & (chance > 1 - turn.trained.confidence)).any() for level, chance in truths)


def _forms_of(turn: Turn, terms: Sequence[Term]) -> tuple[str, ...]:
    """Return the words as they were said, with a taught name of several words as one."""
    return tuple(dict.fromkeys(map(turn.vocabulary.form_of, terms)))


def _asking_for_a_look(turn: Turn, seen: Seen, words: Sequence[int]) -> list[str]:
    """Return a request to see more of a thing, if that could settle one of these words."""
    view = seen.track.key_view
    if not (words and turn.trained.doubtful_names(view, words)):
        return []
    return [turn.say("uncover" if view.covered else "another_side")]


def _say_found(turn: Turn, act: Act, found: Sequence[Seen], was_chosen: bool) -> str:
    wording, name = turn.wording, _name_asked_for(turn, act.subject)
    if len(found) > 1:
        return wording.say("found", thing=wording.counted(name, len(found)))
    name = name if name.name and not was_chosen else turn.names(found)[0]
    thing = wording.definite(name) if name.name and act.subject.article != "a" else wording.indefinite(name)
    if act.kind in ("where", "whether"):
        return wording.say(
            "found_at" if act.kind == "where" else "there_is", thing=thing, place=_place_of(turn, found[0])
        )
    return wording.say("found", thing=thing)


def _name_asked_for(turn: Turn, subject: Referent) -> Name:
    """Return the speaker's own words for the thing, in the forms that were taught: "bowls" gives "bowl"."""
    terms = [clause[0] for clause in subject.words if len(clause) == 1 and not clause[0].negated]
    name = turn.trained.name_from([word for term in terms for word in turn.vocabulary.words_of(term)])
    # "Moutarde" showed no gender in "bouteille de moutarde", but it does in "la moutarde".
    said = next((term.feminine for term in terms if term.feminine is not None), None)
    return replace(name, feminine=said) if name.feminine is None else name


def _place_of(turn: Turn, seen: Seen) -> str:
    """Say where an object is by the nearest neighbour that has a name of its own, or else by its side of the table."""
    layout, opposite = seen.resolver.layout, turn.request.speaker_at == "opposite"
    others = [other for other in turn.in_view.values() if other.resolver is seen.resolver]
    names = turn.names(others)
    truths = np.array([layout.relation(name, opposite)[seen.number] for name in RELATIONS])
    for at in np.argsort(-layout.closeness()[seen.number]).tolist():
        if names[at].name and names.count(names[at]) == 1 and truths[:, at].max() > TRUE_ABOVE:
            return turn.wording.relation(RELATIONS[truths[:, at].argmax()], names[at])
    return turn.wording.side(layout.side_of(seen.number, opposite))
