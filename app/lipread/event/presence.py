"""Whether a visitor stands in front of the camera."""

from lipread.tracking.detector import TrackedFrame

# Eye distance over the picture's height. Smaller is an onlooker, who is asked to come nearer.
_SMALLEST_VISITOR = 0.065
# Seconds, set by judgement.
_PRESENCE_TO_ARRIVE, _ABSENCE_TO_LEAVE = 0.6, 3.0
_SETTLED_AFTER = 0.6  # without advice


class Presence:
    def __init__(self) -> None:
        self.now = self.last_seen = 0.0
        """Seconds on the source's clock."""
        self.sees_onlooker = False
        self._last_absent = self._last_advised = 0.0

    def note_tracked(self, tracked: TrackedFrame) -> None:
        self.now, is_near = tracked.time, tracked.size >= _SMALLEST_VISITOR
        self.sees_onlooker = tracked.size > 0 and not is_near
        if is_near:
            self.last_seen = self.now
        else:
            self._last_absent = self.now
        if tracked.advice or not is_near:
            self._last_advised = self.now

    @property
    def has_arrived(self) -> bool:
        return self.now - self._last_absent >= _PRESENCE_TO_ARRIVE

    @property
    def has_settled(self) -> bool:
        return self.now - self._last_advised >= _SETTLED_AFTER

    @property
    def has_left(self) -> bool:
        return self.now - self.last_seen >= _ABSENCE_TO_LEAVE
