"""Parsed HTML and MathML as the text of a question."""

import re
from collections.abc import Iterable
from functools import lru_cache

from scorer.bank.entry import BLANK, Malformed, visible
from scorer.bank.notation import formula, list_label, subscript, superscript
from scorer.bank.xml_file import Element
from scorer.question import PICTURE

MAX_DEPTH = 100
CODE = re.compile(r"(?<!`)(`{3,}+(?=[\w+#-]*\n)|`{1,2}+(?=[^\n`]))((?:(?!```).)+?)\1(?!`)", re.S)

MEDIA = {"img", "svg", "video", "audio", "object", "embed", "iframe", "canvas"}
BLOCKS = {"p", "div", "br", "hr", "li", "tr", "dt", "dd", "pre", "blockquote", "caption", "prompt"}
BLOCKS |= {f"h{level}" for level in range(1, 7)}
CODE_TAGS = {"code", "tt", "samp", "kbd"}
# In QTI 2 these stand amid the text of a stem or an option.
APART = {"simplechoice", "inlinechoiceinteraction", "feedbackinline", "feedbackblock"}
_UNSEEN = {"script", "style", "head", "annotation", "annotationxml"} | APART
_TWINS = ("katex-html", "hidden-readable", "MathJax_Preview")  # a formula's second copy
_EMPHASES = {
    "_": (("u", "ins"), re.compile(r"border-bottom|underline")),
    "**": (("b", "strong"), re.compile(r"font-weight: ?(bold|[6-9]00)")),
    "*": (("i", "em"), re.compile(r"font-style: ?italic")),
}
_SHIFTED = re.compile(r"vertical-align: ?(sup|sub)")  # as pasted from Google Docs
_LANGUAGE = re.compile(r"\blang(?:uage)?-([\w+#]+)")
_OVERLINE = "\u0305"
_SPACES = re.compile(r"[^\S\xa0]+")
_INDENTATION = re.compile(r"(?<=\n) ?\xa0[\xa0 ]+(?=\S)")
# Noncharacters stand in for the white space that must outlast tidying.
_SHIELD = str.maketrans(" \xa0\t\n", "\ufdd0\ufdd0\ufdd1\ufdd2")
_UNSHIELD = str.maketrans("\ufdd0\ufdd1\ufdd2", " \t\n")


@lru_cache(maxsize=1024)
def tag_name(tag: object) -> str:
    """A tag less its namespace, in the one spelling that HTML, QTI 2 and QTI 3 share."""
    name = re.split("[}:]", tag)[-1] if isinstance(tag, str) else ""
    return name.lower().removeprefix("qti-").replace("-", "")


class Rendering:
    """An element's `text`, and the `media` that stand in it as pictures.

    With `emphasis`, underlining shows as _this_, bold as **this** and italics as *this*.
    """

    def __init__(self, root: Element, *, emphasis: bool = False) -> None:
        self._emphasis = emphasis
        self.media: list[Element] = []
        self.text = tidy(self._render(root, 0, False))

    def _render(self, element: Element, depth: int, in_code: bool) -> str:
        if depth > MAX_DEPTH:
            raise Malformed(f"markup nested more than {MAX_DEPTH} deep: paste the text afresh")
        name = tag_name(element.tag)
        if name == "inlinechoiceinteraction":
            return BLANK
        if latex := _latex(name, element):
            return rf"\({' '.join(latex.split())}\)"
        if is_unseen(name, element):
            return ""
        if name in MEDIA:
            self.media.append(element)
            return f" {PICTURE} "
        is_code = not in_code and (name == "pre" or name in CODE_TAGS)
        in_code = in_code or is_code
        unread = _translations(element) if len(element) > 1 else ()
        parts = ["" if e in unread else self._render(e, depth + 1, in_code) for e in element]
        if parts and (notation := formula(name, element, [p.strip() for p in parts])) is not None:
            return notation
        text = _spaced(element.text, in_code) + "".join(
            part + _spaced(child.tail, in_code)
            for part, child in zip(_arranged(name, element, parts), element, strict=True)
        )
        if is_code:
            return _code(name, element, text)
        if name in BLOCKS:
            return f"{text}\n" if in_code else f"\n{text}\n"
        return self._styled(name, element, text)

    def _styled(self, name: str, element: Element, text: str) -> str:
        look = element.get("style", "")
        if shifted := _SHIFTED.search(look):
            name = shifted[1]
        if name in ("sup", "sub"):
            return superscript(text) if name == "sup" else subscript(text)
        if "overline" in look:  # a recurring decimal, or a negation
            return "".join(symbol + _OVERLINE for symbol in text)
        if text.isspace():
            return BLANK if _is_gap(name, element) else text
        for mark, (names, style) in _EMPHASES.items() if self._emphasis and text else ():
            if name in names or style.search(look):
                text = text.replace(text.strip(), f"{mark}{text.strip()}{mark}")
        return text


def is_unseen(name: str, element: Element) -> bool:
    if name == "rubricblock":  # may be for the marker's eyes only
        return "candidate" not in element.get("view", "candidate")
    return name in _UNSEEN or element.get("class") in _TWINS


def tidy(text: str) -> str:
    """Text with single spaces and no empty lines, but for its code and its indentation."""
    if text.isascii() and text.isprintable() and "`" not in text:  # as most options are
        return " ".join(text.split())
    if "`" in text:
        text = CODE.sub(lambda code: code[0].translate(_SHIELD), text)
    if "\xa0" in text:
        text = _INDENTATION.sub(lambda spaces: spaces[0].lstrip(" ").translate(_SHIELD), text)
    lines = (" ".join(line.split()) for line in visible(text).split("\n"))
    text = "\n".join(filter(None, lines))
    return text if text.isascii() else text.translate(_UNSHIELD).strip()


def is_multilingual(element: Element) -> bool:
    """Whether it is one language's version of a text, for Moodle's filter."""
    return "lang" in element.attrib and (
        element.tag == "lang" or "multilang" in element.get("class", "")
    )


def _translations(parent: Element) -> set[Element]:
    """Of versions that stand side by side, all but the English one or else the first."""
    runs: list[dict[str, Element]] = []
    for version in filter(is_multilingual, parent):
        before, language = version.getprevious(), version.get("lang", "")
        goes_on = runs and before is next(reversed(runs[-1].values())) and language not in runs[-1]
        if not goes_on or (before is not None and (before.tail or "").strip()):
            runs.append({})
        runs[-1][language] = version
    shown = {run[preferred_language(run)] for run in runs}
    return {version for run in runs for version in run.values()} - shown


def preferred_language(languages: Iterable[str]) -> str:
    return min(languages, key=lambda language: not re.search(r"\ben", language))


def _latex(name: str, element: Element) -> str | None:
    """The LaTeX that an editor stored beside a formula's picture or its MathML."""
    if name == "img":
        if "equation_image" in element.get("class", ""):  # Canvas
            described = element.get("title") or element.get("alt", "").removeprefix("LaTeX: ")
            return element.get("data-equation-content") or described
        return element.get("data-equation-content")
    if name == "math":
        notes = (note for note in element.iter() if tag_name(note.tag) == "annotation")
        return next((note.text for note in notes if "tex" in _encoding(note)), None)
    is_latex = name == "tex" or (name == "script" and "math/tex" in element.get("type", ""))
    return element.text if is_latex else None


def _encoding(annotation: Element) -> str:
    return annotation.get("encoding", "").lower().replace("text", "")


def _arranged(name: str, element: Element, parts: list[str]) -> list[str]:
    if name == "ol":  # options may refer to a list's numbers
        style = element.get("type", "1")
        return [f"\n{list_label(n, style)}. {part.strip()}\n" for n, part in enumerate(parts, 1)]
    if name == "tr":
        cells = (part if "```" in part else " ".join(part.split()) for part in parts)
        return [cell + " | " * (n < len(parts)) for n, cell in enumerate(cells, 1)]
    return parts


def _code(name: str, element: Element, text: str) -> str:
    code = text.replace("\xa0", " ").rstrip().lstrip("\n")
    if not code or code.strip() == PICTURE:
        return text
    if name == "pre" or code.count("\n") > 1 or element.find(".//{*}br") is not None:
        classes = " ".join(part.get("class", "") for part in (element, *list(element)[:1]))
        language = found[1] if (found := _LANGUAGE.search(classes)) else ""
        return f"\n```{language}\n{code}\n```\n"
    line = " ".join(part.strip() for part in code.split("\n"))
    spelled = f"`` {line} ``" if "`" in line else f"`{line}`"
    return " " * text[0].isspace() + spelled + " " * text[-1].isspace()


def _is_gap(name: str, element: Element) -> bool:
    """Underlined spaces, to be filled in; one plain space is a slip of the mouse."""
    spaces = element.text or ""
    is_underlined = name == "u" or _EMPHASES["_"][1].search(element.get("style", ""))
    return bool(is_underlined) and "\xa0" in spaces and (name == "span" or len(spaces) > 1)


def _spaced(text: str | None, in_code: bool) -> str:
    return (text or "") if in_code else _SPACES.sub(" ", text or "")
