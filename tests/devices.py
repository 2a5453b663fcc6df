"""A camera and a microphone, faked at the edges of OpenCV and sounddevice."""

import threading
import time
from types import SimpleNamespace

import cv2
import numpy as np
from cv2_enumerate_cameras import CameraInfo

from lipread.capture.synthetic import load_synthetic_face, widened

MJPG, YUYV = cv2.VideoWriter.fourcc(*"MJPG"), cv2.VideoWriter.fourcc(*"YUYV")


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
        self.system, self.macos = "Linux", FakeAVFoundation()
        self.cameras = {}
        """Names by device path, in the system's order. With none listed, any number opens."""
        self.numbers_opened, self.fps_sent = [], None
        self.warm_up, self.damaged_buffers, self.monochrome = 0.0, [], False
        self.offers_mjpg, self._last_jpeg = True, (None, None)

    def say(self, command, after=0.0):
        self.command, self.began = command, time.perf_counter() + after

    def open_camera(self, number, back_end=None):
        kinds = {"Linux": V4L2Capture, "Windows": DirectShowCapture, "Darwin": AVFoundationCapture}
        return kinds[self.system](self, number)

    def list_cameras(self, back_end):
        for number, (path, name) in enumerate(self.cameras.items()):
            yield CameraInfo(number, name, str(path), None, None, back_end)

    def picture(self, now, size):
        if now >= self.flash_at or not self.occupied:
            return np.full((*size[::-1], 3), 255 if self.occupied else 90 * self.light, np.uint8)
        synthetic_face, moment = load_synthetic_face(), now - self.began
        moment = moment if 0 < moment < synthetic_face.seconds_to_say(self.command) else 0
        # Each picture is drawn once, so that a benchmark times Lipread and not its fake.
        key = self.command if moment else "", round(moment * 30), size, self.light
        if key not in self._still:
            face = cv2.convertScaleAbs(
                synthetic_face.saying(self.command, key[1] / 30), alpha=self.light
            )
            self._still[key] = widened(face, size)
        return self._still[key]

    def compressed(self, picture):
        if self._last_jpeg[0] is not picture:
            self._last_jpeg = picture, cv2.imencode(".jpg", picture)[1].reshape(1, -1)
        return self._last_jpeg[1]


class FakeCapture:
    """What OpenCV's back ends share. A USB 2 webcam that gives 640x480 until asked for more."""

    def __init__(self, scene, number):
        self._scene, self._size, self._compressed = scene, [640, 480], False
        self._due = self._began = time.perf_counter()
        self._is_open = scene.plugged and (not scene.cameras or number < len(scene.cameras))
        scene.opened += self._is_open
        scene.open_now += self._is_open
        scene.numbers_opened.append(number)

    def isOpened(self):
        return self._is_open

    def set(self, setting, value):
        for axis, name in enumerate((cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT)):
            if setting == name:
                self._size[axis] = min(value, self._scene.largest[axis])
        self._compressed |= setting == cv2.CAP_PROP_FOURCC and value == MJPG
        return True

    def get(self, setting):
        return 0.0

    def grab(self):
        too_much = not self._compressed and self._size[0] >= 1280
        self._scene.fps_sent = min(self._scene.fps, 10) if too_much else self._scene.fps
        step = 1 / self._scene.fps_sent
        # A driver holds a few frames for a reader that is late; older ones are lost.
        self._due = max(self._due + step, time.perf_counter() - 3 * step)
        time.sleep(max(self._due - time.perf_counter(), 0))
        return self._scene.plugged and self._due >= self._began + self._scene.warm_up

    def retrieve(self):
        self._scene.frames_sent += 1
        return True, self._scene.picture(self._due, tuple(self._size))

    def read(self):
        """As in cap.cpp, what `retrieve` returns is ignored."""
        image = self.retrieve()[1] if self.grab() else None
        return image is not None, image

    def release(self):
        self._scene.open_now -= self._is_open
        self._is_open = False


class V4L2Capture(FakeCapture):
    """After cap_v4l.cpp."""

    _decodes = True

    def set(self, setting, value):
        if setting == cv2.CAP_PROP_CONVERT_RGB:
            self._decodes = bool(value)
        return super().set(setting, value)

    def get(self, setting):
        if setting == cv2.CAP_PROP_FOURCC:
            return float(MJPG if self._compressed and self._scene.offers_mjpg else YUYV)
        return 1000 * self._due if setting == cv2.CAP_PROP_POS_MSEC else 0.0

    def retrieve(self):
        if self._scene.damaged_buffers:
            buffer = np.frombuffer(self._scene.damaged_buffers.pop(), np.uint8)
            return True, cv2.imdecode(buffer, cv2.IMREAD_COLOR) if self._decodes else buffer[None]
        _, picture = super().retrieve()
        if self._decodes:
            return True, picture
        assert self.get(cv2.CAP_PROP_FOURCC) == MJPG, "these bytes would be no JPEG"
        return True, self._scene.compressed(picture)


class DirectShowCapture(FakeCapture):
    """After cap_dshow.cpp, where `retrieve` makes its buffer and then waits for a picture."""

    def set(self, setting, value):
        self._compressed = False  # the camera is reopened, and its format forgotten
        return super().set(setting, value)

    def grab(self):
        return True

    def retrieve(self):
        if not super().grab():
            return False, np.zeros((*self._size[::-1], 3), np.uint8)
        _, image = super().retrieve()
        return True, image[..., 0] if self._scene.monochrome else image


class AVFoundationCapture(FakeCapture):
    """After cap_avfoundation_mac.mm, which asks for permission and does not wait for it."""

    def __init__(self, scene, number):
        super().__init__(scene, number)
        self._compressed = True  # macOS chooses the format
        if scene.macos.status != scene.macos.AVAuthorizationStatusAuthorized:
            self.release()


class FakeAVFoundation:
    """Stands in for PyObjC's module, on a Mac whose user has not yet been asked for the camera."""

    AVAuthorizationStatusNotDetermined = 0
    AVAuthorizationStatusDenied = 2
    AVAuthorizationStatusAuthorized = 3
    AVMediaTypeVideo = "vide"

    def __init__(self):
        self.AVCaptureDevice, self.status = self, self.AVAuthorizationStatusNotDetermined
        self.questions, self.models = [], {}

    def answer(self, allowed):
        yes, no = self.AVAuthorizationStatusAuthorized, self.AVAuthorizationStatusDenied
        self.status = yes if allowed else no
        while self.questions:
            self.questions.pop()(allowed)

    def authorizationStatusForMediaType_(self, _):
        return self.status

    def requestAccessForMediaType_completionHandler_(self, _, handler):
        self.questions.append(handler)

    def deviceWithUniqueID_(self, unique_id):
        return SimpleNamespace(modelID=lambda: self.models.get(unique_id, "UVC Camera"))


class FakeSound:
    """Stands in for the sounddevice module. A microphone accepts only its own rate.

    Like PortAudio, it sees what is plugged in only as it starts, and its end frees every stream.
    """

    RATE = 32000
    default = SimpleNamespace(device=(0, 0), hostapi=0)

    class PortAudioError(Exception):
        pass

    def __init__(self):
        self.devices, self.streams = [], []
        self.click_at, self.loudness = float("inf"), 0.02
        self.opened, self.played = 0, []
        self.responsive = threading.Event()
        """Clear it, and the driver hangs until it is set again."""
        self.responsive.set()
        self.plug_in("Webcam")
        self._initialize()

    def plug_in(self, name, rate=RATE, host_api=0):
        facts = {"max_input_channels": 1, "default_samplerate": float(rate), "hostapi": host_api}
        self.devices.append({"name": name, **facts})

    def _initialize(self):
        self._scanned = [{**device, "index": n} for n, device in enumerate(self.devices)]

    def _terminate(self):
        assert not self.streams, "closing these later would touch freed memory"

    def query_devices(self, number=None):
        assert self.responsive.wait(10)
        return self._scanned if number is None else self._scanned[number]

    def play(self, samples, rate):
        self.played.append(len(samples) / rate)

    def stop(self):
        pass

    def InputStream(self, device, samplerate, blocksize, callback, **_):
        if samplerate != self._scanned[device]["default_samplerate"]:
            raise self.PortAudioError("Invalid sample rate")
        self.opened += 1
        self.streams.append(_FakeStream(self, samplerate, blocksize, callback))
        return self.streams[-1]


class _FakeStream(threading.Thread):
    latency = 0.02

    def __init__(self, sound, rate, size, callback):
        super().__init__(name="lipread fake microphone", daemon=True)
        self._sound, self.rate, self._size, self._callback = sound, rate, size, callback
        self._closed = threading.Event()

    def run(self):
        start, step = time.perf_counter(), self._size / self.rate
        while not self._closed.wait(start + step - time.perf_counter()):
            times = start + np.arange(self._size) / self.rate
            clicking = (times >= self._sound.click_at) & (times < self._sound.click_at + 0.05)
            block = np.where(clicking, 0.8, self._sound.loudness) * np.sin(2 * np.pi * 700 * times)
            clock = SimpleNamespace(currentTime=time.perf_counter(), inputBufferAdcTime=start)
            self._callback(block.clip(-1, 1).astype("f")[:, None], self._size, clock, None)
            start += step

    def close(self):
        self._closed.set()
        self.join()
        self._sound.streams.remove(self)
