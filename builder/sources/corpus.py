"""Plain texts as articles: JSON Lines, or documents."""

import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from unicodedata import normalize

from builder.pieces import InputFile, Piece
from builder.records import Batch, batched
from kb.decoding import decode
from kb.documents import SUFFIXES, read_document
from kb.errors import FoilscoreError
from kb.text import normal_name

_FILES_PER_SOURCE = 100
_SHAPE = 'Each line must be like {"title": "Kimchi", "text": "Kimchi is a Korean dish."}.'


def open_corpus(paths: Sequence[Path]) -> list["JsonLines | Documents"]:
    lines, texts = [], []
    for file in map(InputFile, paths):
        if _is_json_lines(file):
            lines.append(JsonLines(file))
        else:
            texts.append(file.path)
    titled = list(zip(_titles(texts), texts, strict=True))
    groups = range(0, len(texts), _FILES_PER_SOURCE)
    return [*lines, *(Documents(titled[start : start + _FILES_PER_SOURCE]) for start in groups)]


def _is_json_lines(file: InputFile) -> bool:
    suffix = file.path.suffix.lower()
    if suffix in SUFFIXES and suffix != ".txt":
        return False
    head = file.head().lstrip()
    if suffix == ".txt":
        return head.startswith(b'{"')
    if head.startswith(b"{") or not head:
        return True
    if not suffix:
        return False
    if head.startswith(b"["):
        raise FoilscoreError(
            f"{file.path} is a JSON list, not JSON Lines. Convert it with `jq -c '.[]'`."
        )
    raise FoilscoreError(
        f"{file.path} is neither JSON Lines nor a document ({', '.join(SUFFIXES)}). "
        f"Save it as one. In JSON Lines, {_SHAPE.replace('Each', 'each')}"
    )


def _titles(paths: Sequence[Path]) -> list[str]:
    """Files of one name are told apart by their folders: "Notes (week 2)"."""
    uses = Counter(normal_name(path.stem) for path in paths)
    top = os.path.commonpath([path.parent for path in paths]) if paths else ""
    folders = (", ".join(path.parent.relative_to(top).parts) for path in paths)
    return [
        f"{path.stem} ({folder})" if folder and uses[normal_name(path.stem)] > 1 else path.stem
        for path, folder in zip(paths, folders, strict=True)
    ]


class JsonLines:
    boundary = b"\n"

    def __init__(self, file: InputFile) -> None:
        self.file = file

    def read(self, piece: Piece) -> Iterator[Batch]:
        return batched(piece, self._add_lines)

    def _add_lines(self, batch: Batch, lines: bytes) -> None:
        for line in lines.split(b"\n"):
            if line and not line.isspace():
                _add(batch, *self._fields(line))

    def _fields(self, line: bytes) -> tuple[str, str]:
        try:
            record = json.loads(decode(line, str(self.file.path)))
            fields = {name.lower(): value for name, value in record.items()}
            title, text = fields.get("title") or fields.get("id"), fields["text"] or ""
            if isinstance(title, str | int) and isinstance(text, str):
                return str(title), text
            cause = "has no title, or a text that is not a string"
        except (KeyError, AttributeError):
            cause = 'has no "text"'
        except (ValueError, RecursionError):
            cause = "is not JSON"
        raise FoilscoreError(f"{self.file.path}:{self._number(line)} {cause}. {_SHAPE}")

    def _number(self, line: bytes) -> int:
        """A piece does not know how many lines come before it, and only an error needs to."""
        number = 1
        held = b""
        for _, data in self.file.stream():
            *lines, held = (held + data).split(b"\n")
            if line in lines:
                return number + lines.index(line)
            number += len(lines)
        return number


class Documents:
    """Each file is an article, and its name is the title."""

    boundary = None

    def __init__(self, titled: Sequence[tuple[str, Path]]) -> None:
        self.file, self._titled = InputFile(titled[0][1]), titled

    def read(self, piece: Piece) -> Iterator[Batch]:
        batch, size = Batch(), 0
        for title, path in self._titled:
            paragraphs = [paragraph.text for paragraph in read_document(path)]
            batch.skipped["scanned pages"] += paragraphs.count("")
            text = "\n".join(paragraphs)
            _add(batch, title, text)
            if (size := size + len(text)) >= piece.batch_bytes:
                yield batch
                batch, size = Batch(), 0
        yield batch


def _add(batch: Batch, title: str, text: str) -> None:
    # Wikipedia composes its accents; a Mac's file names and some PDFs' texts do not.
    title, text = (
        " ".join(normalize("NFC", title).replace("_", " ").split()),
        normalize("NFC", text),
    )
    if not title:
        batch.skipped["texts without a title"] += 1
    elif not text or text.isspace():
        batch.skipped["empty texts"] += 1
    else:
        batch.articles.append(title.encode(errors="replace").decode())
        batch.texts.append(text.encode(errors="replace"))
        batch.kept["plain texts"] += 1
