"""Runs the prior's model on a thread of its own: once for each new view, and never on a frame's way through."""

from __future__ import annotations

import time
from collections.abc import Sequence
from threading import Event
from typing import TYPE_CHECKING

from rclpy.node import Node

from ...dialogue.looks import as_served, views_for
from ...dialogue.moment import Moment, Pointer
from ...dialogue.outcome import Request
from ...dialogue.robot import Robot
from ...dialogue.tracked_frame import TrackedFrame
from ...language import Intent, Sentence
from ...view import View
from ..runtime.waiting import Worker, until

if TYPE_CHECKING:
    from ...prior import Prior

# Enough for about thirty new objects. It is under the time for which clients wait.
QUESTION_WAIT_S = 4.0


class Looking:
    """With no prior, it does nothing."""

    def __init__(self, node: Node, robot: Robot, prior: Prior | None) -> None:
        self._node, self._robot, self._prior = node, robot, prior
        self._worker = Worker(node)
        self._unseen: dict[str, list[View]] = {}  # by camera, as of its newest frame
        self._idle = Event()
        self._idle.set()

    def close(self) -> None:
        self._worker.close()

    def see(self, tracked: TrackedFrame) -> None:
        """A thing that is on the move would have another view before the model had finished with this one."""
        if prior := self._prior:
            views = (track.key_view for track in tracked.tracks if track.still)
            self._unseen[tracked.source] = unseen = [view for view in views if not prior.has_seen(view)]
            if unseen and self._idle.is_set():
                self._idle.clear()
                self._worker.start(self._look_at_one)

    async def before_answering(self, sentences: Sequence[Sentence], moment: Moment, pointer: Pointer) -> None:
        """Wait, briefly, for the views and the words that any of a sentence's readings needs."""
        if not (prior := self._prior):
            return
        trained, deadline, done = self._robot.trained, time.monotonic() + QUESTION_WAIT_S, Event()
        views = views_for((act for sentence in sentences for act in sentence.acts), moment, pointer)
        if all(map(prior.has_seen, views)) and not any(map(trained.has_new_names, sentences)):
            return

        def prepare() -> None:
            try:
                for view in (view for view in views if time.monotonic() < deadline):
                    prior.look(view)
                for sentence in sentences:
                    trained.learn_new_names(sentence)
            finally:
                done.set()

        self._worker.start(prepare)
        await until(self._node, done.is_set, QUESTION_WAIT_S)

    async def before_serving(self, intent: Intent, request: Request, moment: Moment) -> None:
        """Like `before_answering`, for a program's `ask`, `find` or `identify`."""
        if self._prior:
            await self.before_answering([as_served(self._robot.trained, intent, request)], moment, request.pointer)

    def _look_at_one(self) -> None:
        """One at a time, so that a question gets its turn, and a view that has gone is passed over."""
        assert self._prior
        try:
            views = (view for unseen in list(self._unseen.values()) for view in unseen)
            view = next((view for view in views if not self._prior.has_seen(view)), None)
            if view:
                self._prior.look(view)
        except Exception:
            self._idle.set()
            raise
        if view:
            self._worker.start(self._look_at_one)
        else:
            self._idle.set()
