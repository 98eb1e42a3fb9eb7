"""Which question each key of a closing list is for."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from scorer.bank.entry import asks_for_several, truth_of
from scorer.bank.key_lists import HEADING, LISTED, ListedKey
from scorer.bank.readings import is_label
from scorer.bank.typed_blocks import Block, WrittenKey

_Counted = TypeVar("_Counted")
_SECTION = re.compile(r"\b(?:part|section|unit|chapter|quiz|test|round|set|passage) (\w+)", re.I)
_MISMATCH = (
    "the list of answers does not tell which question each is for: "
    "number the questions and the answers alike, each number once"
)


def hand_out(entries: list[ListedKey], blocks: list[Block]) -> Iterator[ListedKey]:
    """Gives each question its keys, and yields those that are for no question."""
    sections = _sections(blocks)
    runs: list[dict[str, ListedKey]] = []
    for entry in entries:
        if not runs or entry.number in runs[-1]:
            runs.append({})
        runs[-1][entry.number] = entry
    # Markdown counts "1." over and over as 1, 2, 3.
    if len(sections) == 1 and len(runs) == len(entries) == len(sections[0][1]):
        runs = [_counted(entries)] if len(runs) > 1 else runs
    if len(runs) == 1 != len(sections) and all(own.keys() == {"1"} for _, own in sections):
        questions = [block for block in blocks if block.label or block.has_options]
        sections = [("", _counted(questions))]
    stems: dict[str, Block | None] = {}
    for block in (block for block in blocks if block.stem):
        stem = block.stem[0].text.partition("?")[0]
        stems[stem] = None if stem in stems else block
    if (paired := _paired(runs, sections)) is None:
        for block in (block for block in blocks if not block.keys):
            block.fault = _MISMATCH
        return
    for run, by_number in zip(runs, paired, strict=True):
        for number, entry in run.items():
            named = stems.get(entry.stem.partition("?")[0]) if entry.stem else None
            if question := named or by_number.get(number):
                question.keys += entry.keys
            else:
                yield entry
        _check_shift(list(by_number.values()))


def _check_shift(questions: list[Block]) -> None:
    """A list that leaves out an essay gives its number to the next answer, and so on to the end."""
    is_shifted = False
    for block in questions if questions and not questions[-1].keys else ():
        keys = [key.parts[0].text for key in block.keys]
        is_shifted |= not block.has_options and any(
            is_label(k) and truth_of(k) is None for k in keys
        )
        if is_shifted:
            block.fault = _MISMATCH


def _counted(values: Sequence[_Counted]) -> dict[str, _Counted]:
    return {str(number): value for number, value in enumerate(values, 1)}


_Section = tuple[str, dict[str, Block]]  # its title, and its questions by number


def _sections(blocks: list[Block]) -> list[_Section]:
    """Numbers may start again in each section; instructions have numbers too."""
    sections: list[_Section] = []
    title, last = "", 0
    for block in blocks:
        if block.label:
            if not sections or int(block.label) <= last:
                sections.append((title, {}))
            sections[-1][1][block.label], title, last = block, "", int(block.label)
        elif block.is_prose:
            title += "".join(f"{line.text}\n" for line in block.stem)
    return sections


def _paired(
    runs: list[dict[str, ListedKey]], sections: list[_Section]
) -> list[dict[str, Block]] | None:
    """The questions that each run of answers is for."""
    with_options = [one for one in sections if any(b.has_options for b in one[1].values())]
    if len(sections) == 1 or (len(runs) == 1 and len(with_options) == 1):
        questions = (with_options or sections)[0][1]
        is_counted = any(block.label != number for number, block in questions.items())
        is_short = is_counted and any(run.keys() != questions.keys() for run in runs)
        return None if is_short else [questions] * len(runs)
    titles = [next(iter(run.values())).title for run in runs]
    named = [[own for name, own in sections if _is_same_title(title, name)] for title in titles]
    if all(len(found) == 1 for found in named):
        return [found[0] for found in named]
    for candidates in (sections, with_options):
        in_order = [questions for _, questions in candidates]
        fits = (
            run.keys() <= own.keys() and (not found or any(one is own for one in found))
            for run, own, found in zip(runs, in_order, named, strict=False)
        )
        if len(in_order) == len(runs) and all(fits):
            return in_order
    return None


def _is_same_title(listed: str, titles: str) -> bool:
    if (section := _SECTION.search(listed)) and (own := _SECTION.findall(titles)):
        return bool(section[1].lower() == own[-1].lower())
    words = re.findall(r"\w+", re.sub(r"answers?|key", "", listed.lower()))
    return bool(words) and set(words) <= set(re.findall(r"\w+", titles.lower()))


def share_out(blocks: list[Block]) -> None:
    """A closing "Answers: B, A, D" was taken for the last question's, and is everyone's."""
    questions = [block for block in blocks if block.has_options]
    if len(questions) < 2 or any(block.keys for block in questions[:-1]):
        return
    last = questions[-1]
    if len(last.keys) != 1 or not last.key_line or not HEADING.fullmatch(last.key_line.style):
        return
    spots = [
        part.within(*word.span())
        for part in last.keys[0].parts
        for word in re.finditer(r"[^\s,;|-]+", part.text)
    ]
    if len(spots) > 1 and all(is_label(spot.text) for spot in spots):
        is_own = any(asks_for_several(line.text) for line in last.stem)
        if len(spots) == len(questions) and not is_own:
            last.keys, last.last = [], last.key_line.shown.number - 1
            for block, spot in zip(questions, spots, strict=True):
                block.keys.append(WrittenKey([spot], LISTED, [spot]))
        elif not is_own:
            last.fault = f"{len(spots)} answers for {len(questions)} questions: number the answers"
