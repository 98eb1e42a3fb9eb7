"""`score`: review the questions in a bank."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Exit, Option

from kb.command import BAD_INPUT, tell, write
from kb.documents import SUFFIXES
from kb.errors import FoilscoreError
from scorer import reports
from scorer.commands import run_scoring
from scorer.commands.options import Columns, Documents, Kb, Model, Models, Offline, course_of
from scorer.runtime.files import STDIN
from scorer.runtime.output import check_destination, write_whole

if TYPE_CHECKING:
    from scorer.records.review import Report

FOUND = 1
MOST_SUGGESTIONS = 100
SKIPPED_TOLD = 10


def score(
    files: Annotated[
        list[Path] | None,
        Argument(metavar="FILE...", help="Banks in any known format; - is standard input."),
    ] = None,
    output: Annotated[
        Path | None,
        Option(
            "--output", "-o", metavar="FILE", help="Write to a .html, .csv, .json or .txt file."
        ),
    ] = None,
    format: Annotated[
        reports.Format | None,
        Option(case_sensitive=False, help="By default as --output's ending says, else text."),
    ] = None,
    every: Annotated[
        bool, Option("--all", help="Show every question in the terminal, not just the worst.")
    ] = False,
    measures: Annotated[
        bool, Option("--measures", help="Show the measures behind each score in the text report.")
    ] = False,
    documents: Documents = None,
    columns: Columns = None,
    suggest: Annotated[
        int,
        Option(metavar="N", min=0, max=MOST_SUGGESTIONS, help="Offer N new distractors for each."),
    ] = 0,
    responses: Annotated[
        Path | None, Option(metavar="FILE", help="Learners' answers or counts, as CSV or XLSX.")
    ] = None,
    select: Annotated[
        list[str] | None, Option(metavar="RULES", help="Check only these rules or severities.")
    ] = None,
    ignore: Annotated[
        list[str] | None, Option(metavar="RULES", help="Leave out these rules or severities.")
    ] = None,
    fail_on: Annotated[
        Literal["error", "warning", "note", "never"],
        Option(case_sensitive=False, help="Exit with 1 on a finding this grave or graver."),
    ] = "never",
    accepted: Annotated[
        Path | None, Option(metavar="FILE", help="Leave out the findings that FILE lists.")
    ] = None,
    accept_all: Annotated[
        bool, Option("--accept-all", help="Add this run's findings to the --accepted file.")
    ] = False,
    kb: Kb = None,
    model: Model = "full",
    models: Models = None,
    setup: Annotated[
        bool, Option("--setup", help="Fetch or check the language models, and stop.")
    ] = False,
    offline: Offline = False,
) -> None:
    """Review multiple-choice questions: score each distractor, and say what to fix.

    A score lies between 0 and 1, and higher is better. Exit status: 0 done; 1 a finding at or
    above --fail-on; 2 bad input.
    """
    if setup:
        from scorer.runtime.resources import fetch

        folder = fetch(models, offline, verify=True).parser.parent
        tell(f"The language models are ready in {folder}.")
        return
    if not files:
        raise FoilscoreError("name a file of questions, or - for standard input. See score --help.")
    if accept_all and not accepted:
        raise FoilscoreError("--accept-all needs a file to write: add --accepted FILE.")

    # Each step imports what it needs, so a fault in the input shows before the slow ones start.
    output = None if str(output) == STDIN else output
    could_be_a_text = output and output.suffix.lower() in SUFFIXES  # as a course's folder holds
    texts = [path for path in documents or () if could_be_a_text or not path.is_dir()]
    inputs = [path for path in (*files, *texts, responses, kb, model) if path]
    if output:
        check_destination(output, [*inputs, accepted] if accepted else inputs)
        format = format or reports.format_of(output)
    if accepted and accept_all:
        check_destination(accepted, inputs)

    from scorer.bank import read_bank

    text = course_of(documents, *files, output, accepted, responses)
    bank = read_bank(files, document=text, columns=columns, need_distractors=not suggest)

    from scorer import rules
    from scorer.responses import read_responses

    rules.chosen_rules(select, ignore)
    is_new = accept_all and accepted and not accepted.exists()
    dismissed = rules.read_accepted(accepted) if accepted and not is_new else None
    exam = read_responses(responses, bank) if responses else None

    from scorer import Scorer

    report = Scorer(kb=kb, model=model, models=models, offline=offline).review(
        bank,
        select=select,
        ignore=ignore,
        accepted=dismissed,
        suggest=suggest,
        exam=exam,
        progress=True,
    )
    brief = not (every or measures or suggest or responses)
    _publish(report, output, format or "text", measures, brief)
    if accepted and accept_all:
        write_whole(accepted, [rules.with_accepted(accepted, report)])
        tell(f"These findings are now accepted in {accepted}.")
    if any(item.malformed for item in report.skipped):
        raise Exit(BAD_INPUT)
    if not accept_all and rules.fails(report, fail_on):
        raise Exit(FOUND)


def _publish(
    report: "Report", output: Path | None, format: reports.Format, measures: bool, brief: bool
) -> None:
    from scorer.reports.digest import summarise
    from scorer.reports.terminal import Terminal
    from scorer.reports.text_report import TextLook

    if output:
        write_whole(output, reports.render(report, format, TextLook(measures=measures)))
        tell(f"{summarise(report).headline}. The report is in {output}.")
    else:
        layout = TextLook(Terminal.of_stdout(), measures, brief)
        write(sys.stdout, reports.render(report, format, layout))
    _tell_omissions(report, on_screen=format == "text" and not output)


def _tell_omissions(report: "Report", on_screen: bool) -> None:
    """Name the malformed questions, and whatever else went unused if the user may not see it."""
    if report.reliability and not on_screen:
        for note in report.reliability.notes:
            tell(f"responses: {note}")
    items = [item for item in report.skipped if item.malformed or not on_screen]
    items.sort(key=lambda item: not item.malformed)
    for item in items[:SKIPPED_TOLD]:
        tell(f"{'error' if item.malformed else 'skipped'}: {item.where}: {item.why}")
    if len(items) > SKIPPED_TOLD:
        more = len(items) - SKIPPED_TOLD
        tell(f"... and {more:,} more skipped. The text, JSON and HTML reports list them all.")


def main() -> None:
    run_scoring(score)
