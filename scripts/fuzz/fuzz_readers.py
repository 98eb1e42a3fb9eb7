"""Feeds damaged files to the readers of banks, responses and values, and to savers (on Linux).

Each may refuse a file, but must not crash, hang or run out of memory. The first file that
shows each fault is kept.
"""

import io
import random
import re
import resource
import signal
import time
import traceback
import zipfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from sample_banks import BANKS, RESPONSES, zipped

from kb.errors import FoilscoreError
from scorer.bank import read_bank
from scorer.overlap.values import values_overlap
from scorer.responses import read_responses
from scorer.runtime.files import read_text
from scorer.saving import FORMATS, BankFile, Edit, Option

ROOT = Path(__file__).resolve().parents[2]
MEMORY = 2_000_000_000
SECONDS_A_FILE = 3
LONG = 100_000  # bytes of repetition, which show work that grows faster than its input
SYMBOLS = "\n \t,;|\"'\\{}[]()<>&=~#%:*$.-_0²٣İß\0\x1b\xa0😀"
WORDS = (
    *(
        "| ",
        "|-|-|\n",
        "\t",
        "> ",
        "### ",
        "~~",
        "<details>",
        "</summary>",
        "✅",
        "Answer: ",
        " or ",
    ),
    *("A) ", "b. ", "1. ", "2) ", "ANSWER: ", "Answers\n", "Question 1", "- [x] ", "**", "\n\n"),
    *("::", "%50%", "%nan%", "####", "[html]", "[markdown]", "\\(", "\\)", "$$", "sep=", "```"),
    *("<p>", "</p>", "<sup>", "<img ", "<!--", "&lt;b>", "&amp;", "<![CDATA[", "]]>", "<a/>"),
    *("<math><mfrac>", "<tr><td>", "null", "NaN", "1e999", "-1", "[]", "{}", "\\ud800", "key"),
)
VALUES = """1 1/2 km\n1.5e3 m/s^2\n3 × 10⁸ square feet\n$5-10 million\nbetween 5 and 10 °C\n2:3\n4:6
the late 1800s\n5th century BC\n4 July 1776\n3:30 p.m.\ntwo hundred and six\n1 hour 30 minutes
at least \\(\\frac{1}{2}\\)\n2√2\nπ/2 radians\n1 in 4"""
TOKENS = [token.encode() for token in (*SYMBOLS, *WORDS)]
PIECE = re.compile(rb'<[^<>]*/>|<([\w:]+)[^<>]*>[^<>]*</\1>|(?<=")[^"<>]*(?=")|[^<>,\n]+|\n')

Maker = Callable[[random.Random], bytes]
Target = tuple[Maker, Callable[[], object]]  # what makes a file, and what reads it


def mutate(data: bytes, chance: random.Random) -> bytes:
    if data.startswith(b"PK\3\4") and chance.random() < 0.9:
        archive = zipfile.ZipFile(io.BytesIO(data))
        files = {name: archive.read(name) for name in archive.namelist()}
        victim = chance.choice(list(files))
        return zipped(files | {victim: mutate(files[victim], chance)})
    for _ in range(chance.choice((1, 1, 2, 4, 8))):
        pieces = [piece.span() for piece in PIECE.finditer(data)] or [(0, 0)]
        place = chance.randint(0, len(data))
        line = data.rfind(b"\n", 0, place) + 1
        # Whole elements, values and cells keep a file well-formed, and so reach deeper.
        start, end = chance.choice([chance.choice(pieces), (place, place), (line, place)])
        borrowed = data[slice(*chance.choice(pieces))]
        patch = chance.choice(
            [b"", borrowed, b"".join(chance.choices(TOKENS, k=chance.randint(1, 3)))]
        )
        if patch and chance.random() < 0.01:
            return data[:start] + patch * (LONG // len(patch)) + data[end:]
        data = data[:start] + patch + data[end:]
    return data


def compare_lines(path: Path) -> None:
    """Read each line as an option's value, and hold it against the next."""
    for one, other in pairwise(read_text(path).split("\n")):
        values_overlap(one, other, "What is the ratio?")


def save_edited(path: Path) -> None:
    """Edit each question, and save in the file's own format and in one other."""
    chance, file = random.Random(path.read_bytes()), BankFile(path)
    edits = {n: _edited(Edit.of(one), chance) for n, one in enumerate(file.bank.questions[:20])}
    for suffix in (None, chance.choice(list(FORMATS))):
        with suppress(FoilscoreError):
            file.not_carried(edits, suffix)
            file.content(edits, suffix)
    for number, edit in edits.items():
        file.markup_lost(number, edit)


def _edited(edit: Edit, chance: random.Random) -> Edit:
    text, (first, *others) = f"new{chance.choice(TOKENS).decode()}text", edit.options
    moved = [replace(one, right=n == 0) for n, one in enumerate((*others, first))]
    return chance.choice(
        [
            replace(edit, stem=edit.stem[: len(edit.stem) // 2] + text),
            replace(edit, options=(replace(first, text=text, feedback=text), *others)),
            replace(edit, options=(*edit.options, Option(text, right=chance.random() < 0.3))),
            replace(edit, options=tuple(moved[: chance.randint(1, len(moved))])),
            replace(edit, dropped=True),
        ]
    )


def _is_ours(file: Path) -> bool:
    return file.resolve().is_relative_to(ROOT) and "site-packages" not in file.parts


def fault_of(read: Callable[[], object]) -> str | None:
    signal.setitimer(signal.ITIMER_PROF, SECONDS_A_FILE)
    try:
        read()
    except FoilscoreError:
        pass
    except (Exception, KeyboardInterrupt) as error:
        frames = traceback.extract_tb(error.__traceback__)
        frame = [frame for frame in frames if _is_ours(Path(frame.filename))][-1]
        kind = "too slow" if isinstance(error, KeyboardInterrupt) else type(error).__name__
        return f"{kind} at {Path(frame.filename).name}:{frame.lineno}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return None


def fuzz(targets: Mapping[str, Target], case: Path, seconds: float, seed: int) -> NoReturn:
    """Each target reads `case` again and again. A file that shows a new fault is kept beside it."""
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    signal.signal(signal.SIGPROF, signal.default_int_handler)  # no `except Exception` hides it
    chance, faults = random.Random(seed), set[str]()
    for name, (make, read) in targets.items():
        deadline, count = time.process_time() + seconds, 0
        while time.process_time() < deadline:
            case.write_bytes(make(chance))
            count += 1
            if (fault := fault_of(read)) and fault not in faults:
                faults.add(fault)
                print(f"{fault}: {case.replace(case.with_name(f'fault-{len(faults)}'))}")
        print(f"{name}: {count:,} files", flush=True)
    raise typer.Exit(bool(faults))


def damaging(*seeds: bytes) -> Maker:
    return lambda chance: mutate(chance.choice(seeds), chance)


def main(
    out: Annotated[Path, typer.Argument(help="Folder for the files that show a fault.")],
    samples: Annotated[
        Path | None, typer.Option(help="Folder of real banks to damage too.")
    ] = None,
    seconds: Annotated[float, typer.Option(help="Processor time for each format.")] = 60,
    only: Annotated[
        list[str] | None, typer.Option(help="A format to fuzz; by default all.")
    ] = None,
    seed: int = 0,
) -> None:
    out.mkdir(parents=True, exist_ok=True)
    case = out / "case"
    case.write_bytes(BANKS["JSON Lines"](5))
    as_bank, as_responses = partial(read_bank, case), partial(read_responses, case, read_bank(case))
    as_saved = partial(save_edited, case)
    targets: dict[str, Target] = {
        **{name: (damaging(make(3)), as_bank) for name, make in BANKS.items()},
        **{f"saving {name}": (damaging(make(3)), as_saved) for name, make in BANKS.items()},
        **{name: (damaging(make(6, 5)), as_responses) for name, make in RESPONSES.items()},
        "values": (damaging(VALUES.encode()), partial(compare_lines, case)),
    }
    if samples:
        small = (p for p in sorted(samples.rglob("*")) if p.is_file() and p.stat().st_size < 10_000)
        damaged = damaging(*map(Path.read_bytes, small))
        targets |= {"samples": (damaged, as_bank), "saving samples": (damaged, as_saved)}
    fuzz({name: t for name, t in targets.items() if not only or name in only}, case, seconds, seed)


if __name__ == "__main__":
    typer.run(main)
