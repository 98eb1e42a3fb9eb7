"""A small KB with the core one behind it."""

import numpy as np
import pytest
from dumps import built, dump, page, texts_with, titles

from builder import build
from kb.backed import needs_core, with_core
from kb.store import KnowledgeBase

PAGES = (
    page("Korea", "Korea is a country. It makes [[Zorblat]], a peninsula dish."),
    page("Zorblat", "Zorblat is a dish of [[Korea]]."),
)
ONTOLOGY = """@prefix : <http://dbpedia.org/ontology/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:Country rdfs:subClassOf :Place . :Food rdfs:subClassOf :Substance .
"""


@pytest.fixture(scope="module")
def core():
    return KnowledgeBase.open("core")


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    return built(tmp_path_factory.mktemp("own"), dump(*PAGES))[1]


def facts(kb, title):
    entity = kb.entity(title)
    links = titles(kb, kb.in_links(entity)), titles(kb, kb.out_links(entity))
    return *map(set, links), set(map(kb.taxonomy.label, kb.types(entity)))


def test_what_only_one_kb_knows_is_kept(own, core):
    both = with_core(own)
    assert both.signature == f"{own.signature}+{core.signature}"
    for kb, title, stem in [(core, "Violin", "fiddl"), (own, "Zorblat", "zorblat")]:
        assert facts(both, title) == facts(kb, title)
        assert texts_with(both, stem) == texts_with(kb, stem) != []
        assert [both.title(sense.entity) for sense in both.senses(title)] == [title]


def test_entities_of_one_title_are_one(own, core):
    both = with_core(own)
    korea = both.entity("Korea")
    assert [sense.entity for sense in both.senses("korea")] == [korea] == [own.entity("Korea")]
    assert facts(both, "Korea") == tuple(map(set.union, facts(own, "Korea"), facts(core, "Korea")))
    assert texts_with(both, "peninsula") == texts_with(core, "peninsula")
    assert all(korea in both.members(cls, 1000) for cls in both.types(korea))
    assert (np.diff(both.in_links(korea).astype(int)) > 0).all()


def test_the_cores_nouns_join_a_dbpedia_taxonomy(tmp_path):
    (tmp_path / "ontology.ttl").write_text(ONTOLOGY)
    both = with_core(built(tmp_path, dump(*PAGES), dbpedia=tmp_path / "ontology.ttl")[1])

    def above(title):
        classes = both.types(both.entity(title))
        return {both.taxonomy.label(a) for cls in classes for a in both.taxonomy.ancestors(cls)}

    assert above("Zorblat") == {"food", "substance", "thing"} < above("Pizza")
    assert {"country", "place"} < above("Peru")


def test_only_a_large_and_general_kb_stands_alone(core):
    counts = core.manifest["counts"]
    assert with_core(core) is core
    assert not needs_core(counts, core.keys)
    assert needs_core(counts | {"links": 0}, core.keys)
    assert needs_core(counts, core.keys[::10])


def test_notes_without_a_word_to_index_are_backed_too(tmp_path, core):
    (tmp_path / "A.txt").write_text("of the")
    build(corpus=tmp_path / "A.txt")
    assert texts_with(with_core(KnowledgeBase.open()), "fiddl") == texts_with(core, "fiddl")
