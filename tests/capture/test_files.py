"""Videos and folders as people really have them, read through the whole recogniser."""

import cv2
import numpy as np
import pytest
from PIL import Image

from lipread import LipreadError, open_source
from lipread.capture.synthetic import SyntheticSpeaker
from samples import ffmpeg, write_video

SCRIPT = ("hello", "stop", "good bye")
FAST = ("-preset", "ultrafast")
FORMS = {
    "10 fps.mp4": ("-vf", "fps=10", *FAST),
    "60 fps.mp4": ("-vf", "fps=60", *FAST),
    "mirrored.mp4": ("-vf", "hflip", *FAST),
    "dim.mp4": ("-vf", "lutrgb=r=val/4:g=val/4:b=val/4", *FAST),
    "squeezed pixels.mp4": ("-vf", "scale=iw/2:ih", *FAST),
    "clip.mov": ("-c", "copy"),
    "clip.avi": ("-c:v", "mjpeg", "-q:v", "3"),
    "唇 語 ü.mkv": ("-c", "copy"),
    "old title.mkv": ("-c", "copy", "-metadata", "title=caf\udce9"),
    "clip.webm": ("-c:v", "libvpx", "-deadline", "realtime", "-b:v", "1M"),
}


def words(recogniser, path, **options):
    return tuple(reading.label for reading in recogniser.read(open_source(path, **options)))


@pytest.mark.parametrize("name", FORMS)
def test_every_form_reads_like_the_clean_file(recogniser, video, tmp_path, name):
    assert words(recogniser, ffmpeg("-i", video(*SCRIPT), *FORMS[name], tmp_path / name)) == SCRIPT


@pytest.mark.parametrize(("turn", "flag"), [("transpose=1", 90), ("transpose=2", 270)])
def test_a_rotation_flag_is_obeyed(recogniser, video, tmp_path, turn, flag):
    sideways = ffmpeg("-i", video(*SCRIPT), "-vf", turn, *FAST, tmp_path / "sideways.mp4")
    with_flag = tmp_path / "phone.mp4"
    copy_with_rotation(sideways, with_flag, flag)
    assert words(recogniser, with_flag) == SCRIPT


def copy_with_rotation(source, target, degrees):
    """Writes the turn into the track's matrix, as a phone does."""
    data = bytearray(source.read_bytes())
    sine = 1 << 16 if degrees == 90 else -1 << 16
    start = data.rindex(b"tkhd") + 44
    data[start : start + 20] = np.array([0, -sine, 0, sine, 0], ">i4").tobytes()
    target.write_bytes(data)


def test_a_rate_that_changes_mid_word_keeps_the_words_and_their_times(recogniser, tmp_path):
    speaker = SyntheticSpeaker(SCRIPT)
    times = np.cumsum(np.random.default_rng(0).choice([1 / 60, 1 / 30, 1 / 12], 400))
    frames = speaker.frames_at([0, *times[times < speaker.duration]])
    readings = list(recogniser.read(open_source(write_video(tmp_path / "vfr.mp4", frames))))
    assert tuple(reading.label for reading in readings) == SCRIPT
    starts = [reading.utterance.start for reading in readings]
    assert starts == pytest.approx([start for start, _ in speaker.cues], abs=0.25)


def test_a_folder_of_frames_is_read_in_number_order_without_clutter(recogniser, tmp_path):
    folder = tmp_path / "帧"
    folder.mkdir()
    for count, frame in enumerate(SyntheticSpeaker(["stop"], fps=20, rest=0.5).frames()):
        cv2.imencode(".jpg", frame.image)[1].tofile(folder / f"color_{count}.JPG")
    for clutter in ("depth_001.png", "._color_1.JPG", "Thumbs.db"):
        (folder / clutter).write_bytes(b"junk")
    assert words(recogniser, folder, fps=20) == ("stop",)


def test_one_clip_does_not_colour_the_next(recogniser, video):
    def confidences(path):
        return [reading.confidence for reading in recogniser.read(open_source(path))]

    first = confidences(video("stop"))
    confidences(video(*SCRIPT))
    assert first and confidences(video("stop")) == first


def cut_off(whole, path):
    path.write_bytes(whole.read_bytes()[: whole.stat().st_size * 2 // 3])


def huge(path):
    ffmpeg("-f", "lavfi", "-i", "color=s=8400x64:d=0.1", *FAST, path)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("missing.mp4", lambda clip, path: None, "no such file"),
        ("empty.mp4", lambda clip, path: path.touch(), "empty"),
        ("text.mp4", lambda clip, path: path.write_text("hello"), "not a video"),
        ("cut.mp4", cut_off, "cut off"),
        ("cut.mkv", lambda c, p: cut_off(ffmpeg("-i", c, "-c", "copy", p), p), "cut off"),
        ("cut.avi", lambda c, p: cut_off(ffmpeg("-i", c, p), p), "cut off"),
        ("sound.mp4", lambda c, p: ffmpeg("-f", "lavfi", "-i", "sine=d=1", p), "sound only"),
        ("huge.mp4", lambda clip, path: huge(path), "8K"),
        ("folder", lambda clip, path: path.mkdir(), "no pictures"),
    ],
)
def test_a_bad_file_gets_one_line_with_its_name_and_the_cause(video, tmp_path, name, make, cause):
    make(video(*SCRIPT), tmp_path / name)
    with pytest.raises(LipreadError, match=f"^[^\n]*{name}: [^\n]*{cause}[^\n]*$"):
        list(open_source(tmp_path / name).frames())


def test_a_picture_above_8k_is_refused(tmp_path):
    Image.new("L", (9000, 10)).save(tmp_path / "1.png")
    with pytest.raises(LipreadError, match="8K"):
        list(open_source(tmp_path).frames())
