import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from builder.types.alignment import alignment, label
from builder.types.schema import MappingRule
from builder.types.typer import Typer, typer_for
from kb.wordnet import WordNet

TREE = {
    "Thing": "Agent Place Species Work Year List ChemicalElement MeanOfTransportation Event",
    "Agent": "Person Organisation",
    "Person": "Actor MusicalArtist Politician Scientist Writer SoccerPlayer OfficeHolder",
    "Organisation": "Band Company PoliticalParty SoccerClub University",
    "Place": "BodyOfWater Country Settlement Planet Star RollerCoaster",
    "BodyOfWater": "River Lake",
    "Settlement": "City Town Village",
    "Species": "Bird Mammal Plant",
    "Work": "Album Film TelevisionShow",
    "Event": "MilitaryConflict",
}
ONTOLOGY = (
    ("Thing", ()),
    *((child, (parent,)) for parent, children in TREE.items() for child in children.split()),
)
MAPPINGS = (
    (
        "infobox musical artist",
        (MappingRule("Band", "background", "equals", "group"), MappingRule("MusicalArtist")),
    ),
    (
        "infobox settlement",
        (MappingRule("Village", "type", "contains", "village"), MappingRule("Settlement")),
    ),
    ("infobox racehorse", (MappingRule("RaceHorse"),)),
)
DBPEDIA, WORDNET = Typer(ONTOLOGY, MAPPINGS), Typer()


def labels(typer, classes):
    return ", ".join(typer.taxonomy.label(cls) for cls in classes)


@pytest.mark.parametrize(
    ("lead", "expected"),
    [
        ("The Orla is a river in Thuringia.", "river"),
        ("Orla\xa0is\xa0a small town.", "town"),
        ("St. Orla (pop. 300; it is old) is a U.S. city, located near a lake.", "city"),
        (
            "Orla (born 3 May 1950) is an Irish poet, physicist and actress.",
            "writer, scientist, actor",
        ),
        ("Orla is a film, television and stage actor.", "actor"),
        ("Orla is an American soul and pop singer.", "musical artist"),
        ("Orla was a musician, actor and car customizer.", "musical artist, actor"),
        ("Orla was a painter and poet active in Rome.", "writer"),
        ("Orla is a 1990 film directed by a poet.", "film"),
        ("Orla is a company making cars.", "company"),
        ("Orla is an adult animated sitcom.", "television show"),
        ("Orla is a rock band from Cork.", "band"),
        ("Orla is a football club.", "soccer club"),
        ("Orla is a steel roller coaster.", "roller coaster"),
        ("Orla is a species of finch.", "bird"),
        ("The orlas are a genus of flowering plants.", "plant"),
        ("Orla is a genus of zyxids.", "species"),
        ("Orla is one of the largest lakes of Peru.", "lake"),
        ("Orla is a large body of water.", "body of water"),
        ("Orla was a politician and member of the Labour Party.", "politician"),
        ("Orla was a member of the Labour Party.", "person"),
        ("Orla is a star in Cygnus.", "star"),
        ("Orla (1 May 1900 – 2 June 1980) was a star of the stage.", "person"),
        ("Orla was born in Cork. She was a chemist.", "scientist"),
        ("Orla was built in 1900. The owner was a chemist.", ""),
        ("Orla is a series of efforts.", ""),
        ("Orla is a rock group of the 1970s.", "band"),
        (":This is a film page.\nThis article is about a poet.\nOrla is a town.", "town"),
        ("Orla is a company founded by Ada (1 May 1900 – 2 June 1980).", "company"),
        ("Orla may mean:", ""),
    ],
)
def test_leads(lead, expected):
    assert labels(DBPEDIA, DBPEDIA.infer("Orla Xy", lead)) == expected


@pytest.mark.parametrize(
    ("title", "lead", "dbpedia", "wordnet"),
    [
        ("Orla", "Orla is a river.", "river", "river"),
        ("Orla", "Orla is a plant.", "plant", "plant"),
        ("Orla", "Orla is a Danish footballer.", "soccer player", "soccer player"),
        ("Orla", "Orla is a unit of length.", "", "unit of measurement"),
        ("Orla", "Orla is a part of something.", "", ""),
        ("April 24", "Ada was a poet.", "", "day"),
        ("Bulbul", "The bulbul is a favourite of poets.", "bird", "nightingale"),
        ("Orla (plant)", "Orla is a favourite of poets.", "plant", "plant"),
        ("Lion", "The lion is a large animal.", "mammal", "big cat"),
        ("Japan", "Japan is an island country.", "country", "Asian country"),
    ],
)
def test_both_taxonomies(title, lead, dbpedia, wordnet):
    assert labels(DBPEDIA, DBPEDIA.infer(title, lead)) == dbpedia
    assert labels(WORDNET, WORDNET.infer(title, lead)) == wordnet


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Orla (1990 film)", "film"),
        ("Orla (football)", ""),
        ("Orla (comics)", ""),
        ("Orla (Star Trek)", ""),
        ("Orla River", "river"),
        ("Lake Orla", "lake"),
        ("Battle of Orla", "military conflict"),
        ("Orla, Ontario", "settlement"),
        ("Orla King", ""),
        ("Big Fish", ""),
        ("Willow", "plant"),
        ("Crane", ""),
        ("Albert Einstein", "scientist"),
        ("1066", "year"),
        ("List of rivers", "list"),
    ],
)
def test_a_title_alone(title, expected):
    assert labels(DBPEDIA, DBPEDIA.infer(title)) == expected


@pytest.mark.parametrize(
    ("wikitext", "lead", "expected"),
    [
        ("{{Short}}{{Infobox musical artist\n|background = Group\n}}", "", "band"),
        ("{{Infobox musical artist\n|background = solo\n}}", "", "musical artist"),
        ("{{Infobox settlement|type=[[Villages of Peru|Village]]}}", "", "village"),
        ("{{Infobox settlement}}", "Orla is a city.", "city"),
        ("{{Infobox settlement}}", "Orla is a company.", "settlement"),
        ("{{Infobox racehorse}}", "", "mammal"),
        ("{{Infobox River <!-- unmapped -->\n|name=Orla}}", "", "river"),
        ("{{Country infobox|a=b}}", "", "country"),
        ("{{Infobox Dutch town with map 2}}", "", "town"),
        ("{{Infobox band}}", "Orla is a singer.", "musical artist"),
        ("{{Quote box|river}}{{Navbox river}}", "", ""),
        ("[[Category:Music]][[Category:Rivers of Peru|O]][[Category:Andean rivers]]", "", "river"),
        ("[[Category:Film]]", "", ""),
    ],
)
def test_wikitext(wikitext, lead, expected):
    assert labels(DBPEDIA, DBPEDIA.infer("Orla Xy", lead, wikitext)) == expected


@pytest.mark.parametrize(
    ("dbo_class", "lead", "expected"),
    [
        ("Person", "Orla is an actor.", "actor"),
        ("OfficeHolder", "Orla is a politician.", "office holder, politician"),
        ("Band", "Orla is a singer.", "band"),
        ("Town", "", "town"),
    ],
)
def test_inference_sharpens_a_given_type_but_never_overrules_it(dbo_class, lead, expected):
    combined = DBPEDIA.combine(DBPEDIA.given(dbo_class), DBPEDIA.infer("Orla Xy", lead))
    assert labels(DBPEDIA, combined) == expected


@pytest.mark.parametrize(
    ("dbo_class", "expected"),
    [("Band", "musical organization"), ("CurlingLeague", "league"), ("Agent", ""), ("Zyx", "")],
)
def test_dbpedia_classes_have_a_place_in_wordnet(dbo_class, expected):
    assert labels(WORDNET, WORDNET.given(dbo_class)) == expected


def test_a_person_is_of_another_kind_than_a_bird_even_if_both_are_animals():
    animals = ("Animal", ("Thing",)), ("Bird", ("Animal",)), ("Person", ("Animal",))
    typer = Typer((("Thing", ()), *animals))
    assert labels(typer, typer.combine(typer.given("Person"), typer.given("Bird"))) == "person"


def test_the_alignment_names_only_common_nouns():
    wordnet = WordNet.open()
    assert [s for s in alignment().classes if wordnet.pos(s) != "n" or wordnet.is_instance(s)] == []


def test_the_alignment_names_only_real_classes(shared_data):
    ontology = (shared_data / "dbpedia" / "dbpedia_2016-10.nt").read_text("utf-8")
    assert [name for name in alignment().senses if f"/ontology/{name}>" not in ontology] == []


def test_labels():
    assert [label(name) for name in ("NCAATeamSeason", "Ski_jumper")] == [
        "NCAA team season",
        "ski jumper",
    ]


def test_a_worker_keeps_one_typer():
    assert pickle.loads(pickle.dumps(DBPEDIA)) is typer_for(ONTOLOGY, MAPPINGS)


WORDS = "is a the of and , kind member river poet known ( ) . - {{Infobox }} | = [[Category: ]]"
prose = st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=20).map(" ".join)


@pytest.mark.parametrize("typer", [DBPEDIA, WORDNET], ids=["dbpedia", "wordnet"])
@given(prose, prose, prose)
def test_no_inferred_class_is_the_root_or_implies_another(typer, title, lead, wikitext):
    classes = typer.infer(title, f"Orla is {lead}", wikitext)
    assert 0 not in classes
    assert all(set(typer.taxonomy.ancestors(cls)) & set(classes) == {cls} for cls in classes)
