"""A request that takes several sentences: "There are three orange blocks. Pick up the one nearest to you." """

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from ..meaning import IT, TEACHING, Act, Intent, Referent

# Each "it" takes in all the landmarks before it, so a chain of them must end somewhere.
MAX_LANDMARKS = 8


def gather_requests(acts: Sequence[Act]) -> list[Act]:
    """Return the acts with one FIND for each thing that is asked for, which holds all that was said of that thing."""
    if not any(act.intent is Intent.FIND and act.kind != "leave" for act in acts):
        return list(acts)
    gathered: list[Act] = []
    spared = tuple(act.subject for act in acts if act.intent is Intent.FIND and act.kind == "leave")
    for act in (act for act in acts if act.kind != "leave"):
        at = next((at for at in reversed(range(len(gathered))) if gathered[at].said.is_described), None)
        if at is not None and (merged := _merged(gathered[at], act)):
            gathered[at] = merged
        else:
            gathered.append(act if at is None else replace(act, subject=_with_it_as(gathered[at].said, act.subject)))
    return [replace(act, excluded=act.excluded + spared) if act.intent is Intent.FIND else act for act in gathered]


def as_requests(acts: Sequence[Act]) -> list[Act]:
    """Read acts that are known to ask for something, as "a red cube" and "it is on the left" do when sent to `find`."""
    if not any(act.intent is Intent.FIND for act in acts):
        acts = [_as_request(act) if act.said.is_described else act for act in acts]
    return gather_requests(acts)


def _as_request(act: Act) -> Act:
    return Act(Intent.FIND, act.text, replace(act.said, pointing=act.said.pointing.replace("it", "")))


def _merged(earlier: Act, later: Act) -> Act | None:
    first, second = earlier.said, later.said
    if later.intent is Intent.FIND:
        if earlier.intent not in (Intent.FIND, Intent.NONE, *TEACHING) or not _takes_up(first, second):
            return None
        # "The bowl on the left and the bowl on the right" are two.
        if later.kind == "another" and earlier.intent is Intent.FIND and (first.places or first.forms != second.forms):
            return None
        # Of several things that were mentioned, each is on the group's side, but need not be next to its landmark.
        sides = tuple(place for place in first.places if not (place.landmarks or place.rank))
        return _both(earlier, later, replace(first, number=0, places=sides) if first.number else first)
    # "Bring me the mug. It is white. It is next to the box." But "it is heavy" does not say which.
    if earlier.intent is not Intent.FIND or later.intent not in (Intent.NONE, *TEACHING) or later.kind == "state":
        return None
    is_pronoun = later.subject == IT or (later.subject == Referent(pointing="that") and not second.article)
    is_about_it = is_pronoun and later.intent in TEACHING and not later.fragment
    if is_about_it or (second.places and later.subject != Referent() and _takes_up(first, second)):
        return _both(later, earlier, second)
    return None


def _both(other: Act, request: Act, said: Referent) -> Act:
    subject = replace(request.subject, pointing="") & replace(said, pointing="", number=0)
    return replace(
        request, subject=subject, kind=request.kind.replace("another", ""), excluded=other.excluded + request.excluded
    )


def _takes_up(earlier: Referent, later: Referent) -> bool:
    """Whether "the block" or "it" is the "green block" just mentioned, or "the green block" is that "block"."""
    if later.pointing == "other" or any(one.pointing == "it" for one in list(later.with_landmarks())[1:]):
        return False
    first, second = (_stems(one) for one in (earlier, later))
    return second <= first or first <= second


def _stems(referent: Referent) -> set[str]:
    """Enough to see that "blocks" and "block" are one word."""
    return {form.removesuffix("s").removesuffix("e") for form in referent.forms}


def _with_it_as(mentioned: Referent, referent: Referent) -> Referent:
    """In "there is a box, get the mug next to it", put the box in the place of "it"."""
    if len(list(islice(mentioned.with_landmarks(), MAX_LANDMARKS + 1))) > MAX_LANDMARKS:
        mentioned = Referent(unplaced=("it",))
    places = tuple(
        replace(place, landmarks=tuple(mentioned if one.pointing == "it" else one for one in place.landmarks))
        for place in referent.places
    )
    return replace(referent, places=places)
