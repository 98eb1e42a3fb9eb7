"""What the page shows of a live review. Its templates extend the report's."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from kb.documents import SUFFIXES
from kb.printable import printable
from scorer.editor.draft import private_folder
from scorer.editor.live_review import LiveReview
from scorer.editor.working_copy import WorkingCopy
from scorer.reports import digest, html_report
from scorer.rules import fingerprint
from scorer.saving import FORMATS, Edit

PAGE = Path(__file__).parent / "page"


class CardState(NamedTuple):
    """All that a question's card depends on. A dropped question has no `card`."""

    number: int
    card: digest.Card | None
    edit: Edit | None = None
    accepted: int = 0
    stale: dict[int, str] | None = None


def render(template: str, **values: Any) -> str:
    page = html_report.templates(PAGE).get_template(template)
    return printable(page.render(values, formats=FORMATS, text_endings=SUFFIXES, mark=fingerprint))


class ReviewPage:
    """Remembers the cards that it last sent, so that a step sends only those that it changed."""

    def __init__(self) -> None:
        self._sent: dict[int, CardState] = {}

    def whole(self, live: LiveReview, **more: Any) -> str:
        values = _context(live)
        self._sent = values["states"]
        return render("editor.html", **values, **more)

    def changed_parts(self, live: LiveReview) -> dict[str, object]:
        """A finding across questions may reach any card."""
        values = _context(live)
        before, self._sent = self._sent, values["states"]
        changed = (state for index, state in self._sent.items() if state != before.get(index))
        return {
            "cards": [render("any_card.html", **values, state=s, deferred=False) for s in changed],
            "summary": render("editor_summary.html", **values),
            "bar": render("bar.html", copy=live.copy),
        }


def _context(live: LiveReview) -> dict[str, Any]:
    copy, accepted = live.copy, live.accepted_counts()
    values: dict[str, Any] = html_report.context(live.report, [n + 1 for n in live.indexes])
    states = {
        index: CardState(index + 1, card, copy.edits.get(index), count, copy.stale_feedback(index))
        for index, card, count in zip(live.indexes, values["summary"].cards, accepted, strict=True)
    }
    states |= {n: CardState(n + 1, None, edit) for n, edit in copy.edits.items() if edit.dropped}
    return values | {
        "live": live,
        "copy": copy,
        "title": copy.draft.name,
        "states": states,
        "accepted": sum(accepted) + live.accepted_on_bank,
    }


def losses(copy: WorkingCopy, suffix: str | None) -> list[tuple[str, list[str]]]:
    """What a format cannot carry, each with the questions as the page names them."""
    names = {item.where: item.name or "" for item in copy.file.bank.skipped}
    names |= {question.where: f"question {n}" for n, question in enumerate(copy.originals, 1)}
    return [
        (loss.what, [names[where] for where in loss.where if names.get(where)])
        for loss in copy.file.not_carried(copy.edits, suffix)
    ]


def in_page_terms(message: str, copy: WorkingCopy | None = None) -> str:
    """She knows a question by its number, and a dropped file by its name and not by its copy's."""
    for number, question in enumerate(copy.originals if copy else (), 1):
        if message.startswith(f"{question.where}: "):
            return f"Question {number}{message.removeprefix(question.where)}"
    folder = re.escape(str(private_folder()))
    return re.sub(rf"{folder}[\\/]\w+[\\/](?:bank|texts|responses)[\\/]", "", message)
