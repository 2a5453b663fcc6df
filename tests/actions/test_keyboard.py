import pytest

from lipread import LipreadError
from lipread.actions.keyboard import Keyboard, parse_keys


def test_keys_are_read_as_people_write_them():
    assert parse_keys(" Ctrl + Shift+T") == ["ctrl", "shift", "t"]
    assert (parse_keys("Page Down"), parse_keys("ctrl++")) == (["page_down"], ["ctrl", "+"])
    for wrong in ("", "rigth", "a+b"):
        with pytest.raises(LipreadError, match="not a key"):
            parse_keys(wrong)


def test_wayland_is_explained(monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    monkeypatch.setattr("sys.platform", "linux")
    with pytest.raises(LipreadError, match="RemoteDesktop portal"):
        Keyboard()
