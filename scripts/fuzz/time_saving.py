"""Prints, as Markdown, the processor time to save a bank with every question edited.

Usage: time_saving.py [QUESTIONS]...
"""

import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from sample_banks import BANKS

from scorer.saving import FORMATS, BankFile, Edit, Option


def edited(file: BankFile) -> dict[int, Edit]:
    """A longer stem and one more option each."""
    edits = enumerate(map(Edit.of, file.bank.questions))
    return {
        index: replace(
            edit, stem=f"Think. {edit.stem}", options=(*edit.options, Option("a vacuole"))
        )
        for index, edit in edits
    }


def milliseconds(folder: Path, bank: bytes, suffix: str | None) -> str:
    """To write, read back and compare. The bank is already open."""
    (folder / "bank").write_bytes(bank)
    file = BankFile(folder / "bank")
    if not (suffix or file.keeps_format):
        return ""
    edits, start = edited(file), time.process_time()
    file.save(folder / f"saved{suffix or ''}", edits, own_format=not suffix)
    return f"{1000 * (time.process_time() - start):,.0f}"


def main(sizes: list[int]) -> None:
    jobs = {name: (make, None) for name, make in BANKS.items()}
    others = {f"Aiken as {title}": (BANKS["Aiken"], suffix) for suffix, title in FORMATS.items()}
    print(f"| ms to save | {' | '.join(f'{size:,}' for size in sizes)} |")
    print("|---|" + "--:|" * len(sizes))
    with tempfile.TemporaryDirectory() as folder:
        for name, (make, suffix) in (*jobs.items(), *others.items()):
            if milliseconds(Path(folder), make(2), suffix):  # which also imports what is needed
                times = (milliseconds(Path(folder), make(size), suffix) for size in sizes)
                print(f"| {name} | {' | '.join(times)} |", flush=True)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [500, 5000])
