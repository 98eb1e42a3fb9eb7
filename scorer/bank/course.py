"""The texts that a bank's questions are about, from files and folders."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from kb.documents import MAX_CHARACTERS, SUFFIXES, read_document
from kb.errors import FoilscoreError
from scorer.records.course import PARAGRAPH_END, Course
from scorer.runtime.files import display_name, read_bytes

_KINDS = "text, Markdown, Word, PowerPoint or PDF"
_NAMED = 3


def read_course(paths: str | Path | Iterable[str | Path], *, but: Iterable[Path] = ()) -> Course:
    """Text, Markdown, Word, PowerPoint and PDF files, and folders of them, as one text.

    `but` names files that are no part of the course, though they lie in one of its folders.
    """
    given = [Path(paths)] if isinstance(paths, str | Path) else list(map(Path, paths))
    texts, places, size = list[str](), list[str](), 0
    unread: list[str] = []
    for path, name in _files(given, {path.resolve() for path in but}, unread):
        paragraphs = read_document(display_name(path), read_bytes(path))
        if scans := [place for text, place in paragraphs if not text]:
            unread.append(f"{name}: only a picture on {_some(scans)}")
        elif not paragraphs:
            unread.append(f"{name}: has no text")
        texts += (text for text, _ in paragraphs)
        places += (f"{name}, {place}" if place else name for _, place in paragraphs)
        if (size := size + sum(len(text) for text, _ in paragraphs)) > MAX_CHARACTERS:
            raise FoilscoreError(
                f"{path}: takes the course's texts past {MAX_CHARACTERS:,} characters. "
                "Give only those that these questions are about."
            )
    if not size:
        named = _some([display_name(path) for path in given])
        raise FoilscoreError(f"{named}: no text found. Give {_KINDS} files.")
    course = Course(PARAGRAPH_END.join(texts))
    course.places, course.unread = places, unread
    return course


def _files(given: list[Path], seen: set[Path], unread: list[str]) -> Iterator[tuple[Path, str]]:
    """Each file once, with a name that gives away no more of its path than tells it apart."""
    for top in given:
        found = [(top, Path(display_name(top)).name)]
        if top.is_dir():
            inside = (path.relative_to(top) for path in sorted(top.rglob("*")) if path.is_file())
            shown = [p for p in inside if not any(part.startswith((".", "~$")) for part in p.parts)]
            found = [(top / p, p.as_posix()) for p in shown if (top / p).resolve() not in seen]
            if others := [name for path, name in found if path.suffix.lower() not in SUFFIXES]:
                unread.append(f"{_some(others)}: not {_KINDS}")
            found = [(path, name) for path, name in found if path.suffix.lower() in SUFFIXES]
        seen.update(path.resolve() for path, _ in found)
        yield from found


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + more
