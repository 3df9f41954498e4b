"""`draft` writes a closed domain from records alone. All the data here is invented."""

import csv
import io

import pytest

import igendsl
from igendsl.cli.main import main

HOTELS = """\
hotel_name,type,city,country,num_rooms,has_pool,year_built,email
Fell House,Hotel,Porto,Portugal,120,no,1932,desk@fell.example
"""


def rows(table):
    return list(csv.DictReader(io.StringIO(table)))


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (
            HOTELS,
            "Fell House is a hotel in Porto, Portugal. It was built in 1932. "
            "It has 120 rooms and no pool.",
        ),
        (
            "FirstName,LastName,Gender,Job,Born,Birthplace,Died\n"
            "Ada,Quill,F,Surveyor,1901-04-02,Leeds,1988",
            "Ada Quill was a surveyor. She was born in Leeds on 2 April 1901 and died in 1988.",
        ),
        (
            'Title,Director,Runtime (min),Cast\nMoth,Ada Quill,104,"Bo Lind, Cy Marsh"',
            "Moth was directed by Ada Quill and runs for 104 minutes. Cast: Bo Lind, Cy Marsh.",
        ),
        (
            "company,founder,founded,employees\nFell Mills,Ada Quill,1921,12400",
            "Fell Mills was founded by Ada Quill in 1921 and employs 12,400 people.",
        ),
        (
            "product,price_usd,warranty_years\nOrn Kettle,39.99,1",
            "The Orn Kettle costs $39.99 and comes with a warranty of 1 year.",
        ),
        (
            "event,venue,city,winner\nOrn Cup,Fell Park,Leeds,Bo Lind",
            "The Orn Cup is held at Fell Park, Leeds and was won by Bo Lind.",
        ),
        (
            "date,wind_kph,temp_max\n2012-01-05,14,12.8",
            "On 5 January 2012, the wind is 14 km/h and the maximum temperature is 12.8.",
        ),
        (
            "invoice_no,due date,paid\n1,04/03/2024,no\n2,16/03/2024,yes",
            "For this invoice, the due date is 4 March 2024 and the invoice has not been paid.",
        ),
    ],
)
def test_a_table_reads_as_sentences(texts, table, expected):
    assert texts(table)[0] == expected


def test_later_records_may_have_other_answers_counts_and_gaps(texts):
    later = {"hotel_name": "Orn Inn", "country": "Wales", "num_rooms": 1, "has_pool": "yes"}
    assert texts(HOTELS, later=[later]) == ["Orn Inn is in Wales. It has 1 room and a pool."]


def test_the_topic_can_be_given(texts):
    table = "name,city\nOrn,Leeds"
    assert texts(table, topic="places") == ["Orn is in Leeds."]
    assert texts(table, topic="organisations") == ["Orn is based in Leeds."]


def test_a_name_that_may_be_a_person_s_is_never_it(texts):
    assert " its " not in texts("name,badge,shift\nAda Quill,gold,late")[0].lower()


def test_a_cell_with_bars_is_a_list(texts):
    table = "film,directors\nMoth,Bo Lind|Cy Marsh"
    assert texts(table) == ["Moth was directed by Bo Lind and Cy Marsh."]


def test_a_flag_s_noun_has_an_article_only_if_it_is_counted(texts):
    assert texts("hotel,wifi,gym\nOrn,yes,yes") == ["Orn has wifi and a gym."]


def test_nested_records(texts):
    book = {"title": "Tides", "author": {"name": "Ada Quill", "born": 1950}, "data": {"pages": 9}}
    assert texts([book]) == [
        "Tides was written by Ada Quill. It has 9 pages. Ada Quill was born in 1950."
    ]


@pytest.mark.parametrize(
    ("column", "values", "why"),
    [
        ("Password", ("oak", "elm"), "secret"),
        ("api_key", ("oak", "elm"), "secret"),
        ("PNR", ("K7Q2LM", "B3XW9T"), "secret"),
        ("Vehicle Reg", ("YD21 KLM", "BX19 TRE"), "id"),
        ("x1", ("000-12-3456", "oak"), "secret"),
        ("x2", ("4000 0000 0000 0002", ""), "secret"),
        ("E-mail", ("oak", "elm"), "contact"),
        ("homePhone", ("1", "2"), "contact"),
        ("notes", ("fine", "Ring her on +44 113 496 0000."), "contact"),
        ("notes", ("fine", "Write to ada@fell.example"), "contact"),
        ("street address", ("1 Mill Lane", "2 Mill Lane"), "contact"),
        ("CustomerID", ("7", "9"), "id"),
        ("site_code", ("SB-02", "SB-02"), "id"),
        ("Course Code", ("FA-01", "XL-03"), "id"),
        ("x3", ("AB-1001", "AB-1002"), "id"),
        ("x4", ("123e4567-e89b-12d3-a456-426614174000", ""), "id"),
        ("x5", ("https://fell.example/a", "https://fell.example/b"), "link"),
    ],
)
def test_ids_contact_details_and_secrets_are_left_out(tmp_path, column, values, why):
    names = ("Ada Quill", "Anna Lind")
    records = [{"person": n, "age": 30, column: v} for n, v in zip(names, values, strict=True)]
    drafted = igendsl.draft(records, "d", tmp_path)
    assert why in drafted.left_out[column]
    assert not any(values[0] in text for text in drafted.files.values() if len(values[0]) > 2)
    domain = igendsl.load("d", tmp_path)
    assert {domain.generate(each).text for each in records} == {
        f"{n} is 30 years old." for n in names
    }


@pytest.mark.parametrize("column", ["paid", "secretary", "salt", "has_phone", "room_number"])
def test_a_column_that_only_looks_like_one_is_kept(tmp_path, column):
    drafted = igendsl.draft([{"name": "Orn", column: "1"}], "d", tmp_path, dry_run=True)
    assert drafted.said == (column,)


def test_a_column_that_is_added_later_is_not_said(tmp_path):
    igendsl.draft(rows(HOTELS), "d", tmp_path)
    text = igendsl.load("d", tmp_path).generate(rows(HOTELS)[0] | {"alarm": "Swordfish"})
    assert "Swordfish" not in text.text


@pytest.mark.parametrize(
    "column",
    ['a"b', "a\nselect pin", "a`b", "if", "a.b", "#", "$x", "größe", "名", "{is}", "*", "1"],
)
def test_any_heading_stays_a_heading(tmp_path, column):
    record = {"name": "Orn", "age": 3, column: "Zed", "pin": "9911"}
    drafted = igendsl.draft([record], "d", tmp_path)
    text = igendsl.load("d", tmp_path).generate(record).text
    assert "9911" not in text
    assert ("Zed" in text) != (column in drafted.left_out)


def test_the_command_starts_a_clean_project_and_overwrites_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hotels.csv").write_text(HOTELS)
    command = ["draft", "hotels.csv", "-d", "hotels"]
    assert main([*command, "--dry-run"]) == 0
    assert "omit email" in capsys.readouterr().out
    assert [path.name for path in tmp_path.iterdir()] == ["hotels.csv"]
    assert main(command) == 0
    assert (
        "Left out: email, which looks like a contact detail\n"
        "To say one, change its `omit` to `select` in rules/hotels.igen.\n"
    ) in capsys.readouterr().err
    assert (main(["check"]), main(["fmt", "--check"])) == (0, 0)
    grammar = tmp_path / "grammars" / "hotels.igen"
    assert '{was} "built in" $year_built(x)  # guess' in grammar.read_text()
    grammar.write_text("# mine\n")
    assert main(command) == 1
    assert grammar.read_text() == "# mine\n"


@pytest.mark.parametrize(
    ("records", "options", "code"),
    [
        ([], {}, "no-records"),
        ([{"name": "Orn", "email": "a@b.example"}], {}, "nothing-to-draft"),
        ([{f"c{n}": n for n in range(301)}], {}, "too-many-columns"),
        ([{"a": 1}], {"topic": "peple"}, "unknown-topic"),
    ],
)
def test_bad_input_is_an_error_and_writes_nothing(tmp_path, records, options, code):
    with pytest.raises(igendsl.IgenError) as raised:
        igendsl.draft(records, "d", tmp_path, **options)
    assert (raised.value.diagnostics[0].code, list(tmp_path.iterdir())) == (code, [])
