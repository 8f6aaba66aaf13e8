"""The learner node: the only writer of the memory, and the one that decides what "this" is.

Questions are answered on the executor's thread from the last trained model. Storing and training
run on a worker thread, so `ask`, `find` and `identify` do not wait for them.
"""

from __future__ import annotations

import sys
import time
from collections import defaultdict
from functools import partial
from typing import Any

from rclpy.node import Node

from ... import msg
from ... import prior as priors  # it imports nothing until it is used
from ...dialogue.clocks import RemoteClock
from ...dialogue.lessons import Store, ViewCollector, add_view
from ...dialogue.robot import Robot
from ...dialogue.scene import Scene
from ...dialogue.settings import LearnerSettings
from ...dialogue.status import Code, Refusal
from ...dialogue.tracked_frame import TrackedFrame
from ...features import make_features
from ...language import Intent
from ...learning.learner import Learner
from ..messages.meanings import meaning_from
from ..messages.objects import OBJECTS_QOS, ObjectDecoder
from ..messages.services import fill_response, request_from
from ..messages.statuses import status_from
from ..runtime.queues import PULSE_QOS
from ..runtime.running import declare_settings, require_sole_server, run_node
from ..runtime.transport import service_settings
from ..runtime.waiting import Turns
from .clicks import Clicks
from .detections import DetectionPublisher
from .looking import Looking
from .scene_clock import SceneClock
from .services import Services, serve
from .training import Trainer

FIXED_AT_START = (
    "memory",
    "method",
    "method_settings",
    "features",
    "model",
    "prior",
    "prior_model",
    "language",
    "confidence",
)
NAMES_THINGS = (Intent.IDENTIFY, Intent.LIST)
# A sentence did not queue if the language node sent it on this soon, and it got here this soon after.
PROMPTLY_SENT_S = 0.05
PROMPTLY_HERE_S = 0.5


class LearnerNode(Node):
    def __init__(self) -> None:
        super().__init__("learner")
        settings = declare_settings(self, LearnerSettings, self._use, FIXED_AT_START)
        prior = priors.Prior(settings.prior_model, waits=False) if settings.prior else None
        self._learner = Learner(
            settings.memory or None,
            method=settings.method,
            features=make_features(settings.features, model=settings.model),
            settings=settings.method_settings,
            language=settings.language,
            confidence=settings.confidence or None,
            prior=prior or False,
        )
        self._clock_of_scene = SceneClock()
        self._scene = Scene(clock=self._clock_of_scene)
        self._robot = Robot(self._scene, self._learner.trained())
        self._use(settings)
        self._trainer = Trainer(self, self._learner, self._robot)
        self._looking = Looking(self, self._robot, prior)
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
        self._looking.close()
        self._trainer.close()
        self._learner.close()
        super().destroy_node()

    def _use(self, settings: LearnerSettings) -> None:
        self._robot.learning = settings.learning
        self._scene.max_frame_age_s = settings.max_frame_age_s
        self._max_views = settings.max_views

    def _connect(self) -> None:
        self._detections = DetectionPublisher(self)
        self.create_subscription(msg.ObjectArray, "objects", self._on_objects, OBJECTS_QOS)
        self.create_subscription(msg.CaptureStatus, "capture_status", self._on_capture_status, 10)
        self.create_subscription(msg.Pulse, "~/pulse", self._on_pulse, PULSE_QOS)
        self._clicks = Clicks(self, self._scene, self._turns)
        self._public = Services(self, self._learner, self._robot, self._trainer, self._looking)
        serve(self, "~/act", self._act)
        serve(self, "~/lesson_time", self._lesson_time)

    def _on_objects(self, message: msg.ObjectArray) -> None:
        try:
            tracked = self._decoders[message.source].decode(message)
            self._scene.see(tracked)
            self._looking.see(tracked)
            this_id = self._scene.now().this_id()
            self._detections.publish(message, tracked, self._trainer.fitted, this_id, self._trainer.revision)
            self._collect_views(tracked)
        except ValueError as error:
            self.get_logger().warning(f"skipped objects from {message.source}: {error}", throttle_duration_sec=5.0)

    def _collect_views(self, tracked: TrackedFrame) -> None:
        if self._robot.learning:
            for object_id, view in self._collector.new_views(tracked, self._robot.trained, self._max_views):
                self._trainer.start_change(partial(add_view, self._learner, object_id, view, self._max_views))

    def _on_capture_status(self, message: msg.CaptureStatus) -> None:
        self._scene.report(message.source, status_from(message.status))

    def _on_pulse(self, pulse: msg.Pulse) -> None:
        self._language_clock.pulse(pulse.sender, pulse.time_s, time.monotonic())

    async def _lesson_time(self, request: Any, _: Any) -> None:
        async with self._turns:  # after a click that still waits for its transform
            self._clock_of_scene.step(request.elapsed_s, hold=request.playing)

    async def _act(self, act: Any, response: Any) -> None:
        request, sentences = request_from(act), meaning_from(act.meaning)
        said_s, expires_s = self._times_of(act)
        earliest_s, said_s = self._clock_of_scene.at(said_s - act.doubt_s), self._clock_of_scene.at(said_s)
        moment = await self._public.moment(request.pointer, said_s, said_s - earliest_s)

        def require_time() -> None:
            if time.monotonic() > expires_s:
                raise Refusal(Code.UNAVAILABLE, "the sentence has expired")

        # In turn, so that a question knows the description ahead of it.
        async with self._turns:
            require_time()
            if any(act.intent in NAMES_THINGS for sentence in sentences for act in sentence.acts):
                await self._trainer.fit_every_word()
            await self._looking.before_answering(sentences, moment, request.pointer)
            store = Store(self._learner, self._trainer.change, self._trainer.read, require_time)
            outcome = await self._robot.hear(sentences, request, moment, store)
        if outcome.passed_over:
            # Logs are kept on disk, so what people say in the room stays out of them.
            self.get_logger().info(f"let pass a sentence: {outcome.passed_over}")
        fill_response(response, outcome)

    def _times_of(self, act: Any) -> tuple[float, float]:
        """Return when a sentence was said, and when it expires, by this machine's clock."""
        sender, sent_s, now_s = act.sent.sender, act.sent.time_s, time.monotonic()
        offset_s = self._language_clock.offset_s(sender, sent_s, now_s)
        said_s = self._language_clock.in_order(sender, act.said_s, offset_s)
        # A click that was sent just before a sentence comes by another way, and may be taken just after it.
        if sent_s - act.said_s < PROMPTLY_SENT_S and now_s - said_s < PROMPTLY_HERE_S:
            said_s = max(said_s, self._clicks.last_s)
        return said_s, act.expires_s + offset_s


def main() -> int:
    # While the worker trains, a question waits this long for the interpreter at each step; the default is 5 ms.
    sys.setswitchinterval(0.00005)
    with service_settings():
        return run_node(LearnerNode)
