"""The report to pass on: one page that holds its styles and script, and may load nothing else."""

import base64
import hashlib
import re
from collections.abc import Iterable, Iterator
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
_PLACE = re.compile(  # less the folders, and less the member of a package
    r"(?:.*?[\\/])??(?:(?P<package>[^\\/]+\.(?:zip|imscc))[\\/].*"
    r"|(?P<file>[^\\/]*?)(?::(?P<line>\d+))?(?: \(question \d+\))?)",
    re.DOTALL | re.IGNORECASE,
)


class OptionRow(NamedTuple):
    """A row of a question's table. A key has no judgement."""

    letter: str
    text: str
    judgement: Judgement | None
    flag: Severity | None
    chosen: OptionStats | None


def render(report: Report) -> Iterator[str]:
    page = templates().get_template("report.html")
    return map(printable, page.generate(context(report)))


def context(report: Report, numbers: Iterable[int] | None = None) -> dict[str, object]:
    """What the page's templates take."""
    places = (review.question.where for review in report.questions)
    files = list(dict.fromkeys(_file_and_line(place)[0] for place in places if ":" in place))

    def place(where: str) -> str:
        """A page is passed on, so it names no folder; and no file where there is only one."""
        file, line = _file_and_line(where)
        return ", ".join(filter(None, [file * (len(files) > 1), line and f"line {line}"]))

    return {
        "report": report,
        "summary": digest.summarise(report, numbers),
        "place": place,
        "title": ", ".join(files) if len(files) <= 3 else f"{files[0]} and {len(files) - 1} more",
    }


@cache
def templates(*extensions: Path) -> "jinja2.Environment":
    """The report's templates, with those in `extensions`, which may extend them."""
    import jinja2

    from scorer.reports.typeset import typeset

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([PAGE, *extensions]),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    folders = (PAGE, *extensions)
    style, script = (
        "".join(f.read_text("utf-8") for folder in folders for f in sorted(folder.glob(pattern)))
        for pattern in ("*.css", "*.js")
    )
    environment.filters.update(typeset=typeset, iter=iter)
    environment.globals.update(
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        digest=digest,
        options=_options,
        at_once=AT_ONCE,
        groups=GROUPS,
        severities=SEVERITIES,
        measure_names=MEASURE_NAMES,
        measure_heads="<th>".join(MEASURE_NAMES),
        measure_cells=_measure_cells,
        rules=RULES,
    )
    return environment


def _options(review: Review) -> list[OptionRow]:
    """In the learner's order, with letters where the source has an order."""
    question, findings = review.question, digest.findings_by_option(review)
    judgements: list[Judgement | None] = list(review.distractors)
    for key in question.keys:
        judgements.insert(key, None)
    lettered = question.key is not None and len(judgements) <= len(ascii_uppercase)
    return [
        OptionRow(
            ascii_uppercase[place] if lettered else "",
            text,
            judgement,
            digest.gravest(findings.get(text, [])),
            review.responses.options[place] if review.responses else None,
        )
        for place, (text, judgement) in enumerate(zip(question.options, judgements, strict=True))
    ]


def _measure_cells(judgement: Judgement) -> str:
    """Most of a page's cells, which a template writes several times as slowly."""
    values = map(judgement.measures.get, MEASURE_NAMES)
    return "".join(f"<td>{digest.measure_text(value)}" for value in values)


def _file_and_line(where: str) -> tuple[str, str]:
    parts = _PLACE.fullmatch(where)
    return (parts["package"] or parts["file"], parts["line"] or "") if parts else ("", "")
