"""The options that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Option

from kb.command import tell

Documents = Annotated[
    list[Path] | None,
    Option(
        "--document", metavar="PATH", help="The course's texts: a file or a folder. Repeatable."
    ),
]
Columns = Annotated[
    str | None,
    Option(metavar="MAP", help="Name a spreadsheet's columns: stem=Q,key=K,options=A+B+C."),
]
Kb = Annotated[
    str | None,
    Option(metavar="DIR", help="A knowledge base, or core. By default yours, else core."),
]
Model = Annotated[
    str, Option(metavar="NAME", help="The ranker: full, paper, or a file from score-train.")
]
Models = Annotated[
    Path | None, Option(metavar="DIR", help="Keep the language models here, not in the cache.")
]
Offline = Annotated[bool, Option("--offline", help="Never fetch the language models.")]


def course_of(documents: list[Path] | None, *own_files: Path | None) -> str | None:
    """What --document names, less the command's own files. It tells what it could not read."""
    if not documents:
        return None
    from scorer.bank.course import read_course

    course = read_course(documents, but=filter(None, own_files))
    for note in course.unread:
        tell(f"not read: {note}")
    return course
