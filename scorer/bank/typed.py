"""Questions as people type them, in plain text, Markdown or Word. Aiken is the strictest form."""

import re
from collections.abc import Iterator, Sequence

from scorer.bank import markdown, table
from scorer.bank.columns import Headers
from scorer.bank.entry import Entry, malformed
from scorer.bank.key_lists import ListedKey, listed_keys, parts_of
from scorer.bank.key_matching import hand_out, share_out
from scorer.bank.keys import Unsettled, settle
from scorer.bank.sheets import Sheet
from scorer.bank.shown import ShownLine
from scorer.bank.typed_blocks import Block, blocks_of
from scorer.bank.typed_distractors import with_distractors
from scorer.bank.typed_lines import classified
from scorer.bank.typed_question import draft_of
from scorer.question import Skipped

_AIKEN_KEY = re.compile(r"ANSWER: ?[A-Z]")


def read(text: str, name: str, headers: Headers) -> Iterator[Entry]:
    lines = markdown.shown_lines(text)
    return read_lines(lines, markdown.sheets_of(lines, name), name, headers, "typed")


def read_lines(
    lines: Sequence[ShownLine], sheets: list[Sheet], name: str, headers: Headers, saver: str | None
) -> Iterator[Entry]:
    """`sheets` are the tables among the lines. Those that have a question a row are read so."""
    found: list[Unsettled | Skipped] = []
    done = 0
    for sheet in sorted((one for one in sheets if one.rows), key=lambda one: one.rows[0].number):
        layout = table.layout_of(sheet, headers)
        if layout and table.asks_questions(sheet, layout) and sheet.rows[0].number > done:
            found += _drafts(lines[done : sheet.rows[0].number - 1], name, saver)
            found += table.drafts(sheet, layout, headers, saver)
            done = sheet.end
    return settle([*found, *_drafts(lines[done:], name, saver)])


def _drafts(
    lines: Sequence[ShownLine], name: str, saver: str | None
) -> Iterator[Unsettled | Skipped]:
    blocks, strays = list[Block](), list[ListedKey]()
    for questions, answers in parts_of(classified(lines)):
        own = blocks_of(list(with_distractors(questions)))
        share_out(own)
        if entries := listed_keys(answers):
            strays += hand_out(entries, own)
        blocks += own
    key_lines = [block.key_line.whole.text for block in blocks if block.key_line]
    is_aiken = bool(key_lines) and all(map(_AIKEN_KEY.fullmatch, key_lines))
    unkeyed = {block.label for block in blocks if not block.is_keyed} - {None}
    keyed = {_content(block) for block in blocks if block.label in unkeyed and block.is_keyed}
    for before, block in zip([None, *blocks], blocks, strict=False):
        # The teacher's copy, with the keys, may follow the learners'.
        if _is_item(block, before) and (block.is_keyed or _content(block) not in keyed):
            found = draft_of(block, name, saver, is_aiken)
            if isinstance(found, Unsettled) or not block.is_prose or _asks(block):
                yield found
    for entry in strays:
        why = f"a key for question {entry.number}, which is not there"
        yield malformed(f"{name}:{entry.at.line.number}", why)


def _content(block: Block) -> tuple[str | None, ...]:
    return block.label, *(line.text for line in (*block.stem, *block.options))


def _asks(block: Block) -> bool:
    return any(line.text.endswith("?") for line in block.stem if line.kind != "code")


def _is_item(block: Block, before: Block | None) -> bool:
    """Not a question that was struck out, nor lettered remarks on the options of the last one."""
    if block.options and all(line.shown.role == "struck" for line in block.options):
        return False
    is_headed = not block.stem or block.stem[-1].whole.text.endswith(":")
    follows_key = before is not None and bool(before.keys) and bool(before.label or not block.stem)
    return not (follows_key and is_headed and not (block.label or block.keys or _asks(block)))
