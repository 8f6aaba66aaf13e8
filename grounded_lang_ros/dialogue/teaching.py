"""Whether an act is stored, on which object, and when the robot asks first. A false lesson is repeated for ever."""

from __future__ import annotations

from collections.abc import Sequence

from ..language import Act, Description, Intent, Referent, Sentence, Term, parse, phrase
from ..language.claims import about_one_object, claims_of, said_in
from ..language.meaning import IT, TEACHING
from ..language.naming import Wording
from ..learning.reference import NO, YES
from .conversation import OVERHEARD_LIFE_S, Said
from .lessons import Lesson, Store
from .outcome import Channel, Outcome
from .status import Code, Refusal
from .subjects import about_subject, ask_which, parted, wait_for_answer
from .turn import Seen, Turn

_SERVICES = {Intent.ASK: "`ask` or ", Intent.IDENTIFY: "`identify` or ", Intent.FIND: "`find` or "}


class Teaching:
    """Gathers the lessons of one sentence, and stores them together or not at all."""

    def __init__(self, turn: Turn, sentence: Sentence, store: Store) -> None:
        self.informed_turn, self._sentence, self._store = turn, sentence, store
        self._acts: dict[str, list[Act]] = {}  # by object, of this sentence
        self._lessons: list[tuple[Lesson, Intent]] = []
        self._count = 0

    @property
    def turn(self) -> Turn:
        """A prior never chooses where a lesson goes. It may suggest an object, and a person must agree."""
        return self.informed_turn.without_prior

    def consider(self, act: Act) -> Outcome:
        """Take an act as a lesson about its subject, or return the question or complaint that stands in the way."""
        turn = self.turn
        turn.require_learning()
        act = parted(turn, act)
        if act.kind == "again":
            return self._again(act)
        if not (claims_of([act]) or act.said.owner):
            return Outcome.puzzled((act.text,), turn.language, act.intent)
        earlier = [one.subject for own in self._acts.values() for one in own]
        if act.subject == Referent(pointing="that") and earlier and act.subject not in earlier:
            return self._about_another(act)
        seen = self._object_of(act)
        if isinstance(seen, Seen) and turn.is_guessed(seen) and not self._is_named(act, seen):
            seen = self._doubt_the_prior(act, seen)
        if isinstance(seen, Outcome):
            if turn.conversation.clarification:
                wait_for_answer(turn, act, turn.conversation.clarification.candidates, self._text_of([act]))
            return seen
        if replaced := self._word_replaced_by(act, seen):
            settles = (*(term.form for term in act.said.terms), f"-{replaced}")
            self._add(seen, self._text_of([act]), turn.language, act.intent, settles)
            return Outcome()
        turn.moment.attend(seen.id)
        self._acts.setdefault(seen.id, []).append(act)
        return Outcome()

    def define(self, act: Act, word: Term) -> Outcome:
        """Take "mustard is not a colour". It is kept with the thing that the word was last said of."""
        turn = self.turn
        turn.require_learning()
        if not (found := turn.trained.lookup(word.form, turn.language, False)):
            if turn.request.channel is Channel.PROGRAM:
                advice = "describe an object with it first"
                raise Refusal(Code.NOT_A_DESCRIPTION, f"{word.form!r} is untaught, so nothing was learned: {advice}")
            return Outcome(reply=turn.say("untaught", words=word.form), intent=act.intent, untaught=(word.form,))
        object_id = turn.trained.last_told(found[0])
        lesson = Lesson(object_id, None, act.text, turn.language, turn.request.speaker, uid=self._next_uid())
        self._lessons.append((lesson, act.intent))
        return Outcome()

    def accept(self, act: Act, seen: Seen, text: str, language: str, is_guessed: bool) -> Outcome:
        """Take a lesson from an earlier sentence, now that its object is known; or ask, if a prior picked that."""
        if is_guessed:
            return self._ask_first(act, seen, text)
        self._add(seen, text, language, act.intent)
        return Outcome()

    def settle(
        self, seen: Seen, forms: Sequence[str], true: bool, language: str, intent: Intent, noun: str = ""
    ) -> Outcome:
        """Take an answer about these words. It is stored as data; its text adds only that a `noun` is a name."""
        key = "affirm" if true else "deny"
        text = Wording(language).say(key, word=noun) if noun else phrase(key, language, word=" ".join(forms))
        self._add(seen, text, language, intent, tuple("-" * (not true) + form for form in forms))
        return Outcome()

    async def store(self) -> list[Outcome]:
        turn = self.turn
        acts, self._acts = self._acts, {}
        for object_id, own in acts.items():
            intent = Intent.CORRECT if any(act.intent is Intent.CORRECT for act in own) else Intent.DESCRIBE
            self._add(turn.in_view[object_id], self._text_of(own), turn.language, intent)
        lessons, self._lessons = self._lessons, []
        if not lessons:
            return []
        stored = await self._store.teach([lesson for lesson, _ in lessons])
        turn.conversation.lessons.append(stored)
        turn.conversation.said = Said(is_lesson=True)
        return [acknowledge(said, intent) for said, (_, intent) in zip(stored, lessons, strict=True)]

    async def undo(self) -> Outcome:
        """Take back the speaker's last lesson that has not been forgotten some other way."""
        turn, conversation = self.turn, self.turn.conversation
        turn.require_learning()
        if not (turn.request.uid and turn.request.uid == conversation.undone[0]):  # a retry undoes no more
            undone: list[Description] = []
            while conversation.lessons and not undone:
                undone = await self._store.forget(conversation.lessons[-1])
                conversation.lessons.pop()
            conversation.undone, conversation.said = (turn.request.uid, undone), None
        words = "; ".join(spelled(said) for said in conversation.undone[1])
        return Outcome(reply=turn.say("undone" if words else "nothing_to_undo", words=words), intent=Intent.UNDO)

    def _add(self, seen: Seen, text: str, language: str, intent: Intent, settles: tuple[str, ...] = ()) -> None:
        turn = self.turn
        turn.require_learning()
        turn.moment.attend(seen.id)
        lesson = Lesson(seen.id, seen.track.key_view, text, language, turn.request.speaker, settles, self._next_uid())
        self._lessons.append((lesson, intent))

    def _next_uid(self) -> str:
        uid, self._count = self.turn.request.uid, self._count + 1
        return uid and uid + (f"-{self._count}" if self._count > 1 else "")

    def _object_of(self, act: Act) -> Seen | Outcome:
        turn, subject = self.turn, act.subject
        is_program = turn.request.channel is Channel.PROGRAM
        if is_program and turn.is_pointed and not self._acts:
            return turn.this()
        seen = about_subject(turn, act)
        if isinstance(seen, Outcome):
            this = turn.this_if_any()
            if not (is_program or seen.object_ids or seen.ambiguous) and (suggested := self._suggestion(act)):
                return suggested
            # "The banana is yellow" may be how somebody brings in a new name, or be about something else altogether.
            if seen.ambiguous or seen.object_ids or subject.places or subject.pointing or not (this or is_program):
                return seen
            is_new = this is not None and not turn.words_told(this) and not turn.names([this])[0].name
            if is_program or (turn.is_pointed and is_new and not subject.owner and act.kind != "state"):
                return turn.this()
            return self._ask_first(act, this) if this and act.kind != "state" else seen
        if act.kind == "unsure" and not is_program:
            return self._ask_first(act, seen)
        is_shown = turn.is_pointed or turn.moment.was_just_shown(OVERHEARD_LIFE_S, seen.id)
        is_inferred = not is_program and not (is_shown and seen == turn.this_if_any())
        return self._ask_first(act, seen) if is_inferred and self._is_doubtful(act, seen) else seen

    def _is_named(self, act: Act, seen: Seen) -> bool:
        """Whether the taught words pick an object out, whichever has the attention."""
        return act.subject.is_described and self.turn.matching(act, act.subject) == [seen]

    def _doubt_the_prior(self, act: Act, seen: Seen) -> Outcome:
        """After "where is the mug?", "it" is whatever the prior took for a mug."""
        if self.turn.request.channel is Channel.PROGRAM:
            cause = f"only general knowledge picked out {seen.id}, so nothing was learned"
            raise Refusal(Code.AMBIGUOUS, f"{cause}: give its object_id if that is the one", (seen.id,))
        return self._ask_first(act, seen)

    def _suggestion(self, act: Act) -> Outcome | None:
        """Ask about the object that only the prior finds for a subject, unless the speaker points at that anyway."""
        turn = self.informed_turn
        found = turn.matching(act, act.subject) if turn is not self.turn and act.kind != "state" else []
        if len(found) > 1:
            return ask_which(turn, act, found)
        if found and turn.is_pointed and found[0] == turn.this_if_any():
            return None
        return self._ask_first(act, found[0]) if found else None

    def _word_replaced_by(self, act: Act, seen: Seen) -> str:
        """Nothing in "no, beige" shows whether the new word is a colour or a name, but the robot's last answer may."""
        turn, said = self.turn, self.turn.conversation.said
        if (
            act.intent is not Intent.CORRECT
            or said is None
            or not turn.conversation.has_just_replied(turn.moment.time_s)
        ):
            return ""
        is_new = all(not (t.role or t.negated or turn.vocabulary.lookup(t.form)) for t in act.said.terms)
        is_plain = is_new and not act.said.owner
        return said.forms[0] if is_plain and said.object_id == seen.id and said.true and len(said.forms) == 1 else ""

    def _is_doubtful(self, act: Act, seen: Seen) -> bool:
        """Whether a lesson fits another thing better, or contradicts what this one was called."""
        turn, said = self.turn, Referent(act.predicate.words)
        denies = any(term.negated for term in said.terms)
        if act.intent is Intent.CORRECT and not denies:
            return False
        if self._may_be_other_talk(act):
            return True
        if denies:
            return False
        if seen.level(said) == NO and any(other.level(said) == YES for other in turn.in_view.values()):
            return True
        told = {turn.trained.quality_of([word]) for word in turn.words_told(seen)}
        against = [term for term in said.terms if seen.level(Referent(((term,),))) == NO]
        return any(turn.trained.quality_of(turn.vocabulary.words_of(term)) in told for term in against)

    def _may_be_other_talk(self, act: Act) -> bool:
        """New words with no verb or article may be a call or an exclamation, and a new place is not this table."""
        turn, said = self.turn, act.predicate
        if act.subject.pointing != "it" or (turn.conversation.said or Said()).invites:
            return False
        landmarks = (one for place in said.places if place.name != "with" for one in place.landmarks)
        is_all_new = not any(turn.vocabulary.lookup(form) for form in said.forms)
        return (act.fragment and is_all_new and not said.article) or any(map(turn.vocabulary.untaught, landmarks))

    def _ask_first(self, act: Act, seen: Seen, text: str = "") -> Outcome:
        turn = self.informed_turn
        wait_for_answer(turn, act, (seen.id,), text)
        thing = turn.wording.definite(*turn.names([seen]))
        reply = turn.wording.say("confirm", words=turn.wording.said(act.said), thing=thing)
        return Outcome(reply=reply, intent=act.intent, object_ids=(seen.id,))

    def _about_another(self, act: Act) -> Outcome:
        """In "this is a mug and that is a box", nothing shows which thing "that" is."""
        turn = self.turn
        others = [seen for seen in turn.in_view.values() if seen.id not in self._acts]
        fitting = [seen for seen in others if seen.level(act.predicate) == YES]
        if len(fitting) == 1:
            return Outcome(reply=turn.wording.say("known", thing=turn.wording.definite(*turn.names(fitting))))
        return ask_which(turn, act, others, act.text) if others else Outcome(reply=turn.say("no_object"))

    def _again(self, act: Act) -> Outcome:
        """ "That one too" gives the last lesson to the object that is pointed at now."""
        turn = self.turn
        last = turn.conversation.lessons[-1][-1] if turn.conversation.lessons else None
        if last is None or any(one.subject.is_described for one in parse(last.text, last.language).acts):
            return Outcome.puzzled((act.text,), turn.language)
        others = [seen for seen in turn.in_view.values() if seen.id != last.object_id]
        seen = turn.this_if_any()
        if seen is None or seen.id == last.object_id:
            return ask_which(turn, act, others, last.text) if others else Outcome(reply=turn.say("no_object"))
        if turn.is_guessed(seen):
            return ask_which(turn, act, others, last.text)
        self._add(seen, last.text, last.language, act.intent, last.settles)
        return Outcome()

    def _text_of(self, acts: Sequence[Act]) -> str:
        """Return the whole sentence if the memory will read just these acts from it, and else only their clauses."""
        sentence = self._sentence

        def gist(acts: Sequence[Act]) -> set[tuple[str, bool]]:
            return {(claim.form, claim.negated) for claim in claims_of(acts)}

        if gist(about_one_object(parse(self.turn.request.text, sentence.language).acts)) == gist(acts):
            return self.turn.request.text
        is_correction = any(act.intent is Intent.CORRECT for act in acts)
        rebuttal = [act for act in sentence.acts[:1] if act.intent is Intent.NO and is_correction]
        return ", ".join(act.text for act in (*rebuttal, *acts))


def as_lessons(sentence: Sentence) -> list[Act]:
    """Read a sentence that a program gives as a description, as it does with "the red cup"."""
    for act in sentence.acts:
        if act.intent not in (*TEACHING, Intent.DEFINE, Intent.NONE, Intent.YES, Intent.NO) and not (
            act.fragment and act.intent is Intent.FIND
        ):
            advice = f"send it to {_SERVICES.get(act.intent, '')}`talk`"
            raise Refusal(Code.NOT_A_DESCRIPTION, f"that is a question or request, so nothing was learned: {advice}")
    lessons = [
        act if act.intent in TEACHING or act.defined else Act(Intent.DESCRIBE, act.text, IT, act.said)
        for act in sentence.acts
        if act.intent in TEACHING or act.defined or act.said.words
    ]
    if not lessons:
        advice = 'say what the object is, as in "this is a red cup"'
        raise Refusal(Code.NOT_A_DESCRIPTION, f"that sentence describes nothing, so nothing was learned: {advice}")
    return lessons


def acknowledge(said: Description, intent: Intent) -> Outcome:
    """Return the outcome of a lesson that has been stored."""
    key = "noted" if said.prompted else "corrected" if intent is Intent.CORRECT else "learned"
    reply = phrase(key, said.language, words=spelled(said))
    if intent is Intent.DEFINE and (word := parse(said.text, said.language).acts[0].defined):
        reply = phrase("defined", said.language, words=word.form)
    return Outcome(
        reply=reply, language=said.language, intent=intent, object_ids=(said.object_id,), description_id=said.id
    )


def spelled(said: Description) -> str:
    """Return what the memory takes from a description, for a reply."""
    return Wording(said.language).said(said_in(about_one_object(parse(said.text, said.language).acts))) or said.text
