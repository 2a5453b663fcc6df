"""Dynamic time warping, against many templates at once."""

import numpy as np

from lipread.arrays import Array


def warp_costs(costs: Array, lengths: Array, slack: int = 0) -> Array:
    """The mean cost along the best path through each of (templates, frames, longest) matrices.

    `lengths` are the templates' own. Each frame of the query is matched once, to a template frame
    zero to two steps past the last match; so the loop is over the query alone, and paths compare
    fairly. A path may miss `slack` frames at either end of a template. One that is more than
    twice as long as the query cannot be reached, and costs infinity.
    """
    totals = _accumulate(costs, slack)[-1]
    ends = np.maximum(lengths[:, None] - 1 - np.arange(slack + 1), 0)
    return np.take_along_axis(totals, ends, axis=1).min(axis=1) / costs.shape[1]


def warp_path(costs: Array) -> Array:
    """For one (frames, template frames) matrix, the template frame that each frame matches."""
    totals = _accumulate(costs[None], 0)[:, 0]
    path = [costs.shape[1] - 1]
    for row in totals[-2::-1]:
        low = max(path[-1] - 2, 0)
        path.append(low + int(row[low : path[-1] + 1].argmin()))
    return np.array(path[::-1])


def _accumulate(costs: Array, slack: int) -> Array:
    """(frames, templates, longest): the total cost of the best path that ends at each match."""
    templates, frames, longest = costs.shape
    totals = np.full((frames, templates, longest + 2), np.inf, np.float32)
    totals[0, :, 2 : 3 + slack] = costs[:, 0, : 1 + slack]
    for frame in range(1, frames):
        last = totals[frame - 1]
        best = np.minimum(np.minimum(last[:, 2:], last[:, 1:-1]), last[:, :-2])
        np.add(best, costs[:, frame], out=totals[frame, :, 2:])
    return totals[..., 2:]
