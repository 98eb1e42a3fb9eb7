"""The page, in a real Chromium."""

import base64
import re
from dataclasses import replace

import chromium
import made_up_reports as made_up
import pytest

from scorer.question import Picture
from scorer.records.review import Report
from scorer.reports import render, save
from scorer.reports.html_report import AT_ONCE

PIXEL = base64.b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7")


@pytest.fixture(scope="module")
def browser():
    with chromium.launched() as browser:
        yield browser


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report. The test fails if the page complains, or asks for anything but itself."""
    file, events, pages = tmp_path / "report.html", [], []

    def visit(report, fragment="", **settings):
        save(report, file)
        pages.append(page := browser.new_page(**settings))
        page.on(
            "request",
            lambda request: (
                request.url.startswith((file.as_uri(), "data:")) or events.append(request)
            ),
        )
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: events.append(what))
        page.goto(file.as_uri() + fragment)
        return page

    yield visit
    for page in pages:
        page.close()
    assert not events


def shown(page):
    return page.eval_on_selector_all("article", "cards => cards.map(c => +c.dataset.number)")


def focused(page):
    return page.evaluate("document.activeElement.id || document.activeElement.name")


def test_the_overview_and_a_question(visit):
    page = visit(made_up.small())
    assert page.title() == "Question review: bank.xml"
    assert page.inner_text("h1") == "2 of 4 questions need attention"
    assert page.locator(".histogram small").all_inner_texts() == [
        *("1", "1", "", "", "1", "", "", "1", "1", "2")
    ]
    assert "Cells: essay question line 41" in page.inner_text("#skipped")
    assert [row.split() for row in page.locator("#q3 .options tbody tr").all_inner_texts()] == [
        ["A", "Venus", "0.90", "strong", "why", "Venus", "fits"],
        ["B", "Mercury", "✓", "Key"],
        ["C", "cabbage", "0.02", "weak", "why", "cabbage", "fits"],
    ]
    assert "Mend cabbage." in page.inner_text("#q3 .findings")


def test_sorting(visit):
    page = visit(made_up.after_the_exam())
    assert shown(page) == [4, 3, 2, 1]
    for order, numbers in [
        ("number", [1, 2, 3, 4]),
        ("score", [3, 4, 2, 1]),
        ("discrimination", [3, 4, 2, 1]),
    ]:
        page.select_option("[name=sort]", order)
        assert shown(page) == numbers


def test_filters(visit):
    page = visit(made_up.small())
    for show, rule, numbers in [
        ("error", "", [4]),
        ("attention", "", [4, 3]),
        ("clean", "", [1]),
        ("", "negative-stem", [4, 2]),
        ("note", "", [2]),
        ("warning", "negative-stem", []),
    ]:
        page.select_option("[name=show]", show)
        page.select_option("[name=rule]", rule)
        assert shown(page) == numbers
    page.click("#clear")
    page.click("#rules >> text=Easy to rule out")
    assert shown(page) == [3]
    assert page.inner_text("#count") == "1 of 4 questions: easy to rule out"


def test_each_count_opens_just_what_it_counted(visit):
    page = visit(made_up.small(), "#search=minsk&rule=overlaps-key")
    links = page.locator(".overview a").all()
    assert len(links) == 7
    for link in links:
        link.click()
        assert len(shown(page)) == int(link.locator("b").last.inner_text())


def test_the_address_holds_the_filters(visit):
    page = visit(made_up.small())
    page.select_option("[name=sort]", "number")
    page.type("[name=search]", "which")
    page.reload()
    assert shown(page) == [2, 3]
    page.go_back()
    page.wait_for_selector("#q1")
    assert shown(page) == [1, 2, 3, 4]


def test_search_reads_what_the_reader_sees(visit):
    report = made_up.small()
    report.questions.append(made_up.review("What is Earth’s core made of?", "iron", {"ice": 0.5}))
    page = visit(report)
    for query, numbers in [("stem", []), ("earth's", [5]), ("Earth’s", [5])]:
        page.fill("[name=search]", query)
        assert shown(page) == numbers


def test_search_ignores_case_accents_and_word_order(visit):
    page = visit(made_up.small())
    for query, numbers in [("ZURICH", [2]), ("sun planet", [3]), ("which", [3, 2]), ("(", [])]:
        page.fill("[name=search]", query)
        assert shown(page) == numbers


def test_the_keyboard_alone(visit):
    page = visit(made_up.small())
    for key, lands_on in [("j", "q4"), ("j", "q3"), ("k", "q4"), ("k", "q4"), ("/", "search")]:
        page.keyboard.press(key)
        assert focused(page) == lands_on
    page.keyboard.type("kimchi\n")
    assert (shown(page), focused(page)) == ([1], "q1")
    assert not page.is_visible("#q1 .measures table")
    page.keyboard.press("m")
    assert "41" in page.inner_text("#q1 .measures")
    page.keyboard.press("Escape")
    assert shown(page) == [4, 3, 2, 1]
    assert page.is_visible("#q4 .measures table")


def test_suggestions_and_responses(visit):
    page = visit(made_up.after_the_exam())
    assert re.match(r"In place of cabbage, try: Mars 0.91", page.inner_text("#q3 .suggestions"))
    assert "must still check" in page.inner_text(".caution")
    assert page.locator("#q3 .share").all_inner_texts() == ["28%", "70%", "0%"]
    assert page.get_attribute("#q3 .key .thirds", "title").endswith("upper third: 93%")
    assert re.search(r"by order.*0\.72.*Column 9", page.inner_text(".exam"), re.DOTALL)
    page.click(".exam circle")
    page.wait_for_selector("#q3:focus")


def test_a_large_bank_is_drawn_a_part_at_a_time_yet_searched_whole(visit):
    page = visit(made_up.large(5000))
    assert len(shown(page)) == AT_ONCE
    page.click("#more")
    assert len(shown(page)) == 2 * AT_ONCE
    page.fill("[name=search]", "item4321x")
    assert "why option 4321b fits" in page.inner_text("#q4321")


@pytest.mark.parametrize("width", [800, 1024, 1300])
def test_a_link_reaches_any_question_and_the_bar_does_not_cover_it(visit, width):
    page = visit(made_up.large(300), "#sort=number&q250", viewport={"width": width, "height": 700})
    assert focused(page) == "q250"
    bar = page.locator("#filters").bounding_box()
    assert 0 <= page.locator("#q250").bounding_box()["y"] - bar["y"] - bar["height"] < 20
    page.select_option("[name=show]", "error")
    assert len(shown(page)) == 30


def test_escape_keeps_the_readers_place(visit):
    page = visit(made_up.large(300), "#show=error&sort=number&q250")
    page.keyboard.press("Escape")
    assert (focused(page), shown(page)[0]) == ("q250", 201)
    page.click("#earlier")
    assert shown(page) == list(range(101, 301))


def test_a_habit_is_said_once_and_leads_to_its_questions(visit):
    page = visit(made_up.of_every_kind())
    assert page.inner_text("body").count("Mend the stem.") == 1
    assert "Shuffle the options." in page.inner_text("#bank")
    assert page.locator("#q1 .key th").all_inner_texts() == ["2", "5"]
    page.click("text=In 6 questions")
    assert shown(page) == [3, 4, 5, 6, 7, 8]


def test_formulas_code_and_pictures(visit):
    stem = r"Is \(\frac{1}{2}\) of [picture] `a  < b`?"
    one = made_up.review(stem, "[picture]", {"[picture]": None}, key=1)
    picture = Picture("image/gif", PIXEL)
    one.question = replace(one.question, pictures=(picture, None, picture))
    page = visit(Report("", [one]))
    above, below = (part.bounding_box()["y"] for part in page.locator("h3 mfrac mn").all())
    assert above < below
    assert page.inner_text("h3 code") == "a  < b"
    assert page.eval_on_selector_all("h3 img, .key img", "x => x.map(i => i.naturalWidth)") == [
        1,
        1,
    ]
    assert page.locator("th .absent").count() == 1


@pytest.mark.parametrize(
    ("where", "title"),
    [
        ("/home/ann/exams/bank.xml:4", "bank.xml"),
        (r"C:\Users\ann\bank.json:1 (question 2)", "bank.json"),
        ("/home/ann/quiz.zip/g12/g12.xml:40", "quiz.zip"),
    ],
)
def test_the_page_names_no_folder(where, title):
    one = made_up.review("Why?", "a", {"b": 0.5})
    one.question = replace(one.question, where=where)
    written = "".join(render(Report("", [one]), "html"))
    assert f"<title>Question review: {title}<" in written
    assert not re.search(r"\bann\b", written)


def test_printing_shows_every_question_and_no_controls(visit):
    page = visit(made_up.large(AT_ONCE + 5))
    assert page.pdf().startswith(b"%PDF")
    page.emulate_media(media="print")
    assert page.locator("article h3:visible").count() == AT_ONCE + 5
    assert not page.is_visible("#filters")


def test_without_script_every_question_is_there(visit):
    page = visit(made_up.large(AT_ONCE + 5), java_script_enabled=False)
    assert page.locator("article h3:visible").count() == AT_ONCE + 5


def test_users_text_stays_text(visit):
    markup = "</noscript></script></title>\"'><img src=x onerror=alert(1)> &lt; {{ 1 }} <!--"
    report = made_up.with_text(markup)
    report.questions *= AT_ONCE
    page = visit(report)
    page.click("#more")
    assert set(page.locator("h3").all_inner_texts()) == {markup}
    assert page.locator("img").count() == 0


def test_right_to_left_text_runs_from_the_right(visit):
    page = visit(made_up.with_text("ما هي عاصمة مصر؟"))
    assert page.eval_on_selector("h3", "stem => getComputedStyle(stem).direction") == "rtl"


@pytest.mark.parametrize("report", [made_up.after_the_exam(), made_up.with_text("x" * 300)])
def test_a_phone_needs_no_sideways_scrolling(visit, report):
    page = visit(report, viewport={"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_phone_shows_a_question_on_its_first_screen(visit):
    page = visit(made_up.after_the_exam(), viewport={"width": 360, "height": 700})
    assert page.locator("article").first.bounding_box()["y"] < 600


def test_an_empty_report(visit):
    assert visit(Report("", [])).inner_text("#count") == "0 questions"
