"""View -> every builtin descriptor that it has the colour or depth for."""

from __future__ import annotations

from ..compiled import Floats
from ..view import View
from .boxed import describe_in_box
from .color import describe_color, in_white_light, to_oklab, to_paint
from .depth import describe_depth
from .form import describe_form
from .gaps import describe_gaps
from .outline import describe_outline, find_rim, silhouette
from .pattern import describe_pattern
from .shading import describe_shading
from .size import describe_box, describe_spread
from .surface import find_surface
from .thumbnail import make_thumbnail

# The other shapes and sizes are of the whole thing, and would mislead where a part of it is hidden.
OF_ANY_PART = ("color", "palette", "tint", "pattern", "shading", "curvature", "part")


def describe(view: View) -> dict[str, Floats]:
    descriptors = measure(view)
    if "spread" in descriptors:
        descriptors |= describe_form(descriptors)
        if view.covered:
            return {name: descriptors[name] for name in OF_ANY_PART if name in descriptors}
    return descriptors


def measure(view: View) -> dict[str, Floats]:
    thumbnail = make_thumbnail(view)
    solid = silhouette(thumbnail)
    rim = find_rim(solid)
    descriptors = describe_outline(rim)
    if thumbnail.color is not None:
        cubed = solid * solid * solid
        inwardness = cubed * cubed * cubed * thumbnail.cover
        color = in_white_light(thumbnail.color, view.light) if view.light else thumbnail.color
        lab = to_oklab(color)
        paint = to_paint(lab)
        descriptors |= describe_color(lab, paint, inwardness) | describe_pattern(thumbnail, paint, inwardness)
        descriptors |= describe_shading(thumbnail, color, inwardness, rim)
    if surface := find_surface(thumbnail):
        descriptors |= describe_depth(surface) | describe_gaps(surface, thumbnail.cover) | describe_spread(surface)
        descriptors |= describe_box(view.box) | describe_in_box(surface, view.box) if view.box else {}
    return descriptors
