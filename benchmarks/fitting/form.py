"""Learns the maps of `features/form.py`, from simulated things alone.

Each is a neighbourhood components analysis: views of one class are drawn together, and others pushed apart.
"""

from multiprocessing import Pool

import numpy as np
import torch

from grounded_lang_ros.features.describe import measure
from grounded_lang_ros.features.form import INPUTS, MAPS_FILE

from .wares import half_hidden, shelf

SHELVES = range(10)
SIZES = {"form": 24, "part": 16, "build": 24}
HIDDEN_SHARES = {"form": 0.05, "part": 0.5, "build": 0.0}
STEPS = 2000
CLASSES_A_STEP, VIEWS_A_CLASS = 64, 4
# Real things and sensors differ from simulated ones, so the maps must not lean on faint detail.
INPUT_NOISE = 0.09


def measured(number):
    """Return the class of each view on a shelf, its descriptors, and those of the same view half hidden."""
    rng, rows = np.random.default_rng(number), []
    for seen in shelf(number):
        pair = [measure(view) for view in (seen.view, half_hidden(seen.view, rng))]
        if not seen.view.covered and all("spread" in one for one in pair):
            rows.append((seen.name, pair[0], pair[0] | pair[1]))
    return rows


def learn(whole, hidden, classes, size, hidden_share):
    rng, layer = np.random.default_rng(0), torch.nn.Linear(whole.shape[1], size, bias=False)
    members = [np.flatnonzero(classes == number) for number in range(classes.max() + 1)]
    chances = np.array([len(rows) for rows in members]) ** 0.7
    optimiser = torch.optim.AdamW(layer.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=STEPS)
    for _ in range(STEPS):
        drawn = rng.choice(len(members), CLASSES_A_STEP, replace=False, p=chances / chances.sum())
        rows = np.concatenate([rng.choice(members[number], VIEWS_A_CLASS) for number in drawn])
        inputs = torch.tensor(np.where(rng.random((len(rows), 1)) < hidden_share, hidden[rows], whole[rows]))
        points = layer(inputs + INPUT_NOISE * torch.randn(inputs.shape))
        likeness = -4 * torch.log(torch.cdist(points, points) ** 2 + 0.3)
        same_class = torch.tensor(classes[rows, None] == classes[rows])
        # A last column of zeros stands for "none of these", so that distances have a scale.
        rivals = torch.nn.functional.pad(likeness.masked_fill(same_class, -99), (0, 1)).logsumexp(dim=1)
        pairs = same_class & torch.tensor(rows[:, None] != rows)
        loss = torch.nn.functional.softplus(rivals[:, None] - likeness)[pairs].mean() + 0.3 * rivals.mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return layer.weight.detach().numpy()


def main():
    with Pool() as pool:
        names, whole, hidden = zip(*(row for rows in pool.map(measured, SHELVES) for row in rows), strict=True)
    classes, maps = np.unique(names, return_inverse=True)[1], {}
    torch.manual_seed(0)
    torch.set_num_threads(1)
    for name, inputs in INPUTS.items():
        blocks = [np.array([view[one] for view in whole]) for one in inputs]
        spreads = [
            np.full(block.shape[1], np.sqrt(block.var(axis=0).sum() / block.shape[1] ** 0.5)) for block in blocks
        ]
        seen, spread = np.hstack(blocks), np.concatenate(spreads, dtype=np.float32)
        in_part = np.array([np.concatenate([view[one] for one in inputs]) for view in hidden])
        standard = ((views - seen.mean(axis=0)) / spread for views in (seen, in_part))
        weights = learn(*standard, classes, SIZES[name], HIDDEN_SHARES[name]) / spread
        # Like every block, it puts two things that are drawn at random about 1 apart.
        maps[name] = np.float16(weights / np.sqrt(2 * (seen @ weights.T).var(axis=0).sum()))
        maps[f"{name} mean"] = maps[name] @ seen.mean(axis=0)
    np.savez(MAPS_FILE, **maps)
    print(f"wrote {MAPS_FILE}, from {len(names)} views of {classes.max() + 1} classes: change the features' version")
