"""The articles: a, an and the."""

import re

VOWEL_SOUND = re.compile(
    r"(?!eu|ewe|one\b|once|u[bkrst][aeiou]|uni(?![dmn]))[aeiou]|h(?:our|on[eo]|eir)"
)


def with_article(noun: str) -> str:
    return f"{'an' if VOWEL_SOUND.match(noun.lower()) else 'a'} {noun}"
