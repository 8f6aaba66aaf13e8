"""What brightness shows inside the outline, whatever the hue: flat faces, edges, gloss and texture."""

from __future__ import annotations

import math

import cv2
import numpy as np

from ..compiled import Floats, compiled
from .match_kernel import Axis, MatchKernel
from .pairs import PAIRS
from .thumbnail import Thumbnail, slopes

TEXTURE = MatchKernel(40, Axis.line(-5.5, -1, 0.5), Axis.line(-3, 3, 0.75), Axis.line(-1, 1, 0.3))
EDGES = MatchKernel(32, Axis.line(0, 1.9, 0.41), Axis.line(0, math.pi / 2, 0.2))

# Below these, brightness and its changes are the sensor's noise.
DARK = 0.08
FAINT_SLOPE = 0.003
FAINT_BEND = 0.02


def describe_shading(thumbnail: Thumbnail, color: Floats, inwardness: Floats, rim: Floats) -> dict[str, Floats]:
    # In logarithms, exposure adds a constant, which no difference sees.
    red, green, blue = cv2.split(color)
    brightness = np.log(np.maximum(np.maximum(red, green), blue) / 2 + (red + green + blue) / 6 + DARK)
    smooth = thumbnail.blurred(brightness * inwardness, 0.8) / (thumbnail.blurred(inwardness, 0.8) + 1e-12)
    texture, edge_cells = _measure_cells(smooth, *slopes(smooth), inwardness, 0.3 * float(inwardness.max()))
    np.log(texture[1], out=texture[1])
    np.arcsinh(texture[2], out=texture[2])
    edges = _measure_edges(edge_cells, rim, PAIRS)
    np.arccos(edges[2], out=edges[2])
    return {"shading": np.concatenate([TEXTURE(texture), 1.3 * EDGES(edges)])}


@compiled
def _measure_cells(
    image: Floats, across: Floats, down: Floats, inwardness: Floats, least: float
) -> tuple[Floats, Floats]:
    """Return each inner cell's weight, slope, bend and contrast; and its running edge strength, x, y and direction."""
    texture, edges = np.zeros((4, image.size), np.float32), np.zeros((5, image.size), np.float32)
    count = 0
    strength = total = brightness = 1e-12
    for y in range(1, image.shape[0] - 1):
        for x in range(1, image.shape[1] - 1):
            if inwardness[y, x] < least:
                continue
            weight = (inwardness[y, x] - least) ** 2
            slope = math.sqrt(across[y, x] ** 2 + down[y, x] ** 2) + 1e-6
            bend = image[y - 1, x] + image[y + 1, x] + image[y, x - 1] + image[y, x + 1] - 4 * image[y, x]
            texture[0, count], texture[1, count] = weight, slope + FAINT_SLOPE
            texture[2, count], texture[3, count] = bend / FAINT_BEND, image[y, x]
            strength += weight * slope * math.sqrt(slope)
            edges[0, count], edges[1, count], edges[2, count] = strength, x, y
            edges[3, count], edges[4, count] = across[y, x] / slope, down[y, x] / slope
            total += weight
            brightness += weight * image[y, x]
            count += 1
    for n in range(count):
        texture[3, n] -= brightness / total
    return texture[:, :count].copy(), edges[:, : max(count, 1)].copy()


@compiled
def _measure_edges(cells: Floats, rim: Floats, pairs: Floats) -> Floats:
    """Pair inner cells, drawn by edge strength, with points of the rim: a box's edges run along its outline."""
    edges = np.ones((3, pairs.shape[1]), np.float32)
    i = 0
    squares = 1e-12
    for n in range(pairs.shape[1]):
        while cells[0, i] < cells[0, -1] * n / pairs.shape[1]:
            i += 1
        j = np.uint32(pairs[0, n] * rim.shape[1])
        square = (cells[1, i] - rim[0, j]) ** 2 + (cells[2, i] - rim[1, j]) ** 2
        edges[1, n] = np.sqrt(square)
        edges[2, n] = min(abs(cells[3, i] * rim[3, j] + cells[4, i] * rim[4, j]), 1)
        squares += square
    for n in range(pairs.shape[1]):
        edges[1, n] *= math.sqrt(pairs.shape[1] / squares)
    return edges
