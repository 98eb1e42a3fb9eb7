import json
import math
import os
import random
import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest
import sqlite_utils
from dumps import built, dump, page, senses, texts_with, titles
from hypothesis import given
from hypothesis import strategies as st

from builder import Settings, build
from kb.errors import FoilscoreError
from kb.graph import decode_list, encode_lists
from kb.store import KnowledgeBase, Sense


@pytest.fixture(scope="module")
def kb(examples, tmp_path_factory):
    out = tmp_path_factory.mktemp("tiny")
    build(examples / "tiny-wiki.xml", out=out)
    return KnowledgeBase.open(out)


def test_titles_and_redirects(kb):
    assert kb.title(kb.entity("mercury_(element)")) == "Mercury (element)"
    assert kb.aliases(kb.entity("Nippon")) == ["Nippon"]
    assert kb.entity("Atlantis") is None


def test_senses_come_commonest_first(kb):
    assert senses(kb, " mercury ") == [("Mercury (element)", 2), ("Mercury (planet)", 2)]
    assert kb.senses("Korean") == [Sense(kb.entity("Korea"), 1, is_title=False)]
    assert kb.senses("gimchi") == [Sense(kb.entity("Kimchi"), 0, is_title=True)]
    assert senses(kb, "Mercury (planet)") == [("Mercury (planet)", 0)]
    assert len(kb.senses("mercury", limit=1)) == 1


def test_links_of_infoboxes_and_tables_reach_absent_titles(kb):
    city = kb.entity("Ulaanbaatar")
    assert titles(kb, kb.in_links(city)) == ["Asia", "Mongolia"]
    assert (kb.in_degree[city], kb.out_degree[city]) == (2, 0)
    forward = {(a, b) for a in range(kb.size) for b in kb.out_links(a).tolist()}
    assert forward == {(a, b) for b in range(kb.size) for a in kb.in_links(b).tolist()}


def test_a_dump_alone_has_types_on_wordnet(kb):
    (city,) = kb.types(kb.entity("Paris"))
    assert (kb.taxonomy.name, kb.taxonomy.label(city)) == ("wordnet", "national capital")
    assert [kb.taxonomy.label(c) for c, d in kb.taxonomy.ancestors(city).items() if d == 1] == [
        "entity"
    ]
    members = kb.members(city, 9)
    assert kb.entity("Paris") in members
    assert list(kb.in_degree[members]) == sorted(kb.in_degree[members], reverse=True)


def test_esa_weights_and_pruning(tmp_path):
    texts = {"A": "cat cat dog", "B": "cat fox", "C": "cat owl owl elk", "1999": "cat"}
    content = dump(*(page(title, text) for title, text in texts.items()))
    _, kb = built(tmp_path, content, settings=Settings(articles_per_word=2))
    common, rare, twice = math.log(4 / 3), math.log(4), 1 + math.log(2)
    norms = [
        math.hypot(twice * common, rare),
        math.hypot(common, rare),
        math.hypot(common, twice * rare, rare),
    ]
    pivot = sum(norms) / 3
    entities, weights = kb.esa.vector(kb.esa.row("cat"))
    assert dict(zip(map(kb.title, entities), weights, strict=True)) == pytest.approx(
        {"A": 2 * twice * common / (norms[0] + pivot), "B": 2 * common / (norms[1] + pivot)},
        rel=1e-3,
    )
    assert kb.esa.idf[kb.esa.row("cat")] == pytest.approx(common)


def test_more_stems_than_a_cell_can_number_are_merged_in_parts(tmp_path, monkeypatch):
    monkeypatch.setattr("builder.merge.job._SMALLEST_PART", 1 << 30)
    pages = (page(f"P{p}", " ".join(f"w{p}x{n}" for n in range(110_000))) for p in range(10))
    _, kb = built(tmp_path, dump(*pages))
    assert [texts_with(kb, f"w3x{n}") for n in range(200)] == [["P3"]] * 200


def test_a_kb_of_one_redirect_opens(tmp_path):
    _, kb = built(tmp_path, dump(page("Pyrus", "#REDIRECT [[Pear]]")))
    assert (kb.size, kb.esa.row("pear"), list(kb.in_links(0))) == (1, None, [])


def test_the_database_reads_with_sqlite_utils(kb):
    db = sqlite_utils.Database(kb.folder / kb.manifest["data"] / "kb.sqlite")
    (row,) = db["senses"].rows_where("text = 'fermented'")
    assert (db["entities"].get(row["entity"])["title"], row["count"]) == ("Fermentation", 2)
    db.close()


def test_plain_sql_reads_the_links_of_one_entity_without_a_scan(kb):
    links = "select target from links where source = ?"
    backlinks = "select source from backlinks where target = ?"
    with closing(sqlite3.connect(kb.folder / kb.manifest["data"] / "kb.sqlite")) as db:
        db.execute("pragma trusted_schema = off")
        for query, read in {links: kb.out_links, backlinks: kb.in_links}.items():
            assert "USING INTEGER PRIMARY KEY" in str(
                [*db.execute(f"explain query plan {query}", [1])]
            )
            for entity in range(kb.size):
                assert [row[0] for row in db.execute(query, [entity])] == read(entity).tolist()
        assert db.execute("select count(*) from links").fetchone() == (78,)


@given(st.dictionaries(st.integers(0, 2**28), st.lists(st.integers(0, 2**28), min_size=1)))
def test_lists_of_any_numbers_are_encoded(lists):
    degrees = np.array([len(row) for row in lists.values()], int)
    neighbours = np.array([number for row in lists.values() for number in row], np.uint32)
    encoded = json.loads(encode_lists(np.array(list(lists), int), degrees, neighbours))
    assert {int(entity): decode_list(text).tolist() for entity, text in encoded.items()} == lists


@pytest.mark.skipif(os.name != "posix", reason="such names are not allowed")
def test_a_path_is_never_taken_for_a_uri(kb, tmp_path):
    copy = shutil.copytree(kb.folder, tmp_path / "\\\\server\\a?b#c %41 é")
    assert KnowledgeBase.open(copy).aliases(kb.entity("Japan")) == ["Nippon"]


def read_everything(kb):
    for entity in range(kb.size):
        for sense in kb.senses(kb.title(entity)):
            kb.title(sense.entity)
        kb.in_degree.take([*kb.in_links(entity), *kb.out_links(entity), 0])
        kb.entity(next(iter(kb.aliases(entity)), "Kimchi"))
        for cls in kb.types(entity):
            kb.in_degree.take([*kb.members(cls, 5), 0])
            kb.taxonomy.label(cls)
    for row in range(len(kb.esa.keys)):
        entities, weights = kb.esa.vector(row)
        assert np.isfinite(weights * kb.esa.idf[row] * kb.in_degree[entities]).all()


def test_damage_anywhere_gives_the_remedy_or_passes_unnoticed(kb, tmp_path):
    chance, noticed = random.Random(0), set()
    for path in sorted(shutil.copytree(kb.folder, tmp_path / "kb").glob("data-*/*")):
        whole = path.read_bytes()
        used = [place for place, byte in enumerate(whole[:-4]) if byte]
        for place in chance.choices(used, k=150 if path.suffix == ".sqlite" else 15):
            path.write_bytes(whole[:place] + chance.randbytes(4) + whole[place + 4 :])
            try:
                read_everything(KnowledgeBase.open(tmp_path / "kb"))
            except FoilscoreError as error:
                assert "Run kb-build again" in str(error)
                noticed.add(path.name)
        path.write_bytes(whole)
    assert noticed == set(kb.manifest["files"])


def test_the_default_is_the_core_until_a_kb_is_built(examples):
    assert KnowledgeBase.open().signature.startswith("core-")
    build(examples / "tiny-wiki.xml")
    assert KnowledgeBase.open().signature.startswith("kb-")


def rewrite(folder, **fields):
    manifest = folder / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | fields))


def overwrite(folder, name, start):
    with next(folder.glob(f"*/{name}")).open("r+b") as file:
        file.seek(start)
        file.write(b"\xff" * 20)


DAMAGE = {
    "no knowledge base": shutil.rmtree,
    "not JSON": lambda folder: (folder / "manifest.json").write_text("{"),
    "newer": lambda folder: rewrite(folder, version=3),
    "has no 'files'": lambda folder: rewrite(folder, files=None),
    "does not list": lambda folder: rewrite(folder, files={"../manifest.json": {}}),
    "in_degree.npy is missing": lambda folder: next(folder.glob("*/in_degree.npy")).unlink(),
    "wrong size": lambda folder: next(folder.glob("*/kb.sqlite")).write_bytes(b""),
    "not a database": lambda folder: overwrite(folder, "kb.sqlite", 0),
    "esa_idf.npy is not an array": lambda folder: overwrite(folder, "esa_idf.npy", 0),
    "checksum": lambda folder: overwrite(folder, "esa_weights.npy", 200),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_damage_is_named_and_a_rebuild_mends_it(kb, examples, tmp_path, cause):
    copy = shutil.copytree(kb.folder, tmp_path / "kb")
    DAMAGE[cause](copy)
    with pytest.raises(FoilscoreError, match=cause):
        KnowledgeBase.open(copy).verify()
    build(examples / "tiny-wiki.xml", out=copy)
    KnowledgeBase.open(copy).verify()
