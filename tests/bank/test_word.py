import pytest

from scorer.question import Picture

SPACES = 'xmlns:w="urn:w" xmlns:m="urn:m"'
NUMBERING = f"""<w:numbering {SPACES}>
<w:abstractNum w:abstractNumId="0">
  <w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/></w:lvl>
  <w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/></w:lvl>
</w:abstractNum>
<w:abstractNum w:abstractNumId="1">
  <w:lvl w:ilvl="0"><w:numFmt w:val="upperLetter"/></w:lvl>
</w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
<w:num w:numId="2"><w:abstractNumId w:val="1"/></w:num>
<w:num w:numId="3"><w:abstractNumId w:val="1"/>
  <w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>
</w:numbering>"""
STYLES = f"""<w:styles {SPACES}><w:style w:styleId="ListNumber">
<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>
<w:style w:styleId="Loud"><w:rPr><w:b/></w:rPr></w:style>
<w:style w:styleId="Right"><w:basedOn w:val="Loud"/></w:style></w:styles>"""


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, list_id=None, level=0, style=""):
    number = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list_id}"/></w:numPr>'
    settings = (number if list_id else "") + f'<w:pStyle w:val="{style}"/>'
    return f"<w:p><w:pPr>{settings}</w:pPr>{content if '<' in content else run(content)}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


@pytest.fixture
def docx(items, zipped):
    def docx(*body):
        document = f"<w:document {SPACES}><w:body>{''.join(body)}</w:body></w:document>"
        parts = {"document": document, "numbering": NUMBERING, "styles": STYLES}
        return items(zipped({f"word/{name}.xml": text for name, text in parts.items()}))

    return docx


def test_automatic_numbers_and_letters(docx):
    options = paragraph("x", 1, 1) + paragraph("y", 1, 1)
    assert docx(
        paragraph("Quiz"),
        paragraph("One?", 1) + options,
        paragraph("Two?", style="ListNumber") + paragraph("x", 2) + paragraph("y", 2),
        paragraph("Three?", 1) + paragraph("x", 3) + paragraph("y", 3),
        paragraph("Answers: 1. b, 2. a, 3. b"),
    ) == ["One? | x | *y", "Two? | *x | y", "Three? | x | *y"]


@pytest.mark.parametrize(
    "look", ["<w:b/>", '<w:highlight w:val="yellow"/>', '<w:color w:val="FF0000"/>']
)
def test_the_one_option_that_stands_out_is_the_key(docx, look):
    plain = paragraph(run("A. x", '<w:b w:val="0"/>'))
    marked = paragraph(run("B. ") + run("y", look))
    assert docx(paragraph(run("1. Q?", look)), plain, marked) == ["Q? | x | *y"]


def test_symbols_pictures_and_tracked_changes(docx):
    raised = '<w:vertAlign w:val="superscript"/>'
    stem = run("1. Is e") + run("a", raised) + run("b", raised)
    stem += f"<w:del>{run(' old')}</w:del><w:ins>{run(' new?')}</w:ins>"
    half = "<m:oMath><m:f><m:fPr/><m:num><m:r><m:t>1</m:t></m:r></m:num>"
    half += "<m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>"
    picture = "<w:r><w:drawing/></w:r>"
    assert docx(
        paragraph(stem), paragraph(run("*A. ") + half), paragraph(run("B. ") + picture)
    ) == ["Is e^(ab) new? | *1/2 | [picture]"]


def test_tables(docx):
    assert docx(table(["1.", "Q?"], ["a.", "x", "b.", "y"], ["ANS: B"])) == ["Q? | x | *y"]
    assert docx(table(["Question", "A", "B", "Key"], ["Q?", "x", "y", "B"])) == ["Q? | x | *y"]


def test_an_inserted_symbol_is_not_lost(docx):
    def symbol(font):
        return f'<w:r><w:sym w:font="{font}" w:char="F061"/></w:r>'

    options = paragraph(run("*A. ") + symbol("Symbol")), paragraph(run("B. ") + symbol("Wingdings"))
    assert docx(paragraph("1. Q?"), *options) == ["Q? | *α | [picture]"]


def test_a_list_without_a_name_numbers_nothing(items, zipped):
    body = paragraph("1. Q?") + paragraph("*A. x") + paragraph("B. y")
    parts = {
        "word/document.xml": f"<w:document {SPACES}>{body}</w:document>",
        "word/numbering.xml": NUMBERING.replace('w:abstractNumId="0"', ""),
    }
    assert items(zipped(parts)) == ["Q? | *x | y"]


@pytest.mark.parametrize(
    ("look", "is_key"),
    [
        ('<w:shd w:fill="E2EFDA"/>', True),
        ('<w:rStyle w:val="Right"/>', True),
        ('<w:color w:val="006100"/>', True),
        ('<w:color w:val="2D3B45"/>', False),
        ('<w:color w:val="808080"/>', False),
        ('<w:shd w:fill="F7F7F8"/>', False),
        ('<w:highlight w:val="white"/>', False),
    ],
)
def test_only_what_shows_marks_a_key(docx, look, is_key):
    (found,) = docx(paragraph("1. Q?"), paragraph("A. x"), paragraph(run("B. y", look)))
    assert found == "Q? | x | *y" if is_key else "no key" in found


def test_green_for_the_right_option_beside_red_for_the_others(docx):
    red, green = '<w:color w:val="FF0000"/>', '<w:color w:val="00B050"/>'
    options = map(paragraph, (run("A. x", red), run("B. y", green), run("C. z", red)))
    assert docx(paragraph("1. Q?"), *options) == ["Q? | x | *y | z"]


def test_an_option_that_is_struck_out_keeps_its_letter(docx):
    options = (paragraph(text, 1, 1) for text in (run("w", "<w:strike/>"), "x", "y"))
    assert docx(paragraph("Q?", 1), *options, paragraph("Answer: b")) == ["Q? | *x | y"]


def test_underlining_that_tells_options_apart_is_kept(docx):
    line = '<w:u w:val="single"/>'
    options = run("A. ") + run("re", line) + run("cord"), run("B. re") + run("cord", line)
    assert docx(paragraph("1. Q?"), *map(paragraph, options), paragraph("Answer: A")) == [
        "Q? | *_re_cord | re_cord_"
    ]


def test_a_table_for_each_question(docx):
    rows = ["Question", "Q?"], ["Option A", "x"], ["Option B", "y"], ["Answer", "B"], ["Marks", "1"]
    assert docx(table(*rows), paragraph(run("")), table(*rows)) == ["Q? | x | *y"] * 2


def test_a_picture_comes_with_its_question(read, zipped):
    drawing = '<w:r><w:drawing><w:blip w:embed="r1"/></w:drawing></w:r>'
    body = paragraph("1. Q?") + paragraph(run("*A. ") + drawing) + paragraph("B. y")
    parts = {
        "word/document.xml": f"<w:document {SPACES}>{body}</w:document>",
        "word/_rels/document.xml.rels": '<all><one Id="r1" Target="media/a.png"/></all>',
        "word/media/a.png": b"dots",
    }
    assert read(zipped(parts)).questions[0].pictures == (Picture("image/png", b"dots"),)
