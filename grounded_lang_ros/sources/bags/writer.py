"""Record frames, sentences and clicks as a ROS 2 bag."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rosbags.interfaces import Connection
from rosbags.rosbag2 import StoragePlugin, Writer, WriterError
from rosbags.typesys import Stores, get_typestore

from ...camera import Camera, depth_in_mm
from ...errors import SettingError, SourceError
from ...stamps import NS_PER_S
from ...view import check_color
from ..camera.calibration import camera_info_fields
from ..camera.topics import CAMERA_INFO, IMAGE, OWN_TOPICS

FRAME_ID = "camera_color_optical_frame"

_STORAGES = {"mcap": StoragePlugin.MCAP, "sqlite3": StoragePlugin.SQLITE3}


class BagWriter:
    """Writes a new bag folder at `path`, on the topics that the nodes use in `namespace`. Use it with `with`."""

    def __init__(self, path: str | Path, storage: str = "mcap", namespace: str = "/grounded_lang") -> None:
        if storage not in _STORAGES:
            raise SettingError(f"storage is {storage!r}: choose one of {', '.join(_STORAGES)}")
        try:
            self._writer = Writer(Path(path), version=8, storage_plugin=_STORAGES[storage])
            self._writer.open()
        except (WriterError, OSError) as error:
            raise SourceError(f"cannot write the bag {path}: {error}") from error
        self._namespace = namespace.rstrip("/")
        self._store = get_typestore(Stores.ROS2_JAZZY)
        self._connections: dict[str, Connection] = {}
        self._last_ns = -1

    def __enter__(self) -> BagWriter:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._writer.close()

    def frame(
        self, color: NDArray[Any], depth: NDArray[Any], camera: Camera, time_s: float, frame_id: str = FRAME_ID
    ) -> None:
        """Record RGB uint8 colour, and depth in uint16 millimetres or float metres."""
        header = self._header(time_s, frame_id)
        height, width = check_color(color).shape[:2]
        roi = self._new("sensor_msgs/msg/RegionOfInterest", 0, 0, 0, 0, False)
        lens = camera_info_fields(camera)
        info = self._new(CAMERA_INFO, header, height, width, binning_x=0, binning_y=0, roi=roi, **lens)
        self._write(OWN_TOPICS.info, info, time_s)
        self._write(OWN_TOPICS.color, self._image(header, color, "rgb8"), time_s)
        self._write(OWN_TOPICS.depth, self._image(header, depth_in_mm(depth).astype("<u2"), "16UC1"), time_s)

    def utterance(self, text: str, time_s: float) -> None:
        self._write("utterance", self._new("std_msgs/msg/String", text), time_s)

    def click(self, point_m: Sequence[float], time_s: float, frame_id: str = FRAME_ID) -> None:
        """Record a point that says which object "this" is, as RViz's Publish Point does."""
        point = self._new("geometry_msgs/msg/Point", *map(float, point_m))
        message = self._new("geometry_msgs/msg/PointStamped", self._header(time_s, frame_id), point)
        self._write("clicked_point", message, time_s)

    def _new(self, kind: str, *fields: Any, **named_fields: Any) -> Any:
        return self._store.types[kind](*fields, **named_fields)

    def _header(self, time_s: float, frame_id: str) -> Any:
        stamp = self._new("builtin_interfaces/msg/Time", *divmod(round(time_s * NS_PER_S), NS_PER_S))
        return self._new("std_msgs/msg/Header", stamp, frame_id)

    def _image(self, header: Any, image: NDArray[Any], encoding: str) -> Any:
        height, width = image.shape[:2]
        data = np.ascontiguousarray(image).view(np.uint8).ravel()
        return self._new(IMAGE, header, height, width, encoding, 0, len(data) // height, data)

    def _write(self, topic: str, message: Any, time_s: float) -> None:
        kind = message.__msgtype__
        if topic not in self._connections:
            name = f"{self._namespace}/{topic}"
            self._connections[topic] = self._writer.add_connection(name, kind, typestore=self._store)
        time_ns = round(time_s * NS_PER_S)
        # Readers sort by time, so messages of one moment are set a nanosecond apart to keep their order.
        self._last_ns = self._last_ns + 1 if 0 <= self._last_ns - time_ns < 1000 else time_ns
        self._writer.write(self._connections[topic], self._last_ns, self._store.serialize_cdr(message, kind))
