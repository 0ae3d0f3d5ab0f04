"""Where rule files come from: the disk, pasted text or a report."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from os import PathLike
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from veridic import shipped
from veridic.documents.text import decode
from veridic.errors import RuleError, VeridicError
from veridic.reasoning import limits
from veridic.reasoning.problems import Place, closest, mistake, suggestion
from veridic.reasoning.snapshot import RuleFile, RuleSnapshot


class PackFile:
    """A pasted pack. It can read no table file."""

    def __init__(self, file: RuleFile, shown: str | None = None) -> None:
        self.file = file
        self.shown = shown or file.name  # in messages
        self.tables: dict[str, RuleFile] = {}  # those that it has read

    def table(self, name: str, place: Place) -> tuple[RuleFile, str]:
        """A table file, and its name in messages."""
        raise mistake(place, "a pasted pack cannot read a file", "Write the table's `rows` in the pack itself.")

    def _beside(self, name: str) -> str:
        return str(PurePosixPath(self.file.name).parent / name.replace("\\", "/"))


class DiskFile(PackFile):
    def __init__(self, path: Path, name: str, core: bool = False) -> None:
        file = _read(path, name, limits.FILE_BYTES)
        super().__init__(replace(file, role="core") if core else file, str(path))
        self._folder = path.parent

    def table(self, name: str, place: Place) -> tuple[RuleFile, str]:
        path = self._folder / name.replace("\\", "/")
        try:
            inside = path.resolve().is_relative_to(self._folder.resolve())
            exists = inside and path.is_file()
        except (OSError, ValueError, RuntimeError):
            inside, exists = True, False
        if not inside or Path(name).is_absolute():
            message = f"`{name}` is not a path within the folder of this rule file"
            raise mistake(place, message, "Copy the table beside the rule file, and give only its name.")
        if not exists:
            guess = closest(name, sorted(other.name for other in self._folder.iterdir() if other.suffix != ".yaml"))
            fix = f"Did you mean `{guess}`?" if guess else "Save it as CSV beside the rule file."
            raise mistake(place, f"the table `{name}` does not exist", fix)
        if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
            raise mistake(place, f"`{name}` is a workbook, not a CSV file", "Use Save As, and choose CSV UTF-8.")
        try:
            file = replace(_read(path, self._beside(name), limits.TABLE_BYTES), role="table")
        except VeridicError as error:
            raise mistake(place, str(error), "Save the table as CSV UTF-8.") from error
        self.tables[file.name] = file
        return file, str(path)


class RecordedFile(PackFile):
    def __init__(self, file: RuleFile, snapshot: RuleSnapshot, partial: bool) -> None:
        super().__init__(file)
        self._partial = partial
        self._recorded = {other.name: other for other in snapshot.files if other.role == "table"}

    def table(self, name: str, place: Place) -> tuple[RuleFile, str]:
        file = self._recorded.get(self._beside(name))
        if file is None or (file.omitted and not self._partial):
            why = f"was too large to keep in the report (SHA-256 {file.sha256})" if file else "is not in the report"
            raise RuleError(f"The table {name} {why}. Give the rules that use it with --rules.")
        self.tables[file.name] = file
        return file, file.name


def core_files() -> list[PackFile]:
    folder = shipped.RULES / "core"
    return [DiskFile(path, f"core/{path.name}", core=True) for path in _rule_files(folder)]


def disk_files(paths: Iterable[str | PathLike[str]]) -> list[PackFile]:
    """Each rule file once, in the order given. Those of the shipped core are left out."""
    seen = {path.resolve() for path in _rule_files(shipped.RULES / "core")}
    files: dict[str, PackFile] = {}
    for number, given in enumerate(paths, 1):
        root = locate(given)
        found = _rule_files(root)
        if not found:
            raise RuleError(f"{root} holds no .yaml file. Start one with: veridic rules new {root / 'pack.yaml'}")
        folder = root if root.is_dir() else root.parent
        # Two folders of the same name must not share their tables' names.
        prefix = folder.resolve().name if root.is_dir() else root.stem
        if any(name.startswith(f"{prefix}/") for name in files) or prefix == "core":
            prefix = f"{prefix}-{number}"
        for path in found:
            if path.resolve() not in seen:
                seen.add(path.resolve())
                name = f"{prefix}/{path.relative_to(folder).as_posix()}"
                files[name] = DiskFile(path, name)
    return list(files.values())


def paths_of(given: Iterable[str | PathLike[str]]) -> set[Path]:
    return {path.resolve() for root in given for path in _rule_files(locate(root))}


def pasted_files(texts: Mapping[str, str]) -> list[PackFile]:
    files: list[PackFile] = []
    for name, text in texts.items():
        data = text.encode(errors="replace")
        if len(data) > limits.FILE_BYTES:
            raise RuleError(f"{name} is past the limit of {limits.FILE_BYTES:,} bytes. Split it.")
        files.append(PackFile(RuleFile(name, sha256(data).hexdigest(), data.decode())))
    return files


def recorded_files(snapshot: RuleSnapshot, partial: bool) -> list[PackFile]:
    return [RecordedFile(file, snapshot, partial) for file in snapshot.files if file.role != "table"]


def for_the_record(files: Iterable[PackFile]) -> tuple[RuleFile, ...]:
    kept: dict[tuple[str, str], RuleFile] = {}
    for pack in files:
        kept[pack.file.role, pack.file.name] = pack.file
        for table in pack.tables.values():
            large = len(table.text) > limits.RECORDED_TABLE_BYTES
            kept[table.role, table.name] = replace(table, text="", omitted=True) if large else table
    return tuple(kept.values())


def shipped_packs() -> list[str]:
    return sorted(path.name for path in shipped.RULES.iterdir() if path.is_dir())


def shipped_folder(name: str) -> Path:
    if name not in shipped_packs():
        raise RuleError(f"No pack `{name}` is shipped. {suggestion(name, shipped_packs(), 'shipped packs')}")
    return shipped.RULES / name


def locate(given: str | PathLike[str]) -> Path:
    """A file or folder of rules, or else the shipped pack of that name."""
    path = Path(given).expanduser()
    name = path.as_posix().removeprefix("rules/")
    if name in shipped_packs() and not _rule_files(path):
        return shipped.RULES / name
    if not path.exists():
        raise RuleError(f"{path}: no such rule file or folder. {suggestion(name, shipped_packs(), 'shipped packs')}")
    return path


def _rule_files(root: Path) -> list[Path]:
    if not root.is_dir():
        return [root] if root.exists() else []
    return sorted(
        path
        for path in root.rglob("*")
        if path.suffix.lower() in (".yaml", ".yml")
        and path.is_file()
        and path.name != "veridic.yaml"
        and not any(part.startswith(".") for part in path.relative_to(root).parts)
    )


def _read(path: Path, name: str, limit: int) -> RuleFile:
    try:
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise RuleError(f"{path} cannot be read: {error.strerror}.") from error
    if len(data) > limit:
        raise RuleError(f"{path} is past the limit of {limit:,} bytes. Split it.")
    text = decode(data)
    of_bytes, of_text = sha256(data).hexdigest(), sha256(text.encode(errors="replace")).hexdigest()
    return RuleFile(name, of_bytes, text, text_sha256="" if of_text == of_bytes else of_text)
