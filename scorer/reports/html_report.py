"""The report to pass on: one page that holds its styles and script, and may load nothing else."""

import base64
import hashlib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import ascii_uppercase
from typing import TYPE_CHECKING, NamedTuple

from kb.printable import printable
from scorer.records.exam import GROUPS, OptionStats
from scorer.records.review import Judgement, Report, Review, Severity
from scorer.reports import digest
from scorer.rules import RULES, SEVERITIES

if TYPE_CHECKING:
    import jinja2

PAGE = Path(__file__).parent / "page"
AT_ONCE = 100  # questions drawn when the page opens, and at each "Show more"
MEASURE_NAMES = {
    "ne_type": "Both are people, places or organisations (1 or 0)",
    "type": "How close their kinds of thing are (0 to 1)",
    "gloss_overlap": "Wording shared by their dictionary definitions",
    "lch": "Leacock-Chodorow: how short the path between them is in WordNet",
    "jcn": "Jiang-Conrath: how little sets their meanings apart",
    "lin": "Lin: how much of their meaning they share (0 to 1)",
    "links": "How alike their articles' links are (0 to 1)",
    "esa": "Explicit semantic analysis: how far the same articles use them (0 to 1)",
}
_AFTER_FILE = re.compile(r":(?![\\/])")  # in "C:\\bank.xml:41", the second colon


class Option(NamedTuple):
    """A row of a question's table. The key has no judgement."""

    letter: str
    text: str
    judgement: Judgement | None
    flag: Severity | None
    chosen: OptionStats | None


def render(report: Report) -> Iterator[str]:
    summary = digest.summarise(report)
    return map(printable, _page().generate(report=report, summary=summary, title=_title(report)))


@cache
def _page() -> "jinja2.Template":
    import jinja2

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(PAGE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    script = (PAGE / "report.js").read_text(encoding="utf-8")
    templates.globals.update(
        style=(PAGE / "report.css").read_text(encoding="utf-8"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        digest=digest,
        options=_options,
        at_once=AT_ONCE,
        groups=GROUPS,
        severities=SEVERITIES,
        measure_names=MEASURE_NAMES,
        rule_summaries={name: rule.summary for name, rule in RULES.items()},
    )
    return templates.get_template("report.html")


def _options(review: Review) -> list[Option]:
    """In the learner's order, with letters where the source has an order."""
    question, findings = review.question, digest.findings_by_option(review)
    judgements: list[Judgement | None] = list(review.distractors)
    judgements.insert(question.key or 0, None)
    lettered = question.key is not None and len(judgements) <= len(ascii_uppercase)
    return [
        Option(
            ascii_uppercase[place] if lettered else "",
            text,
            judgement,
            digest.gravest(findings.get(text, [])),
            review.responses.options[place] if review.responses else None,
        )
        for place, (text, judgement) in enumerate(zip(question.options, judgements, strict=True))
    ]


def _title(report: Report) -> str:
    """The names of the files that the questions came from."""
    places = (review.question.where for review in report.questions)
    files = dict.fromkeys(_AFTER_FILE.split(place)[0] for place in places if ":" in place)
    names = [Path(file).name for file in files]
    return ", ".join(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1} more files"
