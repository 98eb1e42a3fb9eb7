"""A question's text as HTML: formulas drawn, code kept as code, and the bank's pictures shown."""

import base64
import html
import re
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element

from markupsafe import Markup, escape

from scorer.question import PICTURE, Picture
from scorer.text.spans import Stretch, pieces

LONGEST_FORMULA = 2000  # characters; a longer one is shown as typed
_DEFINES_MACRO = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def|DeclareMathOperator)\b")
# What lays out a formula. Links, styles, classes and colours are left out.
_ATTRIBUTES = frozenset(
    {"accent", "accentunder", "columnalign", "depth", "displaystyle", "fence", "form", "height"}
    | {"largeop", "linethickness", "lspace", "mathvariant", "maxsize", "minsize", "movablelimits"}
    | {"notation", "rspace", "scriptlevel", "separator", "stretchy", "symmetric", "width"}
)
_CODE = {
    "code": Markup("<code dir='ltr'>{}</code>"),
    "block": Markup("<pre dir='ltr'><code>{}</code></pre>"),
}


def typeset(text: str, pictures: Iterator[Picture | None] | None = None) -> Markup:
    """`pictures` gives one for each mark in the text. All else in it stays text."""
    drawn = "".join(_drawn(piece, pictures or iter(())) for piece in pieces(text))
    return Markup(drawn.replace("\n<pre", "<pre").replace("</pre>\n", "</pre>"))


def _drawn(piece: Stretch, pictures: Iterator[Picture | None]) -> str:
    first, *rest = html.escape(piece.typed).split(PICTURE)
    after_pictures = [f"{_picture(next(pictures, None))}{text}" for text in rest]
    if piece.kind == "text":
        return "".join([first, *after_pictures])
    if piece.kind in _CODE:
        return _CODE[piece.kind].format(piece.body)
    return _formula(piece.body, piece.kind == "display") or escape(piece.typed)


def _picture(picture: Picture | None) -> Markup:
    if not picture or not picture.media_type.startswith("image/"):
        return Markup("<span class='absent'>picture</span>")
    data = base64.b64encode(picture.data).decode()
    return Markup("<img alt='picture' src='data:{};base64,{}'>").format(picture.media_type, data)


@lru_cache(1024)
def _formula(latex: str, display: bool) -> Markup | None:
    """None where it cannot be drawn. A macro could expand without bound."""
    from latex2mathml.converter import convert_to_element

    if len(latex) > LONGEST_FORMULA or _DEFINES_MACRO.search(latex):
        return None
    try:
        body = "".join(map(_mathml, convert_to_element(latex)))
    except Exception:  # its errors have no common class
        return None
    style = " displaystyle='true'" if display else ""
    return Markup(f"<math dir='ltr'{style}>{body}</math>")


def _mathml(element: Element) -> str:
    """The library's own writer unescapes the user's text, so that `\\text{<b>}` would be a tag."""
    kept = (f' {name}="{escape(value)}"' for name, value in element.items() if name in _ATTRIBUTES)
    text = escape(html.unescape(element.text or ""))
    return f"<{element.tag}{''.join(kept)}>{text}{''.join(map(_mathml, element))}</{element.tag}>"
