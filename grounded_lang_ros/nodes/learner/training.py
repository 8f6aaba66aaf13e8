"""The learner node's slow work: storing, training, and fitting words. None of it runs on the executor's thread."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from rclpy.node import Node

from ...dialogue.robot import Robot
from ...learning.learner import Learner
from ...learning.trained import Trained
from ..runtime.waiting import Worker

T = TypeVar("T")


class Trainer:
    """Alone uses `learner`, on one thread, and hands each new model to `robot`."""

    def __init__(self, node: Node, learner: Learner, robot: Robot) -> None:
        self._learner, self._robot = learner, robot
        # The newest model that has all its words fitted. Asking any other for them all can take seconds.
        self.fitted: Trained | None = None
        # Starts from the clock, so that a client can tell a restart from no change.
        self.revision = time.time_ns() // 1000
        self._worker, self._fitter = Worker(node), Worker(node)
        self._worker.start(partial(self._fit_batch, robot.trained, robot.trained.prepare()))

    def close(self) -> None:
        self._fitter.close()
        self._worker.close()

    async def read(self, work: Callable[[], T]) -> T:
        return await self._worker.run(work)

    async def change(self, work: Callable[[], T]) -> T:
        """Change the memory, and return once the robot's answers reflect it."""
        return await self._worker.run(partial(self._change, work))

    def start_change(self, work: Callable[[], object]) -> None:
        self._worker.start(partial(self._change, work))

    async def fit_every_word(self) -> None:
        """Wait until the robot can be asked about all its words at once, though not for the changes in line."""
        if (trained := self._robot.trained) is not self.fitted:
            await self._fitter.run(partial(list, trained.prepare()))

    def _change(self, work: Callable[[], T]) -> T:
        result = work()
        trained = self._robot.trained = self._learner.trained()
        self.revision += 1
        self._worker.start(partial(self._fit_batch, trained, trained.prepare()))
        return result

    def _fit_batch(self, trained: Trained, batches: Iterator[None]) -> None:
        """A question needs one word, but `detections` need all. Fit them batch by batch, between other work."""
        # The first model is finished in any case, or steady teaching would leave the objects with no words at all.
        if trained is not self._robot.trained and self.fitted:
            return
        for _ in batches:
            self._worker.start(partial(self._fit_batch, trained, batches))
            return
        self.fitted = trained
