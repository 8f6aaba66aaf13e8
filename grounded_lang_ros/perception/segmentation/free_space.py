"""Free-space tests: lines through the scene are compared with the depth image, to find where there is only air."""

from __future__ import annotations

import numpy as np

from ...compiled import Doubles, Flags, Floats, Labels, compiled

STEPS = 12  # along each line


@compiled
def probe_free_space(wanted: Flags, cells: Labels, range_m: Floats) -> tuple[Floats, Floats, Floats]:
    """Draw lines between the sampled cells of each wanted pair of pieces, and compare them with what is seen.

    No such line leaves a convex body. Return the share of lines that cross air, the share that run along the surface
    at both ends, and for each piece alone the mean air behind its lines' middles, which is positive in a hollow.
    """
    exposed, aligned = np.zeros(wanted.shape, np.float32), np.zeros(wanted.shape, np.float32)
    exposed[:], hollow_m = 1, np.zeros(len(wanted), np.float32)
    samples, columns = cells.shape[1], range_m.shape[1]
    for a in range(1, len(wanted)):
        for b in range(a, len(wanted)):
            if not wanted[a, b]:
                continue
            crossings = along = 0
            for sample in range(samples):
                start, end = cells[a, sample], cells[b, (sample * 19 + 23) % samples]
                row, column = start // columns, start % columns
                down, across = end // columns - row, end % columns - column
                # Inverse range is linear along the picture of a line.
                first = 1 / range_m[row, column]
                rise = 1 / range_m[row + down, column + across] - first
                noise_m, crosses, on_surface = 0.003 + 0.004 / (first * first), False, 0
                for step in range(1, STEPS):
                    share = step / STEPS
                    seen_m = range_m[np.uint32(row + share * down + 0.5), np.uint32(column + share * across + 0.5)]
                    air_m = seen_m - 1 / (first + share * rise)
                    crosses |= air_m > 1.5 * noise_m
                    on_surface += (step == 1 or step == STEPS - 1) and abs(air_m) < 0.6 * noise_m
                    if a == b and abs(step - STEPS // 2) <= 2 and air_m > -0.02:
                        hollow_m[a] += min(max(air_m, -0.004), 0.008) / (5 * samples)
                crossings += crosses
                along += on_surface == 2
            exposed[a, b] = exposed[b, a] = crossings / samples
            aligned[a, b] = aligned[b, a] = along / samples
    return exposed, aligned, hollow_m


@compiled
def air_below(
    cells: Labels, bottom_m: Floats, height_m: Floats, range_m: Floats, rays: Floats, focal: float, up: Doubles
) -> Floats:
    """Return the share of each piece's cells under which air is seen, halfway from its bottom to the table."""
    rows, columns = range_m.shape
    air = np.zeros(len(cells), np.float32)
    for piece in range(1, len(cells)):
        for cell in cells[piece]:
            row, column = cell // columns, cell % columns
            u, v, z = rays[0, row, column], rays[1, row, column], range_m[row, column]
            drop_m = height_m[cell] - bottom_m[piece] / 2
            under_m = max(z - drop_m * up[2], 0.01)
            column = int(column + focal * ((u * z - drop_m * up[0]) / under_m - u))
            row = int(row + focal * ((v * z - drop_m * up[1]) / under_m - v))
            if 0 <= row < rows and 0 <= column < columns and range_m[row, column] > under_m + 0.01:
                air[piece] += 1 / cells.shape[1]
    return air
