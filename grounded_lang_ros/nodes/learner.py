"""The learner node: the only writer of the memory, and the one that decides what "this" is.

Questions are answered on the executor's thread from the last trained model. Storing and training
run on one worker thread, so no question waits for them.
"""

from __future__ import annotations

import sys
import time
import traceback
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from geometry_msgs.msg import PointStamped
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from std_msgs.msg import String

from .. import msg, srv
from ..dialogue.lessons import ViewCollector, add_view, teach
from ..dialogue.robot import Outcome, Request, Robot
from ..dialogue.scene import Pointer, Scene
from ..dialogue.settings import LearnerSettings
from ..dialogue.sighting import Sighting
from ..dialogue.status import Code, Refusal, Status
from ..errors import GroundedLangError
from ..features import make_features
from ..language.contract import Description, Intent
from ..learning.learner import Learner
from ..learning.trained import Trained
from ..memory.packing import picture
from . import conversions as convert
from .detections import DetectionPublisher, label_messages
from .objects import OBJECTS_QOS, ObjectDecoder
from .runtime import declare_settings, require_sole_server, run_node
from .statuses import status_from, status_message
from .transforms import Transforms
from .transport import service_settings
from .waiting import Worker, until

T = TypeVar("T")
FIXED_AT_START = ("memory", "method", "method_settings", "features", "model", "language")
# A client may hold an image before capture has finished with it.
FRAME_WAIT_S = 1.0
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
        self._robot = Robot(Scene(), self._learner.trained())
        self._labelling = self._robot.trained
        self._use(settings)
        # Starts from the clock, so that a client can tell a restart from no change.
        self._revision = time.time_ns() // 1000
        self._worker = Worker(self)
        self._worker.start(partial(self._prepare, self._labelling, self._labelling.prepare()))
        self._collector = ViewCollector()
        self._decoders: dict[str, ObjectDecoder] = defaultdict(ObjectDecoder)
        self._transforms: Transforms | None = None
        self._connect()
        require_sole_server(self, "ask")
        self.get_logger().info(
            f"memory {self._learner.memory.path or 'not kept'}: {len(self._learner.objects)} objects, "
            f"{len(self._learner.descriptions)} descriptions"
        )

    def destroy_node(self) -> None:
        self._worker.close()
        self._learner.close()
        super().destroy_node()

    def _use(self, settings: LearnerSettings) -> None:
        self._robot.learning = settings.learning
        self._robot.scene.max_frame_age_s = settings.max_frame_age_s
        self._max_views = settings.max_views

    def _connect(self) -> None:
        self._detections = DetectionPublisher(self)
        self._replies = self.create_publisher(String, "reply", 10)
        self.create_subscription(msg.ObjectArray, "objects", self._on_objects, OBJECTS_QOS)
        self.create_subscription(msg.CaptureStatus, "capture_status", self._on_capture_status, 10)
        self.create_subscription(PointStamped, "clicked_point", self._on_click, 10)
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
            self.create_service(kind, name, self._guarded(serve), callback_group=together)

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
            self._robot.scene.see(sighting)
            self._detections.publish(message, sighting, self._labelling, self._robot.scene.this_id(), self._revision)
            self._collect_views(sighting)
        except ValueError as error:
            self.get_logger().warning(f"skipped objects from {message.source}: {error}", throttle_duration_sec=5.0)

    def _collect_views(self, sighting: Sighting) -> None:
        if self._robot.learning:
            for object_id, view in self._collector.new_views(sighting, self._robot.trained, self._max_views):
                self._worker.start(
                    partial(self._change, partial(add_view, self._learner, object_id, view, self._max_views))
                )

    def _on_capture_status(self, message: msg.CaptureStatus) -> None:
        self._robot.scene.report(message.source, status_from(message.status))

    def _on_click(self, click: PointStamped) -> None:
        def point_in(sighting: Sighting) -> tuple[float, float, float]:
            point = (click.point.x, click.point.y, click.point.z)
            if click.header.frame_id in ("", sighting.pose_frame):
                return point
            self._transforms = self._transforms or Transforms(self)
            matrix = self._transforms.matrix(sighting.pose_frame, click.header.frame_id, click.header.stamp)
            return tuple(matrix[:3] @ (*point, 1.0))

        try:
            self._robot.scene.click(point_in)
        except GroundedLangError as error:
            self.get_logger().warning(f"ignored a clicked point: {error}")

    async def _do(self, intent: Intent, request: Request, response: Any) -> Outcome:
        if self._robot.scene.awaits(request.pointer):
            await until(self, lambda: not self._robot.scene.awaits(request.pointer), FRAME_WAIT_S)
        outcome = self._robot.act(intent, request)
        if outcome.lesson:
            try:
                store = partial(teach, self._learner, outcome.lesson)
                response.description_id = await self._worker.run(partial(self._change, store))
            except GroundedLangError as error:
                outcome = Outcome.failure(error, outcome.language)
        response.status, response.reply = status_message(outcome.status), outcome.reply
        return outcome

    def _change(self, change: Callable[[], T]) -> T:
        """Change the memory and train, on the worker's thread."""
        result = change()
        trained = self._robot.trained = self._learner.trained()
        self._revision += 1
        self._worker.start(partial(self._prepare, trained, trained.prepare()))
        return result

    def _prepare(self, trained: Trained, batches: Iterator[None]) -> None:
        """A question needs one word, but `detections` need all. Fit them batch by batch, between other work."""
        if trained is not self._robot.trained:
            return
        for _ in batches:
            self._worker.start(partial(self._prepare, trained, batches))
            return
        self._labelling = trained

    async def _act(self, request: Any, response: Any) -> None:
        intent = Intent.NONE if self._robot.is_own_question(request.text) else Intent(request.intent)
        outcome = await self._do(intent, convert.request_from(request), response)
        response.language, response.object_ids, response.words = outcome.language, outcome.object_ids, outcome.words
        response.verdict, response.probability = outcome.verdict, outcome.probability

    async def _ask(self, request: Any, response: Any) -> None:
        outcome = await self._do(Intent.ASK, convert.request_from(request), response)
        response.object_id = outcome.object_id
        response.verdict, response.probability = outcome.verdict or "unknown", outcome.probability

    async def _identify(self, request: Any, response: Any) -> None:
        outcome = await self._do(Intent.IDENTIFY, convert.request_from(request), response)
        response.object_id, response.labels = outcome.object_id, label_messages(outcome.labels)

    async def _find(self, request: Any, response: Any) -> None:
        outcome = await self._do(Intent.FIND, Request(request.text, request.language), response)
        response.matches = [convert.match_message(found) for found in outcome.found]

    async def _next_question(self, request: Any, response: Any) -> None:
        if asked := self._robot.next_question(request.language, request.skip):
            question, response.object_id = asked
            response.text, response.word, response.language = question.text, question.word, question.language
            self._replies.publish(String(data=question.text))

    async def _forget(self, request: Any, response: Any) -> None:
        self._robot.require_learning()
        forget = partial(self._learner.forget, **convert.forget_arguments(request), drop_undescribed=True)
        response.descriptions = await self._worker.run(partial(self._change, forget))

    async def _words(self, request: Any, response: Any) -> None:
        entries = await self._worker.run(partial(self._learner.words, request.language))
        response.words = [msg.Word(**vars(entry)) for entry in entries]

    async def _examples(self, request: Any, response: Any) -> None:
        view = self._robot.scene.resolve(Pointer(request.object_id)).view if request.object_id else None
        examples = self._robot.trained.examples(request.word, request.language or None, view)
        response.examples = convert.example_messages(examples, request.limit)

    async def _descriptions(self, request: Any, response: Any) -> None:
        def read() -> list[Description]:
            held = self._learner.descriptions
            response.total, end = len(held), request.offset + (request.limit or DESCRIPTIONS_A_PAGE)
            return [held[number] for number in islice(reversed(held), request.offset, end)]

        response.descriptions = [convert.description_message(said) for said in await self._worker.run(read)]

    async def _picture(self, request: Any, response: Any) -> None:
        def read() -> bytes:
            if request.object_id not in self._learner.objects:
                raise Refusal(Code.NO_OBJECT, f"the memory has no object {request.object_id!r}")
            return picture(self._learner.memory.view(self._learner.objects[request.object_id][0]))

        response.png.frombytes(await self._worker.run(read))


def main() -> int:
    # While the worker trains, a question waits this long for the interpreter at each step; the default is 5 ms.
    sys.setswitchinterval(0.00005)
    with service_settings():
        return run_node(LearnerNode)


if __name__ == "__main__":
    raise SystemExit(main())
