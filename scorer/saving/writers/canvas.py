"""A QTI 1.2 package, laid out as Canvas exports a quiz and so as it imports one."""

import hashlib
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from scorer.bank.markup import Marked
from scorer.bank.package import MANIFEST
from scorer.bank.xml_file import Element
from scorer.saving.exported import Exported, html_for
from scorer.saving.html_writing import TRANSLATIONS, markup_in, printable, serialised
from scorer.saving.marked_saver import percent
from scorer.saving.package import zipped
from scorer.saving.retext import fresh
from scorer.saving.saver import Rich
from scorer.saving.writers import Writer, document, maker, with_files

_MEDIA = "media"
_LACKS = {"ids", "categories", "tags", "partial credit", "reference texts", TRANSLATIONS}

Q = maker("http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
_PACKAGE = maker("http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1")
_CANVAS = maker("http://canvas.instructure.com/xsd/cccv1p0")


def write(questions: Sequence[Exported], title: str) -> bytes:
    # Canvas takes an ident that it has seen in the course for the same quiz or question.
    quiz = _ident(title, *(question.stem.text for question in questions))
    files: dict[str, bytes] = {}
    items = [_item(one, _ident(quiz, str(n)), files) for n, one in enumerate(questions)]
    section = Q.section(*items, ident="root_section")
    settings = _CANVAS.quiz(
        _CANVAS.title(title),
        _CANVAS.shuffle_answers(str(all(one.extras.shuffle for one in questions)).lower()),
        _CANVAS.quiz_type("assignment"),
        identifier=quiz,
    )
    documents = {
        MANIFEST: _manifest(quiz, [f"{_MEDIA}/{name}" for name in files]),
        f"{quiz}/{quiz}.xml": Q.questestinterop(Q.assessment(section, ident=quiz, title=title)),
        f"{quiz}/assessment_meta.xml": settings,
    }
    written = {path: document(root) for path, root in documents.items()}
    return zipped(written | {f"{_MEDIA}/{name}": data for name, data in files.items()})


def _ident(*texts: str) -> str:
    return "g" + hashlib.sha256("\n".join(texts).encode()).hexdigest()[:32]


def _manifest(quiz: str, media: list[str]) -> Element:
    m, settings = _PACKAGE, f"{quiz}/assessment_meta.xml"
    resources = [
        m.resource(
            m.file(href=f"{quiz}/{quiz}.xml"),
            m.dependency(identifierref=_ident(settings)),
            identifier=quiz,
            type="imsqti_xmlv1p2",
        ),
        m.resource(
            m.file(href=settings),
            identifier=_ident(settings),
            type="associatedcontent/imscc_xmlv1p1/learning-application-resource",
            href=settings,
        ),
        *(
            m.resource(
                m.file(href=path), identifier=_ident(quiz, path), type="webcontent", href=path
            )
            for path in media
        ),
    ]
    metadata = m.metadata(m.schema("IMS Content"), m.schemaversion("1.1.3"))
    return m.manifest(metadata, m.organizations(), m.resources(*resources), identifier=_ident(quiz))


def _item(question: Exported, ident: str, files: dict[str, bytes]) -> Element:
    def material(text: Rich, *, may_be_plain: bool = False) -> Element:
        source = with_files(_in_one_language(text), files, lambda name: f"{_MEDIA}/{quote(name)}")
        is_plain = may_be_plain and source == text.text
        return Q.material(Q.mattext(source, texttype="text/plain" if is_plain else "text/html"))

    extras, names = question.extras, [str(1001 + n) for n in range(len(question.choices))]
    kind = "multiple_answers" if question.several else "multiple_choice"
    fields = {
        "question_type": f"{'true_false' if question.is_statement else kind}_question",
        "points_possible": percent(1 if extras.marks is None else extras.marks),
        "original_answer_ids": ",".join(names),
    }
    metadata = (Q.qtimetadatafield(Q.fieldlabel(k), Q.fieldentry(v)) for k, v in fields.items())
    choices = dict(zip(names, question.choices, strict=True))
    labels = (
        Q.response_label(material(choice.text, may_be_plain=True), ident=name)
        for name, choice in choices.items()
    )
    feedback = {
        "general_fb": extras.feedback,
        "correct_fb": extras.feedback_if_right,
        "general_incorrect_fb": extras.feedback_if_wrong,
        **{f"{name}_fb": choice.feedback for name, choice in choices.items()},
    }
    given = {link: text for link, text in feedback.items() if text}
    score = Q.decvar(maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    cardinality = "Multiple" if question.several else "Single"
    return Q.item(
        Q.itemmetadata(Q.qtimetadata(*metadata)),
        Q.presentation(
            material(question.stem),
            Q.response_lid(Q.render_choice(*labels), ident="response1", rcardinality=cardinality),
        ),
        Q.resprocessing(Q.outcomes(score), *_conditions(question, names, set(given))),
        *(Q.itemfeedback(Q.flow_mat(material(text)), ident=link) for link, text in given.items()),
        ident=ident,
        title=printable(question.title) or "Question",
    )


def _conditions(question: Exported, names: list[str], links: set[str]) -> Iterator[Element]:
    def test(name: str) -> Element:
        return Q.varequal(name, respident="response1")

    def condition(asked: Element, link: str, *results: Element) -> Element:
        shown = [Q.displayfeedback(feedbacktype="Response", linkrefid=link)] * (link in links)
        goes_on = {"continue": "No" if results else "Yes"}
        return Q.respcondition(goes_on, Q.conditionvar(asked), *results, *shown)

    if "general_fb" in links:
        yield condition(Q.other(), "general_fb")
    yield from (condition(test(name), f"{name}_fb") for name in names if f"{name}_fb" in links)
    keys = question.question.keys
    every = [test(name) if n in keys else Q("not", test(name)) for n, name in enumerate(names)]
    right = Q("and", *every) if question.several else every[keys[0]]
    yield condition(right, "correct_fb", Q.setvar("100", action="Set", varname="SCORE"))
    if "general_incorrect_fb" in links:
        yield condition(Q.other(), "general_incorrect_fb")


def _in_one_language(text: Rich) -> str:
    """Only Moodle picks among a text's translations; Canvas would show them all."""
    marked = Marked(html_for(text))
    if "lang" not in marked.source or TRANSLATIONS not in markup_in(marked):
        return marked.source
    return fresh(marked, text.text, [serialised(one) for one in marked.read().media]).source


CANVAS = Writer(
    write,
    lambda question: question.features() & _LACKS,
    needs_distractors=True,
    shuffles_all_or_none=True,
)
