"""`score-train`: fit a ranker to a bank whose distractors are good ones."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from kb.command import BAD_INPUT, tell
from scorer.bank import read_bank
from scorer.commands import run_scoring
from scorer.commands.options import Columns, Documents, Kb, Models, Offline, course_of
from scorer.runtime.output import check_destination, write_whole


def train(
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help="Banks whose distractors are good ones.")
    ],
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="The ranker, for score --model FILE.")
    ],
    model: Annotated[
        str,
        Option(metavar="NAME", help="Adapt full or a ranker of yours, or fit paper's SVM afresh."),
    ] = "full",
    documents: Documents = None,
    columns: Columns = None,
    kb: Kb = None,
    models: Models = None,
    offline: Offline = False,
) -> None:
    """Fit a ranker to your own questions, and say how it does on the quarter that is held out."""
    check_destination(output, [path for path in (*files, *(documents or ()), kb, model) if path])
    bank = read_bank(files, document=course_of(documents, *files, output), columns=columns)
    for item in bank.skipped:
        tell(f"{'error' if item.malformed else 'skipped'}: {item.where}: {item.why}")

    from scorer.judging.judge import Judge
    from scorer.training.bank import train

    judge = Judge.open(kb, model, models, offline)
    result = train(judge, bank.questions, progress=True)
    write_whole(output, result.ranker.dump())
    unused = len(bank.questions) - result.learned_from - result.held_out
    if unused:
        tell(f"Left out {unused:,} of the questions, which cannot be scored or have no rivals.")
    print(f"Learned from {result.learned_from:,} questions, and held out {result.held_out:,}.")
    print(
        f"R-precision on those held out: {result.r_precision_before:.3f} before, "
        f"{result.r_precision_after:.3f} after."
    )
    print(judge.signature)
    if any(item.malformed for item in bank.skipped):
        raise Exit(BAD_INPUT)


def main() -> None:
    run_scoring(train)
