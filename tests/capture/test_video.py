"""Videos as people really have them, read through the whole recogniser."""

from functools import partial

import av
import numpy as np
import pytest

from benchmarks.common import Frames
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


def words(recogniser, path):
    return tuple(reading.label for reading in recogniser.read(open_source(path)))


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


def said_at(recogniser, path):
    readings = list(recogniser.read(open_source(path)))
    return [reading.label for reading in readings], [r.utterance.start for r in readings]


def with_b_frames(clip, path):
    coded = ffmpeg("-i", clip, "-bf", 3, "-b_strategy", 0, path.with_suffix(".mp4"))
    ffmpeg("-i", coded, "-c", "copy", path)


def without_still_frames(clip, path):
    drop_still_frames = "fps=15,mpdecimate"
    ffmpeg("-i", clip, "-vf", drop_still_frames, "-fps_mode", "vfr", *FAST, path)


def joined(clip, path, second_begins=0):
    first = ffmpeg("-i", clip, "-t", 2, *FAST, path.with_name("first.ts"))
    offset = "-output_ts_offset", second_begins
    second = ffmpeg("-ss", 2, "-i", clip, *FAST, *offset, path.with_name("second.ts"))
    path.write_bytes(first.read_bytes() + second.read_bytes())


def with_rare_colours(clip, path):
    ffmpeg("-i", clip, "-c", "copy", "-bsf:v", "h264_metadata=matrix_coefficients=8", path)


def with_cover(clip, path):
    cover = ffmpeg("-i", clip, "-frames:v", 1, path.with_suffix(".jpg"))
    ffmpeg("-i", cover, "-i", clip, "-map", 0, "-map", 1, "-c", "copy", path)


AWKWARD = {
    "b-frames.avi": with_b_frames,
    "sparse.mp4": without_still_frames,
    "joined.ts": joined,
    "joined an hour later.ts": partial(joined, second_begins=3600),
    "ycgco.mp4": with_rare_colours,
    "cover.mkv": with_cover,
}


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_video_keeps_its_words_and_their_times(recogniser, video, tmp_path, name):
    AWKWARD[name](video(*SCRIPT), tmp_path / name)
    times = [frame.time for frame in open_source(tmp_path / name).frames()]
    assert times[0] == 0 and (np.diff(times) > 0).all()
    labels, starts = said_at(recogniser, tmp_path / name)
    assert tuple(labels) == SCRIPT
    assert starts == pytest.approx(said_at(recogniser, video(*SCRIPT))[1], abs=0.15)


def test_a_word_after_a_long_gap_begins_from_the_picture_that_stayed(recogniser):
    speaker = SyntheticSpeaker(["hello"], rest=600)
    first_move = 600.2
    frames = speaker.frames_at([0, *first_move + np.arange(20) / 15])
    [reading] = recogniser.read(Frames(frames))
    assert reading.utterance.start == pytest.approx(first_move - 1 / 15, abs=0.01)


def test_a_transport_stream_with_a_hole_is_still_called_damaged(video, tmp_path):
    path = ffmpeg("-i", video("stop"), "-crf", 5, *FAST, tmp_path / "hole.ts")
    data, packet = path.read_bytes(), 188
    path.write_bytes(data[: 20 * packet] + data[30 * packet :])
    with pytest.raises(LipreadError, match=r"hole\.ts: .*damaged"):
        list(open_source(path).frames())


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
