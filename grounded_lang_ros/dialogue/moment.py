"""The scene at one time, and which object is "this". Where that is unclear it refuses: a guess would be learned."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..perception.track import Track
from .history import RECENT_S, Arrival, Attention, Focus, Motion
from .status import Code, Refusal, Status
from .tracked_frame import TrackedFrame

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


@dataclass(frozen=True)
class CameraState:
    newest: Arrival | None
    recent: Sequence[Arrival]  # the frames that a pointer may name by their stamp
    report: tuple[float, Status] | None


@dataclass(frozen=True)
class Moment:
    """It holds its frames, so it stays true for as long as it is kept. `Scene.at` makes one."""

    time_s: float
    max_frame_age_s: float
    cameras: Sequence[CameraState]
    attention: Attention
    dropped: bool = False  # some camera's frames of this time are no longer kept
    earlier: Moment | None = None

    def attend(self, object_id: str, is_guess: bool = False) -> None:
        """Make an object "this" from this time on, until another is clicked, put down or talked about."""
        self.attention.turn(Focus(self.time_s, object_id, self._moving(), is_guess))

    def show(self, object_id: str) -> None:
        """Like `attend`, for a thing that was put down or clicked. Talk in the room is then likely about it."""
        self.attend(object_id)
        self.attention.show(self.time_s, object_id)

    def was_just_shown(self, within_s: float, object_id: str = "") -> bool:
        shown = self.attention.shown(self.time_s - within_s, self.time_s)
        return object_id in shown if object_id else bool(shown)

    def object_at(self, point_in: Callable[[TrackedFrame], tuple[float, float, float]]) -> str:
        """Return the id of the object at a point, which is given in each frame's `pose_frame`."""
        points = [(point_in(tracked), tracked.tracks) for tracked in self.tracked_frames()]
        if not all(math.isfinite(number) for point, _ in points for number in point):
            raise Refusal(Code.BAD_REQUEST, "the clicked point's x, y and z must be finite numbers")
        # A point on a ball in a bowl is inside both boxes, and means the smaller.
        distances = [
            (round(track.box.distance_m(point), 2), math.prod(track.box.size_m), track.id)
            for point, objects in points
            for track in objects
        ]
        if not distances or min(distances)[0] > CLICK_SLACK_M:
            raise Refusal(Code.NO_OBJECT, "there is no object at the clicked point: click on one")
        return min(distances)[2]

    def tracked_frames(self) -> list[TrackedFrame]:
        """Return each live camera's newest frame, or refuse with the reason that there is none."""
        if self.dropped:
            raise Refusal(Code.STALE_FRAME, "the frames from when that was said are no longer kept: say it again")
        fresh = [arrival.tracked for arrival in self._fresh(self.cameras)]
        if not fresh:
            raise self._silence(self.cameras)
        usable = [tracked for tracked in fresh if tracked.status.code == Code.OK]
        if not usable:
            raise Refusal(fresh[0].status.code, fresh[0].status.message)
        return usable

    def resolve(self, pointer: Pointer) -> Track:
        """Return the object named by id or pixel; else the only one in view; else the one that has the attention."""
        track = self._resolve(pointer)
        if self.earlier and not pointer.object_id and not self.earlier._means(pointer, track.id):
            raise Refusal(
                Code.AMBIGUOUS,
                f"that may date from {self.time_s - self.earlier.time_s:.1f} s before, when another object may have "
                "been meant: say it again if you mean the one that is there now",
                (track.id,),
            )
        return track

    def this_id(self) -> str:
        """Return what a bare "this" means; empty if that is unclear."""
        fresh = self._fresh(self.cameras)
        return self._this_among({track.id: track for arrival in fresh for track in arrival.tracked.tracks})

    def awaits(self, pointer: Pointer) -> bool:
        """Tell whether the pointer's frame is newer than any seen, and so may still be on its way through capture."""
        stamps = (camera.newest.tracked.stamp_ns for camera in self._named(pointer) if camera.newest)
        return pointer.stamp_ns > max(stamps, default=0)

    def _resolve(self, pointer: Pointer) -> Track:
        tracked_frames = self.tracked_frames()
        object_id = pointer.object_id or (self._id_at(pointer) if pointer.pixel else "")
        if pointer.frame_id and not object_id:
            tracked_frames = self._newest_of(pointer)
        in_view = {track.id: track for tracked in tracked_frames for track in tracked.tracks}
        if object_id and object_id not in in_view:
            raise Refusal(Code.NO_OBJECT, f"object {object_id!r} is not in view: put it back, and point at it again")
        if not object_id and self._hand_is_unexplained(in_view):
            advice = "put the thing down and take the hand away, or give an object_id or a pixel"
            raise Refusal(Code.IN_HAND, f"a hand is in view, and what it shows cannot be made out: {advice}")
        if not in_view:
            raise Refusal(Code.NO_OBJECT, "there is no object on the table: put one in front of the camera")
        if object_id := object_id or self._this_among(in_view):
            return in_view[object_id]
        places = ", ".join("{} at pixel ({}, {})".format(track.id, *track.inner_pixel()) for track in in_view.values())
        advice = "give an object_id or a pixel, click one, or put one down again"
        raise Refusal(Code.AMBIGUOUS, f"{len(in_view)} objects are in view: {advice}. They are {places}", (*in_view,))

    def _means(self, pointer: Pointer, object_id: str) -> bool:
        try:
            return self._resolve(pointer).id == object_id
        except Refusal:
            return False

    def _hand_is_unexplained(self, in_view: dict[str, Track]) -> bool:
        """Whether a hand may be showing something unseen. One that has just put "this" down is not."""
        focus = self.attention.at(self.time_s)
        since_s = focus.time_s if focus.object_id in in_view else -math.inf
        return any(one.hand_s is not None and one.hand_s > since_s for one in self._fresh(self.cameras))

    def _this_among(self, in_view: dict[str, Track]) -> str:
        if self._hand_is_unexplained(in_view):
            return ""
        if len(in_view) == 1:
            return next(iter(in_view))
        focus = self.attention.at(self.time_s)
        # Somebody who is just putting a thing down means that one, not the one from before.
        stirred = {name for name, _ in self._moving() - focus.moving if name in in_view} - {focus.object_id}
        return focus.object_id if focus.object_id in in_view and not stirred else ""

    def _id_at(self, pointer: Pointer) -> str:
        if len(pointer.pixel) != 2:
            raise Refusal(Code.BAD_REQUEST, f"pixel is {list(pointer.pixel)}: give both x and y")
        tracked, pixel = self._frame_of(pointer), (pointer.pixel[0], pointer.pixel[1])
        width, height = tracked.size
        if not (0 <= pixel[0] < width and 0 <= pixel[1] < height):
            raise Refusal(Code.BAD_REQUEST, f"pixel {pixel} is outside the {width}x{height} image")
        near = [track for track in tracked.tracks if track.covers(pixel)] or [
            track for track in tracked.tracks if track.distance_px(pixel) <= CLICK_SLACK_OF_WIDTH * width
        ]
        if not near:
            raise Refusal(Code.NO_OBJECT, f"there is no object at pixel {pixel}: point at the middle of one")
        if len(near) > 1:
            names = tuple(track.id for track in near)
            raise Refusal(Code.AMBIGUOUS, f"pixel {pixel} lies between {' and '.join(names)}: point at one", names)
        return near[0].id

    def _frame_of(self, pointer: Pointer) -> TrackedFrame:
        newest = self._newest_of(pointer)
        if not pointer.stamp_ns and len(newest) == 1:
            return newest[0]
        frames = [old.tracked for camera in self._named(pointer) if self._fresh([camera]) for old in camera.recent]
        gaps = [(abs(frame.stamp_ns - pointer.stamp_ns), frame) for frame in frames]
        # Two cameras of one make share a frame id, and then only an exact stamp tells them apart.
        if len(newest) > 1 and len({frame.source for gap, frame in gaps if gap == 0}) != 1:
            cameras = ", ".join(f"{frame.source} in frame {frame.frame_id!r}" for frame in newest)
            raise Refusal(Code.AMBIGUOUS, f"several cameras are live ({cameras}): set `image` to the picture's header")
        gap_ns, nearest = min(gaps, key=lambda pair: pair[0])
        if gap_ns > STAMP_TOLERANCE_NS:
            raise Refusal(
                Code.STALE_FRAME,
                f"the pixel's image is {gap_ns / 1e9:.1f} s away from any frame of the last {RECENT_S:.0f} s: "
                "point in a current image, or leave `image` empty",
            )
        return nearest

    def _newest_of(self, pointer: Pointer) -> list[TrackedFrame]:
        if not (named := self._named(pointer)):
            frames = {repr(camera.newest.tracked.frame_id) for camera in self.cameras if camera.newest}
            known = ", ".join(sorted(frames))
            raise Refusal(Code.NO_CAMERA, f"no camera has the frame {pointer.frame_id!r}: use {known}")
        if fresh := self._fresh(named):
            return [arrival.tracked for arrival in fresh]
        raise self._silence(named)

    def _named(self, pointer: Pointer) -> list[CameraState]:
        return [one for one in self.cameras if one.newest and pointer.frame_id in ("", one.newest.tracked.frame_id)]

    def _fresh(self, cameras: Sequence[CameraState]) -> list[Arrival]:
        return [one.newest for one in cameras if one.newest and self.time_s - one.newest.time_s <= self.max_frame_age_s]

    def _moving(self) -> frozenset[Motion]:
        return frozenset(motion for arrival in self._fresh(self.cameras) for motion in arrival.moving)

    def _silence(self, cameras: Sequence[CameraState]) -> Refusal:
        reports = [one.report[1] for one in cameras if one.report and self.time_s - one.report[0] < REPORT_LIFE_S]
        causes = "; ".join(status.message for status in reports if status.code != Code.OK)
        cause = causes or ("check that the camera is running" if reports else "check that the capture node is running")
        if arrivals := [one.newest.time_s for one in cameras if one.newest]:
            return Refusal(Code.STALE_FRAME, f"the newest frame is {self.time_s - max(arrivals):.1f} s old: {cause}")
        return Refusal(Code.NO_CAMERA, f"no frame has arrived yet: {cause}")
