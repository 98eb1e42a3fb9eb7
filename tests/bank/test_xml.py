import base64

import pytest

from kb.errors import FoilscoreError
from scorer.bank import pictures, read_bank


def moodle(*questions):
    return "<quiz>\n" + "\n".join(questions) + "\n</quiz>"


def multichoice(stem="Q?", fractions=(0, 100), extra=""):
    answers = "".join(
        f'<answer fraction="{fraction}"><text>{text}</text><feedback>!</feedback></answer>'
        for text, fraction in zip("xyz", fractions, strict=False)
    )
    text = f'<questiontext format="html"><text>{stem}</text></questiontext>'
    return f'<question type="multichoice">{text}{extra}{answers}</question>'


def qti1(processing, stem='<mattext texttype="text/html">&lt;p&gt;Q?&lt;/p&gt;</mattext>', meta=""):
    labels = "".join(
        f'<response_label ident="{name}"><mattext>{name}</mattext></response_label>'
        for name in "xy"
    )
    return (
        f'<questestinterop xmlns="urn:any"><item ident="i">{meta}'
        f"<presentation><material>{stem}</material>"
        f'<response_lid ident="r"><render_choice>{labels}</render_choice></response_lid>'
        f"</presentation><resprocessing>{processing}</resprocessing></item></questestinterop>"
    )


def condition(test, score, attributes=""):
    return f"<respcondition {attributes}><conditionvar>{test}</conditionvar>{score}</respcondition>"


CANVAS = qti1(condition("<varequal>y</varequal>", '<setvar action="Set">100</setvar>'))
CORRECT = "<correctResponse><value>c2</value></correctResponse>"
CHOICES = (
    '<simpleChoice identifier="c1">x</simpleChoice><simpleChoice identifier="c2">y</simpleChoice>'
)


def qti2(key=CORRECT, body=None):
    body = body or f'Q?<choiceInteraction responseIdentifier="R">{CHOICES}</choiceInteraction>'
    return (
        f'<assessmentItem xmlns="urn:any"><responseDeclaration identifier="R">{key}'
        f"</responseDeclaration><itemBody>{body}</itemBody></assessmentItem>"
    )


def manifest(*paths):
    resources = (f'<resource type="imsqti_item_xmlv2p1" href="{path}"/>' for path in paths)
    return f"<manifest><resources>{''.join(resources)}</resources></manifest>"


@pytest.mark.parametrize(
    "text",
    [
        moodle(multichoice()),
        moodle('<question type="category"/>', multichoice(fractions=(33.3, "100.0"))),
        moodle(multichoice("<p>Q?</p>", extra="<single>false</single>")),
        '\n <?xml version="1.0"?>' + moodle(multichoice()),
        moodle(multichoice()).encode("utf-16"),
        CANVAS,
        qti1(
            condition("<varequal>x</varequal>", '<setvar action="Add">0</setvar>')
            + condition(
                "<not><varequal>x</varequal></not><varequal>y</varequal>", "<setvar>1</setvar>"
            )
        ),
        qti1(
            condition("<varequal>y</varequal>", "<setvar>SCORE.max</setvar>", 'title="correct"')
            + condition('<varequal respident="x"/>', "<setvar>0</setvar>"),
            '<mat_extension><mat_formattedtext type="HTML">Q?</mat_formattedtext></mat_extension>',
            "<itemmetadata><bbmd_questiontype>Multiple Choice</bbmd_questiontype></itemmetadata>",
        ),
        qti2(),
        qti2(CORRECT.replace("c2", "c002")),
        qti2(
            '<mapping><mapEntry mapKey="c1" mappedValue="-1"/>'
            '<mapEntry mapKey="c2" mappedValue="2"/></mapping>'
        ),
        qti2().replace(">y<", ">y<feedbackInline>Right!</feedbackInline><"),
        qti2().replace("<itemBody>", '<itemBody><rubricBlock view="scorer">It is y</rubricBlock>'),
        '<qti-assessment-item><qti-response-declaration identifier="R"><qti-correct-response>'
        "<qti-value>2</qti-value></qti-correct-response></qti-response-declaration><qti-item-body>"
        '<qti-choice-interaction response-identifier="R"><qti-prompt>Q?</qti-prompt>'
        '<qti-simple-choice identifier="1">x'
        '</qti-simple-choice><qti-simple-choice identifier="2">y</qti-simple-choice>'
        "</qti-choice-interaction></qti-item-body></qti-assessment-item>",
        '<test-set><reading-test><q><q_str>Q?</q_str><answer>x</answer><answer correct="Yes">y'
        "</answer></q></reading-test></test-set>",
    ],
    ids=range(15),
)
def test_every_dialect(items, text):
    assert items(text) == ["Q? | x | *y"]


def test_items_that_are_not_scored_are_listed_with_their_lines(items):
    text = moodle(
        '<question type="essay"/>',
        multichoice(fractions=(50, 50, 0)),
        multichoice(fractions=(0, 0)),
        multichoice(fractions=("all", 0)),
    )
    assert items(text) == [
        "bank:2 essay question",
        '!bank:3 "x" and "y" are both marked as right, in a question that asks for one: '
        "mark one, or let learners pick several",
        "!bank:4 no key: mark the right option",
        '!bank:5 an option\'s weight is "all": make it a number',
    ]


def test_an_inline_choice_leaves_a_blank(items):
    choices = CHOICES.replace("simpleChoice", "inlineChoice")
    gap = f'<inlineChoiceInteraction responseIdentifier="R">{choices}</inlineChoiceInteraction>'
    assert items(qti2(body=f"<p>A {gap} b</p>")) == ["A _____ b | x | *y"]


@pytest.mark.parametrize("entity", ['"expanded"', 'SYSTEM "secret.txt"'])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_no_entity_is_expanded(read, tmp_path, entity, encoding):
    (tmp_path / "secret.txt").write_text("secret")
    text = f"<!DOCTYPE quiz [<!ENTITY e {entity}>]>" + moodle(multichoice("&e;"))
    with pytest.raises(FoilscoreError, match="declares XML entities"):
        read(text.encode(encoding))


def test_broken_xml_is_refused_with_its_line(read):
    with pytest.raises(FoilscoreError, match="bank:3: not well-formed XML"):
        read(moodle(multichoice(), multichoice("R&D")))


def test_a_package_is_read_in_its_manifests_order_zipped_or_not(items, zipped, tmp_path):
    files = {
        "imsmanifest.xml": manifest("z.xml", "a%20b.xml", "gone.xml"),
        "a b.xml": qti2().replace("Q?", "Second?"),
        "z.xml": qti2(),
        "broken.xml": "<?xml version='1.0'?>\n<assessmentItem></oops>",
        "settings.xml": '<?xml version="1.0"?><quiz xmlns="urn:canvas"><title/></quiz>',
        "page.html": "<p>Welcome</p>",
    }
    *questions, gone, broken = items(zipped(files | {"__MACOSX/._z.xml": "\0"}))
    assert questions == ["Q? | x | *y", "Second? | x | *y"]
    assert gone.startswith("!bank/imsmanifest.xml:1 gone.xml is missing")
    assert broken.startswith("!bank/broken.xml:2 not well-formed")
    (tmp_path / "unpacked").mkdir()
    for name, text in files.items():
        (tmp_path / "unpacked" / name).write_text(text)
    for path in ("unpacked", "unpacked/imsmanifest.xml"):
        assert [question.stem for question in read_bank(path).questions] == ["Q?", "Second?"]


def test_a_cartridges_second_copy_is_scored_once(items, zipped):
    files = {"a/assessment_qti.xml": CANVAS, "non_cc_assessments/a.xml.qti": CANVAS}
    question, copy = items(zipped({"imsmanifest.xml": manifest()} | files))
    assert question == "Q? | x | *y"
    assert copy.startswith("bank/a/assessment_qti.xml:1 a copy of the question at bank/non_cc")


def test_broken_xml_is_refused_at_its_first_fault(read):
    with pytest.raises(FoilscoreError, match=r"bank:2: .*'nbsp' not defined"):
        read("<quiz>\n<question>a&nbsp;b</question>\n</quiz>")


@pytest.mark.parametrize(
    "text",
    [
        moodle(multichoice(fractions=(70, 30, -100), extra="<single>false</single>")),
        moodle(multichoice(fractions=(100, 100, 0)).replace("multichoice", "multichoiceset")),
        qti1(
            condition(
                "<and><varequal>x</varequal><varequal>y</varequal></and>", "<setvar>1</setvar>"
            )
        ).replace('ident="r"', 'ident="r" rcardinality="Multiple"'),
        qti2(CORRECT.replace("<value>", "<value>c1</value><value>")).replace(
            ' identifier="R"', ' identifier="R" cardinality="multiple"'
        ),
    ],
    ids=range(4),
)
def test_select_all(read, text):
    assert read(text, need_distractors=False).questions[0].answers == ("x", "y")


def test_a_statement_is_read_whichever_answer_stands_first(items):
    text = multichoice(fractions=(100, 0)).replace(">x<", ">false<").replace(">y<", ">true<")
    assert items(moodle(text.replace("multichoice", "truefalse"))) == ["Q? | True | *False"]


@pytest.mark.parametrize("first", ["old", "x"])
def test_blackboard_ultra_scores_an_edited_option_by_its_old_name(items, first):
    test = f"<and><not><varequal>{first}</varequal></not><varequal>former</varequal></and>"
    assert items(qti1(condition(test, "", 'title="correct"'))) == ["Q? | x | *y"]


def test_emphasis_shows_only_where_it_alone_tells_options_apart(items):
    text = moodle(multichoice()).replace(">x<", "><u>re</u>cord<")
    assert items(text) == ["Q? | record | *y"]
    assert items(text.replace(">y<", ">re<b>cord</b><")) == ["Q? | _re_cord | *re**cord**"]


PNG, GIF = b"\x89PNG one", b"GIF89a two"


def held(bank):
    return [picture and picture.data for picture in bank.questions[0].pictures]


def test_each_of_moodles_fields_has_its_own_files(read):
    def picture(data):
        file = f'<file name="a b.png" path="/">{base64.b64encode(data).decode()}</file>'
        return f'<text><![CDATA[<img src="@@PLUGINFILE@@/a%20b.png?t=1">]]></text>{file}'

    inline = f"data:image/png;base64,{base64.b64encode(PNG).decode()}"
    text = moodle(multichoice(f'<img src="https://example.org/a.png"/> <img src="{inline}"/>'))
    text = text.replace("<text>x</text>", picture(GIF)).replace("<text>y</text>", picture(PNG))
    assert held(read(text)) == [None, PNG, GIF, PNG]


@pytest.mark.parametrize(
    ("link", "path"),
    [
        ("../media/a.png", "media/a.png"),
        ("%24IMS-CC-FILEBASE%24/Uploaded%20Media/a.png?canvas_=1", "web/Uploaded Media/a.png"),
        ("@X@EmbeddedFile.requestUrlStub@X@bbcswebdav/xid-12_1", "csfiles/home/a__xid-12_1.png"),
    ],
)
def test_a_packages_pictures(read, zipped, monkeypatch, link, path):
    item = qti2().replace("Q?", f'<img src="{link}"/> or <img src="gone.png"/>?')
    package = zipped({"imsmanifest.xml": manifest(), "items/1.xml": item, path: PNG})
    assert held(read(package)) == [PNG, None]
    monkeypatch.setattr(pictures, "MAX_PICTURE_BYTES", len(PNG) - 1)
    assert held(read(package)) == []
