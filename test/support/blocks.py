"""Flat coloured shapes and many descriptions of them: enough for the papers' methods, and quick to make."""

import random
from functools import cache
from itertools import product

import cv2
import numpy as np

from grounded_lang_ros import View

COLORS = {"red": (200, 30, 30), "green": (30, 170, 50), "blue": (30, 60, 210), "yellow": (230, 210, 30)}
OUTLINES = {
    "square": [(8, 8), (56, 8), (56, 56), (8, 56)],
    "triangle": [(4, 58), (60, 58), (32, 6)],
    "bar": [(2, 26), (62, 26), (62, 38), (2, 38)],
    "hook": [(6, 6), (20, 6), (20, 44), (58, 44), (58, 58), (6, 58)],
    "bowtie": [(4, 8), (32, 28), (60, 8), (60, 56), (32, 36), (4, 56)],
}
SPANISH = {"red": "rojo", "green": "verde", "blue": "azul", "yellow": "amarillo"}
BLOCKS = {f"{shape}/{color}_{shape}": (color, shape) for shape, color in product(OUTLINES, COLORS)}


@cache
def block(color, shape, seed=0):
    rng = np.random.default_rng([seed, list(COLORS).index(color), list(OUTLINES).index(shape)])
    corners = np.array(OUTLINES[shape]) + rng.integers(-1, 2, (len(OUTLINES[shape]), 2))
    mask = cv2.fillPoly(np.zeros((64, 64), np.uint8), [corners.astype(np.int32)], 1) > 0
    pixels = np.clip(COLORS[color] + rng.normal(0, 6, (64, 64, 3)), 10, 255).astype(np.uint8)
    return View(color=pixels * mask[..., None], mask=mask)


def descriptions(color, shape, count=12):
    """Each names the colour and the shape, and some add a word that says nothing."""
    rng = random.Random(f"{color} {shape}")
    return [f"a {rng.choice(('', '', 'nice', 'small'))} {color} {shape}" for _ in range(count)]


def teach_blocks(learner, names=BLOCKS):
    with learner.batch():
        for name in names:
            learner.show(name, block(*BLOCKS[name]))
            for text in descriptions(*BLOCKS[name]):
                learner.tell(name, text, "en")
    return learner


def write_blocks(folder, names=BLOCKS, count=12):
    """Write a data set in the authors' layout."""
    lines = []
    for name in names:
        (folder / name).mkdir(parents=True)
        for seed in (0, 1):
            cv2.imwrite(str(folder / name / f"view_{seed}.png"), block(*BLOCKS[name], seed).color[..., ::-1])
        lines += [f"{name},{text}\n" for text in descriptions(*BLOCKS[name], count)]
    (folder / "descriptions_en.conf").write_text("".join(lines), "utf-8")
    return folder
