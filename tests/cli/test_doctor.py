import ctypes

from lipread.session.settings import Settings, save_settings

pytest_plugins = ["hearing"]


def test_it_tests_the_saved_camera_and_fails_ten_frames_a_second(lipread, scene, sound):
    scene.cameras, scene.fps = {"a": "Integrated Camera", "b": "Logitech BRIO"}, 10
    save_settings(Settings(camera="camera:Logitech BRIO"))
    result = lipread("doctor")
    assert "FAULT Camera      Logitech BRIO sends 800x480 at 10 fps" in result.stdout
    assert (result.exit_code, scene.numbers_opened) == (1, [1])


def test_it_names_the_visual_cpp_runtime(lipread, scene, sound, on_system, monkeypatch):
    def load(name, *arguments, real=ctypes.CDLL, **options):
        if name == "msvcp140.dll":
            raise FileNotFoundError(name)
        return real(name, *arguments, **options)

    assert lipread("doctor").exit_code == 0
    on_system("Windows")
    monkeypatch.setattr(ctypes, "CDLL", load)
    result = lipread("doctor")
    assert result.exit_code == 1 and "Visual C++ runtime is missing" in result.stdout


def test_speech_is_checked_and_is_optional(lipread, scene, sound, speaker):
    assert "ok    Voice " in lipread("doctor").stdout
    speaker.switch("unplugged")
    result = lipread("doctor")
    assert "off   Voice " in result.stdout and "Plug in a loudspeaker" in result.stdout
    assert result.exit_code == 0 and not speaker.sounds
