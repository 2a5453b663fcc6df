"""What the window remembers. The format is described in docs/formats.md."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal

from filelock import FileLock
from msgspec import Meta

from lipread.actions.bindings import SLIDES, Binding
from lipread.actions.speech.messages import VoiceChoice
from lipread.errors import LipreadError
from lipread.event.tally import Tally
from lipread.storage import read_json, user_folder, write_json

FORMAT = 1
LONGEST_COUNTDOWN = 9  # seconds: one digit on the screen

_LOCK_TIMEOUT = 2.0  # seconds; another window holds the lock for one small write


@dataclass(frozen=True)
class RecorderSettings:
    corpus: str = ""
    speaker: str = ""
    """The code of whoever was recorded last in that corpus."""
    mode: str = ""
    microphone: str = ""
    hands_free: bool = True
    countdown: Annotated[int, Meta(ge=0, le=LONGEST_COUNTDOWN)] = 2


@dataclass(frozen=True)
class Settings:
    """Whether actions are on is not here: they are off at every start."""

    format: int = FORMAT
    camera: str = "camera:"
    """With nothing after the colon, the best camera that is attached."""
    mirror: bool = True
    model: str = ""
    """A model folder, or nothing for the bundled one."""
    engine: str = "fusion"
    ignored: tuple[str, ...] = ()
    """Commands that are switched off. Stored this way round so that new ones start switched on."""
    sensitivity: Annotated[float, Meta(ge=0, le=1)] = 0.5
    profile: str = ""
    bindings: Mapping[str, Binding] = field(default_factory=lambda: dict(SLIDES))
    wake_command: str = ""
    event_title: str = "Can a computer read your lips?"
    event_screen: str = ""
    event_ignored: tuple[str, ...] = ()
    event_cards: tuple[str, ...] = ()
    """The organiser's own cards, read from their spelling."""
    event_names_cards: bool = False
    """Whether visitors have no input device, so that the game names the card to mouth."""
    event_tally: Tally = field(default_factory=Tally)
    typed: tuple[str, ...] = ()
    """Commands that the user has typed, and may or may not have taught."""
    speak_phrases: tuple[str, ...] = ()
    """With none, the starter list."""
    speak_voice: str = ""
    speak_speed: Annotated[float, Meta(ge=-1, le=1)] = 0.0
    appearance: Literal["system", "light", "dark"] = "system"
    has_seen_guide: bool = False
    shows_how_it_reads: bool = False
    recorder: RecorderSettings = RecorderSettings()
    geometry: str = ""

    @property
    def voice(self) -> VoiceChoice:
        return VoiceChoice(self.speak_voice, self.speak_speed)


def load_settings() -> tuple[Settings, str]:
    """The settings, and what was wrong with them if the defaults had to serve."""
    try:
        stored, fault = _read_or_set_aside(_path())
    except LipreadError as error:
        stored, fault = None, str(error)
    return stored or Settings(), fault


def save_settings(settings: Settings, since: Settings | None = None) -> None:
    """Store what differs from `since`, and keep what another window has stored meanwhile.

    Without `since`, they are stored whole. Raises `LipreadError` or `OSError`.
    """
    path = _path()
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(".settings.lock"), timeout=_LOCK_TIMEOUT):
        stored = _read_or_set_aside(path)[0]
        write_json(path, _merged(since, settings, stored) if since and stored else settings)


def _read_or_set_aside(path: Path) -> tuple[Settings | None, str]:
    """The stored settings if any, and a fault to show. Raises if a bad file stays in the way."""
    if not path.exists():
        return None, ""
    try:
        return read_json(path, Settings, FORMAT, LipreadError), ""
    except LipreadError as fault:
        # Set aside, or the next save would destroy what the user may still mend.
        places = (path.with_name(f"settings.unread{number}.json") for number in count(1))
        try:
            kept = path.replace(next(place for place in places if not place.exists()))
        except OSError as error:
            raise LipreadError(
                f"{fault} It cannot be moved ({error.strerror}), so no setting will be kept."
            ) from error
        return None, f"{fault} It was kept as {kept.name}."


def _merged(before: Any, ours: Any, theirs: Any) -> Any:
    """`theirs`, with the changes that led from `before` to `ours`."""
    match ours:
        case Settings() | RecorderSettings():
            parts = {
                part.name: _merged(*(getattr(each, part.name) for each in (before, ours, theirs)))
                for part in fields(ours)
            }
            if isinstance(ours, RecorderSettings):  # a speaker's code holds only in its own corpus
                has_moved = (ours.corpus, ours.speaker) != (before.corpus, before.speaker)
                latest = ours if has_moved else theirs
                parts["corpus"], parts["speaker"] = latest.corpus, latest.speaker
            return replace(ours, **parts)
        case dict():
            changed = {key: value for key, value in ours.items() if before.get(key) != value}
            kept = {key: value for key, value in theirs.items() if key in ours or key not in before}
            return kept | changed
        case tuple() if ours != before:  # in our order, and then whatever they have added
            staying = [each for each in ours if each in theirs or each not in before]
            return (*staying, *(each for each in theirs if each not in (*before, *ours)))
    return theirs if ours == before else ours


def _path() -> Path:
    return user_folder() / "settings.json"
