"""The report for a terminal: a summary, then the worst questions first."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from scorer.records.exam import GROUPS, ItemStats
from scorer.records.review import Finding, Judgement, Report, Review
from scorer.reports import digest
from scorer.reports.digest import Card, Summary, counted
from scorer.reports.terminal import Terminal
from scorer.rules import RULES, SEVERITIES

IN_FULL = 30  # questions, in a brief report
NARROW_OPTION = 22  # options up to this long share a line with their reasons
MARGIN = " " * 15  # holds a score and its word


@dataclass(frozen=True)
class TextLook:
    terminal: Terminal = field(default_factory=Terminal)
    measures: bool = False
    brief: bool = False  # past the worst questions, a line for each that needs attention


def render(report: Report, layout: TextLook) -> Iterator[str]:
    terminal, summary = layout.terminal, digest.summarise(report)
    ranked = summary.worst_first
    in_full = IN_FULL if layout.brief else len(ranked)
    yield from _summary(report, summary, terminal)
    yield from _on_bank(summary, terminal)
    if len(ranked) > 1:
        yield "\n" + terminal.heading("Questions, worst first")
    for card in ranked[:in_full]:
        yield "\n" + "".join(_question(card, layout))
    yield from _others(ranked[in_full:], terminal)
    if report.skipped:
        yield "\n" + terminal.heading("Skipped")
    for item in sorted(report.skipped, key=lambda item: not item.malformed):
        why = f"malformed: {item.why}" if item.malformed else item.why
        name = f" ({item.name})" if item.name else ""
        yield terminal.hanging("  ", f"{terminal.place(item.where)}: {why}{name}")
    yield "\n"
    if summary.has_suggestions:
        yield terminal.hanging("", digest.CHECK_SUGGESTIONS)
    if len(ranked) > in_full:  # by now the summary has scrolled away
        yield terminal.hanging(
            "",
            f"{summary.headline}. The worst {in_full} are shown in full: "
            "--all shows every question, and so does --output report.html.",
        )
    yield terminal.hanging("", report.signature.replace("|", " "))


def _summary(report: Report, summary: Summary, terminal: Terminal) -> Iterator[str]:
    yield terminal.heading(summary.headline) + "\n"
    verdicts = {words: summary.verdicts[verdict] for verdict, words in digest.VERDICTS.items()}
    yield terminal.hanging("  Questions    ", _tally(verdicts))
    bands: dict[str, int] = {name: summary.bands[name] for name in digest.BANDS}
    mean = "" if summary.mean_score is None else f"; mean score {summary.mean_score:.2f}"
    yield terminal.hanging("  Distractors  ", _tally(bands) + mean)
    if unchecked := summary.unchecked_keys:
        remedy = " Give one with --document." if summary.key_checks["no text"] else ""
        yield terminal.hanging("  Keys         ", unchecked + remedy)
    if report.skipped:
        malformed = sum(item.malformed for item in report.skipped)
        skipped = {"malformed": malformed, "of another type": len(report.skipped) - malformed}
        yield terminal.hanging("  Skipped      ", _tally(skipped) + " (listed at the end)")
    if exam := report.reliability:
        yield terminal.hanging("  Responses    ", digest.exam_line(exam))
        yield from (terminal.hanging(f"{MARGIN}- ", note) for note in exam.notes)
        if exam.alpha is not None:
            yield terminal.hanging("  Reliability  ", f"Cronbach's alpha {exam.alpha:.2f}")
    if summary.rules:
        yield "\n"
    for severity in SEVERITIES:
        for rule, questions in summary.rules.items():
            if questions[severity]:
                count = counted(questions[severity], "question")
                line = f"{count:<17}{RULES[rule].title} [{rule}]"
                yield terminal.hanging(f"  {severity:<13}", line, severity)


def _on_bank(summary: Summary, terminal: Terminal) -> Iterator[str]:
    if summary.on_bank or summary.habits:
        yield "\n" + terminal.heading("The bank as a whole")
    yield from (_finding(finding, terminal) for finding in summary.on_bank)
    for rule, example in summary.habits.items():
        lead = f"In {counted(summary.rules[rule].total(), 'question')}, such as: "
        yield _finding(example, terminal, lead)


def _finding(finding: Finding, terminal: Terminal, lead: str = "") -> str:
    label = f"  {finding.severity}".ljust(len(MARGIN))
    other = "" if finding.other is None else f" See question {finding.other + 1}."
    text = f"{lead}{finding.message}{other} [{finding.rule}]"
    return terminal.hanging(label, text, finding.severity)


def _tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count) or "none"


def _question(card: Card, layout: TextLook) -> Iterator[str]:
    number, review, findings = card
    terminal, question = layout.terminal, review.question
    own_name = digest.short_id(question)
    name = f"question {number}" + (f", id {own_name}" if own_name else "")
    where = question.where.removesuffix(f" (question {number})")
    yield terminal.heading(f"{terminal.place(where)}  ({name})".strip())
    yield terminal.hanging("  ", question.stem)
    for answer in question.answers:
        yield terminal.hanging("  key".ljust(len(MARGIN)), answer, "key")
    texts = [judgement.text for judgement in review.distractors]
    # Other scripts vary in width and direction, so nothing follows them on a line.
    narrow = all(len(t) <= NARROW_OPTION and t.isascii() and t.isprintable() for t in texts)
    column = max(map(len, texts), default=0) + 2 if narrow else None
    for judgement in [] if question.is_true_false else review.distractors:
        yield from _distractor(judgement, column, layout)
    if review.responses:
        yield from _responses(review.responses, terminal)
    yield from (_finding(finding, terminal) for finding in findings)
    if review.suggestions is not None:
        yield from _suggestions(review, terminal)


def _distractor(judgement: Judgement, column: int | None, layout: TextLook) -> Iterator[str]:
    terminal, band = layout.terminal, digest.band(judgement.score)
    score = "no score" if judgement.score is None else f"{judgement.score:.2f} {band}"
    label = f"  {score}".ljust(len(MARGIN))
    if column:
        line = terminal.hanging(MARGIN + judgement.text.ljust(column), judgement.reason)
        yield terminal.paint(label, band) + line[len(MARGIN) :]
    else:
        yield terminal.hanging(label, judgement.text, band)
        yield terminal.hanging(f"{MARGIN}  - ", judgement.reason)
    if layout.measures:
        values = (f"{name}={digest.measure_text(v)}" for name, v in judgement.measures.items())
        yield terminal.hanging(f"{MARGIN}    ", " ".join(values))


def _responses(item: ItemStats, terminal: Terminal) -> Iterator[str]:
    """A table of who chose each option: all learners, and each third of them by ability."""

    def cells(values: Iterable[str]) -> str:
        return MARGIN + "".join(value.ljust(7) for value in values)

    yield terminal.hanging("  learners".ljust(len(MARGIN)), digest.item_line(item))
    if item.group_sizes:
        yield cells(["all", *GROUPS]) + " r\n"
    for option in item.options:
        values = ["-" if s is None else f"{s:.0%}" for s in (option.share, *option.by_group)]
        if item.group_sizes:
            values.append("" if option.point_biserial is None else f"{option.point_biserial:+.2f}")
        yield terminal.hanging(cells(values), option.text + " (key)" * option.is_key)


def _suggestions(review: Review, terminal: Terminal) -> Iterator[str]:
    weak = ", ".join(f'"{judgement.text}"' for judgement in digest.weak_distractors(review))
    lead = f"in place of {weak}:" if weak else "new distractors:"
    if not review.suggestions:
        lead = f"none: {review.why_no_suggestions}" if review.why_no_suggestions else "none"
    yield terminal.hanging("  suggested".ljust(len(MARGIN)), lead)
    for suggestion in review.suggestions or ():
        label = f"{MARGIN}{suggestion.score:.2f}  "
        yield terminal.hanging(label, f"{suggestion.text} (from {suggestion.source})")


def _others(cards: list[Card], terminal: Terminal) -> Iterator[str]:
    to_fix = [card for card in cards if card.verdict in ("error", "warning")]
    if to_fix:
        yield "\n" + terminal.heading(f"{len(to_fix):,} more to look at")
    for card in to_fix:
        rules = ", ".join(dict.fromkeys(f.rule for f in card.findings if f.severity != "note"))
        verdict, where = card.verdict, card.review.question.where
        yield terminal.hanging(f"  {verdict:<9}", f"{terminal.place(where, 11)}  {rules}", verdict)
