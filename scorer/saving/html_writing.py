"""A question's text as HTML, and what a piece of HTML holds beyond its text."""

import base64
import html
import mimetypes
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from urllib.parse import quote

from lxml import etree

from scorer.bank.entry import BLANK
from scorer.bank.html_text import CODE, CODE_TAGS, MEDIA, is_multilingual, is_unseen, tag_name
from scorer.bank.markup import VOID, Marked, escape_false_tags
from scorer.bank.pictures import embedded, is_local, media_type, path_of
from scorer.bank.xml_file import Element
from scorer.question import PICTURE

TRANSLATIONS = "translations"
_TAGS_BY_KIND = {
    "bold type": ("b", "strong"),
    "italics": ("i", "em"),
    "underlining": ("u", "ins"),
    "struck-out text": ("s", "del", "strike"),
    "raised or lowered type": ("sup", "sub"),
    "links": ("a",),
    "tables": ("table",),
    "lists": ("ul", "ol", "dl"),
    "headings": tuple(f"h{level}" for level in range(1, 7)),
    "typeset formulas": ("math",),
    "code type": ("pre", *CODE_TAGS),
    "colours or fonts": ("font", "mark"),
    "pictures": ("img", "svg"),
    "sound or video": tuple(MEDIA - {"img", "svg"}),
}
_KINDS = {tag: kind for kind, tags in _TAGS_BY_KIND.items() for tag in tags}
_KEPT_UNSEEN = ("annotation", "script")  # which may hold a formula's LaTeX
_LOOK = re.compile(r"color|font|text-decoration")
_LINK = re.compile(r"""(\s(?:src|href|data|poster)\s*=\s*)(?:"([^"<>]*)"|'([^'<>]*)')""")
_INDENTATION = re.compile(r"(?<=\n)[ \t]+")
_UNPRINTABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Text less the control characters that no XML file or workbook may hold."""
    return _UNPRINTABLE.sub(lambda found: " " * found[0].isspace(), re.sub("\r\n?", "\n", text))


def unemphasised(text: str) -> str:
    return re.sub("[_*]", "", text)


def spells_emphasis(options: Sequence[str]) -> bool:
    """Whether only the marks of underlining, bold type or italics tell some options apart."""
    return len(set(map(unemphasised, options))) < len(set(options))


def to_html(text: str, media: Iterable[str] = ()) -> str:
    """One line of XHTML that shows the text. Its pictures are `media`, while these last."""
    pieces, done = [], 0
    for code in CODE.finditer(text):
        if (element := _code(code)) is not None:
            prose = text[done : code.start()]
            is_block = element.startswith("<pre")
            pieces += [_prose(prose.removesuffix("\n") if is_block else prose), element]
            done = code.end() + (is_block and text.startswith("\n", code.end()))
    pictures = iter(media)
    whole = "".join(pieces) + _prose(text[done:])
    return re.sub(re.escape(PICTURE), lambda _: next(pictures, PICTURE), whole)


def html_of(marked: Marked) -> str | None:
    """HTML that stands alone, with its own files within it; None for text without markup."""
    tree = marked.read().tree
    if tree is None and "{mlang" not in marked.source:
        return None
    if tree is not None and marked.format in ("xml", "markdown"):
        source = serialised(next(tree.iter("body")), inner=True)
    else:
        source = escape_false_tags(marked.source, marked.format == "html")
    return inlined(
        source.strip().replace("\xa0", "&#160;"), lambda link: embedded(link, marked.files)
    )


def serialised(element: Element, *, inner: bool = False) -> str:
    """An element as both HTML and XML read it, less what QTI 2 mixes into a text."""
    element = deepcopy(element)
    for part in element.iter(etree.Element):
        name = tag_name(part.tag)
        if name == "inlinechoiceinteraction":
            part.attrib.clear()
            part.tag, part.text = "span", BLANK
        elif name == "inlinechoice" or (name not in _KEPT_UNSEEN and is_unseen(name, part)):
            part.tag = "unseen"
        elif name.endswith(("interaction", "prompt", "rubricblock")):
            part.attrib.clear()
            part.tag = "div"
        else:
            part.tag = re.split("[}:]", str(part.tag))[-1]
            part.text = part.text or (None if name in VOID else "")
    etree.strip_elements(element, "unseen", with_tail=False)
    etree.cleanup_namespaces(element)
    whole = etree.tostring(element, encoding="unicode", with_tail=False)
    return whole[whole.index(">") + 1 : whole.rindex("<")] if inner else whole


def relinked(source: str, new_link: Callable[[str], str | None]) -> str:
    """HTML with each link replaced for which there is a new one."""

    def replace(found: re.Match[str]) -> str:
        link = new_link(html.unescape(found[2] or found[3] or ""))
        return f'{found[1]}"{html.escape(link)}"' if link else found[0]

    return _LINK.sub(replace, source)


def inlined(source: str, content_of: Callable[[str], bytes | None]) -> str:
    """HTML whose links to the bank's own files are data URIs, which keep the files' names."""

    def inline(link: str) -> str | None:
        if not is_local(link) or not (data := content_of(link)):
            return None
        return data_uri(data, posixpath.basename(path_of(link)))

    return relinked(source, inline)


def data_uri(data: bytes, name: str = "") -> str:
    kind = media_type(data) or mimetypes.guess_type(name)[0] or "application/octet-stream"
    named = f";name={quote(name, safe='')}" if name else ""
    return f"data:{kind}{named};base64,{base64.b64encode(data).decode()}"


def markup_in(marked: Marked) -> Counter[str]:
    """How often it has each kind of markup, in a teacher's words."""
    kinds = Counter({TRANSLATIONS: marked.source.count("{mlang}")})
    tree = marked.read().tree
    for element in () if tree is None else tree.iter(etree.Element):
        name = tag_name(element.tag)
        if name in MEDIA or any(str(text).strip() for text in element.itertext()):
            is_formula = "data-equation-content" in element.attrib
            kinds["typeset formulas" if is_formula else _KINDS.get(name, "")] += 1
            kinds["colours or fonts"] += bool(_LOOK.search(element.get("style", "")))
            kinds[TRANSLATIONS] += is_multilingual(element)
    del kinds[""]
    return +kinds


def _prose(text: str) -> str:
    escaped = html.escape(text, quote=False)
    indented = _INDENTATION.sub(lambda spaces: "&#160;" * len(spaces[0].expandtabs(4)), escaped)
    return indented.replace("\n", "<br/>")


def _code(found: re.Match[str]) -> str | None:
    """None where backticks are mere quotation marks, as in `this' and `that'."""
    ticks, code = found[1], html.escape(found[2], quote=False).replace("\t", "&#9;")
    if len(ticks) > 2:
        language, _, code = code.partition("\n")
        label = f' class="language-{language}"' if language else ""
        lines = code.rstrip().replace("\n", "<br/>")
        return f"<pre{label}><code>{lines}</code></pre>" if lines else None
    is_plain = ticks == "`" and code == code.strip() and "`" not in code
    holds_ticks = "`" in code and code == f" {code.strip()} " and ticks == "``"
    return (
        f"<code>{code.strip()}</code>" if "\n" not in code and (is_plain or holds_ticks) else None
    )
