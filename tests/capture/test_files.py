"""Videos and folders as people really have them, read through the whole recogniser."""

import av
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
    "squeezed pixels.mp4": ("-vf", "scale=iw/2:ih,setsar=2", *FAST),
    "clip.mov": ("-c", "copy"),
    "piped.avi": ("-c:v", "mjpeg", "-q:v", "3", "-seekable", "0"),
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


@pytest.mark.parametrize(
    ("turn", "matrix"),
    [
        ("transpose=1", (0, -1, 0, 1, 0)),
        ("transpose=2", (0, 1, 0, -1, 0)),
        ("transpose=0", (0, 1, 0, 1, 0)),
        ("hflip", (-1, 0, 0, 0, 1)),
    ],
)
def test_a_rotation_or_mirror_flag_is_obeyed(recogniser, video, tmp_path, turn, matrix):
    path = ffmpeg("-i", video(*SCRIPT), "-vf", turn, *FAST, tmp_path / "phone.mp4")
    data = bytearray(path.read_bytes())
    start = data.rindex(b"tkhd") + 44  # the track's matrix, where a phone writes the turn
    data[start : start + 20] = (np.array(matrix) << 16).astype(">i4").tobytes()
    path.write_bytes(data)
    assert words(recogniser, path) == SCRIPT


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


def test_what_a_damaged_video_holds_is_read_before_the_error(recogniser, video, tmp_path):
    path = ffmpeg("-i", video(*SCRIPT), "-g", 5, "-t", 5.2, *FAST, tmp_path / "damaged.mp4")
    with av.open(path) as container:
        place = [packet.pos for packet in container.demux()][3]
    data = path.read_bytes()
    path.write_bytes(data[:place] + b"\xff" * 4 + data[place + 4 :])
    heard = []
    with pytest.raises(LipreadError, match=r"damaged at 0\.1 s"):
        heard.extend(recogniser.read(open_source(path)))
    assert len(heard) == len(SCRIPT)


def test_sixteen_bit_grey_keeps_its_shades(tmp_path):
    Image.fromarray(np.full((8, 8), 100 << 8, np.uint16)).save(tmp_path / "1.png")
    assert next(open_source(tmp_path).frames()).image.max() == 100


def test_a_picture_above_8k_is_refused(tmp_path):
    Image.new("L", (9000, 10)).save(tmp_path / "1.png")
    with pytest.raises(LipreadError, match="8K"):
        list(open_source(tmp_path).frames())
