import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.decoding import decode
from kb.errors import FoilscoreError
from scorer.bank import read_bank

AIKEN = "Is “café” at 5 °C?\nA) yes\nB) no\nANSWER: A\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(items, encoding, line_end):
    data = AIKEN.replace("\n", line_end).encode(encoding)
    assert items(data) == ["Is “café” at 5 °C? | *yes | no"]


def test_what_pasting_leaves_behind_makes_no_difference(items):
    pasted = AIKEN.replace("é", "e\u0301").replace(" ", "\xa0").replace("yes", "\x1b[1myes\u200b\0")
    assert items(pasted) == items(AIKEN)


@given(st.text("a ,é₂²°±“😀中שÃ©§", min_size=1), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_unicode_is_never_taken_for_another_encoding(text, encoding):
    assert decode(text.encode(encoding), "") == text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"%PDF-1.7", "is a PDF"),
        (b"\xd0\xcf\x11\xe0", "Save it as .docx or .xlsx"),
        (bytes(range(256)), "is not text"),
        (gzip.compress(AIKEN.encode())[:-9], "gzip is damaged"),
        (b"PK\x03\x04 cut short", "zip is damaged"),
        (b"Dear colleague,\nhere is the exam.", "found no questions in a known format"),
        (b"<?xml version='1.0'?><svg/>", "is XML of <svg>"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_is_refused_with_its_cause(read, content, message):
    with pytest.raises(FoilscoreError, match=f"^bank: .*{message}"):
        read(content)


def test_a_missing_file(tmp_path):
    with pytest.raises(FoilscoreError, match=r"absent\.json: .*Check the path"):
        read_bank(tmp_path / "absent.json")


def test_the_size_limit_holds_after_unpacking_too(read, zipped, monkeypatch):
    for module in ("scorer.runtime.files", "scorer.bank.archive"):
        monkeypatch.setattr(f"{module}.MAX_BYTES", 1000)
    large = AIKEN.encode() * 100
    for content in (large, gzip.compress(large), zipped({"a.txt": large})):
        with pytest.raises(FoilscoreError, match="more than the limit"):
            read(content)


def test_a_zip_of_banks_lists_the_files_it_cannot_read(items, zipped):
    files = {
        "q10.txt": AIKEN,
        "q2.gift": "Q? {=a ~b}",
        "in.zip": zipped({"a": AIKEN}),
        "a.png": "x",
    }
    first, second, nested = items(zipped(files))
    assert (first[:2], second[:2]) == ("Q?", "Is")
    assert nested.startswith("!bank/in.zip is a zip")


@pytest.mark.parametrize(
    ("name", "questions", "skipped"),
    [
        ("biology.xml", 12, 1),
        ("geography.gift", 4, 0),
        ("history.txt", 3, 0),
        ("chemistry.csv", 4, 0),
    ],
)
def test_the_examples(examples, name, questions, skipped):
    bank = read_bank(examples / name)
    assert (len(bank.questions), len(bank.skipped)) == (questions, skipped)
    assert not any(item.malformed for item in bank.skipped)


@pytest.mark.parametrize(
    ("path", "questions", "skipped"),
    [
        ("banks/aiken/physics-de", 35, 0),
        ("banks/aiken/moodle-fixtures/aiken_errors.txt", 2, 3),
        ("banks/blackboard", 309, 2),
        ("banks/gift/moodle-fixtures/examples.txt", 23, 20),
        ("banks/moodle-xml/midstein/moodle.xml", 288, 15),
        ("banks/qti12/instructure/canvas_cartridge", 6, 23),
        ("banks/qti21/instructure/test_qti_2.1.zip", 3, 2),
        ("banks/spreadsheet/kahoot-marsh/2023-03-11-20-38-kahoot-quiz.xlsx", 20, 0),
        ("questions/QA4MRE-2013-EN_GS.xml", 284, 0),
    ],
)
def test_real_exports(shared_data, path, questions, skipped):
    bank = read_bank(shared_data / path)
    assert (len(bank.questions), len(bank.skipped)) == (questions, skipped)


def test_one_bank_exported_for_canvas_and_for_blackboard_is_the_same(shared_data):
    banks = (read_bank(shared_data / "banks" / name / "vosslab") for name in ("qti12", "qti21"))
    canvas, blackboard = ([(q.stem.split(), q.options, q.key) for q in b.questions] for b in banks)
    assert canvas == blackboard
