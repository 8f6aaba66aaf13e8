"""An object as followed from frame to frame. Light to import: the learner's side uses it too."""

from __future__ import annotations

from dataclasses import dataclass

from ..view import Box, View


@dataclass(frozen=True)
class Track:
    id: str  # unique across restarts and cameras
    view: View  # in this frame
    box: Box
    key_view: View  # the latest clear, reduced view; the same instance until the object's looks change
    key_number: int  # goes up whenever `key_view` is replaced
    still: bool  # at rest on the table, however the camera moves
    placements: int  # times that it was seen to be put down or slid and come to rest; 0 if it was always there
