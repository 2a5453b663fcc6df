"""Video files, read with PyAV for their true timestamps and rotation."""

import math
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import av
import cv2
import numpy as np
from av.container import InputContainer
from av.format import Flags
from av.stream import Disposition
from av.video.stream import VideoStream

from lipread.arrays import Array
from lipread.capture.clock import VideoClock
from lipread.capture.frame import Frame, refuse_above_8k
from lipread.errors import SourceError

SUFFIXES = (
    *(".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm"),
    *(".mpg", ".mpeg", ".wmv", ".mts", ".m2ts", ".ts"),
)

# Degrees anticlockwise, as FFmpeg states them.
_ROTATIONS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}
# Muxers round the length that they state, and some count a last frame that they never wrote.
_LENGTH_TOLERANCE_SECONDS = 0.5  # a judgement
_UNKNOWN_FRAME_COUNT = 1 << 30  # what an AVI claims if it was written to a pipe
_DEFAULT_FPS = 25  # frames a second that FFmpeg assumes of a stream that states none
_JOIN_GAP_SECONDS = 10.0  # as in FFmpeg, a longer jump in a joinable format is a join
_PROBED_PACKETS = 100  # enough to show which of several tracks hold more than one picture


class VideoFile:
    """A `Source` that reads a video upright, with times that rise from zero."""

    live = False

    def __init__(self, path: str | Path) -> None:
        self.name = str(path)
        self.path = Path(path)
        self.duration: float | None = None

    def frames(self) -> Generator[Frame]:
        return self.frames_from(0)

    def frames_from(self, start: float) -> Generator[Frame]:
        mirrored = None
        try:
            with self._open() as container:
                stream = self._picture_stream(container)
                clock = _clock_for(container, stream)
                for picture in self._decode(container, stream):
                    refuse_above_8k(self.name, picture.width, picture.height)
                    if mirrored is None:
                        mirrored = _is_mirrored(picture)
                        if start:
                            _skip_ahead(container, stream, picture, start)
                    time = clock.time_of(*_stamps(picture, stream))
                    yield Frame(time, _upright(picture, stream, mirrored))
        except (av.FFmpegError, OSError) as error:
            raise SourceError(f"{self.name}: cannot be decoded ({error.strerror})") from error
        if mirrored is None:
            raise SourceError(f"{self.name}: the video holds no frames")

    def _open(self) -> InputContainer:
        try:
            if self.path.stat().st_size == 0:
                raise SourceError(f"{self.name}: the file is empty")
            # A playlist may name addresses; the whitelist keeps FFmpeg off the network.
            return av.open(self.path, container_options={"protocol_whitelist": "file"})
        except FileNotFoundError:
            raise SourceError(f"{self.name}: no such file") from None
        except av.FFmpegError as error:
            cause = error.strerror if isinstance(error, PermissionError) else None
            raise SourceError(f"{self.name}: {cause or 'not a video, or cut off'}") from error
        except OSError as error:
            raise SourceError(f"{self.name}: {error.strerror}") from error

    def _picture_stream(self, container: InputContainer) -> VideoStream:
        tracks = [
            s for s in container.streams.video if Disposition.attached_pic not in s.disposition
        ]
        if not tracks:
            holds = "sound only, and no video" if container.streams.audio else "no video"
            raise SourceError(f"{self.name}: the file holds {holds}")
        stream = self._first_moving(tracks) if len(tracks) > 1 else tracks[0]
        if stream.codec_context is None:
            raise SourceError(f"{self.name}: the video's format is not supported")
        refuse_above_8k(self.name, stream.codec_context.width, stream.codec_context.height)
        self.duration = _stated_length(container, stream)
        return stream

    def _first_moving(self, tracks: list[VideoStream]) -> VideoStream:
        """A cover picture is not always marked as one, but it always comes alone."""
        with self._open() as probe:
            packets = islice(probe.demux(*probe.streams.video), _PROBED_PACKETS)
            pictures = Counter(packet.stream_index for packet in packets if packet.size)
        return next((track for track in tracks if pictures[track.index] > 1), tracks[0])

    def _decode(self, container: InputContainer, stream: VideoStream) -> Iterator[av.VideoFrame]:
        """Yield what can be decoded, then raise if the file promised more."""
        start = (container.start_time or 0) / av.time_base
        reached, damaged = None, list[float | None]()
        # A join breaks the count of packets as a loss does, so there only the decoder can tell.
        joinable = _is_joinable(container)
        try:
            for packet in container.demux():
                stamp = packet.dts if packet.pts is None else packet.pts
                if stamp is not None and packet.time_base:
                    end = float((stamp + (packet.duration or 0)) * packet.time_base)
                    reached = max(reached or 0.0, end - min(start, 0))
                if packet.stream is stream:
                    if packet.is_corrupt and not joinable:
                        damaged.append(reached)
                    try:
                        for picture in stream.decode(packet):
                            if picture.is_corrupt and joinable:
                                damaged.append(reached)
                            yield picture
                    except av.FFmpegError:
                        damaged.append(reached)
        except av.FFmpegError:
            damaged.append(reached)
        if damaged or (
            reached is not None and reached < (self.duration or 0) - _LENGTH_TOLERANCE_SECONDS
        ):
            at = max(([*damaged, reached][0] or 0) - max(start, 0), 0)
            raise SourceError(f"{self.name}: the video is cut off or damaged at {at:.1f} s")


def _is_joinable(container: InputContainer) -> bool:
    """Whether files of this format, such as MPEG-TS, may be put end to end."""
    return bool(container.format.flags & Flags.ts_discont.value)


def _skip_ahead(
    container: InputContainer, stream: VideoStream, first: av.VideoFrame, seconds: float
) -> None:
    """Go to a key frame at most this long after the first picture, if the stamps can tell where."""
    if first.pts is not None and stream.time_base and not _is_joinable(container):
        with suppress(av.FFmpegError):  # a file with no index is decoded all the way
            container.seek(first.pts + int(seconds / stream.time_base), stream=stream)


def _clock_for(container: InputContainer, stream: VideoStream) -> VideoClock:
    return VideoClock(
        frame_interval=1 / float(stream.guessed_rate or _DEFAULT_FPS),
        longest_gap=_JOIN_GAP_SECONDS if _is_joinable(container) else math.inf,
        guessed_pts=container.format.name == "avi",
    )


def _stamps(picture: av.VideoFrame, stream: VideoStream) -> list[float | None]:
    """The presentation and the decoding stamp, in seconds. A bare stream has neither."""
    unit = stream.time_base
    return [
        None if stamp is None or not unit else float(stamp * unit)
        for stamp in (picture.pts, picture.dts)
    ]


def _stated_length(container: InputContainer, stream: VideoStream) -> float | None:
    if container.format.name == "avi" and stream.frames and stream.time_base:
        # FFmpeg shrinks a cut-off AVI's duration to fit, but its header still counts the frames.
        return (
            float(stream.frames * stream.time_base)
            if stream.frames < _UNKNOWN_FRAME_COUNT
            else None
        )
    return container.duration / av.time_base if container.duration else None


def _is_mirrored(picture: av.VideoFrame) -> bool:
    matrix = picture.side_data.get("DISPLAYMATRIX")
    return matrix is not None and bool(
        np.linalg.det(np.frombuffer(bytes(matrix), np.int32).reshape(3, 3)) < 0
    )


def _upright(picture: av.VideoFrame, stream: VideoStream, mirrored: bool) -> Array:
    width = round(picture.width * (stream.sample_aspect_ratio or 1))
    try:
        image: Array = picture.to_ndarray(format="bgr24", width=width)
    except OSError:
        # FFmpeg cannot convert rare colour matrices, such as YCgCo. Taking the usual one shifts
        # the hues a little and keeps the brightness, from which lips are read.
        image = picture.to_ndarray(format="bgr24", width=width, src_colorspace="itu601")
    if mirrored:
        image = cv2.flip(image, 0)  # FFmpeg's angle is the turn that follows this flip
    turn = _ROTATIONS.get(picture.rotation % 360)
    return image if turn is None else cv2.rotate(image, turn)
