"""What a teacher has done to one bank, kept on disk from step to step, and for her alone."""

import hashlib
import json
import os
import re
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, Literal, NamedTuple, Self

from filelock import FileLock, Timeout

from kb.errors import FoilscoreError
from kb.paths import data_folder
from scorer.runtime.output import write_whole
from scorer.saving import Edit, Option

FORMAT = 1
Shelf = Literal["bank", "texts", "responses"]  # where a draft keeps the files dropped on the page
_NOT_IN_A_NAME = re.compile(r'[\\/:*?"<>|\0-\x1f]|^\.')


class Upload(NamedTuple):
    name: str
    stream: IO[bytes]


@dataclass(frozen=True)
class Step:
    """What one Undo takes back: a question's new form, or findings accepted or shown again."""

    label: str
    question: str | None = None  # one of `identities`
    edit: Edit | None = None
    stale: tuple[int, ...] = ()  # places of options changed since she last saw their feedback
    accept: tuple[str, ...] = ()  # lines of the accepted-findings file
    restore: tuple[str, ...] = ()


@dataclass
class Draft:
    """Steps name questions by their content, so they outlive other changes to the bank's file."""

    folder: Path
    name: str
    source: str | None = None  # the bank's own path; None if it was dropped on the page
    steps: list[Step] = field(default_factory=list)
    done: int = 0  # the steps past this many are undone
    downloaded: str = ""  # the `state` that was last downloaded

    @classmethod
    def of_file(cls, path: Path) -> Self:
        source = path.resolve()
        return cls._resumed(_digest(os.fsencode(source)), source.name, str(source))

    @classmethod
    def of_upload(cls, upload: Upload) -> Self:
        """The same file dropped again finds its draft."""
        name, content = _file_name(upload.name), upload.stream.read()
        draft = cls._resumed(_digest(f"{name}\0".encode() + content), name, None)
        write_whole(draft.shelf("bank") / name, content)
        return draft

    @classmethod
    def _resumed(cls, key: str, name: str, source: str | None) -> Self:
        folder = private_folder() / key
        return cls._read(folder) if (folder / "draft.json").exists() else cls(folder, name, source)

    @classmethod
    def _read(cls, folder: Path) -> Self:
        file = folder / "draft.json"
        try:
            stored = json.loads(file.read_bytes())
            if stored.pop("format") != FORMAT:
                raise FoilscoreError(
                    f"{file}: is from a later foilscore. Upgrade to go on with it."
                )
            return cls(folder, **stored | {"steps": list(map(_step, stored["steps"]))})
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise FoilscoreError(f"{file}: is damaged. Delete it to start afresh.") from error

    @classmethod
    def unfinished(cls) -> list[Self]:
        """The drafts that hold edits, latest first. A damaged one is told of with its bank."""
        drafts = []
        for file in sorted(private_folder().glob("*/draft.json"), key=lambda f: -f.stat().st_mtime):
            with suppress(FoilscoreError):
                drafts.append(cls._read(file.parent))
        return [draft for draft in drafts if draft.latest()]

    @classmethod
    def sweep(cls) -> None:
        """Delete the copies that a killed editor left, where they go with no edit."""
        for folder in filter(Path.is_dir, private_folder().iterdir()):
            with suppress(FoilscoreError), (draft := cls._resumed(folder.name, "", None)).claim():
                draft.delete_if_unedited()

    @property
    def bank_path(self) -> Path:
        return Path(self.source) if self.source else self.folder / "bank" / self.name

    @property
    def state(self) -> str:
        """Equal for equal edits."""
        return _digest(repr(sorted((q, step.edit) for q, step in self.latest().items())).encode())

    def latest(self) -> dict[str, Step]:
        """The step that gave each edited question its present form."""
        return {s.question: s for s in self.steps[: self.done] if s.question and s.edit}

    def write(self) -> None:
        self.folder.mkdir(exist_ok=True)
        stored = {"format": FORMAT} | {k: v for k, v in vars(self).items() if k != "folder"}
        write_whole(self.folder / "draft.json", [json.dumps(stored, default=vars)])

    def shelf(self, shelf: Shelf) -> Path:
        (self.folder / shelf).mkdir(parents=True, exist_ok=True)
        return self.folder / shelf

    def files(self, shelf: Shelf) -> list[Path]:
        return sorted(self.shelf(shelf).iterdir())

    @contextmanager
    def claim(self) -> Iterator[None]:
        """Two programs on one draft would each overwrite the other's steps."""
        lock = FileLock(self.folder.with_suffix(".lock"), blocking=False, thread_local=False)
        try:
            lock.acquire()
        except Timeout as error:
            raise FoilscoreError(
                f"{self.name}: is open in another score-edit. Use that one, or stop it first."
            ) from error
        try:
            yield
        finally:
            lock.release()

    def delete(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def delete_if_unedited(self) -> None:
        if not self.latest():
            self.delete()


def private_folder() -> Path:
    """Drafts hold exam questions and learners' answers, so other users may not look in."""
    folder = data_folder() / "drafts"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def store(upload: Upload, folder: Path) -> Path:
    """Keep a dropped file under its own name, which findings cite."""
    path = folder / _file_name(upload.name)
    write_whole(path, upload.stream.read())
    return path


def content_of(question: Edit) -> str:
    parts = [question.stem, [option.text for option in question.options], question.keys]
    return _digest(json.dumps(parts).encode())


def identities(contents: Sequence[str]) -> list[str]:
    """A name for each question. Twins are told apart by order, while there are as many of them."""
    twins, seen, names = Counter(contents), Counter[str](), []
    for content in contents:
        seen[content] += 1
        names.append(f"{content} {seen[content]}/{twins[content]}")
    return names


def _step(stored: dict[str, Any]) -> Step:
    if edit := stored["edit"]:
        edit = Edit(**edit | {"options": tuple(Option(**option) for option in edit["options"])})
    lists = {name: tuple(stored[name]) for name in ("stale", "accept", "restore")}
    return Step(stored["label"], stored["question"], edit, **lists)


def _file_name(name: str) -> str:
    return _NOT_IN_A_NAME.sub("_", name).encode()[-200:].decode(errors="ignore") or "unnamed"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]
