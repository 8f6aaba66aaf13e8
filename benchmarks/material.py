"""Real frames and the UMBC set, and memories of any size made from it."""

import os
import random
import re
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from grounded_lang_ros import View
from grounded_lang_ros.sources.datasets.folders import load_dataset

DATA = Path(os.environ.get("GROUNDED_LANG_DATA", Path(__file__).resolve().parents[2] / "shared" / "data"))
if not DATA.is_dir():
    sys.exit(f"no real data at {DATA}: set GROUNDED_LANG_DATA, as docs/public-data.md says")
# The copies of UMBC are described in this many made-up dialects, which share only the commonest words.
DIALECTS = 3
SHARED_WORDS = 25


@cache
def umbc():
    return load_dataset(DATA / "umbc", language="en")


def teach_umbc(learner, objects=72, descriptions=6045, views_each=4):
    """Teach UMBC's English set; for more objects, copies of it that are turned, lit and worded differently."""
    names, rng = list(umbc().views), random.Random(0)
    said = {name: [line.text for line in umbc().lines if line.object_id == name] for name in names}
    share = descriptions / len(umbc().lines) / (objects / len(names))
    with learner.batch():
        for number in range(objects):
            copy, name = number // len(names), names[number % len(names)]
            for view in umbc().views[name][:views_each]:
                learner.show(f"{name}#{copy}", varied(view, rng) if copy else view)
            for text in said[name] if share >= 1 else rng.sample(said[name], round(share * len(said[name]))):
                learner.tell(f"{name}#{copy}", in_dialect(text, copy % DIALECTS), "en")


def varied(view, rng):
    turns, gains = rng.randrange(4), tuple(rng.uniform(0.85, 1.15) for _ in range(3))
    return View(np.rot90(cv2.multiply(view.color, (*gains, 0)), turns), mask=np.rot90(view.mask, turns))


def in_dialect(text, dialect):
    return re.sub("[a-z]+", lambda word: _coined(word[0], dialect), text.lower()) if dialect else text


@cache
def _coined(word, dialect):
    rng = random.Random(f"{word}{dialect}")
    return word if word in _commonest() else "".join(rng.choice("bdfgklmptvz") + rng.choice("aiou") for _ in range(4))


@cache
def _commonest():
    counts = Counter(word for line in umbc().lines for word in re.findall("[a-z]+", line.text.lower()))
    return {word for word, _ in counts.most_common(SHARED_WORDS)}
