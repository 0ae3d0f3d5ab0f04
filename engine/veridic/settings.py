"""Every setting, with its default. `veridic.yaml` and the flags use these names."""

import os
from collections.abc import Iterable, Mapping
from datetime import date
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec
from msgspec import Meta, Struct

from veridic.errors import InputError

FORMAT = 1
FILE_NAMES = ("veridic.yaml", "veridic.yml")

_PATH_LISTS = ("sources", "exclude", "rules")
_PATHS = ("index", "gguf", "models", "calibration", "cache", "log")


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    sources: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()  # files and folders within the folders of `sources` that are not evidence
    index: str | None = None
    rules: tuple[str, ...] = ()
    thresholds: dict[str, str] = {}
    as_of: str | None = None
    verifier: Literal["auto", "nli", "gguf"] = "auto"
    gguf: str | None = None
    embedder: str | None = None
    models: str | None = None
    calibration: str | None = None
    cache: str | None = None
    unverified: Literal["mark", "drop"] = "mark"
    endpoint: str | None = None
    endpoint_model: str | None = None
    log: str | None = None
    operator: str | None = None
    threads: Annotated[int, Meta(ge=1, le=1024)] | None = None

    @classmethod
    def build(cls, base: "Settings | None" = None, **overrides: Any) -> "Settings":
        """`base` with the overrides, validated. Thresholds are merged by name; any other value is replaced."""
        values = _checked(msgspec.structs.asdict(base or cls()))
        changes = _checked(overrides)
        changes["thresholds"] = values["thresholds"] | changes.get("thresholds", {})
        return cls(**values | changes)

    @classmethod
    def load(cls, path: str | os.PathLike[str] | None = None) -> "Settings":
        """The settings in a file, or in the working folder's `veridic.yaml`, or else the defaults."""
        file = Path(path) if path else find_file()
        if file is None:
            return cls()
        try:
            values = _checked(_read(file))
        except InputError as error:
            raise InputError(f"{file}: {error}") from error
        return cls(**_relative_to(file.parent, values))

    def excluding(self, *paths: str | Path | None) -> "Settings":
        """These settings, with the paths, the cache and the log kept out of the index and of the sources."""
        paths = (*paths, self.cache, self.log, self.log and f"{self.log}.lock")
        folders = {Path(source).resolve() for source in self.sources}
        files = [str(path) for path in paths if path and str(path) != "-"]
        inside = [file for file in files if self.index or folders.intersection(Path(file).resolve().parents)]
        return msgspec.structs.replace(self, exclude=tuple(dict.fromkeys((*self.exclude, *inside))))


def find_file() -> Path | None:
    return next((Path(name) for name in FILE_NAMES if Path(name).exists()), None)


def _read(file: Path) -> dict[str, Any]:
    import yaml

    try:
        # Every value is read as text, so that `operator: no` and `as_of: 2024-01-01` stay as they were typed.
        root = yaml.compose(file.read_bytes(), yaml.SafeLoader)
        values = _plain(root) if root else None
    except OSError as error:
        raise InputError(f"{error.strerror}. Check the path of the settings file.") from error
    except (yaml.YAMLError, RecursionError) as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        cause = f"line {mark.line + 1}: {problem}" if mark else "it is not UTF-8 or UTF-16 text, or it contains itself"
        raise InputError(f"This is not valid YAML ({cause}).") from error
    if not isinstance(values, dict | None):
        raise InputError("Write each setting as `name: value` on a line of its own.")
    values = {name.lower().replace("-", "_"): value for name, value in (values or {}).items()}
    if (version := values.pop("format", str(FORMAT))) != str(FORMAT):
        raise InputError(
            f"`format` is the version of this file, and this Veridic reads {FORMAT}, not {version!r}. "
            "Upgrade Veridic, or use --format to choose a report's format."
        )
    return values


def _plain(node: Any) -> Any:
    if node.id == "scalar":
        return None if node.tag.endswith(":null") else node.value
    if node.id == "sequence":
        return [_plain(item) for item in node.value]
    values = {}
    for key, value in node.value:
        if str(key.value) in values:
            raise InputError(f"{key.value} is set twice (line {key.start_mark.line + 1}). Keep one, or make a list.")
        values[str(key.value)] = _plain(value)
    return values


def _checked(values: Mapping[str, Any]) -> dict[str, Any]:
    fields = {field.name: field for field in msgspec.structs.fields(Settings)}
    checked = {}
    for name, value in values.items():
        if name not in fields:
            raise InputError(f"There is no setting {name!r}. {_suggestion(name, fields)}")
        checked[name] = getattr(Settings(), name) if value is None else _converted(name, value, fields[name].type)
    return checked


def _converted(name: str, value: Any, kind: Any) -> Any:
    if get_origin(kind) is Literal:
        if (choice := str(value).lower()) not in get_args(kind):
            raise InputError(f"{name} cannot be {value!r}. {_suggestion(choice, get_args(kind))}")
        return choice
    if name == "as_of":
        return _day(value)
    try:
        return msgspec.convert(_as_text(name, value), kind, strict=name != "threads")
    except (msgspec.ValidationError, TypeError, ValueError) as error:
        raise InputError(f"{name} cannot be {value!r}. Give {_expected(name)}.") from error


def _as_text(name: str, value: Any) -> Any:
    if name in _PATH_LISTS and not isinstance(value, Mapping):
        return [_path(item) for item in ([value] if isinstance(value, str | os.PathLike) else value)]
    if name in (*_PATHS, "embedder"):
        return _path(value)
    if name == "thresholds" and isinstance(value, Mapping):
        return {key: str(limit) if isinstance(limit, int | float) else limit for key, limit in value.items()}
    return value


def _path(value: Any) -> str:
    # An unset shell variable gives "", which would otherwise mean the whole working folder.
    if not os.fspath(value).strip():
        raise ValueError("an empty path")
    return str(os.path.expanduser(value))  # noqa: PTH111 (a Path would respell what the user typed)


def _day(value: Any) -> str:
    try:
        day = value if isinstance(value, date) else date.fromisoformat(str(value).strip())
    except ValueError as error:
        raise InputError(f"as_of cannot be {value!r}. Give a date as YYYY-MM-DD, such as 2025-03-31.") from error
    return day.isoformat()[:10]


def _expected(name: str) -> str:
    if name in _PATH_LISTS:
        return "a path, or a list of paths"
    if name in _PATHS:
        return "one path"
    return {"thresholds": "names with their values", "threads": "a whole number from 1 to 1024"}.get(name, "one text")


def _suggestion(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(word, list(known), n=1)
    return f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(known)}."


def _relative_to(folder: Path, values: dict[str, Any]) -> dict[str, Any]:
    moved = dict(values)
    for name, value in values.items():
        if name in ("sources", "exclude"):
            moved[name] = tuple(str(folder / path) for path in value)
        elif name == "rules":
            moved[name] = tuple(_path_or_name(folder, path) for path in value)
        elif value and name == "embedder":
            moved[name] = _path_or_name(folder, value)
        elif value and name in _PATHS:
            moved[name] = str(folder / value)
    return moved


def _path_or_name(folder: Path, value: str) -> str:
    """A shipped rule pack and a hub's model go by name, so they are paths only if they look like one."""
    is_path = (folder / value).exists() or value.startswith(".") or value.lower().endswith((".yaml", ".yml"))
    return str(folder / value) if is_path else value
