"""What the window remembers. The format is described in docs/formats.md."""

from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from lipread.errors import LipreadError
from lipread.live.actions import SLIDES, Binding
from lipread.storage import read_json, user_folder, write_json

FORMAT = 1


@dataclass
class RecorderSettings:
    corpus: str = ""
    speaker: str = ""
    """The code of whoever sat last in that corpus."""
    mode: str = ""
    microphone: str = ""
    hands_free: bool = True
    countdown: Annotated[int, Meta(ge=0, le=9)] = 2


@dataclass
class Settings:
    """Whether actions are on is not here: they are off at every start."""

    format: int = FORMAT
    camera: str = "camera:0"
    mirror: bool = True
    model: str = ""
    """A model folder, or nothing for the bundled one."""
    engine: str = "fusion"
    ignored: list[str] = field(default_factory=list)
    """Commands that are switched off. Stored this way round so that new ones start switched on."""
    sensitivity: Annotated[float, Meta(ge=0, le=1)] = 0.5
    profile: str = ""
    bindings: dict[str, Binding] = field(default_factory=lambda: dict(SLIDES))
    wake_command: str = ""
    event_title: str = "Can a computer read your lips?"
    event_screen: str = ""
    event_ignored: list[str] = field(default_factory=list)
    recorder: RecorderSettings = field(default_factory=RecorderSettings)
    geometry: str = ""

    def save(self) -> None:
        _path().parent.mkdir(parents=True, exist_ok=True)
        write_json(_path(), self)


def load_settings() -> tuple[Settings, str]:
    """The settings, and what was wrong with them if the defaults had to serve."""
    path = _path()
    if not path.exists():
        return Settings(), ""
    try:
        return read_json(path, Settings, FORMAT, LipreadError), ""
    except LipreadError as error:
        # Set aside, or the next save would destroy what the user may still mend.
        places = (path.with_name(f"settings.unread{number}.json") for number in count(1))
        kept = path.replace(next(place for place in places if not place.exists()))
        return Settings(), f"{error} It was kept as {kept.name}."


def _path() -> Path:
    return user_folder() / "settings.json"
