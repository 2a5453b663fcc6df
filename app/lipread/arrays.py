"""The one array type. Shapes and units are stated where the arrays are made."""

from typing import Any

from numpy.typing import NDArray

type Array = NDArray[Any]
