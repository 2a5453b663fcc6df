"""Turns a video's timestamps, whatever their faults, into times that rise from zero."""

import math

# A longer step back is no jitter, but the start of another recording. A judgement.
_MAX_STEP_BACK_SECONDS = 0.5


class VideoClock:
    """Give it the stamps of each picture, in the order in which the decoder hands them over.

    A picture has a presentation stamp and a decoding stamp, and either may be missing or out of
    order. As in FFmpeg's own players, the kind that has stepped back less often is trusted.
    """

    def __init__(
        self, frame_interval: float, longest_gap: float = math.inf, guessed_pts: bool = False
    ) -> None:
        """A gap above `longest_gap` seconds is where two files were joined, and is closed up.

        `guessed_pts` says that the file stores no presentation stamps, so FFmpeg guesses them.
        """
        self._frame_interval, self._longest_gap = frame_interval, longest_gap
        self._steps_back = [int(guessed_pts), 0]
        self._last_stamps = [-math.inf, -math.inf]
        self._time = -frame_interval
        self._offset: float | None = None

    def time_of(self, pts: float | None, dts: float | None) -> float:
        """Seconds since the first picture. Both stamps are in seconds."""
        stamp = self._trusted_stamp(pts, dts)
        expected = self._time + self._frame_interval
        if stamp is None:
            self._time = expected
            return expected
        if self._offset is None or not (
            -_MAX_STEP_BACK_SECONDS < stamp + self._offset - self._time < self._longest_gap
        ):
            self._offset = expected - stamp
        if stamp + self._offset > self._time:
            self._time = stamp + self._offset
        else:
            self._time += self._frame_interval / 2  # a short step lets the stamps catch up
        return self._time

    def _trusted_stamp(self, pts: float | None, dts: float | None) -> float | None:
        for kind, stamp in enumerate((pts, dts)):
            if stamp is not None:
                self._steps_back[kind] += stamp <= self._last_stamps[kind]
                self._last_stamps[kind] = stamp
        pts_steps_back, dts_steps_back = self._steps_back
        return dts if pts is None or pts_steps_back > dts_steps_back else pts
