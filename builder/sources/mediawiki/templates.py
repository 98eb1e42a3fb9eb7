"""The few templates that only dress up a part of a sentence, whose text is kept."""

import re

# A template may hold others, but those may not, which keeps the search linear.
_TEMPLATE = re.compile(
    rb"\{\{ *+(?=[cflnCFLN])((?i:convert|cvt|formatnum|nowrap|nobr|lang))(-[a-zA-Z-]{2,12})? *+[|:]"
    rb"((?:[^{}]++|\{\{[^{}]*+\}\})*+)\}\}"
)
_ARGUMENT = re.compile(rb"\|((?:[^|\[{]++|\[\[[^\[\]]*+\]\]|\{\{[^{}]*+\}\}|[\[{])*+)")
_NAMED = re.compile(rb"\s*+(?:(\d|text)|[\w -]++)\s*+=")
_NUMBER = re.compile(rb"[^a-zA-Z]*\d")


def with_inline_text(wikitext: bytes) -> bytes:
    return _TEMPLATE.sub(_shown, wikitext)


def _shown(template: re.Match[bytes]) -> bytes:
    name, language, content = template[1].lower(), template[2], template[3]
    arguments = []
    for argument in _ARGUMENT.findall(b"|" + with_inline_text(content)):
        named = _NAMED.match(argument)
        if not named or named[1]:
            arguments.append(argument[named.end() if named else 0 :].strip())
    if name in (b"convert", b"cvt"):
        return b" ".join(_quantity(arguments))
    place = int(name == b"lang" and not language)  # {{lang|fr|oui}}, but {{lang-fr|oui}}
    return b"".join(arguments[place : place + 1])


def _quantity(arguments: list[bytes]) -> list[bytes]:
    """Numbers, each with the word after it ("3 to 4 km", "6 ft 2 in"): not what to convert to."""
    end = 2
    while end + 1 < len(arguments) and _NUMBER.match(arguments[end]):
        end += 2
    return arguments[:end]
