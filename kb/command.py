"""What every command does around its job."""

import errno
import io
import os
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import typer

from kb.errors import FoilscoreError
from kb.printable import printable

BAD_INPUT = 2
PIPE_CLOSED = 141  # as a shell reports it
UNEXPECTED = (
    "`score --setup` mends a damaged language model, and `kb-info --verify` finds a damaged "
    "knowledge base. If both are sound, the fault is foilscore's: set FOILSCORE_DEBUG=1, run the "
    "command again and report what it prints."
)


def run(command: Callable[..., None]) -> None:
    """Run `command` with the process's arguments; a user's fault ends it without a traceback."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, Path(os.devnull).open("r+", encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):  # the same bytes on every system
        sys.stdout.reconfigure(
            encoding="utf-8",
            errors="backslashreplace",
            newline="\n",
            line_buffering=True,  # so a closed pipe shows while the command can still end quietly
        )
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    guarded = _faults_told()(command)
    app.command(context_settings={"help_option_names": ["-h", "--help"]})(guarded)
    app()


@contextmanager
def _faults_told() -> Iterator[None]:
    """Python and typer end with status 1 on a fault, and ours means that findings were made."""
    try:
        yield
    except (typer.Exit, typer.BadParameter, KeyboardInterrupt, SystemExit):
        raise
    except BrokenPipeError:
        _silence(sys.stdout)
        sys.exit(PIPE_CLOSED)
    except (FoilscoreError, OSError) as error:
        tell(f"error: {error}")
        sys.exit(BAD_INPUT)
    except BaseException as error:  # a panic in a Rust library is no Exception
        if os.environ.get("FOILSCORE_DEBUG"):
            traceback.print_exc()
        tell(f"error: unexpected {type(error).__name__}: {str(error)[:300]}\n{UNEXPECTED}")
        sys.exit(BAD_INPUT)


def tell(message: str) -> None:
    """Write to standard error a message that may quote users' text."""
    write(sys.stderr, [printable(message), "\n"])


def write(stream: TextIO, pieces: Iterable[str]) -> None:
    """If `head` or a pager closes the stream, the writing stops and the command goes on."""
    try:
        stream.writelines(pieces)
        stream.flush()
    except OSError as error:
        _silence(stream)
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows says the latter
            raise


def _silence(stream: TextIO) -> None:
    """Or the flush at exit would fail as well."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
