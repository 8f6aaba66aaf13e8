"""Each kernel descriptor against a slow, literal sum of its match kernel, measured point by point."""

import math

import numpy as np
import pytest

from grounded_lang_ros.features import depth
from grounded_lang_ros.features.match_kernel import Axis, MatchKernel
from grounded_lang_ros.features.surface import find_surface
from grounded_lang_ros.features.thumbnail import make_thumbnail
from grounded_lang_ros.sources.simulation import Thing, render


@pytest.fixture(scope="module")
def surfaces():
    frames = (render([Thing(shape, "red", yaw_rad=0.5)]) for shape in ("cube", "mug", "banana"))
    return [find_surface(make_thumbnail(frame.view(0))) for frame in frames]


def gaussian(sigma):
    return lambda a, b: np.exp(-((a - b) ** 2) / (2 * sigma**2))


def on_directions(sigma):
    return lambda a, b: np.exp(-((np.cos(a) - np.cos(b)) ** 2 + (np.sin(a) - np.sin(b)) ** 2) / (2 * sigma**2))


def on_patterns(gamma):
    return lambda a, b: np.exp(-gamma * sum((int(a) >> bit & 1) != (b.astype(int) >> bit & 1) for bit in range(8)))


def literal_sum(first, second, kernels):
    weights, *columns = np.transpose(second)
    return sum(
        weight
        * weights
        @ math.prod(k(value, column) for k, value, column in zip(kernels, values, columns, strict=True))
        for weight, *values in first
    )


def pairs_of_points(surface):
    """Draw pairs at random: more than the product takes, and other ones."""
    points, normals = surface.points_m.astype(float), surface.normals.astype(float)
    drawn = np.random.default_rng(0).integers(len(points), size=(2000, 2))
    return [(points[j] - points[i], normals[i], normals[j]) for i, j in drawn if i != j]


def literal_size(surface):
    return [(1, max(math.log(np.linalg.norm(offset)), -5.3)) for offset, _, _ in pairs_of_points(surface)]


def literal_spin(surface):
    pairs = pairs_of_points(surface)
    spread = math.sqrt(np.mean([offset @ offset for offset, _, _ in pairs]))
    rows = [
        (1, np.linalg.norm(np.cross(offset, n)) / spread, offset @ n / spread, math.acos(np.clip(n @ m, -1, 1)))
        for offset, n, m in pairs
    ]
    return np.clip(rows, (1, 0, -1.5, 0), (1, 2, 1.5, 2.6))


def cells_and_places(surface, limit):
    places = (surface.cells - surface.cells.mean(axis=0)) / (surface.cells.std(axis=0) + 0.5)
    return zip(surface.cells, surface.normals, places.clip(-limit, limit), strict=True)


def literal_gradients(surface):
    return [
        (math.sin(math.acos(min(abs(nz), 1))), math.atan2(ny, nx if right > 0 else -nx), abs(right), down)
        for _, (nx, ny, nz), (right, down) in cells_and_places(surface, 2)
    ]


def literal_patterns(surface):
    rows, limit_m = [], 3 * surface.cell_m
    for (x, y), _, (right, down) in cells_and_places(surface, 1.8):
        window = surface.depth_m[y - 1 : y + 2, x - 1 : x + 2][:, :: -1 if right < 0 else 1]
        steps = np.delete(np.where(window > 0, window - window[1, 1], np.inf), 4).clip(-limit_m, limit_m)
        rows.append((steps.std(), int("".join("1" if step > 0 else "0" for step in steps), 2), abs(right), down))
    return rows


DESCRIPTORS = {
    "size": (depth.SIZE, lambda s: depth.measure_pairs(s)[0], literal_size, [gaussian(0.15)]),
    "spin": (
        depth.SPIN,
        lambda s: depth.measure_pairs(s)[1],
        literal_spin,
        [gaussian(0.33), gaussian(0.25), gaussian(0.3)],
    ),
    "gradient": (
        depth.GRADIENT,
        depth.measure_gradients,
        literal_gradients,
        [on_directions(0.5), gaussian(0.9), gaussian(0.9)],
    ),
    "lbp": (depth.LBP, depth.measure_patterns, literal_patterns, [on_patterns(0.7), gaussian(1.3), gaussian(1.3)]),
}


@pytest.mark.parametrize("name", DESCRIPTORS)
def test_a_dot_product_of_embeddings_is_the_literal_match_kernel(name, surfaces):
    kernel, measure, measure_literally, factors = DESCRIPTORS[name]
    embeddings = np.array([kernel.embed(rows) / rows[0].sum() for rows in map(measure, surfaces)])
    sets = [np.array(measure_literally(surface), float) for surface in surfaces]
    for i, j in zip(*np.triu_indices(len(sets)), strict=True):
        literal = literal_sum(sets[i], sets[j], factors) / (sets[i][:, 0].sum() * sets[j][:, 0].sum())
        assert embeddings[i] @ embeddings[j] == pytest.approx(literal, rel=0.06)


def test_kernel_pca_is_the_spectrum_of_the_literal_kernel_matrix_of_all_points(surfaces):
    for surface in surfaces:
        points = surface.points_m.astype(float)
        squares = np.array([((points - point) ** 2).sum(axis=1) for point in points])
        eigenvalues = np.linalg.eigvalsh(np.exp(-2 * squares / squares.mean()) / len(points))[::-1]
        assert depth.kernel_spectrum(surface) ** 2 == pytest.approx(eigenvalues[:8], abs=0.025)


@pytest.mark.parametrize("name", DESCRIPTORS)
def test_shortening_keeps_the_distances_between_objects(name, surfaces):
    kernel, measure, _, _ = DESCRIPTORS[name]
    short = [kernel(measure(surface)) for surface in surfaces]
    long = [np.sqrt(np.abs(kernel.embed(measure(surface)))) for surface in surfaces]
    long = [vector / np.linalg.norm(vector) for vector in long]
    for i in range(3):
        assert np.linalg.norm(short[i] - short[i - 1]) == pytest.approx(np.linalg.norm(long[i] - long[i - 1]), rel=0.2)


def test_vectors_do_not_depend_on_the_signs_that_lapack_picks(monkeypatch):
    def describe():
        kernel = MatchKernel(20, Axis.line(0, 1, 0.2), Axis.line(0, 1, 0.2), Axis.directions(0.5))
        return kernel(np.random.default_rng(0).random((4, 30), np.float32))

    expected, eigh = describe(), np.linalg.eigh
    monkeypatch.setattr(np.linalg, "eigh", lambda m: (eigh(m)[0], eigh(m)[1] * (-1) ** np.arange(len(m))))
    assert describe() == pytest.approx(expected, abs=1e-6)


def test_directions_wrap_round_and_numbers_stop_at_the_ends():
    kernel = MatchKernel(20, Axis.directions(0.5), Axis.line(0, 1, 0.2))

    def describe(angle, number):
        return kernel(np.array([[1], [angle], [number]], np.float32))

    assert describe(-0.1, 7) == pytest.approx(describe(math.tau - 0.1, 1), abs=1e-3)
    assert describe(-1e-9, -7) == pytest.approx(describe(0, 0), abs=1e-2)
