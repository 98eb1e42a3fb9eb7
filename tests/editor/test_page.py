"""The editor in a real Chromium, served by the real command."""

import chromium
import pytest
from playwright.sync_api import expect

from scorer import read_bank

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  for (const type of ["dragover", "drop"])
    document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true }));
}"""
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def served(score_edit):
    with chromium.launched() as browser, score_edit() as (_, link):
        yield browser, link


@pytest.fixture
def page(served, bank, request):
    """The bank, dropped on the page. The test fails if the page breaks or loads from afar."""
    browser, link = served
    context, events = browser.new_context(), []
    context.set_default_timeout(120_000)
    context.on("request", lambda asked: asked.url.startswith(link) or events.append(asked))
    context.on("weberror", lambda error: events.append(error.error))
    page = context.new_page()
    page.goto(link)
    if page.is_visible("[data-post=close]"):
        page.click("[data-post=close]")
    page.wait_for_selector(".alone .zone")
    page.evaluate(DROP, [f"{request.node.name}.xml", bank.read_text()])
    page.wait_for_selector("#q1")
    yield page
    context.close()
    assert not events


def options(page, number):
    return page.locator(f"#q{number} .options th .text")


def test_a_suggestion_is_taken_with_a_click_and_the_download_has_it(page, tmp_path):
    expect(page.locator("article").first).to_contain_text("Two right answers")
    chip = page.locator("#q1 .chip").first
    suggested = chip.locator("bdi").inner_text()
    chip.click()
    expect(options(page, 1)).to_have_text(["trachea", "esophagus", suggested])
    expect(page.locator("#q1 .stale")).to_contain_text("That is its common name.")
    page.click("text=Check the feedback")
    page.fill("[name=feedback]", "Not that one.")
    page.click("text=Save…")  # takes the open form as done
    with page.expect_download() as started:
        page.click("text=Download a copy")
    assert started.value.suggested_filename.endswith("-edited.xml")
    started.value.save_as(saved := tmp_path / "saved.xml")
    assert read_bank(saved).questions[0].options == ("trachea", "esophagus", suggested)
    assert "Not that one." in saved.read_text()


def test_the_keyboard_alone_and_a_reload(page):
    press, stem = page.keyboard.press, page.locator("#q1 h3")
    for key in ("j", "e"):
        press(key)
    page.wait_for_selector("textarea:focus")
    page.keyboard.type(" Pick just one.\n")
    expect(stem).to_have_text("Which tube carries air to the lungs? Pick just one.")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        press(key)
    expect(page.locator("#q1 .key th")).to_have_text("esophagus")
    page.reload()
    press("Control+z")
    expect(page.locator("#q1 .key th")).to_have_text("trachea")
    expect(stem).to_contain_text("Pick just one.")


def test_a_refusal_or_a_warning_leaves_her_words_in_the_form(page):
    page.click("#q2 h3")
    page.fill("[name=text]", "")
    page.click("button:text-is('Done')")
    expect(page.locator(".field .fault")).to_contain_text("write the question")
    page.fill("[name=text]", "Name a <b>gas</b> giant.")
    page.click("button:text-is('Done')")
    page.click("text=Leave it as it is")
    page.click("button:text-is('Done')")
    page.click("text=Change it anyway")
    expect(page.locator("#q2 h3")).to_have_text("Name a <b>gas</b> giant.")


def test_dropping_and_accepting(page):
    page.click("#q2 [data-do=accept][data-rule=negative-stem]")
    expect(page.locator("#q2")).not_to_contain_text("A negative question")
    page.click("#q3 >> text=Drop the question")
    expect(page.locator("#count")).to_have_text("2 questions")
    page.click("text=Put it back")
    expect(options(page, 3)).to_have_text(["2", "3", "4", "6"])


def test_a_second_tab_is_noticed_and_follows(page):
    other = page.context.new_page()
    other.goto(page.url)
    expect(page.locator("#twin")).to_be_visible()
    other.click("#q2 [data-option='0'] >> text=Remove")
    expect(options(page, 2)).to_have_text(["Saturn", "Mars"])


def test_a_phone_needs_no_sideways_scrolling(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.reload()
    assert page.locator("article").first.bounding_box()["y"] < 600
    page.click("#q1 [data-option='2'] >> text=Edit")
    page.wait_for_selector("[name=feedback]")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
