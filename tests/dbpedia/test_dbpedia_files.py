import bz2
import gzip
from collections import Counter
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from builder.pieces import InputFile, cut
from builder.sources.dbpedia import files, open_dbpedia
from kb.errors import FoilscoreError
from kb.text import normal_name, normal_title

DBR, DBO = "http://dbpedia.org/resource/", "http://dbpedia.org/ontology/"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
LINK, ANCHOR = f"{DBO}wikiPageWikiLink", f"{DBO}wikiPageWikiLinkText"

PREFIXES = f"""@prefix : <{DBO}> . @prefix rdfs: <{RDFS}> . @prefix dbr: <{DBR}> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
"""
TURTLE = f"""{PREFIXES}
:Place a owl:Class ; rdfs:subClassOf owl:Thing .
:River a owl:Class ; rdfs:subClassOf :Place, :BodyOfWater, <http://schema.org/River> .
:length a owl:DatatypeProperty ; rdfs:domain :River .
"""
N_TRIPLES = f"""<{DBO}Place> <{TYPE}> <http://www.w3.org/2002/07/owl#Class> .
<{DBO}River> <{RDFS}subClassOf> <{DBO}Place> .
<{DBO}River> <{RDFS}subClassOf> <{DBO}BodyOfWater> .
"""
OWL = f"""<?xml version="1.0"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="{RDFS}"
    xmlns:owl="http://www.w3.org/2002/07/owl#" xml:base="{DBO}">
  <owl:Class rdf:about="Place"/>
  <owl:Class rdf:about="River">
    <rdfs:subClassOf rdf:resource="Place"/><rdfs:subClassOf rdf:resource="{DBO}BodyOfWater"/>
  </owl:Class>
</rdf:RDF>"""
MAPPINGS = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.8/">
<page><title>Mapping en:Infobox water</title><revision><text>{{ConditionalMapping | cases =
  &lt;!-- {{Condition | mapping = {{TemplateMapping | mapToClass = Cat}} }} --&gt;
  {{Condition | templateProperty = mouth | operator = isSet
    | mapping = {{TemplateMapping | mapToClass = River | mappings =
      {{PropertyMapping | templateProperty = size | ontologyProperty = length}} }} }}
  {{Condition | operator = otherwise | mapping = {{TemplateMapping | mapToClass = BodyOfWater}} }}
}}</text></revision></page>
<page><title>Mapping en:Infobox creek</title><revision>
<text>#REDIRECT [[Mapping en:Infobox water]]</text></revision></page>
</mediawiki>"""


def line(subject, predicate, value):
    return f"<{DBR}{subject}> <{predicate}> {value} .\n"


def link(source, target):
    return line(source, LINK, f"<{DBR}{target}>")


def opened(folder, *contents):
    paths = [folder / f"file{number}" for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return open_dbpedia([InputFile(path) for path in paths])


def records(sources, typer, folder, batch_bytes=1 << 20):
    """Every record, normalised as the builder does it; and the lines kept and skipped."""
    found, kept, skipped = [], Counter(), Counter()
    for source in sources:
        for piece in cut(source.file, source.boundary, batch_bytes, folder):
            for batch in source.read(piece):
                for kind in ("links", "redirects", "disambiguations", "anchors", "names"):
                    normal = normal_name if kind in ("anchors", "names") else normal_title
                    columns = (lines.strings() for lines in getattr(batch, kind).columns())
                    for left, right in zip(*columns, strict=True):
                        found.append((kind, normal(left), normal_title(right)))
                for title, text in zip(batch.articles, batch.texts, strict=True):
                    found.append(("text", normal_title(title), text.decode()))
                for title, cls in zip(batch.typed, batch.classes, strict=True):
                    found.append(("type", normal_title(title), typer.taxonomy.label(cls)))
                kept += batch.kept
                skipped += batch.skipped
    return sorted(found), kept, skipped


def read(folder, *contents, **options):
    return records(*opened(folder, *contents), folder, **options)


EVERY_KIND = (
    "# started 2020-01-01\n"
    + link("Nile", "Lake_Victoria")
    + line("River_Nile", f"{DBO}wikiPageRedirects", f"<{DBR}Nile>")
    + line("Blue", f"{DBO}wikiPageDisambiguates", f"<{DBR}Blue_Nile>")
    + line("Nile", ANCHOR, '"the river"@en')
    + line("Nil%C3%BCfer", f"{RDFS}label", r'"Nil\u00FCfer"@en')
    + line("Nile", f"{DBO}abstract", r'"A \"long\"\nriver."@en')
    + line("Nile", TYPE, f"<{DBO}River>")
)
EVERY_RECORD = [
    ("anchors", "the river", "Nile"),
    ("disambiguations", "Blue", "Blue Nile"),
    ("links", "Nile", "Lake Victoria"),
    ("names", "nilüfer", "Nilüfer"),
    ("redirects", "River Nile", "Nile"),
    ("text", "Nile", 'A "long" river.'),
    ("type", "Nile", "river"),
]
SAVED_AS = {
    "plain": str.encode,
    "bz2": lambda text: bz2.compress(text.encode()),
    "gzip": lambda text: gzip.compress(text.encode()),
    "UTF-16": lambda text: text.encode("utf-16"),
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "no last line break": lambda text: text.strip().encode(),
    "tabs": lambda text: text.replace("> ", ">\t").encode(),
    "quads": lambda text: text.replace(" .\n", " <http://en.wikipedia.org/wiki/Nile> .\n").encode(),
    "https": lambda text: text.replace(DBR, "https://dbpedia.org/resource/").encode(),
    "prefixes": lambda text: (PREFIXES + text.replace(f"<{DBR}Nile>", "dbr:Nile")).encode(),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_every_kind_of_line_in_one_file(tmp_path, save):
    found, kept, skipped = read(tmp_path, save(EVERY_KIND))
    assert (found, kept.total(), skipped) == (EVERY_RECORD, 7, Counter())


def test_every_kind_of_line_in_a_file_of_its_own(tmp_path):
    assert read(tmp_path, *EVERY_KIND.splitlines(keepends=True))[0] == EVERY_RECORD


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("%22Heroes%22", '"Heroes"'),
        ("100%25_Love", "100% Love"),
        ("C%2B%2B", "C++"),
        ("AT&T", "AT&T"),
        ("Star_Trek:_Voyager", "Star Trek: Voyager"),
        (r"Z\u00FCrich", "Zürich"),
        ("Nile#Source", "Nile"),
        ("Category:Rivers", None),
        ("File:Nile.jpg", None),
        ("Template%3AInfobox", None),
        ("Lincoln__Tenure__1", None),
        ("Two%0Alines", None),
        (r"Two\u000Alines", None),
        ("_", None),
    ],
)
def test_resource_names(tmp_path, name, title):
    found, kept, skipped = read(tmp_path, link("A", name))
    assert found == ([("links", "A", title)] if title else [])
    assert kept.total() + skipped.total() == 1


def test_what_is_not_used_is_counted(tmp_path):
    found, _, skipped = read(
        tmp_path,
        line("A", f"{DBO}wikiPageID", '"1"^^<http://www.w3.org/2001/XMLSchema#integer>'),
        f"<{DBR}A> <{LINK}> <{DBR}Cut\n" + link("A", "B") + "#" + link("A", "Comment"),
        line("A", f"{RDFS}label", '"Ah"@de') + line("A", TYPE, "<http://schema.org/Place>"),
    )
    assert found == [("links", "A", "B")]
    assert skipped == {
        "DBpedia statements of kinds that a KB does not use": 1,
        "DBpedia lines that are not valid triples": 1,
        "DBpedia statements that are empty or not English": 1,
        "DBpedia types that are not in the taxonomy": 1,
    }


names = st.text("abé語 %\"'&()+.?\\", min_size=1, max_size=8).map(lambda name: f"X{name}".strip())


@given(st.lists(st.tuples(names, names), min_size=1, max_size=20), st.integers(100, 2000))
def test_anchors_survive_encoding_and_any_batch_size(tmp_path_factory, pairs, batch_bytes):
    pairs = [(text, " ".join(title.split())) for text, title in pairs]
    escaped = str.maketrans({'"': r"\"", "\\": r"\\"})
    content = "".join(
        line(quote(title.replace(" ", "_"), "é語'()"), ANCHOR, f'"{text.translate(escaped)}"@en')
        for text, title in pairs
    )
    found, _, _ = read(tmp_path_factory.mktemp("anchors"), content, batch_bytes=batch_bytes)
    assert found == sorted(("anchors", normal_name(text), title) for text, title in pairs)


@pytest.mark.parametrize("contents", [[OWL], [TURTLE], [N_TRIPLES], [OWL, N_TRIPLES]])
def test_an_ontology_in_any_syntax(tmp_path, contents):
    sources, typer = opened(tmp_path, *contents)
    assert sources == []
    assert [(row.label, row.parents) for row in typer.classes] == [
        ("thing", ()),
        ("body of water", (0,)),
        ("place", (0,)),
        ("river", (1, 2)),
    ]


def test_an_ontology_and_data_in_one_file(tmp_path):
    sources, typer = opened(tmp_path, TURTLE + "#\n" * 40_000 + "dbr:Nile a :River .")
    assert typer.taxonomy.name == "dbpedia"
    assert records(sources, typer, tmp_path)[0] == [("type", "Nile", "river")]


@pytest.mark.parametrize(
    ("wikitext", "expected"),
    [
        ("{{Infobox water\n| mouth = [[Sea|the sea]]\n}}", "river"),
        ("{{infobox_Creek|mouth=Sea}}", "river"),
        ("{{Infobox water\n| mouth = <!-- if any -->\n| size = 3\n}}", "body of water"),
    ],
)
def test_conditional_mappings(tmp_path, wikitext, expected):
    _, typer = opened(tmp_path, MAPPINGS, TURTLE)
    assert [typer.taxonomy.label(cls) for cls in typer.infer("Xy", "", wikitext)] == [expected]


REFUSED = {
    "another language": ([link("A", "B").replace("//dbpedia.org/r", "//de.dbpedia.org/r")], "'de'"),
    "Wikidata": ([f"<http://www.wikidata.org/entity/Q1> <{TYPE}> <{DBO}A> ."], "not DBpedia's"),
    "text": (["title,type\nNile,River\n"], "not an RDF file"),
    "binary": ([bytes(range(256))], "not an RDF file"),
    "empty": (["# started\n"], "is empty"),
    "unused kind": ([line("A", f"{DBO}wikiPageID", '"1"')], "wikiPageID"),
    "a dump": (["<mediawiki><page><title>Nile</title></page></mediawiki>"], "--dump"),
    "cut line": ([link("A", "B") + link("A", "C")[:-9]], "truncated"),
    "cut bz2": ([bz2.compress(EVERY_KIND.encode())[:-9]], "truncated"),
    "cut Turtle": ([TURTLE[:-12]], "not valid Turtle"),
    "cut OWL": ([OWL[:-30]], "not valid XML"),
    "OWL cut between classes": ([OWL.removesuffix("</rdf:RDF>")], "not valid XML"),
    "cut mappings": ([MAPPINGS[:-30]], "not valid XML"),
    "entities": ([OWL.replace("?>", '?><!DOCTYPE r [<!ENTITY a "b">]>')], "XML entities"),
    "loop": ([TURTLE + ":Place rdfs:subClassOf :River ."], "loop"),
    "deep": (
        [TURTLE + " ".join(f":C{n} rdfs:subClassOf :C{n + 1} ." for n in range(60))],
        "levels",
    ),
    "nested terms": ([TURTLE + "#\n" * 40_000 + ":a :b " + "<<( :a :b " * 50_000], "triple terms"),
    "two ontologies": ([OWL, TURTLE + ":Lake a owl:Class ."], "different ontologies"),
}


@pytest.mark.parametrize(("contents", "cause"), REFUSED.values(), ids=REFUSED)
def test_refusals_name_the_file_and_the_cause(tmp_path, contents, cause):
    with pytest.raises(FoilscoreError, match=f"file0.*({cause})"):
        read(tmp_path, *contents)


def test_a_file_that_must_be_read_whole_has_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LARGEST_WHOLE_FILE", 100)
    with pytest.raises(FoilscoreError, match="N-Triples"):
        opened(tmp_path, PREFIXES + "dbr:Nile a :River .")


@given(
    st.sampled_from([EVERY_KIND, TURTLE, N_TRIPLES, OWL, MAPPINGS]),
    st.lists(st.tuples(st.integers(0, 700), st.integers(0, 9), st.binary(max_size=3)), max_size=4),
)
def test_damage_gives_records_or_a_refusal(tmp_path_factory, text, edits):
    content = bytearray(text.encode())
    for place, length, inserted in edits:
        content[place : place + length] = inserted
    try:
        found, kept, _ = read(tmp_path_factory.mktemp("damaged"), bytes(content))
    except FoilscoreError as error:
        assert "file0" in str(error)
    else:
        assert kept.total() == len(found)


def test_every_real_file_is_read_or_refused(shared_data, tmp_path):
    refused = set()
    for path in (shared_data / "dbpedia" / "formats").rglob("*.*"):
        try:
            if path.is_file():
                sources, typer = open_dbpedia([InputFile(path)])
                assert typer.classes or records(sources, typer, tmp_path)[0] or "_ext" in path.name
        except FoilscoreError:
            refused.add(path.name.partition(".")[0])
    assert refused == {
        "article_categories_en",
        "article_templates_en",
        "disambiguations_en",
        "instance-types_lang_ga_marvin_2019",
        "instance_types_lhd_ext_en",
        "page_ids_en",
    }
