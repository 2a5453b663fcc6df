"""Turns a video's timestamps, whatever their faults, into times that rise from zero."""

import math

_DISORDER = 0.5  # seconds; a longer step back is no jitter, but the start of another recording


class VideoClock:
    """Give it the stamps of each picture, in the order in which the decoder hands them over.

    A picture has a presentation stamp and a decoding stamp, and either may be missing or out of
    order. As in FFmpeg's own players, the kind that has stepped back less often is believed.
    """

    def __init__(
        self, frame_interval: float, longest_gap: float = math.inf, guessed_pts: bool = False
    ) -> None:
        """A gap above `longest_gap` seconds is a join. `guessed_pts`: the file stores none."""
        self._frame_interval, self._longest_gap = frame_interval, longest_gap
        self._steps_back = [int(guessed_pts), 0]
        self._last_stamps = [-math.inf, -math.inf]
        self._time = -frame_interval
        self._offset: float | None = None

    def time_of(self, pts: float | None, dts: float | None) -> float:
        """Seconds since the first picture. Both stamps are in seconds."""
        stamp = self._believed_stamp(pts, dts)
        expected = self._time + self._frame_interval
        if stamp is None:
            self._time = expected
            return expected
        if self._offset is None or not (
            -_DISORDER < stamp + self._offset - self._time < self._longest_gap
        ):
            self._offset = expected - stamp
        if stamp + self._offset > self._time:
            self._time = stamp + self._offset
        else:
            self._time += self._frame_interval / 2  # a short step lets the stamps catch up
        return self._time

    def _believed_stamp(self, pts: float | None, dts: float | None) -> float | None:
        for kind, stamp in enumerate((pts, dts)):
            if stamp is not None:
                self._steps_back[kind] += stamp <= self._last_stamps[kind]
                self._last_stamps[kind] = stamp
        pts_steps_back, dts_steps_back = self._steps_back
        return dts if pts is None or pts_steps_back > dts_steps_back else pts
