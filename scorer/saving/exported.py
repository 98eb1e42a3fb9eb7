"""An edited question with all that its file held for it, ready for any other format."""

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from scorer.bank.marked_question import read_options
from scorer.bank.markup import Marked
from scorer.bank.pictures import is_local
from scorer.question import PICTURE, TRUE_FALSE, Picture, Question
from scorer.saving.edit import Change, pictures_by_part
from scorer.saving.html_writing import (
    data_uri,
    inlined,
    markup_in,
    printable,
    relinked,
    spells_emphasis,
    to_html,
)
from scorer.saving.marked_saver import shared_weights
from scorer.saving.retext import retext
from scorer.saving.saver import Extras, Rich

_EMPHASES = {r"\*\*(.+?)\*\*": "strong", r"\*(.+?)\*": "em", r"_([^_]+)_": "u"}
UNHELD = "pictures or files that the bank names but does not hold"
SHUFFLING = "shuffling of options"
EMPTY_OPTIONS = "empty options"


class Choice(NamedTuple):
    text: Rich
    right: bool
    feedback: Rich | None


@dataclass(frozen=True)
class Exported:
    question: Question  # as edited
    stem: Rich
    choices: list[Choice]
    extras: Extras  # whose weights count the `choices`

    @property
    def several(self) -> bool:
        return self.extras.several or len(self.question.keys) > 1

    @property
    def is_statement(self) -> bool:
        return self.question.options == TRUE_FALSE and not self.several

    @property
    def title(self) -> str:
        return self.extras.title or self.question.id or ""

    @property
    def second_name(self) -> str:
        """An id that is not also the title."""
        id = self.extras.id or self.question.id or ""
        return id if id != self.title else ""

    @property
    def weights(self) -> list[float]:
        own, rights = self.extras.weights, [choice.right for choice in self.choices]
        return list(own.values()) if own else shared_weights(rights, {}, several=self.several)

    def texts(self) -> Iterator[Rich]:
        extras = self.extras
        options = (text for choice in self.choices for text in (choice.text, choice.feedback))
        general = (extras.feedback, extras.feedback_if_right, extras.feedback_if_wrong)
        return filter(None, (self.stem, *options, *general))

    def features(self) -> set[str]:
        """What it has that some format cannot hold, in a teacher's words."""
        extras = self.extras
        has = {
            "ids": self.second_name,
            "categories": extras.category,
            "marks": extras.marks not in (None, 1),
            "tags": extras.tags,
            SHUFFLING: extras.shuffle,
            "the fixed order of options": extras.shuffle is False,
            "partial credit": extras.weights,
            "feedback on a right or wrong answer": extras.feedback_if_right
            or extras.feedback_if_wrong,
            "reference texts": self.question.document,
            "pictures": any(PICTURE in text.text for text in self.texts()),
        }
        sources = [text.html for text in self.texts() if text.html]
        kinds = {kind for source in sources for kind in markup_in(Marked(source))}
        return {what for what, value in has.items() if value} | kinds

    def left_behind(self) -> set[str]:
        """What no other format gets."""
        links: list[str] = []
        for text in self.texts():
            relinked(text.html or "", links.append)
        is_unheld = any(map(is_local, links)) or any(PICTURE in html_for(t) for t in self.texts())
        return {*self.extras.others, *[UNHELD] * is_unheld}


def exported(change: Change, extras: Extras, file_at: Callable[[str], bytes | None]) -> Exported:
    """`file_at` gives the content of a file that the question's package holds."""
    question, edit = change
    options = tuple(option for option in edit.options if option.text.strip())
    edited = replace(edit, options=options).applied_to(question)
    of_stem, *of_options = pictures_by_part(edited)
    marked = [Marked(extras.option_html.get(n, "")) for n in range(len(question.options))]
    emphasis = bool(extras.option_html) and read_options(marked)[1]
    # In plain text the marks are the very text, as in __init__; in Word they are the reader's.
    is_spelt = question.origin is None and spells_emphasis(question.options)

    def rich(text: str, source: str | None, pictures: list[Picture | None]) -> Rich:
        text = printable(text).strip()
        if source:
            source = retext(Marked(source), text, emphasis=emphasis).marked.source
        elif any(pictures):
            tags = (f'<img src="{data_uri(one.data)}"/>' if one else PICTURE for one in pictures)
            source = to_html(text, tags)
        return Rich(text, source and inlined(printable(source), file_at))

    def kept(old: Rich | None, new: str | None = None) -> Rich | None:
        text = (old.text if old else "") if new is None else new
        return rich(text, old.html if old else None, []) if text.strip() else None

    choices = []
    for option, pictures in zip(options, of_options, strict=True):
        place = -1 if option.place is None else option.place
        text = rich(option.text, extras.option_html.get(place), pictures)
        if is_spelt and not text.html:
            text = text._replace(html=_emphasised(text.text))
        feedback = kept(extras.option_feedback.get(place), option.feedback)
        choices.append(Choice(text, option.right, feedback))
    same_keys = {option.place for option in options if option.right} == set(question.keys)
    weights = [0 if one.place is None else extras.weights.get(one.place, 0) for one in options]
    extras = replace(
        extras,
        shuffle=True if question.key is None else extras.shuffle,  # the key stands first
        weights=dict(enumerate(weights)) if extras.weights and same_keys else {},
        feedback=kept(extras.feedback),
        feedback_if_right=kept(extras.feedback_if_right),
        feedback_if_wrong=kept(extras.feedback_if_wrong),
        others=extras.others
        + (EMPTY_OPTIONS,) * (len(options) < len(edit.options))
        + ("partial credit",) * bool(extras.weights and not same_keys),
    )
    emphasis = False  # which only options spell out
    return Exported(edited, rich(edit.stem, extras.stem_html, of_stem), choices, extras)


def html_for(text: Rich) -> str:
    return text.html or to_html(text.text)


def _emphasised(text: str) -> str | None:
    """HTML for an option that spells out its emphasis, if that is what its marks are."""
    source = html.escape(text, quote=False)
    for pattern, tag in _EMPHASES.items():
        source = re.sub(pattern, rf"<{tag}>\1</{tag}>", source)
    is_same = Marked(source).read(emphasis=True).text == text
    return source if is_same and "<" in source and not re.search(r"[`\\$]|__", text) else None
