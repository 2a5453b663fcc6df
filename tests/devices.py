"""A camera and a microphone, faked at the edges of OpenCV and sounddevice."""

import threading
import time
from types import SimpleNamespace

import cv2
import numpy as np

from lipread.capture.synthetic import load_puppet, widened


class Scene:
    """The synthetic speaker, who says what the test asks when it asks."""

    def __init__(self, largest=(800, 480), fps=30):
        self.largest, self.fps = largest, fps
        self.plugged = self.occupied = True
        self.light = 1.0
        self.flash_at = float("inf")
        self.opened = self.open_now = self.frames_sent = 0
        self.command, self.began = "next", float("-inf")
        self._still = {}

    def say(self, command, after=0.0):
        self.command, self.began = command, time.perf_counter() + after

    @property
    def bytes(self):
        return sum(picture.nbytes for picture in self._still.values())

    def open_camera(self, number, back_end=None):
        return FakeCapture(self)

    def picture(self, now, size):
        if now >= self.flash_at or not self.occupied:
            return np.full((*size[::-1], 3), 255 if self.occupied else 90 * self.light, np.uint8)
        puppet, moment = load_puppet(), now - self.began
        moment = moment if 0 < moment < puppet.seconds_to_say(self.command) else 0
        # Each picture is drawn once, so that a benchmark times Lipread and not its fake.
        key = self.command if moment else "", round(moment * 30), size, self.light
        if key not in self._still:
            face = cv2.convertScaleAbs(puppet.saying(self.command, key[1] / 30), alpha=self.light)
            self._still[key] = widened(face, size)
        return self._still[key]


class FakeCapture:
    """Like a real camera, it gives 640x480 until it is asked for more, and keeps its own time."""

    def __init__(self, scene):
        self._scene, self._size, self._due = scene, [640, 480], time.perf_counter()
        self._is_open = scene.plugged
        scene.opened += self._is_open
        scene.open_now += self._is_open

    def isOpened(self):
        return self._is_open

    def set(self, setting, value):
        for axis, name in enumerate((cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT)):
            if setting == name:
                self._size[axis] = min(value, self._scene.largest[axis])
        return True

    def read(self):
        step = 1 / self._scene.fps
        # A driver holds a few frames for a reader that is late; older ones are lost.
        self._due = max(self._due + step, time.perf_counter() - 3 * step)
        time.sleep(max(self._due - time.perf_counter(), 0))
        if not self._scene.plugged:
            return False, None
        self._scene.frames_sent += 1
        return True, self._scene.picture(time.perf_counter(), tuple(self._size))

    def release(self):
        self._scene.open_now -= self._is_open
        self._is_open = False


class FakeSound:
    """Stands in for the sounddevice module. Its one microphone accepts only its own rate."""

    RATE = 32000
    default = SimpleNamespace(device=(0, 0))

    class PortAudioError(Exception):
        pass

    def __init__(self):
        self.devices = [{"name": "Webcam", "max_input_channels": 1, "default_samplerate": 32000.0}]
        self.click_at, self.loudness = float("inf"), 0.02
        self.opened, self.played = 0, []

    def query_devices(self, number=None):
        return self.devices if number is None else self.devices[number]

    def play(self, samples, rate):
        self.played.append(len(samples) / rate)

    def InputStream(self, samplerate, blocksize, callback, **_):
        if samplerate != self.RATE:
            raise self.PortAudioError("Invalid sample rate")
        self.opened += 1
        return _FakeStream(self, blocksize, callback)


class _FakeStream(threading.Thread):
    latency = 0.02

    def __init__(self, sound, size, callback):
        super().__init__(name="lipread fake microphone", daemon=True)
        self._sound, self._size, self._callback = sound, size, callback
        self._closed = threading.Event()

    def run(self):
        start, step = time.perf_counter(), self._size / self._sound.RATE
        while not self._closed.wait(start + step - time.perf_counter()):
            times = start + np.arange(self._size) / self._sound.RATE
            clicking = (times >= self._sound.click_at) & (times < self._sound.click_at + 0.05)
            block = np.where(clicking, 0.8, self._sound.loudness) * np.sin(2 * np.pi * 700 * times)
            clock = SimpleNamespace(currentTime=time.perf_counter(), inputBufferAdcTime=start)
            self._callback(block.clip(-1, 1).astype("f")[:, None], self._size, clock, None)
            start += step

    def close(self):
        self._closed.set()
