"""One sentence, act by act: which of them answer the robot, which teach, and which ask."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..errors import GroundedLangError
from ..language import Act, Intent, Referent, Sentence
from ..language.meaning import ALL, ANSWERS, TEACHING
from ..learning.questions import left_over, with_shared_names
from . import answering
from .conversation import QUESTION_LIFE_S, Clarification, Quiz
from .lessons import Store
from .moment import Pointer
from .outcome import Channel, Outcome
from .overhearing import why_let_pass
from .subjects import about_subject, ask_which, chosen_among, nothing_found, parted
from .teaching import Teaching, as_lessons
from .turn import Seen, Turn


class Exchange:
    def __init__(self, turn: Turn, sentence: Sentence, quiz: Quiz, store: Store) -> None:
        self._turn, self._sentence, self._quiz, self._store = turn, sentence, quiz, store
        self._teaching = Teaching(turn, sentence, store)
        self._is_overheard = turn.request.channel is Channel.OVERHEARD and not sentence.addressed
        self._outcomes: list[Outcome] = []
        self._asked = turn.conversation.clarification  # a sentence cannot answer a question that it raises itself

    async def run(self) -> Outcome:
        acts = as_lessons(self._sentence) if self._turn.request.channel is Channel.PROGRAM else self._sentence.acts
        acts = with_shared_names(self._turn.trained, self._turn.language, acts)
        is_request = any(act.intent is Intent.FIND and not act.fragment for act in acts)
        for act in acts:
            if act.intent not in (*TEACHING, Intent.NONE):
                await self._store_lessons()  # so that a question knows the lesson ahead of it
            try:
                self._outcomes.append(await self._do(act))
            except GroundedLangError as error:
                self._outcomes.append(Outcome.failure(error, self._turn.language, act.intent))
        await self._store_lessons()
        is_silent = not any(outcome.reply for outcome in self._outcomes)
        if (is_request or is_silent) and not self._is_overheard and (parts := left_over(acts)):
            self._outcomes.append(Outcome.puzzled(parts, self._turn.language))
        return Outcome.of_all(self._outcomes)

    async def _store_lessons(self) -> None:
        try:
            if stored := await self._teaching.store():
                self._outcomes[:0] = stored
                trained = self._store.trained or self._turn.trained
                self._turn = self._teaching.informed_turn = replace(self._turn, trained=trained)
        except GroundedLangError as error:
            self._outcomes.insert(0, Outcome.failure(error, self._turn.language, Intent.DESCRIBE))

    async def _do(self, act: Act) -> Outcome:
        turn, conversation = self._turn, self._turn.conversation
        if act.intent is Intent.NONE:
            return Outcome()
        asked = self._asked if self._asked is conversation.clarification else None
        if asked and self._follows(asked.asked_s) and (outcome := self._clarified(asked, act)):
            return outcome
        if act.intent in ANSWERS:
            return await self._take_answer(act)
        if self._is_overheard and (reason := why_let_pass(turn, self._sentence, act)):
            return Outcome(passed_over=reason)
        self._quiz.close(turn.moment.time_s)
        conversation.clarification = None
        if act.defined and act.intent is Intent.ASK:
            return answering.ask_kind(turn, act.defined)
        if act.defined:
            return self._teaching.define(act, act.defined)
        if act.intent is Intent.UNDO:
            follows_a_lesson = conversation.said is not None and conversation.said.is_lesson
            return await self._teaching.undo() if follows_a_lesson or act.kind != "mistake" else Outcome()
        # "It is red or green" is a question with no mark, or a doubt. Neither word is sure enough to keep.
        if act.intent in TEACHING and turn.request.channel is not Channel.PROGRAM and _offers_a_choice(act):
            act = replace(act, intent=Intent.ASK)
        return self._teaching.consider(act) if act.intent in TEACHING else respond(turn, act)

    def _follows(self, replied_s: float) -> bool:
        """Whether this sentence may be the answer to what the robot said at that time."""
        has_moved_on = self._is_overheard and self._turn.conversation.has_moved_on
        return 0 <= self._turn.moment.time_s - replied_s <= QUESTION_LIFE_S and not has_moved_on

    def _clarified(self, asked: Clarification, act: Act) -> Outcome | None:
        """Return what comes of the act that was waiting, if this one says which object it was about."""
        turn, waiting = self._turn, asked.act
        is_confirmation = len(asked.candidates) == 1
        if act.intent is Intent.SKIP or (act.intent is Intent.NO and is_confirmation and self._is_last(act)):
            turn.conversation.clarification = None
            return Outcome(reply=turn.say("dropped" if waiting.intent in TEACHING else "left_alone"), intent=act.intent)
        if act.intent is Intent.YES and is_confirmation:
            chosen: Sequence[Seen] | None = [turn.object(Pointer(asked.candidates[0]))]
        else:
            chosen = chosen_among(turn, act, asked)
        if chosen is None:
            return None
        if not chosen:
            return nothing_found(turn, replace(act, subject=act.said))
        if waiting.intent is Intent.FIND and act.said.number == ALL:
            turn.conversation.clarification = None
            return answering.find(
                turn,
                replace(waiting, subject=Referent(waiting.subject.words, number=ALL)),
                [seen.id for seen in chosen],
            )
        if len(chosen) > 1:
            return ask_which(turn, waiting, chosen, asked.text)
        turn.conversation.clarification = None
        if waiting.intent in TEACHING:
            is_guessed = act.intent is not Intent.YES and (
                bool(turn.general(act.said, chosen)) or turn.is_guessed(*chosen)
            )
            return self._teaching.accept(waiting, chosen[0], asked.text, asked.language, is_guessed)
        turn.attend(chosen[0], act.said)
        return respond(turn, waiting, chosen[0])

    def _is_last(self, act: Act) -> bool:
        """Whether nothing follows a "no", such as "the green one"."""
        return not any(
            one.intent is not Intent.NONE for one in self._sentence.acts[self._sentence.acts.index(act) + 1 :]
        )

    async def _take_answer(self, act: Act) -> Outcome:
        turn, said = self._turn, self._turn.conversation.said
        if asked := self._quiz.answered(turn.moment.time_s, turn.request.pointer.object_id):
            if act.intent is Intent.SKIP:
                return Outcome(reply=turn.say("dropped"), intent=act.intent)
            seen, question = turn.object(Pointer(asked.object_id)), asked.question
            return self._teaching.settle(
                seen, (question.word,), act.intent is Intent.YES, question.language, act.intent
            )
        if said is None or not (self._follows(turn.conversation.replied_s) and self._is_last(act)):
            return Outcome(intent=act.intent)
        if said.is_guess and act.intent is not Intent.SKIP:
            seen = turn.object(Pointer(said.object_id))
            return self._teaching.settle(
                seen, said.forms, act.intent is Intent.YES, said.language, act.intent, said.noun
            )
        if said.is_guess:
            turn.conversation.said = None
            return Outcome(reply=turn.say("dropped"), intent=act.intent)
        drops_a_lesson = said.is_lesson and act.kind == "drop" and not self._is_overheard
        # "It isn't" and "it is" go against an answer too. A bare yes or no may just as well agree with it.
        contradicts = said.forms and not act.kind and said.true == (act.intent is Intent.NO)
        if not (act.kind == "wrong" or contradicts or drops_a_lesson):
            return Outcome(intent=act.intent)
        if said.is_lesson:
            return await self._teaching.undo()
        # Of a wrong "yes, a red cube", either word may be the wrong one.
        if not said.forms or (said.true and len(said.forms) > 1):
            turn.conversation.said = replace(said, invites=True)
            return Outcome(reply=turn.say("what_then"), intent=act.intent)
        seen = turn.object(Pointer(said.object_id))
        return self._teaching.settle(seen, said.forms, not said.true, said.language, Intent.CORRECT, said.noun)


def _offers_a_choice(act: Act) -> bool:
    return any(sum(not term.negated for term in clause) > 1 for clause in act.predicate.words)


def respond(turn: Turn, act: Act, seen: Seen | None = None) -> Outcome:
    """Answer a question or a request. `seen` is the object that the speaker has since said it was about."""
    if act.intent is Intent.LIST or (act.subject.pointing != "this" and turn.needs_prior(act.subject)):
        turn.require_looked_at(turn.in_view.values())
    if act.intent is Intent.FIND:
        return answering.find(
            turn, replace(act, subject=Referent(act.subject.words)) if seen else act, [seen.id] if seen else None
        )
    if act.intent is Intent.COUNT:
        return answering.count(turn, act)
    if act.intent is Intent.LIST:
        return answering.list_all(turn)
    act = parted(turn, act)
    is_by_place = act.intent is Intent.IDENTIFY and act.subject.places and not (act.subject.words or act.kind or seen)
    if is_by_place and len(several := turn.matching(act, act.subject)) > 1:  # "what is next to the box?"
        return answering.list_all(turn, several)
    if isinstance(subject := seen or about_subject(turn, act), Outcome):
        return replace(subject, verdict="unknown", probability=0.5) if act.intent is Intent.ASK else subject
    turn.attend(subject, act.subject)
    if act.intent is Intent.IDENTIFY or turn.needs_prior(act.said):
        turn.require_looked_at([subject])
    return answering.ask(turn, act, subject) if act.intent is Intent.ASK else answering.identify(turn, act, subject)
