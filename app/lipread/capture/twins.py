"""Numbers devices that have the same name, such as two webcams of one model."""

from collections import Counter
from collections.abc import Iterable


def number_twins(devices: Iterable[tuple[int, str]]) -> dict[int, str]:
    """Names by device number, in the order given. The second of a name becomes "Name (2)"."""
    names: dict[int, str] = {}
    seen: Counter[str] = Counter()
    for number, name in devices:
        seen[name] += 1
        names[number] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return names
