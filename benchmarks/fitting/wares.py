"""Simulated household things, plain or printed, on other sides, on other tables and in other lights."""

import colorsys
import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from grounded_lang_ros import View, find_objects
from grounded_lang_ros.sources.simulation import SimulatedTable, Viewpoint, render
from grounded_lang_ros.sources.simulation.solid import Solid, column, turn
from grounded_lang_ros.sources.simulation.things import PAINTS, PATTERNS
from grounded_lang_ros.view import Box

from ..labelled_frames import label_image
from . import forms

GADGETS_A_SHELF = 60
NAMED = {form.__name__: form for form in forms.NAMED}
TABLES = ((206, 184, 154), (235, 200, 140), (225, 225, 222), (120, 120, 122), (40, 40, 42), (80, 130, 90))
ON_ITS_SIDE = (turn(0, math.pi / 2), turn(0, math.pi / 2) @ turn(math.pi / 2))
THINGS_A_TABLE = 7
STEREO_SHARE = 0.35


class Seen(NamedTuple):
    thing: str
    name: str  # of its class
    color: str
    pattern: str
    view: View


@dataclass(frozen=True, eq=False)
class Ware:
    name: str  # of its class
    color: str  # empty where it has no one colour
    pattern: str
    parts: list
    paint: object
    shell: np.ndarray  # points on its surface
    rotation: np.ndarray = None
    place_m: tuple = (0.0, 0.0)

    def solid(self):
        height_m = -float((self.rotation @ self.shell)[2].min())
        low, high = self.shell.min(axis=1) - 0.006, self.shell.max(axis=1) + 0.006
        position_m = (*self.place_m, height_m)
        return Solid(forms.union(*self.parts), self.paint, low, high, self.rotation, position_m, gloss=0.15)

    def box(self, viewpoint):
        """Only the product's own boxes are used, so this one just says where the thing is."""
        return Box(tuple(viewpoint.in_camera(column((*self.place_m, 0))).ravel()), (0.1, 0.1, 0.1), (0, 0, 0, 1))

    def footprint(self):
        return cv2.convexHull(np.float32((self.rotation @ self.shell)[:2].T * 1.08 + self.place_m))


def shelf(number, times=5, gadgets=GADGETS_A_SHELF):
    """Return several views of each thing of a shelf: ten of each named class, and four of some nameless ones."""
    rng = np.random.default_rng(number)
    nameless = {f"gadget{seed}": forms.gadget(seed) for seed in number * GADGETS_A_SHELF + np.arange(gadgets)}
    wares = [_ware(name, form, rng) for kinds, n in ((NAMED, 10), (nameless, 4)) for name, form in [*kinds.items()] * n]
    orders = (rng.permutation(wares) for _ in range(times))
    tables = (order[at : at + THINGS_A_TABLE] for order in orders for at in range(0, len(order), THINGS_A_TABLE))
    return [
        Seen(f"{one.name} {wares.index(one)}", one.name, one.color, one.pattern, view)
        for table in tables
        for one, view in _seen_on_a_table(table, rng)
    ]


def half_hidden(view, rng):
    """Return a view with a quarter to three fifths of it behind a straight edge."""
    rows, columns = np.indices(view.mask.shape)
    angle = rng.uniform(0, math.tau)
    along = rows * math.sin(angle) + columns * math.cos(angle)
    mask = view.mask & (along >= np.quantile(along[view.mask], rng.uniform(0.25, 0.6)))
    return View(view.color, view.depth, mask, view.camera, view.origin, light=view.light, covered=True)


def _ware(name, form, rng):
    parts = form(rng.uniform)
    color = str(rng.choice(list(PAINTS)))
    pattern = str(rng.choice(["", "printed", *PATTERNS], p=(0.5, 0.3, 0.1, 0.1)))
    pattern = "printed" if name in ("box", "can", "bottle") and rng.random() < 0.7 else pattern
    body, *others = (column(_shade_of(one, rng)) for one in (color, *rng.choice(list(PAINTS), 8)))
    shell = _shell(forms.union(*parts))
    middle, half = shell.mean(axis=1, keepdims=True), np.ptp(shell, axis=1, keepdims=True) / 2
    waves = [(rng.normal(0, rate, (3, 3)), rng.uniform(0, 6, (3, 1))) for rate in (2, 4, 9)]
    ink, period_m = rng.uniform(0.2, 1.6), rng.uniform(0.014, 0.03)
    is_one_piece = rng.random() < 0.4
    contrast = column(PAINTS["black" if color in ("white", "yellow", "pink") else "white"])

    def paint(points):
        rgb = np.tile(body, points.shape[1])
        if pattern == "printed":
            for (rates, phases), other in zip(waves, others, strict=False):
                rgb[:, np.sin(rates @ ((points - middle) / half) + phases).sum(axis=0) > ink] = other
        elif pattern:
            rgb[:, PATTERNS[pattern](points / period_m)] = contrast
        for part, other in zip(parts[1:], others[3:], strict=False):
            rgb[:, part(points) < parts[0](points)] = body if is_one_piece else other
        return rgb

    is_one_color = (paint(shell) == body).all(axis=0).mean() > 0.7
    return Ware(name, color * int(is_one_color), pattern, parts, paint, shell)


def _seen_on_a_table(wares, rng):
    """Return each ware with the view that the product finds of it."""
    placed = _lay_out(wares, rng)
    warmth = rng.choice([0, 0, 0.6, -0.5]) + rng.normal(0, 0.1)
    frame = render(
        list(placed.values()),
        rng.integers(1 << 30),
        viewpoint=Viewpoint(rng.uniform(0.65, 1.05), math.radians(rng.uniform(20, 68)), rng.uniform(-0.5, 0.5)),
        table=SimulatedTable(TABLES[rng.integers(len(TABLES))]),
        lamp=tuple(np.exp(warmth * np.array([0.5, 0.15, -0.5]) - abs(warmth) / 2)),
        exposure=rng.choice([1, 1, 1, 0.35]) * rng.uniform(0.75, 1.1),
    )
    depth = _as_from_stereo(frame.depth, rng) if rng.random() < STEREO_SHARE else frame.depth
    views = find_objects(frame.color, depth, frame.camera)
    labels, seen = label_image(views, frame.depth.shape), []
    for number, one in enumerate(placed, 1):
        shares = np.bincount(labels[frame.labels == number], minlength=2)
        if shares[1:].max() > shares.sum() / 4:
            seen.append((one, views[shares[1:].argmax()].reduced()))
    return seen


def _as_from_stereo(depth, rng):
    """Round the edges off and add slow waves, as a stereo camera does where a Kinect has sharp edges and fine noise."""
    sigma_px, measured = rng.uniform(1, 3), np.float32(depth > 0)
    near = measured / np.maximum(depth, 1)
    smooth, cover = (cv2.GaussianBlur(image, (0, 0), sigma_px) for image in (near, measured))
    waves = cv2.resize(rng.standard_normal((30, 40), np.float32), depth.shape[::-1], interpolation=cv2.INTER_CUBIC)
    depth_mm = cover / np.maximum(smooth, 1e-9)
    return np.uint16(np.where(cover > 0.5, depth_mm + rng.uniform(0.5, 2.5) * waves * (depth_mm / 1000) ** 2, 0))


def _lay_out(wares, rng):
    placed = {}
    for one in wares:
        topples = NAMED.get(one.name) in forms.TOPPLING and rng.random() < 0.35
        rest = ON_ITS_SIDE[rng.integers(2)] if topples else turn(0)
        for _ in range(50):
            place_m = tuple(rng.uniform(-1, 1, 2) * (0.3, 0.22))
            moved = replace(one, rotation=turn(rng.uniform(0, math.tau)) @ rest, place_m=place_m)
            if not any(cv2.intersectConvexConvex(moved.footprint(), o.footprint())[0] for o in placed.values()):
                placed[one] = moved
                break
    return placed


def _shade_of(color, rng):
    hue, saturation, value = colorsys.rgb_to_hsv(*PAINTS[color])
    hue += rng.normal(0, {"green": 0.05, "blue": 0.03, "purple": 0.02}.get(color, 0.008))
    return colorsys.hsv_to_rgb(hue % 1, min(saturation * rng.uniform(0.7, 1.2), 1), value * rng.uniform(0.8, 1.04))


def _shell(distance):
    """Return points on a surface, by letting those of a grid that are near it slide onto it."""
    points = np.mgrid[-0.15:0.3:0.008, -0.14:0.14:0.008, -0.13:0.26:0.008].reshape(3, -1).astype(np.float32)
    points = points[:, abs(distance(points)) < 0.004]
    slopes = np.array([distance(points + step[:, None]) - distance(points) for step in np.eye(3, dtype="f") * 1e-4])
    return points - distance(points) * slopes / (np.linalg.norm(slopes, axis=0) + 1e-9)
