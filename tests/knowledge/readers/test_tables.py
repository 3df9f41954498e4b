"""Tables lose nothing silently: each oddity is read rightly, and what is assumed gets a note."""

import datetime
import zipfile
from decimal import Decimal

import openpyxl
import pytest

from igendsl.knowledge.readers import read_rows, rows_of
from igendsl.knowledge.records import Reading
from igendsl.knowledge.values import Date, Moment
from igendsl.language.diagnostics import IgenError


def read(path, **options):
    rows = list(read_rows(path, **options))
    return [row.data for row in rows], [note.code for row in rows for note in row.notes]


@pytest.fixture
def csv(tmp_path):
    def read_text(text, encoding="utf-8", **options):
        (tmp_path / "a.csv").write_bytes(text.encode(encoding))
        return read(tmp_path / "a.csv", **options)

    return read_text


@pytest.fixture
def book(tmp_path):
    def save(rows, change=lambda sheet: None):
        made = openpyxl.Workbook()
        for row in rows:
            made.active.append(row)
        change(made.active)
        made.save(tmp_path / "a.xlsx")
        return tmp_path / "a.xlsx"

    return save


@pytest.mark.parametrize(
    ("text", "names", "notes"),
    [
        ("name,age\nAda,3\nBo,4", "name|age", []),
        ("name,age,,\nAda,3,,\nBo,4,,", "name|age|column 3|column 4", []),
        (
            "name,home,,\nAda,1 High St,Leeds,LS1\nBo,2 Low Rd,York,YO1",
            "name|home|column 3|column 4",
            ["nameless-column"],
        ),
        ("name,,age\nAda,Quill,3\n\nBo,Lind,4", "name|column 2|age", ["nameless-column"]),
        (",name\n2019,Ada\n2020,Bo", "column 1|name", ["nameless-column"]),
        (",name\n0,Ada\n1,Bo", "name", ["row-numbers"]),
        ("Staff,,\nname,age,town\nAda,3,Ayr\nBo,4,Ely", "name|age|town", ["title-rows"]),
        ("Made by,Cy,\nname,age,town\nAda,3,Ayr\nBo,4,Ely", "name|age|town", ["title-rows"]),
        (
            "name,sales,,cost,\n,Q1,Q2,Q1,Q2\nAda,1,2,3,4\nBo,5,6,7,8",
            "name|sales Q1|sales Q2|cost Q1|cost Q2",
            ["two-row-header"],
        ),
        (",goals,\nname,for,against\nAda,1,2\nBo,5,6", "name|for|against", ["title-rows"]),
        ("name,goals,goals\n,for,against\nAda,1,2\nBo,5,6", "name|goals for|goals against", None),
        ("name,home,\n,town,land\nAda,Ayr,UK\nBo,Ely,UK", "name|home town|home land", None),
        ("name,sales,\n,2020,2021\nAda,1,2\nBo,5,6", "name|sales 2020|sales 2021", None),
        ("name,2020,2021\nAda,1,2\nBo,5,6", "name|2020|2021", []),
        ("Cy,1.5\nAda,2.5\nBo,3.5", "Cy|1.5", ["no-header"]),
        ("name,a,b\nAda,1,2\nBo,3,4\n\nSource: our own,,", "name|a|b", ["passed-rows"]),
        ("name,age\nAda,3\nname,age\nBo,4", "name|age", ["passed-rows"]),
        ("name,age\nAda,#N/A\nBo,#REF!", "name|age", ["error-cell"]),
    ],
)
def test_the_header_is_found_and_both_records_are_read(csv, text, names, notes):
    data, found = csv(text)
    assert "|".join(data[0]) == names
    assert [("Ada" in row.values(), "Bo" in row.values()) for row in data] == [(1, 0), (0, 1)]
    assert found == (["two-row-header"] if notes is None else notes)


def test_a_sparse_row_after_a_gap_is_a_record_if_the_table_goes_on(csv):
    data, notes = csv("name,a,b\nAda,1,2\n\nBo Lind,,\nCy,3,4")
    assert ([row["name"] for row in data], notes) == (["Ada", "Bo Lind", "Cy"], [])


def test_a_program_s_float_noise_is_dropped_from_a_cell(csv):
    assert csv("a,b\n6.050000000000001,10.200.300.400.500")[0] == [
        {"a": "6.05", "b": "10.200.300.400.500"}
    ]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-32-be"])
def test_an_encoding_is_given_and_never_guessed(csv, tmp_path, encoding):
    with pytest.raises(IgenError, match="--encoding"):
        csv("name;age\nZoë;3", encoding)
    files = {"a.csv": "name\nZoë", "b": '[{"name": "Zoë"}]', "c.yaml": "name: Zoë"}
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode(encoding))
        assert read(tmp_path / name, encoding=encoding)[0] == [{"name": "Zoë"}]


@pytest.mark.parametrize(("encoding", "words"), [("hex", "no encoding"), ("utf-16", "not utf-16")])
def test_a_wrong_encoding_is_named(tmp_path, encoding, words):
    (tmp_path / "a.csv").write_text("name\nAda\n")
    with pytest.raises(IgenError, match=words):
        read(tmp_path / "a.csv", encoding=encoding)


def test_notes_go_to_a_callback_if_there_is_one(csv):
    told = []
    assert csv(",name\n0,Ada", report=told.append) == ([{"name": "Ada"}], [])
    assert [(note.code, note.at.line) for note in told] == [("row-numbers", 1)]


MARCH = datetime.datetime(2021, 3, 1)


@pytest.mark.parametrize(
    ("held", "style", "text", "value"),
    [
        (0.0423, "0.0%", "4.2%", Decimal("0.0423")),
        (1300, '"$"#,##0', "$1,300", 1300),
        (0, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"_)', "$0", 0),
        (-5, "0;[Red]0", "-5", -5),
        (5, ";;;", "5", 5),
        (5.5, "0.00 EUR", "5.50 EUR", Decimal("5.5")),
        (21341234, "00000-0000", "02134-1234", 21341234),
        (100.1 - 100, "General", "0.1", Decimal("0.1")),
        (123456789012345, "General", "123456789012345", 123456789012345),
        (datetime.time(0, 35, 18), "mm:ss", "35:18", datetime.timedelta(seconds=2118)),
        (datetime.timedelta(minutes=2118), "[h]:mm", "35:18", datetime.timedelta(minutes=2118)),
        (datetime.time(21, 5), "h:mm AM/PM", "9:05 PM", Moment(None, datetime.time(21, 5))),
        (MARCH, "mmmm yyyy", "March 2021", Moment(Date(2021, 3))),
        (MARCH, "[$-407]mmmm yyyy", "März 2021", Moment(Date(2021, 3))),
        (MARCH, "dd/mm/yyyy", "01/03/2021", Moment(Date(2021, 3, 1))),
        (MARCH, "mm-dd-yy", "2021-03-01", Moment(Date(2021, 3, 1))),
        (False, "General", "false", False),
        ("oak_x000D_\nash", "General", "oak\nash", None),
    ],
)
def test_a_cell_prints_as_shown_and_keeps_its_value(book, held, style, text, value):
    path = book([["x"], [held]], lambda sheet: setattr(sheet["A2"], "number_format", style))
    (fact,) = Reading().record(read(path)[0][0]).facts
    assert (fact.text, fact.value) == (text, value)


def test_merged_cells_reach_all_that_they_cover(book):
    rows = [
        ["Staff"],
        ["region", "name", "home"],
        [None, None, "town", "land"],
        ["The north"],
        ["North", "Ada", "Ayr", "UK"],
        [None, "Bo", "Ely", "UK"],
    ]
    ranges = ("A1:D1", "A2:A3", "B2:B3", "C2:D2", "A4:D4", "A5:A6")
    data, notes = read(book(rows, lambda sheet: [sheet.merge_cells(each) for each in ranges]))
    assert data[1] == {"region": "North", "name": "Bo", "home town": "Ely", "home land": "UK"}
    assert (len(data), notes) == (2, ["title-rows", "two-row-header", "passed-rows"])


def test_a_column_past_a_sheet_s_header_is_kept(book):
    data, notes = read(book([["name", "age"], ["Ada", 3, "x"], ["Bo", 4]]))
    assert (data[0]["column 3"], notes) == ("x", ["nameless-column"])


def test_hidden_cells_and_unsaved_formulas_are_named(book):
    def hide(sheet):
        sheet.row_dimensions[3].hidden = sheet.column_dimensions["B"].hidden = True

    rows = list(read_rows(book([["name", "age"], ["Ada", "=1+2"], ["Bo", 4]], hide)))
    assert [row.data["age"] for row in rows] == ["", "4"]
    assert [note.message.rpartition(": ")[2] for note in rows[0].notes] == ["3", "B", "B2"]


def test_a_formula_gives_its_saved_result(book, tmp_path):
    with (
        zipfile.ZipFile(book([["name", "age"], ["Ada", "=1+2"]])) as old,
        zipfile.ZipFile(tmp_path / "b.xlsx", "w") as new,
    ):
        for name in old.namelist():
            content = old.read(name)
            for empty in (b"<v></v>", b"<v/>", b"<v />"):
                content = content.replace(empty, b"<v>3</v>")
            new.writestr(name, content)
    assert read(tmp_path / "b.xlsx") == ([{"name": "Ada", "age": "3"}], [])


def test_further_sheets_are_named_or_read(book):
    def add(sheet):
        other = sheet.parent.create_sheet("2024")
        other.append(["name", "age"])
        other.append(["Bo", 4])

    path = book([["name", "age"], ["Ada", 3]], add)
    assert read(path) == ([{"name": "Ada", "age": "3"}], ["other-sheets"])
    assert [row["name"] for row in read(path, sheet="*")[0]] == ["Ada", "Bo"]
    with pytest.raises(IgenError, match="--sheet for 2024"):
        read(book([["name", "age"]], add))


def texts(records):
    found = (Reading().record(row.data).facts for row in rows_of(records))
    return [{fact.attribute: fact.text for fact in facts} for facts in found]


def test_an_index_and_periods_are_kept_in_frames_and_parquet(tmp_path):
    pandas = pytest.importorskip("pandas")
    pytest.importorskip("pyarrow")
    months = pandas.PeriodIndex(["2008-11", "2008-12"], freq="M")
    frame = pandas.DataFrame({"year": [2001, 2002], "month": months})
    last = {"year": "2002", "month": "2008-12"}
    for indexed, row in [
        (frame.set_index("year"), last),
        (frame.set_index("year", drop=False), last),
        (frame.set_axis([7, 3]), last),
        (frame.set_axis(["a", "b"]), last | {"index": "b"}),
    ]:
        indexed.to_parquet(tmp_path / "a.parquet")
        assert texts(indexed)[1] == texts(tmp_path / "a.parquet")[1] == row


def test_partition_folders_are_columns_and_other_files_are_named(tmp_path):
    for folder in ("town=St%20Ives", "town=__HIVE_DEFAULT_PARTITION__"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "part.csv").write_text("name\nAda\n")
    (tmp_path / "_SUCCESS").touch()
    (tmp_path / "more.xls").touch()
    data, notes = read(tmp_path)
    assert ([row["town"] for row in data], notes) == (["St Ives", None], ["other-files"])
