import datetime
import io
import zipfile

import openpyxl
import pytest

from kb.errors import FoilscoreError

HEADER = "question,A,B,C,answer\n"


def workbook(*sheets, formats=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"S{number}")
        for row in rows:
            sheet.append(row)
    for cell, layout in dict(formats).items():
        sheet[cell].number_format = layout
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "Q?,x,y,z,B",
        HEADER + "Q?,x,y,z,2",
        HEADER + "Q?, x , y, z, Y",
        HEADER + "Q?,A) x,B) y,C) z,B) y",
        "Quiz, week 1\n\nStem;Option 1;Option 2;Option 3;Option 4;Key\n;;;;\nQ?;x;y;z;;Option 2\n",
        "sep=|\nkey|choice_c|choice_b|choice_a|prompt\nb|z|y|x|Q?",
        "Question\tQuestion text\tAnswer A\tAnswer B\tAnswer C\tCorrect answer\n1\tQ?\tx\ty\tz\tB",
        "question,options,answer\nQ?,x|y|z,y",
        'question,choices,answer\nQ?,"[""x"", ""y"", ""z""]",B',
        "question,choices,answer\nQ?,\"['x', 'y', 'z']\",B",
        "question,A,B,C,D,answer\nQ?,x,,y,z,C",
        "Q?,x,y,z,B",
        "question,option_0,option_1,option_2,answer\nQ?,x,y,z,1",
        '"MC";"Q?";"x";"incorrect";"y";"correct";"z";"incorrect"',
        "MC,,5,Q?,2,x,y,z",
        "NewQuestion,MC\nQuestionText,<p>Q?</p>,HTML\nOption,25,x\nOption,100,y\nOption,0,z",
        "MC\t<p>Q?</p>\tA. x\tIncorrect\tB. y\tCORRECT\tC. z\tincorrect\t\t",
    ],
)
def test_every_layout(items, text):
    assert items(text) == ["Q? | x | *y | z"]


def test_an_answer_beside_its_distractors(items):
    assert items("Question,Correct,Wrong 1,Wrong 2\nQ?,B,A,C") == ["Q? | *B | A | C"]


def test_cells_are_plain_text(items):
    assert items(HEADER + '"Is a < b,\nor ""<div>""?",<p>,&amp;,z,A') == [
        'Is a < b,\nor "<div>"? | *<p> | &amp; | z'
    ]


@pytest.mark.parametrize("row", ["Q?,2,3,4,2", "Q?,O,A,B,A"])
def test_an_ambiguous_key_is_not_guessed(items, row):
    _, skipped = items(f"{HEADER}Other?,x,y,z,2\n{row}")
    assert skipped.startswith("!bank:3 ambiguous key")


def test_the_other_rows_or_a_flag_settle_an_ambiguous_key(items):
    assert items(HEADER + "Q?,2,3,4,2\n" + "R?,x,y,z,1\n" * 3)[0] == "Q? | 2 | *3 | 4"
    assert items(HEADER + "Q?,2,3,4,2\n" + "R?,x,y,z,x\n" * 3)[0] == "Q? | *2 | 3 | 4"
    assert items(HEADER + "Q?,2,3,4,2", columns="position=answer") == ["Q? | 2 | *3 | 4"]
    assert items(HEADER + "Q?,2,3,4,2", columns="answer=answer") == ["Q? | *2 | 3 | 4"]


def test_keys_counted_from_zero_are_refused(items):
    verdicts = items(HEADER + "Q?,x,y,z,0\nR?,x,y,z,1")
    assert [verdict[:21] for verdict in verdicts] == [
        "!bank:2 ambiguous key",
        "!bank:3 ambiguous key",
    ]


@pytest.mark.parametrize(
    ("row", "verdict"),
    [
        ("Explain.", "bank:2 free-response question"),
        ("Q?,x,y,z,", "!bank:2 no key"),
        ("Q?,x,y,z,D", '!bank:2 the key "D" names none'),
        (",x,y,z,A", "!bank:2 no stem"),
        ("Well, Q?,x,y,A,B", "!bank:2 more cells than headers"),
    ],
)
def test_a_row_that_is_not_scored_is_listed(items, row, verdict):
    (skipped,) = items(HEADER + row)
    assert skipped.startswith(verdict)


def test_unknown_headers_are_named_and_can_be_mapped(items):
    text = "Frage;Eins;Zwei;Lösung\nQ?;x;y;2\n"
    with pytest.raises(FoilscoreError, match=r'bank:1: .*"Frage", "Eins".*--columns'):
        items(text)
    assert items(text, columns="stem=frage,key=Lösung,options=Eins+Zwei") == ["Q? | x | *y"]
    assert items("2;Q?;x;y", columns="stem=#2,key=#1,options=#3+#4") == ["Q? | x | *y"]
    with pytest.raises(FoilscoreError, match="not ROLE=HEADER"):
        items(text, columns="frage")


def test_unknown_headers_of_options_are_named_too(items):
    with pytest.raises(FoilscoreError, match=r"no column for the options.*--columns"):
        items("question,first,second,answer\nQ?,x,y,B")


def test_an_unclosed_quote_swallows_nothing(read):
    with pytest.raises(FoilscoreError, match="bank:3: a quotation mark"):
        read(HEADER + 'Q?,x,y,z,A\n"R?,x,y,z,A\nS?,x,y,z,A')


def test_blackboard_lists_what_it_does_not_score(items):
    verdicts = [verdict[:25] for verdict in items("MC\tQ?\tx\tcorrect\ty\nXX\tQ?")]
    assert verdicts == ["!bank:1 each option must ", '!bank:2 "XX" is no questi']


def test_kahoots_keys_are_positions(items):
    answers = [f"Answer {n} - max 75 characters" for n in (1, 2, 3, 4)]
    header = [None, "Question - max 120 characters", *answers, "Time limit (sec)"]
    header.append("Correct answer(s) - choose at least one")
    rows = [[None, "Quiz template"], [], header, [1, "Q?", 2, 3, 4, None, 20, 2], [2]]
    assert items(workbook([["Notes"]], rows)) == ["Q? | 2 | *3 | 4"]


def test_cells_are_read_as_excel_shows_them(items):
    row = ["Q?", 0.25, 1234.5, 1.5, 0.1 + 0.2, datetime.date(1976, 7, 4), "A"]
    formats = {"B2": "0%", "C2": '"$"#,##0.00', "D2": "# ?/?"}
    data = workbook([["question", *"ABCDE", "key"], row], formats=formats)
    assert items(data) == ["Q? | *25% | $1,234.50 | 1 1/2 | 0.3 | 1976-07-04"]


def test_every_sheet_is_read_or_listed(read):
    rows = [["question", "A", "B", "key"], ["Q?", "x", "y", "A"]]
    bank = read(workbook(rows, [["Frage", "Eins", "Zwei"], ["Q?", "x", "y"]], rows))
    assert [question.where for question in bank.questions] == ["bank[S1]:2", "bank[S3]:2"]
    assert [skipped.where for skipped in bank.skipped] == ["bank[S2]"]


def with_shared_string(zipped, string, prolog=""):
    """A workbook whose stem is stored as Excel stores text, which openpyxl does not write."""
    archive = zipfile.ZipFile(io.BytesIO(workbook([["question", "A", "B", "key"], [0, 1, 2, "A"]])))
    files = {name: archive.read(name).decode() for name in archive.namelist()}
    sheet, types = "xl/worksheets/sheet1.xml", "[Content_Types].xml"
    files[sheet] = files[sheet].replace('r="A2" t="n"', 'r="A2" t="s"')
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    entry = f'<Override PartName="/xl/s.xml" ContentType="{kind}"/>'
    files[types] = files[types].replace("<Override", entry + "<Override", 1)
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    return zipped(files | {"xl/s.xml": f'{prolog}<sst xmlns="{space}"><si>{string}</si></sst>'})


def test_a_superscript_in_a_cell(items, zipped):
    runs = '<r><t>x</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>2</t></r>'
    assert items(with_shared_string(zipped, runs)) == ["x² | *1 | 2"]


def test_no_entity_is_expanded_in_a_workbook(read, zipped):
    with pytest.raises(FoilscoreError, match="the workbook is damaged"):
        read(with_shared_string(zipped, "<t>&e;</t>", '<!DOCTYPE sst [<!ENTITY e "x">]>'))


@pytest.mark.parametrize(
    "header",
    [
        "Question,Option A,Option B,Optoin C,Option D,Answer",
        "Question,Option A,Option B,Option C,D,Answer",
        "Question,Correct,Wrong answer 1,Wrong answer 2,Wrong anwser 3,Topic",
    ],
)
def test_an_option_under_a_mistyped_header_is_not_dropped(items, header):
    with pytest.raises(FoilscoreError, match=r"bank:1: .* may head an option"):
        items(f"{header}\nQ?,w,x,y,z,C")


def test_other_numbered_columns_are_no_options(items):
    header = "Question,Option 1,Option 2,Caption 2,Key,Feedback 3\n"
    assert items(header + "Q?,x,y,note,B,good") == ["Q? | x | *y"]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("question,A,B,,answer\nQ?,x,y,z,B", '!bank:2 "z" has no header'),
        ("question,answer,A,B,C\n1+1?,2,4,5,6", '!bank:2 the key "2" names none'),
        ("question,choices,answer\nQ?,['x' 'y' 'z'],1", "!bank:2 ambiguous key"),
        ("question,A,B,C,correct_index\nQ?,x,y,z,2", "!bank:2 ambiguous key"),
    ],
)
def test_a_row_that_its_header_leaves_in_doubt(items, text, verdict):
    (skipped,) = items(text)
    assert skipped.startswith(verdict)


def test_a_formula_that_was_never_worked_out_is_its_text(items):
    rows = [["question", *"ABC", "key"], ["Q?", "=SUM(A1:A2)", "x", "y", "B"]]
    assert items(workbook(rows)) == ["Q? | =SUM(A1:A2) | *x | y"]


def test_a_damaged_workbook_prints_nothing_into_the_report(read, zipped, capsys):
    archive = zipfile.ZipFile(io.BytesIO(workbook([["question", "A", "B", "key"]])))
    files = {name: archive.read(name).decode() for name in archive.namelist()}
    files["xl/styles.xml"] = files["xl/styles.xml"].replace(
        '"Normal" xfId="0"', '"Normal" xfId="7"'
    )
    with pytest.raises(FoilscoreError, match="the workbook is damaged"):
        read(zipped(files))
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("value", "layout", "shown"),
    [
        (101, "0000", "0101"),
        (3e8, "0.00E+00", "3.00E+08"),
        (0.000999999, "0.0E+0", "1.0E-3"),
        (12345, "##0.0E+0", "12.3E+3"),
        (2.5, "0", "3"),
        (0.5, "#.##", ".5"),
        (1.005, "0.00", "1.01"),
        (-5, '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "($5.00)"),
        (-5, "[$€-407] 0", "-€ 5"),
        (1500000, '0.0,," M"', "1.5 M"),
        (12, '0" m/s2"', "12 m/s2"),
        (12, 'General" cm"', "12 cm"),
        (5551234, "000-0000", "555-1234"),
        (0.5, "?/8", "4/8"),
        (1 / 3, "General", "0.3333333333"),
        (7, "@", "7"),
        (True, "General", "TRUE"),
        (datetime.datetime(2024, 1, 2), "m/d", "1/2"),
        (datetime.datetime(2024, 1, 2), "d-mmm", "2-Jan"),
        (datetime.datetime(2024, 1, 2), "mm-dd-yy", "1/2/2024"),
        (
            datetime.datetime(2024, 1, 2, 15, 4),
            "dddd, mmmm d h:mm AM/PM",
            "Tuesday, January 2 3:04 PM",
        ),
        (datetime.timedelta(hours=36), "[h]:mm", "36:00"),
        (datetime.time(2, 3), "h:mm", "2:03"),
        (datetime.time(0, 1, 2, 500000), "mm:ss.0", "01:02.5"),
    ],
)
def test_number_formats(read, value, layout, shown):
    data = workbook(
        [["question", "A", "B", "key"], ["Q?", value, "x", "A"]], formats={"B2": layout}
    )
    assert read(data).questions[0].answer == shown


@pytest.mark.parametrize(
    "text",
    [
        "Question,Options,,,Answer\n,A,B,C,\nQ?,x,y,z,B",
        "question,A,B,C\nQ?,x,*y,z",
        "question,Option 1,Correct 1,Option 2,Correct 2,Option 3,Correct 3\nQ?,x,0,y,1,z,0",
        "question,A,B,C,Correct option,Answer,Solution\nQ?,x,y,z,B,y,Think of it",
        "answer,question,A,B,C\n\nquestion,A,B,C,answer\nQ?,x,y,z,B",
        "question,opa,opb,opc,cop\nQ?,x,y,z,b",
    ],
)
def test_keys_in_other_places(items, text):
    assert items(text) == ["Q? | x | *y | z"]


def test_an_apostrophe_that_guards_a_formula_is_no_text(items):
    assert items(HEADER + "Q?,'=A1,'+','tis,A") == ["Q? | *=A1 | '+' | 'tis"]


def test_learners_answers_are_no_bank(read):
    with pytest.raises(FoilscoreError, match="--responses"):
        read("name,q1,q2,q3,q4\n" + "Ann,AB,T,A,A\n" * 9)
