"""The forms of simulated household things, by class. Each call draws another member of the class.

A form is a list of parts, each a signed distance in metres. The first is the body, which may be printed on.
"""

import numpy as np

from grounded_lang_ros.sources.simulation.solid import blend, block, length, overlap, rod


def lathe(heights, radii, flatness=1.0):
    def distance(points):
        x, y, z = points
        side = (length(x, y / flatness) - np.interp(z, heights, radii).astype(np.float32)) * 0.7 * flatness
        return overlap(side, heights[0] - z, z - heights[-1])

    return distance


def hollow(solid, top, wall=0.0025):
    return lambda points: overlap(abs(solid(points) + wall) - wall, points[2] - top)


def brick(centre, size, bevel=0.002):
    return lambda points: block(points, centre, size, min(bevel, 0.45 * min(size)))


def stick(start, end, radius, end_radius=None):
    return lambda points: rod(points, start, end, radius, end_radius)


def egg(centre, radii):
    middle, sides = np.float32(centre)[:, None], np.float32(radii)[:, None]
    return lambda points: (length(*((points - middle) / sides)) - 1) * min(radii)


def ring(centre, radius, thickness, axis=2):
    def distance(points):
        offsets = list(points - np.float32(centre)[:, None])
        along = offsets.pop(axis)
        return length(length(*offsets) - radius, along) - thickness

    return distance


def union(*parts):
    return lambda points: np.minimum.reduce([part(points) for part in parts])


def vessel(foot, rim, height, belly=0.5):
    radii = [foot, foot + belly * (rim - foot), rim, rim]
    return hollow(lathe([0, 0.4 * height, height, 2 * height], radii), height)


def box(u):
    height = u(0.08, 0.24)
    return [brick((0, 0, 0), (height * u(0.55, 0.9), u(0.025, 0.07), height))]


def can(u):
    radius, height = u(0.03, 0.045), u(0.04, 0.125)
    return [lathe([0, height], [radius] * 2), lathe([height - 0.004, height + 0.002], [radius] * 2)]


def bottle(u):
    radius, height, neck = u(0.022, 0.045), u(0.11, 0.24), u(0.01, 0.017)
    heights = [0, 0.3 * height, u(0.45, 0.75) * height, 0.9 * height]
    body = lathe(heights, [radius * u(0.8, 1), radius, radius * u(0.8, 1), neck], min(u(0.55, 1.3), 1))
    return [body, lathe([0.86 * height, height], [neck + 0.002, neck * u(0.6, 1.1)])]


def mug(u):
    radius, height = u(0.034, 0.047), u(0.065, 0.105)
    handle = ring((radius + 0.004, 0, height / 2), 0.28 * height, 0.005, axis=1)
    return [union(vessel(radius * u(0.85, 1), radius, height), lambda p: np.maximum(handle(p), radius - 0.003 - p[0]))]


def cup(u):
    radius = u(0.032, 0.045)
    return [vessel(radius * u(0.6, 0.75), radius, u(0.09, 0.13), 0.4)]


def bowl(u):
    radius = u(0.06, 0.095)
    return [vessel(radius * u(0.35, 0.6), radius, radius * u(0.6, 0.8), u(0.6, 0.8))]


def plate(u):
    radius = u(0.085, 0.125)
    return [vessel(radius * u(0.55, 0.7), radius, u(0.018, 0.028))]


def pan(u):
    radius, height = u(0.06, 0.09), u(0.035, 0.07)
    return [vessel(0.9 * radius, radius, height), stick((radius, 0, height - 0.01), (2.3 * radius, 0, height), 0.009)]


def ball(u):
    return [egg((0, 0, 0), [0.02 * np.exp(u(0, 1.2))] * 3)]


def potato(u):
    radius = u(0.024, 0.033)
    return [egg((0, 0, 0), (radius * u(1.4, 1.9), radius, radius * u(0.8, 0.95)))]


def bulb(u):
    radius = u(0.025, 0.035)
    globe, neck = egg((0, 0, 0), [radius] * 3), stick((0, 0, 0), (radius * u(1.5, 1.9), 0, 0), 0.015, 0.012)
    return [lambda p: blend(globe(p), neck(p), 0.015), stick((1.7 * radius, 0, 0), (2.1 * radius, 0, 0), 0.012)]


def hammer(u):
    reach, head = u(0.17, 0.27), u(0.03, 0.05)
    return [stick((0, 0, 0), (reach, 0, 0), u(0.011, 0.015), 0.009), stick((reach, -head, 0), (reach, head, 0), 0.014)]


def marker(u):
    reach, radius = u(0.1, 0.13), u(0.008, 0.012)
    return [stick((0, 0, 0), (reach, 0, 0), radius), stick((0.7 * reach, 0, 0), (reach, 0, 0), radius + 0.001)]


def brush(u):
    reach = u(0.15, 0.21)
    head = brick((reach, 0, 0.003), (u(0.06, 0.09), u(0.04, 0.06), u(0.022, 0.032)), 0.01)
    return [stick((0.04, 0, 0), (reach, 0, 0), u(0.009, 0.013)), head]


def pliers(u):
    reach, spread, radius = u(0.08, 0.13), u(0.02, 0.05), u(0.007, 0.011)
    legs = union(*(stick((0, 0, 0), (reach, side * spread, 0), radius) for side in (-1, 1)))
    return [legs, stick((0.005, 0, 0), (-u(0.03, 0.05), 0, 0), radius + 0.004, 0.005)]


def phone(u):
    reach, thickness = u(0.1, 0.16), u(0.013, 0.02)
    size = (reach, reach * u(0.42, 0.52), thickness)
    return [brick((0, 0, 0), size, 0.005), brick((0.01, 0, 0.001), (0.6 * reach, 0.8 * size[1], thickness))]


def tape(u):
    radius, wall, height = u(0.04, 0.055), u(0.005, 0.01), u(0.02, 0.05)
    return [lambda p: overlap(abs(length(p[0], p[1]) - radius) - wall, abs(p[2]) - height / 2)]


def drill(u):
    height, radius = u(0.12, 0.16), u(0.022, 0.03)
    body = union(
        stick((0, 0, 0), (0.01, 0, height), 0.019), stick((-0.03, 0, height), (u(0.07, 0.1), 0, height), radius)
    )
    return [body, brick((0.015, 0, 0), (u(0.08, 0.11), 0.06, 0.04), 0.008)]


def shoe(u):
    reach = u(0.09, 0.13)
    toe, heel = egg((0, 0, 0.01), (reach, 0.04, 0.035)), egg((-0.5 * reach, 0, 0.03), (0.45 * reach, 0.035, 0.05))
    mouth = egg((-0.45 * reach, 0, 0.07), (0.38 * reach, 0.026, 0.06))
    sole = brick((0, 0, -0.01), (1.9 * reach, 0.07, 0.02), 0.009)
    return [lambda p: overlap(blend(toe(p), heel(p), 0.02), -mouth(p), -p[2] - 0.01), sole]


def gadget(seed):
    """Return a class that has no name: a few blocks, eggs, sticks and rings, put together in a way of its own."""

    def form(u):
        rng, parts, is_wiry = np.random.default_rng(seed), [], seed % 3 == 0
        size = 0.02 * np.exp(rng.uniform(0, 1.2)) * np.exp(u(-0.3, 0.3)) * np.array([1.4, 0.9, rng.uniform(0.25, 1)])
        size *= np.multiply((1.2, 1, 0.3) if is_wiry else 1, [u(0.85, 1.15) for _ in "xyz"])
        for _ in range(rng.integers(2, 6)):
            centre = size * rng.uniform(-0.8, 0.8, 3) * (1, 1, 0.5) * (is_wiry or bool(parts)) * u(0.8, 1.2)
            sides = np.maximum(size * rng.uniform(0.3 if parts else 0.6, 1, 3) * [u(0.85, 1.15) for _ in "xyz"], 0.007)
            radius = rng.uniform(0.006, 0.013) * u(0.85, 1.15)
            solids = egg(centre, sides), brick(centre, 1.7 * sides, 0.004)
            wires = stick((0, 0, 0), 2 * centre + 1e-3, radius), ring(centre, np.linalg.norm(centre) + 0.004, radius)
            choices = (*wires, wires[0]) if is_wiry else (*solids, *wires, wires[0]) if parts else solids
            parts.append(choices[rng.integers(len(choices))])
        return parts

    return form


# Those of the first group may also stand or lie on another side.
TOPPLING = (box, can, bottle, mug, cup, drill, tape)
NAMED = (*TOPPLING, bowl, plate, pan, ball, potato, bulb, hammer, marker, brush, pliers, phone, shoe)
