"""A question of marked-up parts, as the formats of an LMS have them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from scorer.bank.entry import Entry, choice_question, keys_by_weight, without_labels
from scorer.bank.markup import Marked, Read
from scorer.bank.pictures import embedded, is_local, link_of, picture_of
from scorer.question import PICTURE, TRUE_FALSE, Origin, Picture, Question

TRUTHS = tuple(Marked(text, "auto") for text in TRUE_FALSE)


class Parts(NamedTuple):
    """What a format's reader finds in a question, and its saver changes."""

    stem: Marked
    options: Sequence[Marked]
    weights: Sequence[float]  # what choosing each option earns
    several: bool | None  # whether learners may pick more than one; None if the file does not say


@dataclass(frozen=True, slots=True)
class Place:
    """The `Origin.place` of such a question."""

    at: Any  # where its format finds it in its file
    links: tuple[str, ...] = ()  # of each picture, where a package may hold it
    copies: list[Question] = field(default_factory=list)  # that its package has, to be kept alike


def marked_question(where: str, parts: Parts, format: str, at: object, id: str | None) -> Entry:
    stem, (options, _) = parts.stem.read(), read_options(parts.options)
    pictures: list[Picture | None] = []
    links: list[str] = []
    for marked, read in zip((parts.stem, *parts.options), (stem, *options), strict=True):
        count = read.text.count(PICTURE)  # more than the media, if someone typed the word
        for link in map(link_of, read.media) if len(read.media) == count else [""] * count:
            pictures.append(picture_of(embedded(link, marked.files)))
            links.append(link if is_local(link) else "")
    return choice_question(
        where,
        stem.text,
        without_labels([option.text for option in options]),
        keys_by_weight(parts.weights, several=bool(parts.several)),
        several=parts.several,
        id=id,
        pictures=pictures,
        origin=Origin(format, Place(at, tuple(links))),
    )


def read_options(options: Sequence[Marked]) -> tuple[list[Read], bool]:
    """The options, and whether they show their emphasis because it alone tells some apart."""
    plain = [option.read() for option in options]
    if (distinct := len({option.text for option in plain})) < len(options):
        emphasised = [option.read(emphasis=True) for option in options]
        if len({option.text for option in emphasised}) > distinct:
            return emphasised, True
    return plain, False
