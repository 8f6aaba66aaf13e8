"""The newest picture, objects and diagnosis. Nothing is queued: a browser that is slow sees fewer frames."""

from __future__ import annotations

import asyncio
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ..dialogue.status import Code
from .robot import RobotLink, plain

FRAME_LIFE_S = 2.0
# Capture reports once a second. DDS is given as long to find it, before it is said to be missing.
REPORT_LIFE_S = 3.5
# A picture and its objects come by different ways, so each may have to wait for the other.
UNPAIRED_FRAMES = 16
KEPT_REPLIES = 20
SHOWN_LABELS = 5
SERVICE_OF_NODE = {"learner": "words", "language": "talk"}


class _Latest:
    """A value that is gone when it has not been renewed for a while."""

    def __init__(self, life_s: float) -> None:
        self._life_s = life_s
        self._value: Any = None
        self._set_at = 0.0

    def set(self, value: Any) -> None:
        self._value, self._set_at = value, time.monotonic()

    def get(self) -> Any:
        return self._value if time.monotonic() - self._set_at <= self._life_s else None


@dataclass
class _Camera:
    report: _Latest = field(default_factory=partial(_Latest, REPORT_LIFE_S))
    detections: _Latest = field(default_factory=partial(_Latest, FRAME_LIFE_S))
    pair: _Latest = field(default_factory=partial(_Latest, FRAME_LIFE_S / 2))


class Feed:
    """Lives on the event loop's thread."""

    def __init__(self, robot: RobotLink) -> None:
        self._robot = robot
        self._watchers: set[asyncio.Event] = set()
        self._subscriptions = ExitStack()
        self._listening_since = 0.0
        self._cameras: dict[str, _Camera] = {}
        self._picture = _Latest(FRAME_LIFE_S)
        self._pictures: deque[Any] = deque(maxlen=UNPAIRED_FRAMES)
        self._detections: deque[Any] = deque(maxlen=UNPAIRED_FRAMES)
        self._replies: deque[tuple[int, str]] = deque(maxlen=KEPT_REPLIES)
        self.reply_count = 0

    @contextmanager
    def watch(self) -> Iterator[asyncio.Event]:
        """Yield an event that is set when there is news. While nobody watches, the robot sends nothing."""
        if not self._watchers:
            self._subscribe()
        self._watchers.add(news := asyncio.Event())
        try:
            yield news
        finally:
            self._watchers.remove(news)
            if not self._watchers:
                self._subscriptions.close()

    def look(self, wanted_source: str) -> tuple[Any, dict[str, Any]]:
        """Return one camera's picture message, or None, and all that the page shows with it."""
        sources = sorted(name for name, c in self._cameras.items() if c.report.get() or c.detections.get())
        seeing = [name for name in sources if self._cameras[name].detections.get()]
        source = wanted_source if wanted_source in sources else next(iter(seeing or sources), "")
        camera = self._cameras.get(source, _Camera())
        newest = camera.detections.get()
        # A picture does not name its camera, so among several only its objects can tell whose it is.
        picture, seen = camera.pair.get() or (self._picture.get() if len(sources) < 2 else None, newest)
        return picture, {
            "sources": sources,
            "source": source,
            "has_picture": picture is not None,
            "size": [seen.width, seen.height] if seen else None,
            "objects": [_object(item) for item in seen.detections] if seen else [],
            "this_id": newest.this_id if newest else "",
            "revision": newest.revision if newest else None,
            "diagnosis": self._diagnose(camera),
            "missing": [node for node, service in SERVICE_OF_NODE.items() if not self._robot.serves(service)],
            "settling": time.monotonic() - self._listening_since < REPORT_LIFE_S,
            "can_lay_table": self._robot.can_lay_table(),
        }

    def replies_after(self, count: int) -> list[str]:
        return [text for number, text in self._replies if number > count]

    def point_at(self, object_id: str) -> None:
        for seen in filter(None, (camera.detections.get() for camera in self._cameras.values())):
            for item in seen.detections:
                if item.object_id == object_id:
                    self._robot.point_at(item.pose.position, seen.pose_frame)

    def _subscribe(self) -> None:
        loop = asyncio.get_running_loop()

        def hand_over(receive: Any, message: Any) -> None:
            with suppress(RuntimeError):  # the loop has closed, with a last message on its way
                loop.call_soon_threadsafe(receive, message)

        self._listening_since = time.monotonic()
        for topic, receive in {
            "preview/compressed": self._on_picture,
            "detections": self._on_detections,
            "capture_status": self._on_report,
            "reply": self._on_reply,
        }.items():
            self._subscriptions.enter_context(self._robot.listen(topic, partial(hand_over, receive)))

    def _on_picture(self, picture: Any) -> None:
        self._picture.set(picture)
        self._pictures.appendleft(picture)
        if seen := _of_same_frame(picture, self._detections):
            self._pair(picture, seen)
        elif not any(camera.pair.get() for camera in self._cameras.values()):
            self._notify()

    def _on_detections(self, seen: Any) -> None:
        self._cameras.setdefault(seen.source, _Camera()).detections.set(seen)
        self._detections.appendleft(seen)
        if picture := _of_same_frame(seen, self._pictures):
            self._pair(picture, seen)

    def _on_report(self, report: Any) -> None:
        self._cameras.setdefault(report.source, _Camera()).report.set(report.status)

    def _on_reply(self, reply: Any) -> None:
        self.reply_count += 1
        self._replies.append((self.reply_count, reply.data))
        self._notify()

    def _pair(self, picture: Any, seen: Any) -> None:
        self._cameras[seen.source].pair.set((picture, seen))
        self._notify()

    def _notify(self) -> None:
        for news in self._watchers:
            news.set()

    def _diagnose(self, camera: _Camera) -> dict[str, str] | None:
        if report := camera.report.get():
            return None if report.code == Code.OK else plain(report)
        if camera.detections.get() or time.monotonic() - self._listening_since < REPORT_LIFE_S:
            return None
        advice = (
            "the capture node is not running: start it with `grounded-lang up`, in the same ROS domain and namespace"
        )
        return {"code": Code.NO_CAMERA.name, "message": advice}


def _of_same_frame(message: Any, others: deque[Any]) -> Any:
    return next((other for other in others if other.header == message.header), None)


def _object(item: Any) -> dict[str, Any]:
    return {
        "id": item.object_id,
        "roi": [item.roi.x_offset, item.roi.y_offset, item.roi.width, item.roi.height],
        "outline": item.outline.tolist(),
        "caption": item.caption,
        "labels": plain(item.labels[:SHOWN_LABELS]),
    }
