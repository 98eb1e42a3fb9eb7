"""The changes that a teacher can make to one question."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from kb.errors import FoilscoreError
from scorer.question import Question
from scorer.records.review import quote
from scorer.saving import Edit, Option

LONGEST_TEXT = 50_000  # characters
_UNSAVABLE = re.compile("[\0-\b\v-\x1f\x7f\ud800-\udfff\ufffe\uffff]")  # pasted in unseen


@dataclass(frozen=True)
class Request:
    """What the page asks for. `option` is a position among the options as they now stand."""

    option: int | None = None
    text: str = ""
    feedback: str | None = None  # given when she had the option's feedback before her


class Outcome(NamedTuple):
    edit: Edit
    label: str  # what was done, in her words


def typed(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise FoilscoreError(f"That text is over {LONGEST_TEXT:,} characters long. Shorten it.")
    return unicodedata.normalize("NFC", _UNSAVABLE.sub("", text).replace("\xa0", " ")).strip()


def _reword_stem(original: Question, edit: Edit, asked: Request) -> Outcome:
    return Outcome(replace(edit, stem=typed(asked.text)), "reworded the question")


def _reword_option(original: Question, edit: Edit, asked: Request) -> Outcome:
    old = _chosen(edit, asked)
    feedback = old.feedback if asked.feedback is None else typed(asked.feedback)
    new = replace(old, text=typed(asked.text), feedback=feedback)
    label = f"replaced {quote(old.text)} with {quote(new.text)}"
    if new.text == old.text:
        label = f"checked the feedback on {quote(old.text)}"
    return Outcome(_with(edit, old, new), label)


def _add_option(original: Question, edit: Edit, asked: Request) -> Outcome:
    new = Option(typed(asked.text))
    return Outcome(replace(edit, options=(*edit.options, new)), f"added {quote(new.text)}")


def _remove_option(original: Question, edit: Edit, asked: Request) -> Outcome:
    old = _chosen(edit, asked)
    if len(edit.options) <= 2:
        raise FoilscoreError("A question needs two options. Add another before you remove this.")
    return Outcome(_with(edit, old), f"removed {quote(old.text)}")


def _move(original: Question, edit: Edit, asked: Request, by: int) -> Outcome:
    moved = _chosen(edit, asked)
    options = list(_with(edit, moved).options)
    options.insert(max(0, (asked.option or 0) + by), moved)
    return Outcome(replace(edit, options=tuple(options)), f"moved {quote(moved.text)}")


def _change_key(original: Question, edit: Edit, asked: Request) -> Outcome:
    """A select-all question gains or loses a key. In any other, the one key moves."""
    old = _chosen(edit, asked)
    if original.more_answers:
        label = f"marked {quote(old.text)} as {'wrong' if old.right else 'right'}"
        return Outcome(_with(edit, old, replace(old, right=not old.right)), label)
    options = tuple(replace(option, right=option is old) for option in edit.options)
    return Outcome(replace(edit, options=options), f"made {quote(old.text)} the key")


def _drop(original: Question, edit: Edit, asked: Request) -> Outcome:
    return Outcome(replace(edit, dropped=True), "dropped the question")


def _put_back(original: Question, edit: Edit, asked: Request) -> Outcome:
    return Outcome(replace(edit, dropped=False), "put the question back")


def _revert(original: Question, edit: Edit, asked: Request) -> Outcome:
    return Outcome(Edit.of(original), "went back to the original")


CHANGES: dict[str, Callable[[Question, Edit, Request], Outcome]] = {
    "stem": _reword_stem,
    "option": _reword_option,
    "add": _add_option,
    "remove": _remove_option,
    "up": partial(_move, by=-1),
    "down": partial(_move, by=1),
    "key": _change_key,
    "drop": _drop,
    "put-back": _put_back,
    "revert": _revert,
}


def _chosen(edit: Edit, asked: Request) -> Option:
    if asked.option is None or asked.option not in range(len(edit.options)):
        raise FoilscoreError("The question has no such option. Reload the page.")
    return edit.options[asked.option]


def _with(edit: Edit, old: Option, *new: Option) -> Edit:
    """`new`, if any, in place of `old`. Options may be equal, so identity tells them apart."""
    kept = (each for option in edit.options for each in (new if option is old else [option]))
    return replace(edit, options=tuple(kept))
