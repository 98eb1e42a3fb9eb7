"""`score-eval`: measure a ranker, compare systems' distractors, or measure the suggestions."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from kb.command import BAD_INPUT, tell, write
from kb.errors import FoilscoreError
from scorer.commands import options, run_scoring
from scorer.evaluation.corpus import Corpus, files_in, read_corpus
from scorer.evaluation.render import as_json, as_text
from scorer.runtime.files import STDIN
from scorer.runtime.output import check_destination, write_whole

Mode = Literal["ranking", "choices", "systems", "suggestions"]
MALFORMED_TOLD = 10
_LABELS = {"ranking": "gold", "choices": "chosen"}


def score_eval(
    files: Annotated[
        list[Path],
        Argument(metavar="CORPUS", help="Banks in any known format, or files or folders of pools."),
    ],
    mode: Annotated[Mode, Option(case_sensitive=False, help="What to measure.")] = "ranking",
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write to a .json or .txt file.")
    ] = None,
    format: Annotated[
        Literal["text", "json"] | None,
        Option(case_sensitive=False, help="By default as --output's ending says, else text."),
    ] = None,
    documents: options.Documents = None,
    columns: options.Columns = None,
    kb: options.Kb = None,
    model: options.Model = "full",
    models: options.Models = None,
    offline: options.Offline = False,
) -> None:
    """Measure a ranker or a generator of distractors, with bootstrap intervals.

    \b
    ranking      How well each measure and model finds the real distractors:
                 among the phrases of each question's document (the paper's
                 protocol), or in frozen pools, which have "gold".
    choices      Whether learners chose the distractors that score higher.
                 Each question has "chosen", the share of each option.
    systems      Each file has one system's distractors for the same questions.
                 Publish quality. Each is tested against the first file.
    suggestions  How often score --suggest finds the real distractors.
    """
    output = None if str(output) == STDIN else output
    if output:
        check_destination(
            output, [path for path in (*files, *(documents or ()), kb, model) if path]
        )
        format = format or ("json" if output.suffix.lower() == ".json" else "text")
    text = options.course_of(documents, *files, output)
    corpora = [
        read_corpus(path, _LABELS.get(mode, ""), document=text, columns=columns)
        for path in files_in(files)
    ]
    malformed = [item for corpus in corpora for item in corpus.skipped if item.malformed]
    for item in malformed[:MALFORMED_TOLD]:
        tell(f"error: {item.where}: {item.why}")
    _check(corpora, mode)

    from scorer.evaluation.modes import MODES
    from scorer.judging.judge import Judge

    judge = Judge.open(kb=kb, model=model, models=models, offline=offline)
    evaluation = MODES[mode](judge, corpora, progress=True)
    report = (as_json if format == "json" else as_text)(evaluation)
    if output:
        write_whole(output, [report])
    else:
        write(sys.stdout, [report])
    if not evaluation.sections:
        raise FoilscoreError("no question could be used. The report says why each was left out.")
    if malformed:
        raise Exit(BAD_INPUT)


def _check(corpora: Sequence[Corpus], mode: Mode) -> None:
    """Refuse a file that the mode cannot use, before the models load."""
    seen = set()
    for corpus in corpora:
        has_documents = any(question.document for question in corpus.questions)
        fault = None
        if corpus.name in seen:
            fault = "is given twice. Name each file once"
        elif not corpus.questions:
            fault = "holds no multiple-choice question to measure"
        elif mode == "choices" and not corpus.labels:
            fault = 'no question has "chosen". List the share of learners who chose each option'
        elif mode == "ranking" and not (corpus.labels or has_documents):
            fault = (
                'no question has a "document" to draw candidates from, or "gold" to mark a pool. '
                "Add --document FILE, or choose --mode systems, choices or suggestions"
            )
        if fault:
            raise FoilscoreError(f"{corpus.name}: {fault}.")
        seen.add(corpus.name)


def main() -> None:
    run_scoring(score_eval)
