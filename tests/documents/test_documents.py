import gzip
import pickle
import random
import zipfile

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from made_up_documents import write_pdf, write_slides, write_word

from kb import documents
from kb.documents import read_document
from scorer import FoilscoreError, read_course

PAGES = [["Glands", "The pancreas makes insulin."], ["Blood", "Red cells carry oxygen."]]
WRITERS = {"a.pdf": write_pdf, "a.docx": write_word, "a.pptx": write_slides}


@pytest.mark.parametrize(
    ("name", "unit"), [("a.pdf", "page"), ("a.docx", "page"), ("a.pptx", "slide")]
)
def test_each_paragraph_has_its_page_whatever_the_file_is_called(tmp_path, name, unit):
    path = WRITERS[name](tmp_path / name, PAGES)
    expected = [(text, f"{unit} {n}") for n, page in enumerate(PAGES, 1) for text in page]
    assert read_document(path) == expected
    assert read_document(path.rename(tmp_path / "notes.txt")) == expected


def test_wrapped_lines_are_joined_and_headings_and_bullets_are_not():
    text = (
        "Antibiotics\r\nPenicillin was discovered in 1928, in London, by Alexander\r\n"
        "Fleming, and\r\nnamed by him.\r\n\r\n- cheap\r\n- e\ufb00ective\r\n"
    )
    first = "Penicillin was discovered in 1928, in London, by Alexander Fleming, and named by him."
    assert read_document("a.txt", text.encode("utf-16")) == [
        ("Antibiotics", "line 1"),
        (first, "line 2"),
        ("- cheap", "line 6"),
        ("- effective", "line 7"),
    ]


def test_markdown_is_read_as_it_shows():
    text = "# Glands\n\nThe **pancreas** makes\n[insulin](x).\n\n|a|b|\n|-|-|\n|liver|bile|\n"
    assert read_document("a.md", text.encode()) == [
        ("Glands", "line 1"),
        ("The pancreas makes insulin.", "line 3"),
        ("a | b", "line 6"),
        ("liver | bile", "line 8"),
    ]


def test_word_is_read_as_it_shows_and_claims_no_page_that_it_cannot_know(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("Bile comes from the ")._p
    for change in ("del><w:r><w:delText>spleen</w:delText>", "ins><w:r><w:t>liver</w:t>"):
        tag, rest = change.split(">", 1)
        paragraph.append(parse_xml(f"<w:{tag} {nsdecls('w')}>{rest}</w:r></w:{tag}>"))
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "kidney", "urine"
    document.save(tmp_path / "a.docx")
    assert read_document(tmp_path / "a.docx") == [
        ("Bile comes from the liver", ""),
        ("kidney | urine", ""),
    ]


def test_slides_give_their_groups_tables_and_notes(tmp_path):
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[6])
    slide.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = "Organs"
    table = slide.shapes.add_table(1, 2, 0, 0, 9, 9).table
    table.cell(0, 0).text, table.cell(0, 1).text = "liver", "bile"
    slide.notes_slide.notes_text_frame.text = "Bile is green."
    deck.save(tmp_path / "a.pptx")
    texts = [text for text, _ in read_document(tmp_path / "a.pptx")]
    assert texts == ["Organs", "liver | bile", "Bile is green."]


@pytest.mark.parametrize("pages", [[None], [[]], [["A cover"], None, None]])
def test_a_scan_is_refused_as_such(tmp_path, pages):
    with pytest.raises(FoilscoreError, match=r"a\.pdf: is scanned.*OCR"):
        read_document(write_pdf(tmp_path / "a.pdf", pages))


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.pdf", b"%PDF-1.4\nand no more", "not a whole PDF"),
        ("a.docx", b"", "damaged"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "older Office format"),
        ("a.txt", b"{\\rtf1 Hello}", "older Office format"),
    ],
)
def test_what_cannot_be_read_is_refused_by_cause(name, data, cause):
    with pytest.raises(FoilscoreError, match=cause):
        read_document(name, data)


@pytest.mark.parametrize("name", WRITERS)
def test_a_damaged_file_is_read_or_refused(tmp_path, name):
    data, chance, refused = WRITERS[name](tmp_path / name, PAGES).read_bytes(), random.Random(0), 0
    for _ in range(25):
        start = chance.randrange(len(data))
        try:
            read_document(name, data[:start] + data[start + chance.choice([1, 50, len(data)]) :])
        except FoilscoreError:
            refused += 1
    assert refused


@pytest.mark.parametrize(
    ("limit", "name"),
    [("MAX_PAGES", "a.pdf"), ("MAX_CHARACTERS", "a.pptx"), ("MAX_XML_BYTES", "a.docx")],
)
def test_limits(tmp_path, monkeypatch, limit, name):
    monkeypatch.setattr(documents, limit, 1)
    with pytest.raises(FoilscoreError, match="holds over 1 "):
        read_document(WRITERS[name](tmp_path / name, PAGES))


def test_a_zip_of_something_else_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.txt", "text")
    with pytest.raises(FoilscoreError, match="unpack it"):
        read_document(tmp_path / "a.zip")


def test_a_course_names_its_places_and_all_that_it_left_out(tmp_path):
    (week := tmp_path / "course" / "week 1").mkdir(parents=True)
    write_pdf(week / "book.pdf", [["One."], None, ["Three."]])
    for name in ("film.mp4", "bank.txt", ".hidden.txt", "~$lock.docx"):
        (week / name).write_text("Not part of it.")
    (tmp_path / "more.gz").write_bytes(gzip.compress(b"Four."))
    course = read_course([week.parent, tmp_path / "more.gz", week], but=[week / "bank.txt"])
    assert course.split() == ["One.", "Three.", "Four."]
    assert course.places[2:] == ["week 1/book.pdf, page 3", "more.gz, line 1"]
    assert "week 1/film.mp4: not text" in course.unread[0]
    assert course.unread[1] == "week 1/book.pdf: only a picture on page 2"
    assert pickle.loads(pickle.dumps(course)).places == course.places


def test_a_course_with_no_text_is_refused(tmp_path):
    with pytest.raises(FoilscoreError, match="no text found"):
        read_course(tmp_path)
