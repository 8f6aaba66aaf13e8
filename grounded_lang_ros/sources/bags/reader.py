"""A bag as a lesson: frames, sentences and clicks, in the order in which they were recorded."""

from __future__ import annotations

import logging
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from ...errors import FrameError, SourceError
from ...stamps import NS_PER_S
from ..camera.diagnosis import Repeats, unpaired
from ..camera.frames import Frame, FrameDecoder
from ..camera.pairing import Pair, Pairer
from ..camera.settings import CameraSettings
from ..camera.topics import CAMERA_INFO, CameraTopics, info_beside
from .contents import choose_camera, topics_named
from .files import BagFiles, deserialize

# Twenty seconds of a camera. A bag that starts with more is refused without being read to its end.
MAX_BAD_FRAMES_AT_START = 600

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Utterance:
    text: str
    time_s: float


@dataclass(frozen=True)
class Click:
    point_m: tuple[float, float, float]
    frame_id: str
    time_s: float


Event = Frame | Utterance | Click


class BagReader:
    """Iterates over a bag's events, any number of times. `time_s` is the time of recording.

    A bag with no usable frame raises SourceError. What is skipped in any other is told once to `warn`,
    and kept in `warnings`. `camera` picks one of several cameras by a part of its topics' names.
    The other arguments are the fields of `CameraSettings`.
    """

    def __init__(
        self,
        path: str | Path,
        camera: str = "",
        assume_registered: bool = False,
        warn: Callable[[str], object] = _log.warning,
        *,
        depth_scale_m: float = 0.0,
        frame_axes: str = "auto",
    ) -> None:
        self.path = Path(path).expanduser()
        self.warnings: list[str] = []
        self._tell, self._repeats = warn, Repeats(math.inf)
        self._settings = CameraSettings(assume_registered, depth_scale_m, frame_axes)
        self._files = BagFiles(self.path, self._warn)
        try:
            self._use_first_that_works(choose_camera(self._files, camera))
        except SourceError as error:
            self.close()
            raise SourceError(f"cannot use the bag {self.path}: {error}") from error

    def __enter__(self) -> BagReader:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Event]:
        for event in self._read(Pairer()):
            if isinstance(event, FrameError):
                self._warn(str(event))
                continue
            if isinstance(event, Frame) and event.doubt:
                self._warn(event.doubt)
            yield event

    def close(self) -> None:
        self._files.close()

    @property
    def frame_count(self) -> int:
        """The most frames that there can be; fewer come if some images find no partner."""
        return min(self._files.counts[topic] for role, topic in self.topics.by_role().items() if role != "info")

    @property
    def is_lesson(self) -> bool:
        return "utterance" in self._roles.values()

    def _use_first_that_works(self, choices: list[CameraTopics]) -> None:
        failures = []
        for topics in choices:
            self.topics = topics
            self._roles = self._find_roles()
            try:
                self._first_info, self._depth_info = self._first_infos()
                return self._require_a_frame()
            except SourceError as error:
                failures.append(error)
        raise failures[0]

    def _find_roles(self) -> dict[str, str]:
        roles = {topic: role for role, topic in self.topics.by_role().items()}
        for name, kind in (("utterance", "std_msgs/msg/String"), ("clicked_point", "geometry_msgs/msg/PointStamped")):
            roles |= dict.fromkeys(topics_named(self._files, name, kind), name)
        return roles

    def _first_infos(self) -> tuple[Any, Any]:
        if self.topics.points:
            return None, None
        info = self._files.first(self.topics.info)
        if info is None:
            raise SourceError(f"no camera_info on {self.topics.info} can be read")
        infos = [topic for topic, kind in self._files.types.items() if kind == CAMERA_INFO]
        depth_info = info_beside(self.topics.depth, infos)
        return info, None if depth_info == self.topics.info else self._files.first(depth_info)

    def _require_a_frame(self) -> None:
        pairer, problem = Pairer(), None
        attempts = (event for event in self._read(pairer) if isinstance(event, Frame | FrameError))
        for attempt in islice(attempts, MAX_BAD_FRAMES_AT_START):
            if isinstance(attempt, Frame):
                return
            problem = attempt
        raise SourceError(problem or self._why_nothing_pairs(pairer))

    def _why_nothing_pairs(self, pairer: Pairer) -> str:
        """Name a fault in the images themselves first: mending the stamps would not help those."""
        color, depth = self._files.first(self.topics.color), self._files.first(self.topics.depth)
        if color is None or depth is None:
            return "it is damaged before its first frame"
        try:
            self._new_decoder().from_images(Pair(color, depth, 0.0), self._first_info, self._depth_info)
        except FrameError as error:
            return str(error)
        return unpaired(pairer.gap_s or 0.0)

    def _new_decoder(self) -> FrameDecoder:
        return FrameDecoder(self.topics, self._settings)

    def _read(self, pairer: Pairer) -> Iterator[Event | FrameError]:
        decoder, info = self._new_decoder(), self._first_info
        for topic, time_ns, data in self._files.messages(self._roles):
            role, time_s = self._roles[topic.name], time_ns / NS_PER_S
            try:
                message = deserialize(topic, data)
                if role == "utterance":
                    yield Utterance(message.data, time_s)
                elif role == "clicked_point":
                    point = message.point
                    yield Click((point.x, point.y, point.z), message.header.frame_id.lstrip("/"), time_s)
                elif role == "info":
                    info = message
                elif role == "points":
                    yield decoder.from_cloud(message, time_s)
                elif pair := pairer.add(role, message, time_s):
                    yield decoder.from_images(pair, info, self._depth_info)
            except FrameError as error:
                yield error

    def _warn(self, warning: str) -> None:
        if self._repeats.is_news(warning):
            self.warnings.append(warning)
            self._tell(warning)


read_bag = BagReader
