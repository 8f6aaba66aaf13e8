"""View -> every builtin descriptor that it has the colour or depth for."""

from __future__ import annotations

from ..compiled import Floats
from ..view import View
from .color import describe_color
from .depth import describe_depth
from .gaps import describe_gaps
from .outline import describe_outline, find_rim, silhouette
from .shading import describe_shading
from .surface import find_surface
from .thumbnail import make_thumbnail


def describe(view: View) -> dict[str, Floats]:
    thumbnail = make_thumbnail(view)
    solid = silhouette(thumbnail)
    rim = find_rim(solid)
    descriptors = describe_outline(rim)
    if thumbnail.color is not None:
        cubed = solid * solid * solid
        inwardness = cubed * cubed * cubed * thumbnail.cover
        descriptors |= describe_color(thumbnail.color, inwardness)
        descriptors |= describe_shading(thumbnail, thumbnail.color, inwardness, rim)
    if surface := find_surface(thumbnail):
        descriptors |= describe_depth(surface) | describe_gaps(surface, thumbnail.cover)
    return descriptors
