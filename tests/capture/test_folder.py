"""Folders of pictures as people really have them."""

import cv2
import numpy as np
import pytest
from PIL import Image

from lipread import LipreadError, open_source
from lipread.capture.synthetic import SyntheticSpeaker


def test_a_folder_of_frames_is_read_in_number_order_without_clutter(recogniser, tmp_path):
    folder = tmp_path / "帧"
    folder.mkdir()
    for count, frame in enumerate(SyntheticSpeaker(["stop"], fps=20, rest=0.5).frames()):
        cv2.imencode(".jpg", frame.image)[1].tofile(folder / f"color_{count}.JPG")
    for clutter in ("depth_001.png", "._color_1.JPG", "Thumbs.db"):
        (folder / clutter).write_bytes(b"junk")
    assert [reading.label for reading in recogniser.read(open_source(folder, 20))] == ["stop"]


def shades(folder):
    return [int(frame.image[0, 0, 0]) for frame in open_source(folder).frames()]


@pytest.mark.parametrize(
    ("suffix", "kind", "white"),
    [(".tif", ">u2", 65535), (".png", "<u2", 1023), (".tif", "<u2", 4095), (".tif", "f4", 1)],
)
def test_deep_grey_keeps_its_shades(tmp_path, suffix, kind, white):
    for number, shade in enumerate([10, 100, 200]):
        pixels = np.full((8, 8), shade * white / 255).astype(kind)
        Image.fromarray(pixels).save(tmp_path / f"{number}{suffix}")
    assert shades(tmp_path) == [10, 100, 200]


@pytest.mark.parametrize("name", ["1.png", "1.tif"])
def test_ten_bit_colour_keeps_its_colours(tmp_path, name):
    cv2.imwrite(str(tmp_path / name), np.full((8, 8, 3), (40, 400, 1023), np.uint16))
    assert next(open_source(tmp_path).frames()).image[0, 0].tolist() == [10, 100, 255]


@pytest.mark.parametrize(
    "names",
    [
        ["0", "0.067", "0.133", "0.2", "1.0", "10.05"],
        ["t_0.95s", "t_1s", "t_1.05s", "t_1.1s"],
        [f"take1.{number}" for number in range(1, 12)],
    ],
)
def test_names_with_points_are_read_in_order(tmp_path, names):
    for shade, name in enumerate(names):
        Image.new("L", (8, 8), shade).save(tmp_path / f"{name}.png")
    assert shades(tmp_path) == list(range(len(names)))


def test_sixteen_bit_grey_keeps_its_shades(tmp_path):
    Image.fromarray(np.full((8, 8), 100 << 8, np.uint16)).save(tmp_path / "1.png")
    assert next(open_source(tmp_path).frames()).image.max() == 100


def test_a_picture_above_8k_is_refused(tmp_path):
    Image.new("L", (9000, 10)).save(tmp_path / "1.png")
    with pytest.raises(LipreadError, match="8K"):
        list(open_source(tmp_path).frames())
