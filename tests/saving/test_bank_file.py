import gzip
import random
from dataclasses import replace
from pathlib import Path

import pytest
from random_edits import random_edits

from kb.errors import FoilscoreError
from scorer import read_bank
from scorer.saving import FORMATS, BankFile, ChangedOnDisk, Edit, Option, convert, stored
from scorer.saving.gift import GiftSaver

pytestmark = pytest.mark.usefixtures("banks")
BANKS = ["moodle.xml", "bank.gift", "qti1.xml", "blackboard.txt", "brightspace.csv", "qti2"]


def content_of(questions):
    return [(question.stem, question.options, question.keys) for question in questions]


def reworded(file, stem="What is new?"):
    return {0: replace(Edit.of(file.bank.questions[0]), stem=stem)}


def assert_edits_survive(file, out, seed, **options):
    edits = random_edits(file.bank.questions, random.Random(seed))
    if file.path.name == "qti2":
        edits.pop(1, None)  # a gap, which refuses some edits
    file.save(out, edits, **options)
    pairs = [(one, edits.get(n, Edit.of(one))) for n, one in enumerate(file.bank.questions)]
    meant = [edit.applied_to(one) for one, edit in pairs if not edit.dropped]
    assert content_of(read_bank(out, need_distractors=False).questions) == content_of(meant), seed


@pytest.fixture
def unstressed(banks):
    """Emphasis shows only while options are otherwise alike, so it cannot be compared as text."""
    text = Path("moodle.xml").read_text("utf-8")
    Path("moodle.xml").write_text(text.replace("re<u>cord</u>", "again"), "utf-8")


@pytest.mark.parametrize("name", BANKS)
def test_random_edits_survive_in_a_banks_own_format(unstressed, name):
    file = BankFile(name)
    for seed in range(25):
        assert_edits_survive(file, f"{seed}{file.path.suffix}", seed, own_format=True)


@pytest.mark.parametrize("suffix", FORMATS)
def test_random_edits_survive_in_another_format_and_then_within_it(unstressed, suffix):
    for seed, name in enumerate(BANKS * 2):
        assert_edits_survive(BankFile(name), f"out{suffix}", seed)
        if name != "qti2" or suffix != ".zip":
            assert_edits_survive(BankFile(f"out{suffix}"), f"again{suffix}", seed + 100)


def test_every_real_bank_saved_unedited_is_unchanged(shared_data, tmp_path):
    saved = 0
    for number, path in enumerate(sorted((shared_data / "banks").glob("*/*/*"))):
        try:
            file = BankFile(path)
        except FoilscoreError:
            continue  # broken on purpose
        out = tmp_path / f"{number}{path.suffix * path.is_file()}"
        unchanged = dict(enumerate(map(Edit.of, file.bank.questions)))
        assert file.save(out, unchanged, own_format=True) == []
        assert stored.load(out) == stored.load(path)
        saved += 1
    assert saved > 70


@pytest.mark.parametrize("folder", ["gift", "moodle-xml", "qti12/instructure", "blackboard"])
def test_random_edits_to_real_banks_read_back(shared_data, folder):
    files = (shared_data / "banks" / folder).glob("*" if "/" in folder else "*/*")
    for path in sorted(files):
        try:
            file = BankFile(path)
        except FoilscoreError:
            continue
        edits = random_edits(file.bank.questions[:10], random.Random(path.name))
        assert file.content(edits) != file.content() or not any(
            edit != Edit.of(file.bank.questions[n]) for n, edit in edits.items()
        )


@pytest.mark.parametrize("name", ["bank.gift", "qti2"])
def test_the_original_is_replaced_only_when_asked_and_only_as_it_was_opened(name):
    file, before = BankFile(name), stored.load(Path(name))
    with pytest.raises(FoilscoreError):
        file.save(name, reworded(file))
    assert stored.load(Path(name)) == before
    for stem in ("What is new?", "What is newer?"):
        file.save(name, reworded(file, stem), overwrite=True)
        assert read_bank(name).questions[0].stem == stem
        assert not file.changed_on_disk()
    with Path("qti2/ice.xml" if name == "qti2" else name).open("a") as other:
        other.write("\n")
    with pytest.raises(ChangedOnDisk):
        file.save(name, reworded(file), overwrite=True)


def test_what_would_read_back_otherwise_is_not_written(monkeypatch):
    file = BankFile("bank.gift")
    monkeypatch.setattr(GiftSaver, "rewrite", lambda saver, changes: saver.data)
    with pytest.raises(FoilscoreError, match=r"bank.gift:4: nothing was saved.*stem would change"):
        file.save("out.gift", reworded(file))
    assert not Path("out.gift").exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"stem": " "}, "no stem"),
        ({"options": (Option("a"), Option("b"))}, "no key"),
        ({"options": (Option("a", right=True), Option(""))}, "empty"),
        ({"options": (Option("a", 0, True), Option("b", 7))}, "place"),
    ],
)
def test_an_edit_that_leaves_no_question_is_refused(change, message):
    file = BankFile("bank.gift")
    with pytest.raises(FoilscoreError, match=f"bank.gift:4: .*{message}"):
        file.content({0: replace(Edit.of(file.bank.questions[0]), **change)})


def test_a_gzipped_bank_stays_gzipped_if_its_name_says_so():
    Path("a.gift.gz").write_bytes(gzip.compress(Path("bank.gift").read_bytes()))
    file = BankFile("a.gift.gz")
    assert file.content() == Path("a.gift.gz").read_bytes()
    file.save("b.gift.gz", reworded(file))
    file.save("c.gift", reworded(file))
    assert gzip.decompress(Path("b.gift.gz").read_bytes()) == Path("c.gift").read_bytes()


def test_an_unknown_format_is_refused_with_those_that_there_are():
    with pytest.raises(FoilscoreError, match=r"out.pdf: .*\.gift \(GIFT\)"):
        convert("moodle.xml", "out.pdf")
