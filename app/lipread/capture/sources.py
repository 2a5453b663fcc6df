"""Picks the kind of source from what the user typed."""

import os
from pathlib import Path

from lipread.capture.camera import PREFIX, Camera
from lipread.capture.folder import FrameFolder
from lipread.capture.frame import Source
from lipread.capture.video import VideoFile


def open_source(name: str | Path, fps: float = 15) -> Source:
    """`camera:0`, `camera:Logitech`, a video, or a folder of frames timed by `fps`.

    Nothing is touched yet: faults are raised when the frames are read.
    """
    if isinstance(name, str) and name.startswith(PREFIX):
        return Camera(name.removeprefix(PREFIX))
    # Unlike Path.is_dir, this does not raise on a name that the system refuses.
    is_folder = os.path.isdir(name)  # noqa: PTH112
    return FrameFolder(name, fps) if is_folder else VideoFile(name)
