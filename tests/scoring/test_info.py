"""`kb-info`."""

import json
import shutil


def test_sources_and_counts(run, tiny_kb):
    shown = run("kb-info", "--kb", tiny_kb, "--verify").stdout
    assert "tiny-wiki.xml" in shown
    assert "checksums: all match" in shown
    assert "articles: 21" in shown
    assert "core KB: adds to this KB" in shown


def test_a_term(run, tiny_kb):
    facts = json.loads(run("kb-info", "--kb", tiny_kb, "mercury", "--format=json").stdout)
    assert sorted(facts["entities"]) == ["Mercury (element)", "Mercury (planet)"]
    assert facts["entities"]["Mercury (element)"]["redirects"] == ["Quicksilver"]
    assert "quicksilver" in facts["wordnet"][0]["synonyms"]


def test_a_pair(run, tiny_kb, tiny_scorer):
    facts = json.loads(run("kb-info", "--kb", tiny_kb, "Japan", "China", "--format=json").stdout)
    assert facts["measures"] == tiny_scorer.compare("Japan", "China")
    assert None not in facts["measures"].values()


def test_verify_finds_a_changed_byte(run, tiny_kb, tmp_path):
    (path,) = shutil.copytree(tiny_kb, tmp_path / "kb").glob("*/esa_weights.npy")
    path.write_bytes(path.read_bytes()[:-1] + b"\x01")
    done = run("kb-info", "--kb", tmp_path / "kb", "--verify", status=2)
    assert "esa_weights.npy does not match its checksum" in done.stderr


def test_three_terms_are_refused(run):
    assert "quote" in run("kb-info", "New", "York", "Paris", status=2).stderr
