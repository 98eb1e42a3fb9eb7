import json

import docx
import pptx
import pytest
from dumps import dump, files, page, texts_with, titles

from builder import build
from kb.errors import FoilscoreError
from kb.store import KnowledgeBase


def test_a_folder_of_texts_in_any_encoding(tmp_path):
    course = tmp_path / "course"
    (course / "week 2").mkdir(parents=True)
    (course / "cell_wall.txt").write_bytes("A café’s walls".encode("cp1252"))
    (course / "week 2" / "Osmosis.MD").write_bytes("# Café water".encode("utf-16"))
    (course / "Blank.txt").write_text("\n")
    (course / "photo.png").write_bytes(b"PNG\0")
    account = build(corpus=course, out=tmp_path / "kb", workers=1)
    assert texts_with(KnowledgeBase.open(tmp_path / "kb"), "café") == ["Cell wall", "Osmosis"]
    assert account.skipped == {"empty texts": 1}
    assert list(account.ignored_files) == [course / "photo.png"]


def test_texts_of_one_name_in_two_subfolders_are_both_kept(tmp_path):
    for week, text in [("Cells", "membrane"), ("Genes", "allele")]:
        (tmp_path / "course" / week).mkdir(parents=True)
        (tmp_path / "course" / week / "notes.txt").write_text(text)
    build(corpus=tmp_path / "course", out=tmp_path / "kb", workers=1)
    kb = KnowledgeBase.open(tmp_path / "kb")
    assert texts_with(kb, "membran") == ["Notes (Cells)"]
    assert texts_with(kb, "allel") == ["Notes (Genes)"]


def test_word_and_powerpoint_files_are_read_and_a_broken_pdf_is_named(tmp_path):
    document, slides = docx.Document(), pptx.Presentation()
    document.add_paragraph("The membrane holds the cell.")
    document.save(tmp_path / "Cells.docx")
    (tmp_path / "~$Cells.docx").write_bytes(bytes(162))
    slides.slides.add_slide(slides.slide_layouts[0]).shapes.title.text = "An allele in a cell"
    slides.save(tmp_path / "Genes.pptx")
    build(corpus=tmp_path, out=tmp_path / "kb", workers=1)
    assert texts_with(KnowledgeBase.open(tmp_path / "kb"), "cell") == ["Cells", "Genes"]
    (tmp_path / "book.pdf").write_bytes(b"%PDF-1.4")
    with pytest.raises(FoilscoreError, match=r"book\.pdf: is not a whole PDF"):
        build(corpus=tmp_path, out=tmp_path / "kb", workers=1)


def test_a_kb_inside_the_corpus_is_not_part_of_it(tmp_path):
    (tmp_path / "Cells.txt").write_text("membrane")
    outs = [tmp_path / "kb", tmp_path / "kb", tmp_path / "deeper" / "kb"]
    accounts = [build(corpus=tmp_path, out=out, workers=1) for out in outs]
    assert [account.kept for account in accounts] == [{"plain texts": 1}] * 3
    assert files(outs[0]) == files(outs[2])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_json_lines_in_any_encoding(tmp_path, encoding):
    (tmp_path / "a.jsonl").write_bytes('{"id": "Café", "text": "crème"}\r\n'.encode(encoding))
    build(corpus=tmp_path, out=tmp_path / "kb", workers=1)
    assert texts_with(KnowledgeBase.open(tmp_path / "kb"), "crème") == ["Café"]


def test_decomposed_accents_are_composed(tmp_path):
    (tmp_path / "Cafe\u0301.txt").write_text("Cre\u0300me", encoding="utf-8")
    build(corpus=tmp_path, out=tmp_path / "kb", workers=1)
    assert texts_with(KnowledgeBase.open(tmp_path / "kb"), "crème") == ["Café"]


def test_a_json_list_is_refused_with_the_remedy(tmp_path):
    (tmp_path / "texts.json").write_text('[{"title": "A", "text": "a"}]')
    with pytest.raises(FoilscoreError, match=r"a JSON list.*jq"):
        build(corpus=tmp_path, out=tmp_path / "kb")


def test_sources_combine_by_title(tmp_path):
    pages = page("Rome", "Short [[Italy]]"), page("Film", "#REDIRECT [[Movie]]")
    (tmp_path / "dump.xml").write_bytes(dump(*pages))
    texts = [
        {"title": "rome", "text": "Longer ruins, roads, walls"},
        {"Title": "Film", "Text": "Reel"},
    ]
    (tmp_path / "texts.jsonl").write_text("\n\n".join(map(json.dumps, texts)))
    account = build(
        tmp_path / "dump.xml", corpus=tmp_path / "texts.jsonl", out=tmp_path / "kb", workers=1
    )
    kb = KnowledgeBase.open(tmp_path / "kb")
    assert titles(kb, kb.out_links(kb.entity("Rome"))) == ["Italy"]
    assert (texts_with(kb, "ruin"), texts_with(kb, "short")) == (["Rome"], [])
    assert kb.title(kb.entity("Film")) == "Film"
    assert account.counts["redirects that an article overrules"] == 1
    assert account.counts["texts of a repeated or ambiguous title"] == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{oops", "is not JSON"),
        ('{"title": "B"}', 'has no "text"'),
        ('{"text": "b"}', "has no title"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    (tmp_path / "texts.jsonl").write_text(f'{{"title": "A", "text": "a"}}\n\n{line}\n')
    with pytest.raises(FoilscoreError, match=f"texts.jsonl:3 {cause}"):
        build(corpus=tmp_path / "texts.jsonl", out=tmp_path / "kb")
