"""The learner node: the only writer of the memory, and the one that decides what "this" is.

Questions are answered on the executor's thread from the last trained model. Storing and training
run on a worker thread, so `ask`, `find` and `identify` do not wait for them.
"""

from __future__ import annotations

import sys
import traceback
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import islice
from typing import Any

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from std_msgs.msg import String

from ... import msg, srv
from ...dialogue.clocks import RemoteClock
from ...dialogue.lessons import Lesson, ViewCollector, add_view, teach_in_time
from ...dialogue.moment import Moment, Pointer
from ...dialogue.robot import Outcome, Request, Robot
from ...dialogue.scene import Scene
from ...dialogue.settings import LearnerSettings
from ...dialogue.sighting import Sighting
from ...dialogue.status import Code, Refusal, Status
from ...errors import GroundedLangError
from ...features import make_features
from ...language.contract import Description, Intent
from ...learning.learner import Learner
from ...memory.packing import picture
from ..messages.objects import OBJECTS_QOS, ObjectDecoder
from ..messages.services import description_message, example_messages, forget_arguments, match_message, request_from
from ..messages.statuses import status_from, status_message
from ..runtime.queues import DEEP_QOS, PULSE_QOS
from ..runtime.running import declare_settings, require_sole_server, run_node
from ..runtime.transport import service_settings
from ..runtime.waiting import Turns, until
from .clicks import Clicks
from .detections import DetectionPublisher, label_messages
from .training import Trainer

FIXED_AT_START = ("memory", "method", "method_settings", "features", "model", "language")
MAY_TEACH = (Intent.DESCRIBE, Intent.CORRECT, Intent.YES, Intent.NO)
# A client may hold an image before capture has finished with it.
FRAME_WAIT_S = 1.0
# A sentence did not queue if the language node sent it on this soon, and it got here this soon after.
PROMPTLY_SENT_S = 0.05
PROMPTLY_HERE_S = 0.5
DESCRIPTIONS_A_PAGE = 100


class LearnerNode(Node):
    def __init__(self) -> None:
        super().__init__("learner")
        settings = declare_settings(self, LearnerSettings, self._use, FIXED_AT_START)
        self._learner = Learner(
            settings.memory or None,
            method=settings.method,
            features=make_features(settings.features, model=settings.model),
            settings=settings.method_settings,
            language=settings.language,
        )
        self._scene = Scene()
        self._robot = Robot(self._scene, self._learner.trained())
        self._use(settings)
        self._trainer = Trainer(self, self._learner, self._robot)
        self._collector = ViewCollector()
        self._decoders: dict[str, ObjectDecoder] = defaultdict(ObjectDecoder)
        self._language_clock = RemoteClock()
        self._turns = Turns(self)
        self._connect()
        require_sole_server(self, "ask")
        self.get_logger().info(
            f"memory {self._learner.memory.path or 'not kept'}: {len(self._learner.objects)} objects, "
            f"{len(self._learner.descriptions)} descriptions"
        )

    def destroy_node(self) -> None:
        self._trainer.close()
        self._learner.close()
        super().destroy_node()

    def _use(self, settings: LearnerSettings) -> None:
        self._robot.learning = settings.learning
        self._scene.max_frame_age_s = settings.max_frame_age_s
        self._max_views = settings.max_views

    def _connect(self) -> None:
        self._detections = DetectionPublisher(self)
        self._replies = self.create_publisher(String, "reply", 10)
        self.create_subscription(msg.ObjectArray, "objects", self._on_objects, OBJECTS_QOS)
        self.create_subscription(msg.CaptureStatus, "capture_status", self._on_capture_status, 10)
        self.create_subscription(msg.Pulse, "~/pulse", self._on_pulse, PULSE_QOS)
        self._clicks = Clicks(self, self._scene, self._turns)
        together = ReentrantCallbackGroup()
        for kind, name, serve in (
            (srv.Act, "~/act", self._act),
            (srv.Ask, "ask", self._ask),
            (srv.Find, "find", self._find),
            (srv.Identify, "identify", self._identify),
            (srv.NextQuestion, "next_question", self._next_question),
            (srv.Forget, "forget", self._forget),
            (srv.Words, "words", self._words),
            (srv.Examples, "examples", self._examples),
            (srv.Descriptions, "descriptions", self._descriptions),
            (srv.Picture, "picture", self._picture),
        ):
            self.create_service(kind, name, self._guarded(serve), qos_profile=DEEP_QOS, callback_group=together)

    def _guarded(self, serve: Callable[[Any, Any], Awaitable[None]]) -> Callable[[Any, Any], Awaitable[Any]]:
        async def callback(request: Any, response: Any) -> Any:
            try:
                await serve(request, response)
            except Exception as error:  # whatever it is, the caller gets a status and the node lives on
                if not isinstance(error, GroundedLangError):
                    self.get_logger().error(traceback.format_exc())
                response.status = status_message(Status.of(error))
            return response

        return callback

    def _on_objects(self, message: msg.ObjectArray) -> None:
        try:
            sighting = self._decoders[message.source].decode(message)
            self._scene.see(sighting)
            this_id = self._scene.now().this_id()
            self._detections.publish(message, sighting, self._trainer.fitted, this_id, self._trainer.revision)
            self._collect_views(sighting)
        except ValueError as error:
            self.get_logger().warning(f"skipped objects from {message.source}: {error}", throttle_duration_sec=5.0)

    def _collect_views(self, sighting: Sighting) -> None:
        if self._robot.learning:
            for object_id, view in self._collector.new_views(sighting, self._robot.trained, self._max_views):
                self._trainer.start_change(partial(add_view, self._learner, object_id, view, self._max_views))

    def _on_capture_status(self, message: msg.CaptureStatus) -> None:
        self._scene.report(message.source, status_from(message.status))

    def _on_pulse(self, pulse: msg.Pulse) -> None:
        self._language_clock.pulse(pulse.sender, pulse.time_s, self._scene.clock())

    async def _act(self, act: Any, response: Any) -> None:
        request = request_from(act)
        said_s, expires_s = self._times_of(act)
        moment = await self._moment(request.pointer, said_s, act.doubt_s)

        def require_time() -> None:
            if self._scene.clock() > expires_s:
                raise Refusal(Code.UNAVAILABLE, "the sentence has expired")

        # In turn, so that a question knows the description ahead of it.
        async with self._turns:
            require_time()
            intent = Intent.NONE if self._robot.is_own_question(request.text) else Intent(act.intent)
            outcome = await self._decide(intent, request, moment)
            try:
                if said := await self._store(intent, request.uid, outcome.lesson, require_time):
                    outcome, response.description_id = self._robot.acknowledge(said), said.id
            except GroundedLangError as error:
                outcome = Outcome.failure(error, outcome.language)
        response.status, response.reply = status_message(outcome.status), outcome.reply
        response.language, response.object_ids, response.words = outcome.language, outcome.object_ids, outcome.words
        response.verdict, response.probability = outcome.verdict, outcome.probability

    def _times_of(self, act: Any) -> tuple[float, float]:
        """Return when a sentence was said, and when it expires, by the scene's clock."""
        sender, sent_s, now_s = act.sent.sender, act.sent.time_s, self._scene.clock()
        offset_s = self._language_clock.offset_s(sender, sent_s, now_s)
        said_s = self._language_clock.in_order(sender, act.said_s, offset_s)
        # A click that was sent just before a sentence comes by another way, and may be taken just after it.
        if sent_s - act.said_s < PROMPTLY_SENT_S and now_s - said_s < PROMPTLY_HERE_S:
            said_s = max(said_s, self._clicks.last_s)
        return said_s, act.expires_s + offset_s

    async def _store(
        self, intent: Intent, uid: str, lesson: Lesson | None, require_time: Callable[[], None]
    ) -> Description | None:
        if lesson:
            return await self._trainer.change(partial(teach_in_time, self._learner, lesson, require_time))
        # An earlier try may have been stored, of an object that has gone since.
        if uid and intent in MAY_TEACH:
            return await self._trainer.read(partial(self._learner.description_with, uid))
        return None

    async def _moment(self, pointer: Pointer, time_s: float, doubt_s: float = 0.0) -> Moment:
        if not (moment := self._scene.at(time_s, doubt_s)).awaits(pointer):
            return moment
        await until(self, lambda: not self._scene.now().awaits(pointer), FRAME_WAIT_S)
        return self._scene.at(self._scene.clock(), doubt_s)

    async def _decide(self, intent: Intent, request: Request, moment: Moment) -> Outcome:
        if intent is Intent.IDENTIFY:
            await self._trainer.fit_every_word()
        return self._robot.act(intent, request, moment)

    async def _do(self, intent: Intent, request: Request, response: Any) -> Outcome:
        outcome = await self._decide(intent, request, await self._moment(request.pointer, self._scene.clock()))
        response.status, response.reply = status_message(outcome.status), outcome.reply
        return outcome

    async def _ask(self, request: Any, response: Any) -> None:
        outcome = await self._do(Intent.ASK, request_from(request), response)
        response.object_id = outcome.object_id
        response.verdict, response.probability = outcome.verdict or "unknown", outcome.probability

    async def _identify(self, request: Any, response: Any) -> None:
        outcome = await self._do(Intent.IDENTIFY, request_from(request), response)
        response.object_id, response.labels = outcome.object_id, label_messages(outcome.labels)

    async def _find(self, request: Any, response: Any) -> None:
        outcome = await self._do(Intent.FIND, Request(request.text, request.language), response)
        response.matches = [match_message(found) for found in outcome.found]

    async def _next_question(self, request: Any, response: Any) -> None:
        await self._trainer.fit_every_word()
        if asked := self._robot.next_question(request.language, request.skip):
            question, response.object_id = asked
            response.text, response.word, response.language = question.text, question.word, question.language
            self._replies.publish(String(data=question.text))

    async def _forget(self, request: Any, response: Any) -> None:
        self._robot.require_learning()
        choice = forget_arguments(request)
        if request.preview:
            matched = await self._trainer.read(partial(self._learner.would_forget, **choice))
            response.descriptions = len(matched)
            response.matched = [description_message(said) for said in matched[:DESCRIPTIONS_A_PAGE]]
        else:
            forget = partial(self._learner.forget, **choice, drop_undescribed=True, expected=request.expected or None)
            response.descriptions = await self._trainer.change(forget)

    async def _words(self, request: Any, response: Any) -> None:
        entries = await self._trainer.read(partial(self._learner.words, request.language))
        response.words = [msg.Word(**vars(entry)) for entry in entries]

    async def _examples(self, request: Any, response: Any) -> None:
        view = self._scene.now().resolve(Pointer(request.object_id)).view if request.object_id else None
        examples = self._robot.trained.examples(request.word, request.language or None, view)
        response.examples = example_messages(examples, request.limit)

    async def _descriptions(self, request: Any, response: Any) -> None:
        def read() -> list[Description]:
            held = self._learner.descriptions
            response.total, end = len(held), request.offset + (request.limit or DESCRIPTIONS_A_PAGE)
            return [held[number] for number in islice(reversed(held), request.offset, end)]

        response.descriptions = [description_message(said) for said in await self._trainer.read(read)]

    async def _picture(self, request: Any, response: Any) -> None:
        def read() -> bytes:
            if request.object_id not in self._learner.objects:
                raise Refusal(Code.NO_OBJECT, f"the memory has no object {request.object_id!r}")
            return picture(self._learner.memory.view(self._learner.objects[request.object_id][0]))

        response.png.frombytes(await self._trainer.read(read))


def main() -> int:
    # While the worker trains, a question waits this long for the interpreter at each step; the default is 5 ms.
    sys.setswitchinterval(0.00005)
    with service_settings():
        return run_node(LearnerNode)
