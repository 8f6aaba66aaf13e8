"""Sparse coding of many short signals at once. Signals and atoms are rows.

scikit-learn's pursuit loops over signals in Python, and a view has thousands; its dictionary learning is not K-SVD.
"""

from __future__ import annotations

import numpy as np

from ..compiled import Floats

KSVD_ROUNDS = 5


def pursue(signals: Floats, atoms: Floats, sparsity: int) -> Floats:
    """Return each signal's code by orthogonal matching pursuit: at most `sparsity` of the unit atoms, least squares."""
    gram, projections = atoms @ atoms.T, signals @ atoms.T
    rows = np.arange(len(signals))[:, None]
    codes, chosen = np.zeros_like(projections), np.zeros((len(signals), 0), int)
    for count in range(1, sparsity + 1):
        fit = np.abs(projections - codes @ gram)
        fit[rows, chosen] = -1
        chosen = np.column_stack([chosen, fit.argmax(axis=1)])
        # The ridge keeps two equal atoms from making the system singular.
        system = gram[chosen[:, :, None], chosen[:, None, :]] + np.float32(1e-5) * np.eye(count, dtype=np.float32)
        codes[rows, chosen] = np.linalg.solve(system, projections[rows, chosen][..., None])[..., 0]
    return codes


def learn_dictionary(signals: Floats, size: int, sparsity: int) -> Floats:
    """Return `size` unit atoms by K-SVD. With no signals to learn from, they are random but always the same."""
    rng = np.random.default_rng(0)
    atoms = 1e-3 * rng.standard_normal((size, signals.shape[1]), np.float32)
    seeds = rng.permutation(signals)[:size]
    atoms[: len(seeds)] += seeds
    atoms /= np.linalg.norm(atoms, axis=1, keepdims=True)
    for _ in range(KSVD_ROUNDS):
        codes = pursue(signals, atoms, sparsity)
        residuals = signals - codes @ atoms
        for atom, uses in zip(atoms, codes.T, strict=True):
            users = np.flatnonzero(uses)
            unexplained = residuals[users] + np.outer(uses[users], atom)
            # One power iteration stands in for the singular value decomposition.
            direction = uses[users] @ unexplained
            if (length := np.linalg.norm(direction)) > 1e-9:
                atom[:] = direction / length
                residuals[users] = unexplained - np.outer(unexplained @ atom, atom)
    return atoms
