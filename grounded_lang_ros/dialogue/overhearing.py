"""Which of the talk in a room is meant for the robot."""

from __future__ import annotations

from ..language import Act, Intent, Sentence
from ..language.meaning import TEACHING, Role
from .conversation import OVERHEARD_LIFE_S
from .turn import Turn

# With no article, a longer run of words is more likely a remark than a name.
MAX_NAME_WORDS = 3


def why_let_pass(turn: Turn, sentence: Sentence, act: Act) -> str:
    """Return why an overheard act is not taken as meant for the robot; empty if it is."""
    if act.intent in TEACHING:
        meant = _is_a_lesson(turn, sentence, act)
        return "" if meant else "it presents no thing, does not call the robot, and nothing was just shown"
    goes_on = turn.conversation.has_the_floor(turn.moment.time_s)
    if act.defined:
        return (
            "" if goes_on and turn.trained.lookup(act.defined.form, turn.language) else "it is about no word just used"
        )
    if act.intent is Intent.UNDO:
        return "" if goes_on else "the robot had not just spoken"
    is_question = act.intent in (Intent.ASK, Intent.IDENTIFY)
    if act.intent is Intent.LIST or (is_question and act.subject.pointing == "this"):
        return ""
    forms = [term.form for one in act.said.with_landmarks() for term in one.terms if not term.size]
    taught = [_is_known(turn, form) for form in forms]
    # A question about the thing that was just shown is answered, if only to say that the word is new.
    just_now = goes_on or turn.moment.was_just_shown(OVERHEARD_LIFE_S)
    if act.fragment:
        is_meant = all(taught) and (just_now or bool(forms))
    else:
        is_meant = just_now or any(taught) or (bool(act.said.places) and not forms and not act.said.unplaced)
    return "" if is_meant else "it names nothing that was taught, and does not call the robot"


def _is_known(turn: Turn, form: str) -> bool:
    return bool(turn.trained.lookup(form, turn.language)) or turn.trained.has_word(form, turn.language)


def _is_a_lesson(turn: Turn, sentence: Sentence, act: Act) -> bool:
    return (
        turn.moment.was_just_shown(OVERHEARD_LIFE_S) or _presents(sentence, act) or _answers_back(turn, sentence, act)
    )


def _answers_back(turn: Turn, sentence: Sentence, act: Act) -> bool:
    """Whether the sentence does nothing but correct, or go on from, what the robot has just said of a thing."""
    said = turn.conversation.said
    if said is None or not turn.conversation.has_the_floor(turn.moment.time_s) or act.subject.is_described:
        return False
    is_rebutted = sentence.acts[0].intent is Intent.NO or sentence.acts[0].kind == "sorry"
    denies_known = any(term.negated and _is_known(turn, term.form) for term in act.predicate.terms)
    is_all = all(one.intent in (*TEACHING, Intent.NO) or one.kind == "sorry" for one in sentence.acts)
    is_short = len(act.said.words) < MAX_NAME_WORDS + bool(act.said.article)
    is_the_word_asked_for = said.invites and is_short and not act.said.places
    return is_all and (is_rebutted or denies_known or is_the_word_asked_for or act.kind == "again")


def _presents(sentence: Sentence, act: Act) -> bool:
    """Whether the sentence opens with "this is a ...", and the act is that or goes on with "and it is ..."."""
    first = next(one for one in sentence.acts if one.intent is not Intent.NONE or one.said.is_described)
    said = first.predicate
    has_name = any(term.role is Role.NAMING and not term.negated for term in said.terms)
    is_new = (
        said.article == "a" or (not said.article and 1 < len(said.words) <= MAX_NAME_WORDS) or first.kind == "named"
    )
    opens = first.subject.pointing == "this" and not first.subject.is_described and not first.fragment
    is_lesson = first.intent in TEACHING and first.kind not in ("in passing", "seems", "unsure", "state")
    return opens and is_lesson and has_name and is_new and (act is first or act.subject.pointing == "it")
