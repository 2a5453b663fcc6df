"""Picks the kind of source from what the user typed."""

import os
from pathlib import Path

from lipread.capture.camera import PREFIX, Camera
from lipread.capture.folder import FrameFolder
from lipread.capture.frame import Source
from lipread.capture.video import VideoFile


def open_source(name: str | Path, fps: float = 15) -> Source:
    """Choose the source of frames that a name stands for.

    Args:
        name: A video, a folder of numbered pictures, `camera:` for the best camera, or `camera:`
            and a number or part of a name. A `Path` is never taken for a camera.
        fps: The frame rate of a folder of pictures. Other sources have their own timestamps.

    Returns:
        The source, not yet opened. Any `SourceError` is raised when its frames are read.
    """
    if isinstance(name, str) and name.startswith(PREFIX):
        return Camera(name.removeprefix(PREFIX))
    # Unlike Path.is_dir, this does not raise on a name that the system refuses.
    is_folder = os.path.isdir(name)  # noqa: PTH112
    return FrameFolder(name, fps) if is_folder else VideoFile(name)
