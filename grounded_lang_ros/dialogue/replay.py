"""A recorded lesson, taught off line by the same steps that the nodes take."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Callable, Iterable
from dataclasses import replace

from ..errors import FrameError, GroundedLangError
from ..language import readings
from ..language.meaning import TEACHING
from ..learning.learner import Learner
from ..perception import PerceptionSettings, Tracker
from ..sources.bags import Click, Frame, Utterance
from .lessons import Store, ViewCollector, add_view
from .outcome import Channel, Request
from .robot import Robot
from .scene import Scene
from .settings import LanguageSettings, LearnerSettings
from .status import Code, Refusal, Status
from .tracked_frame import TrackedFrame

SOURCE = "bag"
NO_FRAME = Status(Code.NO_CAMERA, "the bag has none for that time (if nothing moved, `--set max_frame_age_s=SECONDS`)")


class Replay:
    """Teaches `learner` from a bag's events, and tells `warn` of each sentence or click that was of no use."""

    def __init__(
        self,
        learner: Learner,
        settings: LearnerSettings,
        listening: LanguageSettings,
        perception: PerceptionSettings,
        warn: Callable[[str], object],
    ) -> None:
        self._learner, self._settings, self._warn = learner, settings, warn
        self._listening = listening
        self._tracker = Tracker(perception)
        self._collector = ViewCollector()
        self._frame: Frame | None = None
        self._tracked: TrackedFrame | None = None
        self._bag_s = -math.inf
        self._scene = Scene(settings.max_frame_age_s, clock=lambda: self._bag_s)
        self._robot = Robot(self._scene, learner.trained())

    def play(self, events: Iterable[Frame | Utterance | Click]) -> None:
        for event in events:
            self._bag_s = max(self._bag_s, event.time_s)
            if isinstance(event, Frame):
                self._see(event)
                continue
            self._scene.report(SOURCE, NO_FRAME)
            try:
                self._hear(event) if isinstance(event, Utterance) else self._click(event)
            except GroundedLangError as error:
                self._warn(f"{repr(event.text) if isinstance(event, Utterance) else 'a click'} was of no use: {error}")

    def _see(self, frame: Frame) -> None:
        if self._frame and self._tracked and frame.repeats(self._frame):
            self._scene.see(self._tracked)
            return
        self._frame, tracks, status, axes = frame, [], Status(), frame.camera_to_frame
        try:
            tracks = self._tracker.update(frame.color, frame.depth, frame.camera, frame.stamp_s, axes)
        except FrameError as error:
            status = Status.of_frame(error)
        objects = [t if axes is None else replace(t, box=t.box.transformed(axes)) for t in tracks]
        height, width = frame.depth.shape
        size, gesture = (width, height), self._tracker.gesture
        tracked = TrackedFrame(
            SOURCE, frame.stamp_ns, frame.frame_id, frame.frame_id, size, objects, status, axes, gesture
        )
        self._tracked = tracked
        self._scene.see(tracked)
        for object_id, view in self._collector.new_views(tracked, self._robot.trained, self._settings.max_views):
            add_view(self._learner, object_id, view, self._settings.max_views)
            self._robot.trained = self._learner.trained()

    def _hear(self, utterance: Utterance) -> None:
        if not utterance.text.strip():
            return
        request = Request(utterance.text, channel=Channel.OVERHEARD, speaker_at=self._listening.speaker_at)
        sentences = readings(utterance.text, name=self._listening.name)
        store = Store(self._learner, self._change, self._change)
        outcome = asyncio.run(self._robot.hear(sentences, request, self._scene.now(), store))
        if outcome.status.code != Code.OK:
            raise Refusal(outcome.status.code, outcome.status.message)
        if not outcome.description_id and any(act.intent in TEACHING for act in sentences[0].acts):
            self._warn(
                f"{utterance.text!r} taught nothing: {outcome.passed_over or f'the robot said {outcome.reply!r}'}"
            )

    async def _change(self, work: Callable[[], object]) -> object:
        result = work()
        self._robot.trained = self._learner.trained()
        return result

    def _click(self, click: Click) -> None:
        def point_in(tracked: TrackedFrame) -> tuple[float, float, float]:
            if click.frame_id not in ("", tracked.pose_frame):
                advice = "play the bag with `up --bag` beside the robot's transforms"
                raise Refusal(Code.BAD_REQUEST, f"it is in frame {click.frame_id!r}, not the camera's: {advice}")
            return click.point_m

        moment = self._scene.now()
        moment.attend("")
        moment.show(moment.object_at(point_in))
