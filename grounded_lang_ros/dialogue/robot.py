"""What the robot does with a sentence. The learner node and off-line lessons both run this."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..errors import GroundedLangError
from ..language import Act, Intent, Sentence, languages
from ..language.meaning import IT, TEACHING
from ..learning.answers import Question
from ..learning.questions import left_over, question_in, requests_in
from ..learning.trained import Trained
from . import answering
from .conversation import LANGUAGE_LIFE_S, Conversation, Conversations, OpenQuestion, Quiz
from .exchange import Exchange, respond
from .lessons import Store
from .moment import Moment
from .outcome import Channel, Outcome, Request
from .scene import Scene
from .status import require_learning, require_text
from .teaching import acknowledge
from .turn import Turn


class Robot:
    """Answers from `trained`, and writes only through the store that `hear` is given."""

    def __init__(self, scene: Scene, trained: Trained) -> None:
        self.scene = scene
        self.trained = trained
        self.learning = True
        self._quiz = Quiz()
        self._conversations = Conversations()

    async def hear(self, sentences: Sequence[Sentence], request: Request, moment: Moment, store: Store) -> Outcome:
        """Do what a sentence, said at that moment, asks for. `sentences` are its readings, one for each language."""
        conversation = self._conversations[request.speaker.strip().casefold()]
        goes_on = conversation.has_just_replied(moment.time_s, LANGUAGE_LIFE_S)
        sentence = self.trained.likeliest(sentences, conversation.language if goes_on else "")
        turn = Turn(self.trained, moment, request, conversation, sentence.language, self.learning)
        try:
            outcome = (
                Outcome()
                if self._is_own_question(request.text)
                else await Exchange(turn, sentence, self._quiz, store).run()
            )
        except GroundedLangError as error:
            outcome = Outcome.failure(error, sentence.language, sentence.intent)
        # An earlier try may have been stored, of an object that has gone since.
        may_teach = any(
            act.intent in (*TEACHING, Intent.DEFINE, Intent.YES, Intent.NO) or act.fragment for act in sentence.acts
        )
        if may_teach and request.uid and not outcome.description_id and (held := await store.held(request.uid)):
            outcome, conversation.clarification = acknowledge(held, sentence.intent), None
        # Or a robot that keeps saying "nobody has taught me that" would never stop listening.
        came_to_nothing = outcome.untaught or (outcome.general and not outcome.object_ids)
        if outcome.reply and not (came_to_nothing and request.channel is Channel.OVERHEARD):
            conversation.replied_s, conversation.asides, conversation.language = moment.time_s, 0, sentence.language
        elif sentence.acts:
            conversation.asides += 1
        return replace(outcome, language=outcome.language or sentence.language)

    def serve(self, intent: Intent, request: Request, moment: Moment) -> Outcome:
        """Answer a program's `ask`, `find` or `identify`. Bad input comes back as a status."""
        language = request.language if request.language in languages() else self.trained.language
        try:
            if intent is not Intent.IDENTIFY:
                require_text(request.text)
                sentence = self.trained.read(request.text, request.language or None)
                language = sentence.language
            turn = Turn(self.trained, moment, request, Conversation(), language, self.learning)
            self._quiz.close(moment.time_s)
            if intent is Intent.IDENTIFY:
                turn.attend(seen := turn.this(), IT)
                turn.require_looked_at([seen])
                outcome = answering.identify(turn, Act(intent), seen, in_every_language=not request.language)
            else:
                outcome = _ask(turn, sentence) if intent is Intent.ASK else _find(turn, sentence)
        except GroundedLangError as error:
            return Outcome.failure(error, language, intent)
        return replace(outcome, language=language)

    def next_question(self, language: str = "", skip: bool = False) -> tuple[Question, str] | None:
        """Open the question that would teach the most, and return it with its object's id."""
        require_learning(self.learning)
        if skip:
            self._quiz.skip()
        self._quiz.open = None
        moment = self.scene.now()
        tracks = (track for tracked in moment.tracked_frames() for track in tracked.tracks)
        views = {track.id: track.key_view for track in tracks if track.still}
        skipped = {(views[name], word) for name, word in self._quiz.skipped if name in views}
        question = self.trained.next_question(list(views.values()), language or None, skipped)
        if question is None:
            return None
        object_id = next(name for name, view in views.items() if view is question.view)
        self._quiz.open = OpenQuestion(question, object_id, moment.time_s)
        moment.attend(object_id)
        return question, object_id

    def _is_own_question(self, text: str) -> bool:
        """Tell whether this is the open question coming back through the microphone."""
        return self._quiz.open is not None and _letters(text) == _letters(self._quiz.open.question.text)


def _ask(turn: Turn, sentence: Sentence) -> Outcome:
    if len(sentence.acts) == 1 and (word := sentence.acts[0].defined):
        return answering.ask_kind(turn, word)
    said = question_in(sentence, turn.request.text)
    acts = [act for act in sentence.acts if act.said.is_described]
    if len(acts) == 1 and not (turn.is_pointed or acts[0].fragment) and acts[0].intent in (Intent.ASK, *TEACHING):
        return respond(turn, replace(acts[0], intent=Intent.ASK))
    return respond(turn, Act(Intent.ASK, turn.request.text, predicate=said))


def _find(turn: Turn, sentence: Sentence) -> Outcome:
    acts = requests_in(turn.trained, sentence, turn.request.text)
    outcomes = [respond(turn, act) for act in acts if act.intent is Intent.FIND]
    return Outcome.of_all([*outcomes, Outcome.puzzled(left_over(acts), turn.language)])


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
