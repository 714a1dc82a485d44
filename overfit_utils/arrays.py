"""The array type that the library's annotations use."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
