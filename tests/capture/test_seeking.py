import av
import numpy as np
import pytest

from lipread.capture.video import VideoFile

FPS, SECONDS = 10, 12


@pytest.mark.parametrize(
    ("suffix", "codec", "can_skip"),
    [
        (".mp4", "libx264", True),
        (".mkv", "libx264", True),
        (".avi", "mpeg4", True),
        (".ts", "libx264", False),
    ],
)
def test_seeking_keeps_each_pictures_time(tmp_path, suffix, codec, can_skip):
    path = tmp_path / f"ramp{suffix}"
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, FPS, width=64, height=48, gop_size=FPS)
        for level in range(FPS * SECONDS):
            picture = av.VideoFrame.from_ndarray(np.full((48, 64, 3), 2 * level, np.uint8))
            container.mux(stream.encode(picture))
        container.mux(stream.encode())

    def after(start, frames):
        return [(round(f.time, 3), f.image.mean()) for f in frames if f.time >= start]

    whole = list(VideoFile(path).frames())
    for start in (0.45, 10.55):
        sought = list(VideoFile(path).frames_from(start))
        assert after(start, sought) == after(start, whole) != []
    assert (len(sought) < len(whole) / 2) == can_skip
