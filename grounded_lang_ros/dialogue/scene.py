"""What is in view now, and which object is "this". Where that is unclear it refuses: a wrong guess would be learned."""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from .placements import Placements
from .sighting import SeenObject, Sighting
from .status import Code, Refusal, Status

# How long a person may look at a picture before their click on it arrives.
HISTORY_S = 5.0
HISTORY_FRAMES = 300
# Capture skips frames when it is busy, so a pixel may be from a frame between two that it reported.
STAMP_TOLERANCE_NS = 250_000_000
# Masks stop short of an object's edge, and have holes where the depth has.
CLICK_SLACK_OF_WIDTH = 0.008
CLICK_SLACK_M = 0.03
# Capture reports once a second.
REPORT_LIFE_S = 3.5


@dataclass(frozen=True)
class Pointer:
    """How a request names its object. All may be left empty."""

    object_id: str = ""
    pixel: tuple[int, ...] = ()
    frame_id: str = ""
    stamp_ns: int = 0


@dataclass
class _Feed:
    """One camera's recent frames, each with the time of its arrival."""

    history: deque[tuple[float, Sighting]] = field(default_factory=lambda: deque(maxlen=HISTORY_FRAMES))
    report: tuple[float, Status] | None = None
    placements: Placements = field(default_factory=Placements)

    @property
    def newest(self) -> Sighting:
        return self.history[-1][1]


class Scene:
    def __init__(self, max_frame_age_s: float = 2.0, clock: Callable[[], float] = time.monotonic) -> None:
        self.max_frame_age_s = max_frame_age_s
        # Age is counted from arrival: a camera's stamps may be of another clock, a bag's, or zero.
        self.clock = clock
        self._feeds: dict[str, _Feed] = {}
        self._attention = ""
        self._restless: set[str] = set()

    def see(self, sighting: Sighting) -> None:
        feed, now = self._feeds.setdefault(sighting.source, _Feed()), self.clock()
        history = feed.history
        while history and (history[0][0] < now - HISTORY_S or history[-1][1].stamp_ns > sighting.stamp_ns):
            history.popleft()
        history.append((now, sighting))
        self._restless -= {seen.id for seen in sighting.objects if seen.still}
        if (placed := feed.placements.update(sighting)) is not None:
            self.attend(placed)

    def report(self, source: str, status: Status) -> None:
        """Take a capture node's own account of how it is doing."""
        self._feeds.setdefault(source, _Feed()).report = (self.clock(), status)

    def attend(self, object_id: str) -> None:
        """Make an object "this", until another is clicked, put down or talked about."""
        self._attention = object_id
        self._restless = {seen.id for sighting in self._fresh() for seen in sighting.objects if not seen.still}

    def click(self, point_in: Callable[[Sighting], tuple[float, float, float]]) -> None:
        """Attend to the object at a point, given in each sighting's `pose_frame`. A click on nothing clears "this"."""
        self.attend("")
        points = [(point_in(sighting), sighting.objects) for sighting in self.sightings()]
        # A point on a ball in a bowl is inside both boxes, and means the smaller.
        distances = [
            (round(seen.box.distance_m(point), 2), math.prod(seen.box.size_m), seen.id)
            for point, objects in points
            for seen in objects
        ]
        if not distances or min(distances)[0] > CLICK_SLACK_M:
            raise Refusal(Code.NO_OBJECT, "there is no object at the clicked point: click on one")
        self.attend(min(distances)[2])

    def sightings(self) -> list[Sighting]:
        """Return each live camera's newest frame, or refuse with the reason that there is none."""
        fresh = self._fresh()
        if not fresh:
            raise self._silence(list(self._feeds.values()))
        usable = [sighting for sighting in fresh if sighting.status.code == Code.OK]
        if not usable:
            raise Refusal(fresh[0].status.code, fresh[0].status.message)
        return usable

    def resolve(self, pointer: Pointer) -> SeenObject:
        """Return the object named by id or pixel; else the only one in view; else the one that has the attention."""
        sightings = self.sightings()
        object_id = pointer.object_id or (self._id_at(pointer) if pointer.pixel else "")
        if pointer.frame_id and not object_id:
            sightings = [feed.newest for feed in self._feeds_of(pointer)]
        in_view = {seen.id: seen for sighting in sightings for seen in sighting.objects}
        if object_id and object_id not in in_view:
            raise Refusal(Code.NO_OBJECT, f"object {object_id!r} is not in view: put it back, and point at it again")
        if not in_view:
            raise Refusal(Code.NO_OBJECT, "there is no object on the table: put one in front of the camera")
        if object_id := object_id or self._this_among(in_view):
            return in_view[object_id]
        places = ", ".join("{} at pixel ({}, {})".format(seen.id, *seen.inner_pixel()) for seen in in_view.values())
        advice = "give an object_id or a pixel, click one, or put one down again"
        raise Refusal(Code.AMBIGUOUS, f"{len(in_view)} objects are in view: {advice}. They are {places}", (*in_view,))

    def this_id(self) -> str:
        """Return what a bare "this" would mean now; empty if that is unclear."""
        return self._this_among({seen.id: seen for sighting in self._fresh() for seen in sighting.objects})

    def awaits(self, pointer: Pointer) -> bool:
        """Tell whether the pointer's frame is newer than any seen, and so may still be on its way through capture."""
        feeds = [
            feed for feed in self._feeds.values() if feed.history and pointer.frame_id in ("", feed.newest.frame_id)
        ]
        return pointer.stamp_ns > max((feed.newest.stamp_ns for feed in feeds), default=0)

    def _this_among(self, in_view: dict[str, SeenObject]) -> str:
        if len(in_view) == 1:
            return next(iter(in_view))
        # Somebody who is just putting a thing down means that one, not the one from before.
        moving = {seen.id for seen in in_view.values() if not seen.still} - self._restless - {self._attention}
        return self._attention if self._attention in in_view and not moving else ""

    def _id_at(self, pointer: Pointer) -> str:
        if len(pointer.pixel) != 2:
            raise Refusal(Code.BAD_REQUEST, f"pixel is {list(pointer.pixel)}: give both x and y")
        sighting, pixel = self._frame_of(pointer), (pointer.pixel[0], pointer.pixel[1])
        width, height = sighting.size
        if not (0 <= pixel[0] < width and 0 <= pixel[1] < height):
            raise Refusal(Code.BAD_REQUEST, f"pixel {pixel} is outside the {width}x{height} image")
        near = [seen for seen in sighting.objects if seen.covers(pixel)] or [
            seen for seen in sighting.objects if seen.distance_px(pixel) <= CLICK_SLACK_OF_WIDTH * width
        ]
        if not near:
            raise Refusal(Code.NO_OBJECT, f"there is no object at pixel {pixel}: point at the middle of one")
        if len(near) > 1:
            names = tuple(seen.id for seen in near)
            raise Refusal(Code.AMBIGUOUS, f"pixel {pixel} lies between {' and '.join(names)}: point at one", names)
        return near[0].id

    def _frame_of(self, pointer: Pointer) -> Sighting:
        feeds = self._feeds_of(pointer)
        if not pointer.stamp_ns and len(feeds) == 1:
            return feeds[0].newest
        gaps = [(abs(frame.stamp_ns - pointer.stamp_ns), frame) for feed in feeds for _, frame in feed.history]
        # Two cameras of one make share a frame id, and then only an exact stamp tells them apart.
        if len(feeds) > 1 and sum(gap == 0 for gap, _ in gaps) != 1:
            cameras = ", ".join(f"{feed.newest.source} in frame {feed.newest.frame_id!r}" for feed in feeds)
            raise Refusal(Code.AMBIGUOUS, f"several cameras are live ({cameras}): set `image` to the picture's header")
        gap_ns, nearest = min(gaps, key=lambda pair: pair[0])
        if gap_ns > STAMP_TOLERANCE_NS:
            raise Refusal(
                Code.STALE_FRAME,
                f"the pixel's image is {gap_ns / 1e9:.1f} s away from any frame of the last {HISTORY_S:.0f} s: "
                "point in a current image, or leave `image` empty",
            )
        return nearest

    def _feeds_of(self, pointer: Pointer) -> list[_Feed]:
        seen = [feed for feed in self._feeds.values() if feed.history]
        named = [feed for feed in seen if pointer.frame_id in ("", feed.newest.frame_id)]
        if not named:
            frames = ", ".join(sorted({repr(feed.newest.frame_id) for feed in seen}))
            raise Refusal(Code.NO_CAMERA, f"no camera has the frame {pointer.frame_id!r}: use {frames}")
        if live := [feed for feed in named if self._is_live(feed)]:
            return live
        raise self._silence(named)

    def _fresh(self) -> list[Sighting]:
        return [feed.newest for feed in self._feeds.values() if self._is_live(feed)]

    def _is_live(self, feed: _Feed) -> bool:
        return bool(feed.history) and self.clock() - feed.history[-1][0] <= self.max_frame_age_s

    def _silence(self, feeds: list[_Feed]) -> Refusal:
        now = self.clock()
        reports = [feed.report[1] for feed in feeds if feed.report and now - feed.report[0] < REPORT_LIFE_S]
        causes = "; ".join(status.message for status in reports if status.code != Code.OK)
        cause = causes or ("check that the camera is running" if reports else "check that the capture node is running")
        if arrivals := [feed.history[-1][0] for feed in feeds if feed.history]:
            return Refusal(Code.STALE_FRAME, f"the newest frame is {now - max(arrivals):.1f} s old: {cause}")
        return Refusal(Code.NO_CAMERA, f"no frame has arrived yet: {cause}")
