"""Which object an act is about, and the question to ask where several may be."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..language import Act, Intent, Referent, join_words, spell
from ..language.meaning import ALL, AT_THIS, SPEAKER, TEACHING, Role
from ..learning.questions import basis, complaint, not_understood
from ..learning.reference import NO, YES
from .conversation import Clarification
from .outcome import Channel, Outcome
from .status import Code, Refusal, Status
from .turn import Seen, Turn

# More than this many are not offered one by one.
MAX_OFFERED = 4


def parted(turn: Turn, act: Act) -> Act:
    """Where the words alone do not part subject from predicate, take the first way whose subject is in view."""
    ways = [replace(act, subject=subject, predicate=predicate) for subject, predicate in act.splits]
    if act.predicate.is_described and act.subject.is_described:
        ways.insert(0, act)
    for way in ways:
        if _names_a_thing(turn, way.subject) and _is_in_view(turn, way):
            return way
    return ways[0] if ways and (act.subject.is_described or not act.predicate.words) else act


def _names_a_thing(turn: Turn, subject: Referent) -> bool:
    """ "लाल डिब्बा है" says that it is a red box, not that the red one is a box."""
    if subject.article or subject.pointing or subject.places or not subject.words:
        return True
    return turn.trained.kind_of(turn.vocabulary.words_of(subject.terms[-1])) in ("shape", "object")


def _is_in_view(turn: Turn, act: Act) -> bool:
    landmarks = list(act.predicate.with_landmarks())[1:]
    return all(turn.matching(act, referent) for referent in (act.subject, *landmarks))


def about_subject(turn: Turn, act: Act) -> Seen | Outcome:
    """Return the one object that an act is about, or else the reply that says why there is none, or asks which."""
    try:
        candidates = _candidates_for(turn, act)
    except Refusal as refusal:
        if refusal.status.code != Code.AMBIGUOUS or not refusal.status.candidates:
            raise
        wait_for_answer(turn, act, refusal.status.candidates if len(refusal.status.candidates) > 1 else (), "")
        return replace(Outcome.failure(refusal, turn.language, act.intent), ambiguous=True)
    levels = [seen.level(act.predicate) for seen in candidates]
    # Whichever black one is meant, none of them is white.
    if len(candidates) == 1 or (act.intent is Intent.ASK and len(set(levels)) == 1 and act.predicate.is_described):
        return candidates[0]
    if act.intent is Intent.DESCRIBE and levels.count(YES) == 1:  # "the bowl is green", of a green and a white one
        known = candidates[levels.index(YES)]
        reply = turn.wording.say("known", thing=turn.wording.definite(*turn.names([known])))
        return Outcome(reply=reply, intent=act.intent, object_ids=(known.id,))
    return ask_which(turn, act, candidates) if candidates else nothing_found(turn, act)


def chosen_among(turn: Turn, act: Act, asked: Clarification) -> list[Seen] | None:
    """Return the objects that an act picks out in answer to "which one?"; None if it is no such answer."""
    # The robot's question named the speaker's sides.
    said, is_open = act.said.seen_by(SPEAKER), len(asked.candidates) != 1
    is_request = act.intent is Intent.FIND and asked.act.intent is not Intent.FIND and act.kind == ""
    is_bare = act.intent in TEACHING and act.fragment and not said.article and is_open
    if not ((act.intent is Intent.FIND and act.fragment) or is_bare or (is_request and not said.is_described)):
        return None
    if said.number == ALL and not said.is_described:  # "both"
        return [turn.in_view[name] for name in asked.candidates if name in turn.in_view]
    if said.pointing in ("this", "that") and not said.is_described:
        return [turn.this()]
    if not said.words and [place.name for place in said.places] == ["near"] and said.places[0].rank > 1:
        return [seen for name in asked.candidates[said.places[0].rank - 1 :][:1] if (seen := turn.in_view.get(name))]
    if said.pointing == "other" and not is_open:
        return turn.matching(act, said, set(turn.in_view) - set(asked.candidates))
    among = turn.matching(act, replace(said, pointing=""), asked.candidates) if is_open and asked.candidates else []
    # "The drill" is no answer to "which bowl?", but a new request.
    if not among and asked.act.intent is Intent.FIND and not is_bare:
        return None
    return among or turn.matching(act, replace(said, pointing=""))


def _candidates_for(turn: Turn, act: Act) -> list[Seen]:
    """Return the objects that a subject may mean, with "this" preferred if it fits. Refuses if "this" is unclear."""
    subject = act.subject
    if subject.pointing == "that" and subject.words and not turn.is_pointed and turn.matching(act, subject):
        subject = replace(subject, pointing="")  # "that bottle" is the bottle, whichever thing was last shown
    if (subject.pointing in AT_THIS and not subject.places) or not (subject.is_described or subject.pointing):
        return [turn.this()]
    found, this = turn.matching(act, subject), turn.this_if_any()
    if this is None or subject.pointing == "other" or subject.places:
        return found
    if any(seen.id == this.id for seen in found):
        is_of_another = act.intent in TEACHING and this.level(act.predicate) == NO and not turn.is_pointed
        return found if is_of_another else [this]
    if act.intent in TEACHING and turn.request.channel is not Channel.PROGRAM:
        return found
    # A program that points knows better than the model whether its object is "the cube".
    return [this] if turn.is_pointed and not (found and this.level(replace(subject, places=())) == NO) else found


def nothing_found(turn: Turn, act: Act) -> Outcome:
    subject, language = act.subject, turn.language
    _, finding = turn.find(act)
    reply = complaint(turn.vocabulary, subject, finding.untaught) or not_understood(finding.not_understood, language)
    general: tuple[str, ...] = ()
    if not reply:
        missing = next((one for one in subject.with_landmarks() if not turn.matching(act, Referent(one.words))), None)
        key = "not_found" if missing and missing.words else "not_there" if subject.is_described else "no_object"
        reply = turn.say(key, words=spell(missing.words if missing else (), language))
        general = turn.general(missing, turn.in_view.values()) if missing and turn.needs_prior(missing) else ()
    outcome = Outcome(reply=reply, intent=act.intent, untaught=finding.untaught, not_understood=finding.not_understood)
    return with_basis(turn, outcome, general)


def with_basis(turn: Turn, outcome: Outcome, general: tuple[str, ...]) -> Outcome:
    """Add to a reply which of its words were judged by general knowledge."""
    if not general:
        return outcome
    return replace(outcome, reply=f"{outcome.reply} {basis(turn.trained, general, turn.language)}", general=general)


def ask_which(turn: Turn, act: Act, candidates: Sequence[Seen], text: str = "") -> Outcome:
    """Ask a question that tells the candidates apart, and keep the act until it is answered."""
    offered = _options(turn, candidates) if 1 < len(candidates) <= MAX_OFFERED else {}
    ids = tuple(offered or (seen.id for seen in candidates))
    wait_for_answer(turn, act, ids, text)
    if offered:
        reply = turn.wording.say("which_of", thing=join_words(offered.values(), turn.language, "or"))
    else:
        reply = turn.say("which_one")
    status = Status(Code.AMBIGUOUS, f"{len(ids)} objects fit {act.text!r}: say which, or give an object_id", ids)
    return Outcome(status, reply, intent=act.intent, object_ids=ids, ambiguous=True)


def wait_for_answer(turn: Turn, act: Act, candidates: tuple[str, ...], text: str) -> None:
    turn.conversation.clarification = Clarification(act, turn.language, text, candidates, turn.moment.time_s)


def _options(turn: Turn, candidates: Sequence[Seen]) -> dict[str, str]:
    """Return a phrase for each candidate that fits none of the others; nothing if one has no such phrase."""
    names, sides, wording = turn.names(candidates), _sides(turn, candidates), turn.wording
    options = {}
    for seen, name in zip(candidates, names, strict=True):
        terms = turn.trained.terms_of(seen.track.key_view, turn.language)
        own = [t for t in terms if all(other is seen or other.level(Referent(((t,),))) != YES for other in candidates)]
        if own and own[0].role is Role.QUALIFYING and len({other.name for other in names}) == 1:
            options[seen.id] = wording.the_one(name, own[0].form)
        elif own:
            options[seen.id] = wording.definite(name)
        elif seen.id in sides:
            options[seen.id] = wording.the_one_at(name, sides[seen.id])
    return options if len(options) == len(candidates) else {}


def _sides(turn: Turn, candidates: Sequence[Seen]) -> dict[str, str]:
    """Name the two ends of the line that the candidates lie along, as the speaker sees it, and a lone middle."""
    resolver, numbers = candidates[0].resolver, [seen.number for seen in candidates]
    if any(seen.resolver is not resolver for seen in candidates):
        return {}
    peers, opposite = np.isin(range(len(resolver.views)), numbers), turn.request.speaker_at == "opposite"
    across, away = (resolver.layout.extent(name, opposite, peers)[numbers] for name in ("right", "back"))
    ends, extent = (("left", "right"), across) if np.ptp(across) >= np.ptp(away) else (("front", "back"), away)
    first, *middle, last = (candidates[at].id for at in np.argsort(extent))
    if opposite and ends[0] == "left":
        ends = ("your_left", "your_right")
    return {first: ends[0], last: ends[1]} | ({middle[0]: "middle"} if len(middle) == 1 else {})
