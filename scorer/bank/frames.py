"""Rows from pandas, NumPy and `datasets` as the plain values that JSON would give."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from scorer.question import Question, is_missing

_MAX_DEPTH = 8


def plain_records(records: Any) -> Iterator[object]:
    """Those of a list, a data frame or a data set; of a batch of columns; or a lone one."""
    if hasattr(records, "iterrows"):
        records = records.to_dict("records")
    elif isinstance(records, Mapping):
        lengths = {len(one) if isinstance(one, list) else None for one in records.values()}
        is_batch = len(lengths) == 1 and None not in lengths and "questions" not in records
        rows = zip(*records.values(), strict=True) if is_batch else [records.values()]
        records = [dict(zip(records, row, strict=True)) for row in rows]
    elif isinstance(records, str) or not isinstance(records, Iterable):
        records = [records]
    for record in records:
        is_indexed = type(record) is tuple and len(record) == 2 and hasattr(record[1], "to_dict")
        yield _plain(record[1] if is_indexed else record, 0)  # as from iterrows


def _plain(value: Any, depth: int) -> object:
    if isinstance(value, str | Question) or depth > _MAX_DEPTH:
        return value
    if is_missing(value):
        return None
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if hasattr(value, "items"):
        return {str(name): _plain(one, depth + 1) for name, one in value.items()}
    if hasattr(value, "tolist"):
        value = value.tolist()
    return [_plain(one, depth + 1) for one in value] if isinstance(value, list | tuple) else value
