"""Dynamic time warping, against many templates at once."""

import numpy as np

from lipread.arrays import Array

_MOST_MATCHES = 3
_STEEP_COST = 0.1  # added when one frame matches that many


def warp_costs(costs: Array, lengths: Array) -> Array:
    """The mean cost along the best path through each of (templates, frames, longest) matrices.

    `lengths` are the templates' own. Each frame of the query is matched once, to a template frame
    zero to two steps past the last match; so the loop is over the query alone, and paths compare
    fairly. A template that is more than twice as long as the query cannot be reached, and costs
    infinity.
    """
    totals = _accumulate(costs)[-1]
    return totals[np.arange(len(lengths)), lengths - 1] / costs.shape[1]


def warp_path(costs: Array) -> Array:
    """For one (frames, template frames) matrix, the template frame that each frame matches."""
    totals = _accumulate(costs[None])[:, 0]
    path = [costs.shape[1] - 1]
    for row in totals[-2::-1]:
        low = max(path[-1] - 2, 0)
        path.append(low + int(row[low : path[-1] + 1].argmin()))
    return np.array(path[::-1])


def _accumulate(costs: Array) -> Array:
    """(frames, templates, longest): the total cost of the best path that ends at each match."""
    templates, frames, longest = costs.shape
    totals = np.full((frames, templates, longest + 2), np.inf, np.float32)
    totals[0, :, 2] = costs[:, 0, 0]
    for frame in range(1, frames):
        last = totals[frame - 1]
        best = np.minimum(np.minimum(last[:, 2:], last[:, 1:-1]), last[:, :-2])
        np.add(best, costs[:, frame], out=totals[frame, :, 2:])
    return totals[..., 2:]


def open_ended_costs(costs: Array, lengths: Array, skip_cost: float) -> Array:
    """Like `warp_costs`, but it treats both sides alike, and either may idle at its ends.

    Every frame of both is paid for once: by its match, or by `skip_cost` if it lies before or
    after the matched part. One frame may match up to three of the other side.
    """
    templates, frames, longest = costs.shape
    # Templates go last, so that each step below is one pass over contiguous memory.
    padded = np.zeros((_MOST_MATCHES + frames, _MOST_MATCHES + longest, templates), np.float32)
    padded[_MOST_MATCHES:, _MOST_MATCHES:] = costs.transpose(1, 2, 0)
    totals, columns = np.full_like(padded, np.inf), np.arange(longest, dtype=np.float32)[:, None]

    def back(table: Array, row: int, steps: int) -> Array:
        return table[row, _MOST_MATCHES - steps : _MOST_MATCHES - steps + longest]

    for frame in range(frames):
        row = frame + _MOST_MATCHES
        best = np.minimum(back(totals, row - 1, 1), skip_cost * (frame + columns))
        across, down = back(padded, row, 1), back(padded, row - 1, 0)
        for steps in range(2, _MOST_MATCHES + 1):
            if steps > 2:
                across = across + back(padded, row, steps - 1) + _STEEP_COST
                down = down + back(padded, row - steps + 1, 0) + _STEEP_COST
            np.minimum(best, back(totals, row - 1, steps) + across, out=best)
            np.minimum(best, back(totals, row - steps, 1) + down, out=best)
        np.add(best, 2 * back(padded, row, 0), out=back(totals, row, 0))
    frames_left = np.arange(frames, dtype=np.float32)[::-1, None, None]
    ends = (totals[_MOST_MATCHES:, _MOST_MATCHES:] + skip_cost * frames_left).min(axis=0)
    columns_left = lengths - 1 - columns
    ends = np.where(columns_left >= 0, ends + skip_cost * columns_left, np.inf)
    return ends.min(axis=0) / (frames + lengths)
