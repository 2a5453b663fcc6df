"""The trackers by name. Each is imported only when asked for: both are slow to load."""

from lipread.errors import ChoiceError
from lipread.tracking.face import Tracker

TRACKERS = ("mediapipe", "dlib")


def make_tracker(name: str = "mediapipe") -> Tracker:
    if name == "mediapipe":
        from lipread.tracking.mesh_tracker import MeshTracker

        return MeshTracker()
    if name == "dlib":
        from lipread.tracking.dlib_tracker import DlibTracker

        return DlibTracker()
    raise ChoiceError(f"There is no tracker named '{name}'. Choose from: {', '.join(TRACKERS)}.")
