"""Takes out of an option what says nothing of its meaning: a leading article, a final stop."""

import re
from functools import lru_cache

from scorer.text.articles import split_article

MAX_CHARACTERS = 1000  # an option or a stem is judged on this much of its text

_INITIALS = re.compile(r"\b(?:[^\W\d]\.)+[^\W\d]$")


@lru_cache(maxsize=1 << 13)
def level(option: str) -> str:
    """The option without a leading article or a final stop; "U.S" and "U.S." both keep one."""
    text = one_line(option[:MAX_CHARACTERS].replace("’", "'"))
    text = text.rstrip(" .") or text
    article, text = split_article(text)
    while article:
        article, text = split_article(text)
    return f"{text}." if _INITIALS.search(text) else text


def level_stem(stem: str) -> str:
    """The end of the stem, in lower case, with every blank written the same way."""
    return re.sub(r"_+", "_", one_line(stem[-MAX_CHARACTERS:].lower()))


def one_line(text: str) -> str:
    """With single spaces, and without the halves of surrogate pairs, which the models refuse."""
    return " ".join(text.encode(errors="replace").decode().split())
