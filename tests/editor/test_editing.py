"""The editor through its addresses, on real files and the real scorer."""

import io
import os
import stat
import time

import pytest
from lxml import html

from kb.errors import FoilscoreError
from scorer import read_bank
from scorer.editor.app import LARGEST_EDIT, create_app
from scorer.editor.desk import Desk, Launch
from scorer.editor.draft import Draft, private_folder
from scorer.rules import read_accepted


class Teacher:
    def __init__(self, scorer, bank=None, **settings):
        self.desk = Desk(Launch(lambda: scorer, **settings))
        self.client = create_app(self.desk).test_client()
        if bank:
            self.desk.open(Draft.of_file(bank))

    def _revision(self):
        while (state := self.client.get("/state").json)["progress"]:
            time.sleep(0.02)
        return {"Revision": state["revision"]}

    def get(self, path):
        return self.client.get(path, headers=self._revision())

    def post(self, path, status=200, **body):
        response = self.client.post(path, json=body, headers=self._revision())
        assert response.status_code == status, response.text
        return response.json or response.data

    def drop(self, path, name, content):
        files = {"file": (io.BytesIO(content), name)}
        return self.client.post(path, data=files, headers=self._revision())

    def sees(self):
        page = html.fromstring(self.get("/").text)
        for unseen in page.xpath("//script | //style | //*[@hidden]"):
            unseen.drop_tree()
        return " ".join(page.text_content().split())

    def options(self, number):
        return self.get(f"/questions/{number}").json["options"]


@pytest.fixture
def start(scorer):
    teachers = []

    def start(*bank, **settings):
        for earlier in teachers:
            earlier.get("/state")
            earlier.desk.close()
        teachers.append(Teacher(scorer, *bank, **settings))
        return teachers[-1]

    yield start
    start()


@pytest.fixture
def teacher(start, bank):
    return start(bank)


def test_findings_follow_an_edit_and_only_its_card_is_sent(teacher):
    assert "Two right answers" in teacher.sees()
    reply = teacher.post("/questions/1/option", option=2, text=" bronchus\u00a0")
    assert reply["said"] == "Question 1: replaced “windpipe” with “bronchus”."
    [card] = reply["cards"]
    assert "bronchus" in card
    assert "Two right answers" not in card + reply["summary"]


def test_every_kind_of_edit_reaches_the_file_and_nothing_else_changes(teacher, bank):
    before = bank.read_text()
    teacher.post("/questions/1/stem", text="Which tube carries air into the lungs?")
    teacher.post("/questions/1/add", text="aorta")
    teacher.post("/questions/1/remove", option=2)
    teacher.post("/questions/1/key", option=1)
    teacher.post("/questions/2/drop")
    teacher.post("/questions/3/key", option=2)
    teacher.post("/questions/3/up", option=3)
    download = teacher.post("/download")
    assert bank.read_text() == before
    teacher.post("/overwrite")
    assert bank.read_bytes() == download
    assert [(q.stem, q.options, q.keys) for q in read_bank(bank).questions] == [
        ("Which tube carries air into the lungs?", ("trachea", "esophagus", "aorta"), (1,)),
        ("Which numbers are prime?", ("2", "3", "6", "4"), (0, 1, 3)),
    ]
    assert all(kept in bank.read_text() for kept in ("<b>air</b>", "Well done.", "a breath"))
    assert "Your changes are saved in quiz.xml" in teacher.sees()


@pytest.mark.parametrize(
    ("kind", "body", "cause"),
    [
        ("stem", {"text": " "}, "write the question"),
        ("option", {"option": 1, "text": ""}, "is empty"),
        ("remove", {"option": 0}, "mark the right option"),
        ("key", {"option": 7}, "no such option"),
        ("add", {"text": "x" * 60_000}, "Shorten it"),
    ],
)
def test_an_edit_that_would_break_the_question_is_refused(teacher, kind, body, cause):
    assert cause in teacher.post(f"/questions/1/{kind}", 422, **body)["error"]
    assert "No changes" in teacher.sees()


def test_malformed_requests_are_refused(teacher):
    teacher.post("/questions/1/option", 400, option="1", text="x")
    teacher.post("/questions/0/drop", 404)
    teacher.post("/download?format=.exe", 404)
    teacher.post("/questions/1/stem", 413, text="x" * LARGEST_EDIT)


def test_undo_and_redo(teacher):
    teacher.post("/questions/2/remove", option=0)
    teacher.post("/questions/2/drop")
    assert "Put it back" in teacher.sees()
    assert teacher.post("/undo")["said"] == "Undone. Question 2: dropped the question."
    teacher.post("/undo")
    assert teacher.options(2) == ["Venus", "Saturn", "Mars"]
    teacher.post("/redo")
    assert teacher.options(2) == ["Saturn", "Mars"]
    teacher.post("/questions/2/revert")
    assert "No changes" in teacher.sees()


def test_feedback_is_shown_until_she_has_seen_it(teacher):
    stale = "still told: That is its common name."
    teacher.post("/questions/1/option", option=2, text="bronchus")
    assert stale in teacher.sees()
    assert "question 1" in teacher.get("/saving").json["html"]
    teacher.post("/questions/1/option", option=2, text="bronchus", feedback="It comes later.")
    assert "still told" not in teacher.sees()
    assert b"It comes later." in teacher.post("/download")
    teacher.post("/questions/1/key", option=1)
    assert "still told: Well done." in teacher.sees()
    teacher.post("/questions/1/option", option=0, text="trachea", feedback="Well done.")
    assert "still told" not in teacher.sees()


def test_she_is_asked_before_markup_is_lost(teacher):
    assert "link" in teacher.post("/questions/2/stem", 422, text="Name a gas giant.")["confirm"]
    assert "No changes" in teacher.sees()
    teacher.post("/questions/2/stem", text="Name a gas giant.", confirmed=True)
    assert "Name a gas giant." in teacher.sees()


def test_another_format_first_lists_what_it_cannot_carry(teacher):
    assert "Breathing" in teacher.get("/saving?format=.csv").json["html"]
    assert b"trachea" in teacher.post("/download?format=.csv")


def test_accepted_findings_are_kept_as_score_reads_them(start, bank, scorer, tmp_path):
    teacher = start(bank, accepted=(file := tmp_path / "seen.txt"))
    teacher.post("/questions/1/accept", rule="overlaps-key")
    report = scorer.review(read_bank(bank), accepted=read_accepted(file))
    assert "overlaps-key" not in {finding.rule for _, finding in report.all_findings()}
    teacher.post("/undo")
    assert not read_accepted(file)


def test_an_accepted_finding_stays_so_until_she_asks_for_it(start, bank):
    start(bank).post("/questions/1/accept", rule="overlaps-key")
    teacher = start(bank)
    assert "Two right answers" not in teacher.sees()
    teacher.post("/restore")
    assert "Two right answers" in teacher.sees()


def test_a_page_that_is_out_of_date_changes_nothing(teacher):
    old = teacher._revision()
    teacher.post("/questions/2/remove", option=0)
    refused = teacher.client.post("/questions/2/remove", json={"option": 0}, headers=old)
    assert "another tab" in refused.json["error"]
    assert teacher.options(2) == ["Saturn", "Mars"]


def test_a_second_editor_on_the_file_is_refused(teacher, scorer, bank):
    with pytest.raises(FoilscoreError, match="open in another score-edit"):
        Teacher(scorer, bank)


def test_a_file_changed_meanwhile_is_not_overwritten_and_her_edits_carry_over(teacher, bank):
    teacher.post("/questions/1/add", text="aorta")
    teacher.post("/questions/2/add", text="Mercury")
    bank.write_text(theirs := bank.read_text().replace("Venus", "the Earth"))
    assert teacher.get("/state").json["changedOnDisk"]
    assert "has changed" in teacher.post("/overwrite", 422)["error"]
    assert bank.read_text() == theirs
    teacher.post("/reread")
    assert (teacher.options(1)[-1], teacher.options(2)[0]) == ("aorta", "the Earth")
    assert "not applied: Which planet is not rocky? Venus · ✓ Saturn · Mars · Mer" in teacher.sees()
    teacher.post("/forget-orphans")
    assert "not applied" not in teacher.sees()


def test_edits_that_the_file_has_come_to_hold_are_not_called_lost(teacher, bank):
    teacher.post("/questions/1/add", text="aorta")
    bank.write_bytes(teacher.post("/download"))
    teacher.post("/reread")
    assert "not applied" not in teacher.sees()
    assert teacher.options(1).count("aorta") == 1


def test_dropping_one_twin_never_drops_the_other(start, tmp_path):
    (bank := tmp_path / "twins.gift").write_text("Capital of Peru? {=Lima ~Quito}\n\n" * 2)
    teacher = start(bank)
    teacher.post("/questions/1/drop")
    bank.write_bytes(teacher.post("/download"))
    teacher.post("/reread")
    assert teacher.options(1) == ["Lima", "Quito"]


def test_a_step_that_breaks_the_review_is_taken_back(teacher, monkeypatch):
    teacher.sees()
    with monkeypatch.context() as patch:
        patch.setattr("scorer.api.Reviewer.review", lambda *_, **__: 1 / 0)
        assert "changes are kept" in teacher.post("/questions/1/add", 500, text="aorta")["error"]
    assert not Draft.unfinished()


def test_a_dropped_bank_can_be_resumed_and_forgotten(start, bank):
    teacher = start()
    teacher.drop("/bank", "../../Prüfung.xml", bank.read_bytes() + b" " * LARGEST_EDIT)
    teacher.post("/questions/1/add", text="aorta")
    teacher = start()
    assert "Prüfung.xml 1 question changed" in teacher.sees()
    [draft] = Draft.unfinished()
    assert draft.folder in draft.bank_path.resolve().parents
    teacher.post(f"/drafts/{draft.folder.name}/resume")
    assert teacher.options(1)[-1] == "aorta"
    teacher.post("/close")
    teacher.post(f"/drafts/{draft.folder.name}/forget")
    assert not draft.folder.exists()


def test_drafts_are_private_and_last_no_longer_than_their_edits(teacher):
    teacher.post("/questions/1/add", text="aorta")
    assert os.name != "posix" or stat.S_IMODE(private_folder().stat().st_mode) == 0o700
    teacher.post("/overwrite")
    teacher.post("/close")
    assert not list(private_folder().glob("*/*"))


def test_a_file_that_is_no_bank_is_named_and_leaves_the_open_one(teacher):
    error = teacher.drop("/bank", "notes.txt", b"Buy milk.").json["error"]
    assert error.startswith("notes.txt")
    assert "Which tube" in teacher.sees()
    assert not list(private_folder().glob("*/bank"))


def test_course_texts_and_responses(start, examples):
    teacher = start(examples / "biology.xml")
    teacher.drop("/texts", "lungs.txt", b"The trachea carries air from the larynx to the lungs.")
    assert "In use: lungs.txt" in teacher.sees()
    assert "no text to be checked against" not in teacher.sees()
    teacher.drop("/responses", "bad.csv", b"nothing,useful\n")
    assert "Not used: bad.csv" in teacher.sees()
    teacher.drop("/responses", "class.csv", (examples / "biology-responses.csv").read_bytes())
    assert teacher.sees().count("% right of") > 12
    assert "% right of" in teacher.post("/questions/4/stem", text="Which tube?")["cards"][0]
    assert "% right of" not in teacher.post("/questions/4/add", text="vein")["cards"][0]
    teacher.post("/responses")
    assert "% right of" not in teacher.sees()
