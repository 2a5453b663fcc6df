"""Tells from tiny copies of two frames whether anything has happened between them."""

import math

import cv2

from lipread.arrays import Array
from lipread.capture.frame import Frame

# These values are judgements, not fits.
_SIZE = 32, 18  # a cell is a little smaller than the smallest face that can be read at 720p
_SAMPLES_PER_SIDE = 4  # of a cell: their mean evens out the sensor's noise
_MOTION_LEVELS = 12  # the change in any one cell when something moves
_NEW_SHOT_LEVELS = 12  # the mean change from one shot to the next


def thumbnail(frame: Frame) -> Array:
    width, height = _SIZE
    picture, _ = frame.draft(math.inf)
    samples = cv2.resize(picture, (width * _SAMPLES_PER_SIDE, height * _SAMPLES_PER_SIDE))
    return cv2.resize(samples, _SIZE, interpolation=cv2.INTER_AREA)


def has_moved(before: Array, after: Array) -> bool:
    return cv2.norm(before, after, cv2.NORM_INF) > _MOTION_LEVELS


def is_new_shot(before: Array, after: Array) -> bool:
    return cv2.norm(before, after, cv2.NORM_L1) / after.size > _NEW_SHOT_LEVELS
