"""The one array type. Shapes and units are stated where the arrays are made."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
