"""The articles: a, an and the."""

import re

ARTICLES = ("a", "an", "the")
# The "A" of "A and B", "A minor" or "A + B" is a name.
_LEADING = re.compile(
    r"(?:(?:the|an)\s+|a\s+(?!(?:and|or|is|only|[b-z]|positive|negative|major|minor)$"
    r"|(?:and|or|is|[b-z])\s))(?=[\w\"'“‘$£€])",
    re.IGNORECASE,
)
_CLOSING = re.compile(r"(?:^A|(?<![\w/(])(?:a|[aA]n|[tT]he))$")  # but not "vitamin A" or "a/an"
_VOWEL_SOUND = re.compile(
    r"(?!eu|ewe|one\b|once|u[bkrst][aeiou]|uni(?![dmn]))[aeiou]|h(?:our|on[eo]|eir)|8|1[18]\b"
)
_LETTERS_WITH_AN = "AEFHILMNORSX"


def split_article(phrase: str) -> tuple[str, str]:
    """The article that a phrase starts with, in lower case or else empty, and the rest."""
    found = _LEADING.match(phrase)
    return (found[0].strip().lower(), phrase[found.end() :]) if found else ("", phrase)


def closing_article(text: str) -> str:
    """The article that a text ends in, in lower case or else empty: "A frog is an"."""
    found = _CLOSING.search(text.rstrip()[-5:])
    return found[0].lower() if found else ""


def indefinite(phrase: str) -> str:
    """Whichever of "a" and "an" goes before the phrase."""
    word = phrase.partition(" ")[0]
    if word[:1].isalpha() and ((word[:2].isupper() and len(word) < 4) or word[1:2] in ("", "-")):
        return "an" if word[0].upper() in _LETTERS_WITH_AN else "a"  # spelt out: an MRI, an X-ray
    return "an" if _VOWEL_SOUND.match(word.lower()) else "a"


def with_article(noun: str) -> str:
    return f"{indefinite(noun)} {noun}"
