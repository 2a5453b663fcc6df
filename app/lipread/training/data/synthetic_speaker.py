"""Makes the synthetic speaker from GRID's faces and MIRACL-VC1's mouths.

python -m lipread.training.data.synthetic_speaker DATA resources/speaker.npz
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from scipy.interpolate import RBFInterpolator
from scipy.spatial.distance import cdist
from sklearn.linear_model import Ridge

from lipread.arrays import Array
from lipread.capture.frame import Frame
from lipread.capture.video import VideoFile
from lipread.corpus.prepared import read_prepared
from lipread.corpus.take import Take
from lipread.features.length import interpolate
from lipread.features.warp import warp_costs, warp_path
from lipread.tracking.face import Face
from lipread.tracking.face_networks import COARSE_POINTS, SIDE, mesh_points
from lipread.tracking.mesh_tracker import MeshTracker
from lipread.tracking.patch import cut_box
from lipread.vocabulary import COMMANDS, WORDS

_FEWEST_PEOPLE = 10  # an average of fewer could still be somebody
_FACE_SIDE = 480
_MOUTH_WIDTH = 26  # pixels, within the 70x35 of `mouths/`
_EMPHASIS = 1.5  # averaging damps motion
_BACKDROP = (134, 116, 102)


def make_speaker(data: Path, target: Path) -> None:
    grid = data / "grid"
    clips = [min((grid / "s1").iterdir()), *sorted((grid / "others").iterdir())]
    people = {clip.name.split("_")[0]: clip for clip in clips}
    if len(people) < _FEWEST_PEOPLE:
        raise ValueError(f"an average face takes {_FEWEST_PEOPLE} people")
    face = _mean_face(list(people.values()))
    takes = [
        take for file in sorted(data.glob("miracl/lips/*.npz")) for take in read_prepared(file)
    ]
    mouths = _mouths_of(takes, data / "miracl" / "mouths")
    rest = np.mean([mouth[0] for mouth in mouths], axis=0)
    sayings = []
    for command in COMMANDS:
        mean = _mean_saying(
            *zip(*(pair for pair in zip(takes, mouths) if pair[0].label == command))
        )
        moved = rest + _EMPHASIS * (mean - (mean[0] + mean[-1]) / 2)
        sayings.append(np.concatenate([rest[None], moved, rest[None]]))
    np.savez_compressed(
        target,
        allow_pickle=False,
        face=face,
        rest=_as_bytes(rest),
        mouths=_as_bytes(np.concatenate(sayings)),
        lengths=[len(saying) for saying in sayings],
        labels=COMMANDS,
        **_fit_mouth_to(face, _as_bytes(rest)),
    )


def _as_bytes(mouths: Array) -> Array:
    return np.clip(140 * mouths, 0, 255).round().astype(np.uint8)


def _track(image: Array) -> Face:
    face = MeshTracker().track(Frame(0, image))
    if face is None:
        raise ValueError("no face found")
    return face


def _mean_face(clips: Sequence[Path]) -> Array:
    """Warp each clip's first face onto the mean mesh, and average."""
    pictures, meshes = [], []
    for clip in clips:
        image = next(VideoFile(clip).frames()).image
        face = _track(image)
        size = np.full(2, 3.3 * face.eye_distance)
        corner = face.eyes.mean(axis=0) @ face.axes.T - size * (0.5, 0.44)
        pictures.append(cut_box(image, face.axes, corner, size, (_FACE_SIDE, _FACE_SIDE)))
        small = cv2.resize(pictures[-1][..., ::-1], (SIDE, SIDE), interpolation=cv2.INTER_AREA)
        meshes.append(np.asarray(mesh_points(small, COARSE_POINTS)) * _FACE_SIDE / SIDE)
    mean = np.mean(meshes, axis=0)
    steps = np.linspace(0, _FACE_SIDE, 120)
    places = np.stack(np.meshgrid(steps, steps), axis=-1)
    warped = []
    for picture, points in zip(pictures, meshes):
        shift = RBFInterpolator(mean, points - mean, smoothing=50)(places.reshape(-1, 2))
        source = cv2.resize(places + shift.reshape(places.shape), (_FACE_SIDE, _FACE_SIDE))
        x, y = source.astype(np.float32).transpose(2, 0, 1)
        warped.append(cv2.remap(picture, x, y, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE))
    # A plain backdrop, so that the picture can be widened to any shape.
    blend = np.mean(warped, axis=0)
    is_skin = np.clip((blend[..., 2] - blend[..., 0] + 10) / 25, 0, 1)  # GRID's backdrop is blue
    head = (_soft_oval(_FACE_SIDE, _FACE_SIDE, (0.262, 0.45), 0.012) * is_skin)[..., None]
    return (head * blend + (1 - head) * np.array(_BACKDROP)).astype(np.uint8)


def _mouths_of(takes: Sequence[Take], folder: Path) -> list[Array]:
    """Each take's mouths at unit brightness. Phrases have none, so theirs are inferred."""

    def inputs(take: Take) -> Array:
        patches = take.utterance.patches[:, ::2, ::2] / take.utterance.patches.mean()
        flat, aspects = patches.reshape(len(patches), -1), take.utterance.aspects[:, None]
        return np.hstack([flat, flat * aspects, aspects])

    known = {}
    for path in sorted(folder.glob("*.npz")):
        with np.load(path) as stored:
            frames = np.split(stored["frames"], np.cumsum(stored["lengths"])[:-1])
            for label, number, mouths in zip(stored["labels"], stored["takes"], frames):
                known[path.stem, label, number] = (mouths / mouths.mean()).astype(np.float32)
    words = [take for take in takes if take.label in WORDS]
    targets = np.concatenate([known[take.speaker, take.label, take.number] for take in words])
    ridge = Ridge(alpha=3).fit(np.vstack([*map(inputs, words)]), targets.reshape(len(targets), -1))
    return [ridge.predict(inputs(take)).reshape(-1, *targets.shape[1:]) for take in takes]


def _mean_saying(takes: Sequence[Take], mouths: Sequence[Array]) -> Array:
    """The mean of each speaker's take that is most like the most typical one, warped to it.

    A mean of all takes, as they are, would blur every closure of the lips away.
    """
    count = round(float(np.mean([len(each) for each in mouths]))) + 1
    even = np.array([interpolate(each, np.linspace(0, len(each) - 1, count)) for each in mouths])
    motions = (even - even.mean(axis=1, keepdims=True))[..., 8:-6, 18:-18].reshape(
        len(even), count, -1
    )
    motions /= motions.std(axis=(1, 2), keepdims=True)

    def costs(template: Array) -> Array:
        return np.array([cdist(template, motion, "sqeuclidean") for motion in motions])

    def fits(template: Array) -> Array:
        return warp_costs(costs(template), np.full(len(motions), count))

    template = min(motions, key=lambda motion: float(np.quantile(fits(motion), 0.5)))
    order = np.argsort(-fits(template))
    best = list({takes[at].speaker: at for at in order}.values())
    chosen = sorted(best, key=list(order).index)[-_FEWEST_PEOPLE:]
    paths = costs(template)
    return np.mean([even[at][warp_path(paths[at])] for at in chosen], axis=0)


def _fit_mouth_to(picture: Array, rest: Array) -> dict[str, Array]:
    lips = _track(picture).lips
    size = np.round(np.array(rest.shape[::-1]) * np.ptp(lips[:, 0]) / _MOUTH_WIDTH).astype(int)
    (left, top), (width, height) = np.round(lips[12:].mean(axis=0) - size / 2).astype(int), size
    place = picture[top : top + height, left : left + width].astype(np.float32)
    grey = cv2.resize(rest.astype(np.float32), (width, height))
    tint = cv2.GaussianBlur(place, (0, 0), 9) / cv2.GaussianBlur(grey, (0, 0), 9)[..., None]
    mask = _soft_oval(width, height, (0.29, 0.4), 0.025)
    return {"box": np.array([left, top, width, height]), "tint": tint, "mask": mask}


def _soft_oval(width: int, height: int, radii: tuple[float, float], blur: float) -> Array:
    x, y = np.meshgrid(np.linspace(-0.5, 0.5, width), np.linspace(-0.5, 0.5, height))
    oval = (np.hypot(x / radii[0], y / radii[1]) < 1).astype(np.float32)
    return np.clip(cv2.GaussianBlur(oval, (0, 0), blur * width), 0, 1)


if __name__ == "__main__":
    make_speaker(Path(sys.argv[1]), Path(sys.argv[2]))
