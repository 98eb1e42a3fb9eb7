"""`score-edit` as a process, and whom it lets in."""

import os
import signal
import socket
import time
from urllib.parse import urlsplit

import pytest
import requests
from werkzeug import Response
from werkzeug.test import Client

from scorer import read_bank
from scorer.editor.guard import Guard


def browser():
    session = requests.Session()
    session.trust_env = False  # no proxy
    return session


def revision(link):
    while (state := browser().get(f"{link}state").json())["progress"]:
        time.sleep(0.1)
    return {"Revision": state["revision"]}


def test_edits_survive_a_killed_process(score_edit, bank):
    with score_edit(bank) as (_, link):
        added = browser().post(
            f"{link}questions/1/add", json={"text": "aorta"}, headers=revision(link)
        )
        assert added.ok
    with score_edit(bank) as (process, second):
        assert urlsplit(second).path != urlsplit(link).path
        question = browser().get(f"{second}questions/1", headers=revision(second)).json()
        assert question["options"][-1] == "aorta"
        if os.name == "posix":
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 0


def test_it_serves_its_page_on_loopback_and_no_file(score_edit):
    with score_edit() as (_, link):
        assert urlsplit(link).hostname == "127.0.0.1"
        page = browser().get(link)
        assert "Your question bank" in page.text
        assert page.headers["Cache-Control"] == "no-store"
        for path in ("static/editor.css", "editor.css", "%2e%2e/pyproject.toml", "drafts"):
            assert browser().get(link + path).status_code in (403, 404)


@pytest.mark.parametrize(
    ("has_secret", "headers", "status"),
    [
        (True, {"Host": "127.0.0.1:8000"}, 200),
        (True, {"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        (False, {"Host": "127.0.0.1:8000"}, 403),
        (True, {"Host": "school.example:8000"}, 403),
        (True, {"Host": "127.0.0.1:8000", "Origin": "http://127.0.0.1:9000"}, 403),
        (True, {"Host": "127.0.0.1:8000", "Origin": "null"}, 403),
    ],
)
def test_only_its_own_link_host_and_origin_are_let_in(has_secret, headers, status):
    guard = Guard(Response("questions"), 8000)
    path = urlsplit(guard.link).path if has_secret else "/"
    response = Client(guard).get(path, headers=headers)
    assert (response.status_code, "questions" in response.text) == (status, status == 200)


def test_the_link_on_the_browsers_command_line_works_once():
    guard = Guard(Response("questions"), 8000)
    path, host = urlsplit(guard.single_use_link()).path, {"Host": "127.0.0.1:8000"}
    assert Client(guard).get(path, headers=host).location == guard.link
    assert Client(guard).get(path, headers=host).status_code == 403


def test_faults_are_told_at_once(run, bank):
    assert "absent.xml" in run("score-edit", "absent.xml", "--no-browser", status=2).stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("score-edit", "--no-browser", "--port", taken.getsockname()[1], status=2)
    assert "is taken" in done.stderr


def test_save_as_converts_and_tells_what_it_left(run, bank):
    out = bank.with_suffix(".csv")
    assert "essay" in run("score-edit", bank, "--save-as", out).stderr
    assert [q.answers for q in read_bank(out).questions] == [("trachea",), ("Saturn",), ("2", "3")]
    assert "never overwritten" in run("score-edit", bank, "--save-as", bank, status=2).stderr
