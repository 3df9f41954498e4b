import datetime
import io
import sys
from decimal import Decimal

import pytest

from igendsl.knowledge.notes import Notebook
from igendsl.knowledge.readers import read_ontology, read_pairs, read_rows, rows_of, source
from igendsl.knowledge.records import Reading
from igendsl.language.diagnostics import IgenError
from igendsl.language.settings import Settings

CLEAN = [{"name": "Zoë", "code": "007", "price": "1,5"}, {"name": "Bo", "code": "8", "price": "2"}]
CSV = 'name,code,price\nZoë,007,"1,5"\nBo,8,2\n'
SEMICOLONS = "name;code;price\nZoë;007;1,5\nBo;8;2\n"
ZOE, BO = '{"name": "Zoë", "code": "007", "price": "1,5"}', '{"name": "Bo", "code": 8, "price": 2}'
YAML = "- name: Zoë\n  code: 007\n  price: 1,5\n- {name: Bo, code: 8, price: 2}\n"
RDF = (
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:e="urn:e:">{}</rdf:RDF>'
)
SAME_RECORDS = [
    ("a.csv", CSV),
    ("a.csv", "\ufeff" + CSV.replace("\n", "\r\n")),
    ("a.csv", CSV.replace("\n", "\r")),
    ("a.csv", SEMICOLONS),
    ("a.csv", "sep=;\n" + SEMICOLONS),
    ("a.tsv", SEMICOLONS.replace(";", "\t")),
    ("a.csv", "Prices, by shop\n\n" + SEMICOLONS),
    ("a.csv", "Prices;;\nExported;2020-01-01;\n;;\n" + SEMICOLONS + ";;\n\n"),
    ("a.csv", 'name , code, price\nZoë , 007, "1,5"\nname,code,price\nBo,8,2'),
    ("a.csv", ',name,code,price\n0,Zoë,007,"1,5"\n1,Bo,8,2\n'),
    ("a.jsonl", f"\ufeff{ZOE}\r\n\r\n{BO}"),
    ("a.json", f"{ZOE}\n{BO}\n"),
    ("a.json", f"[{ZOE},\n {BO}]"),
    ("a.jsonl", f"[\n{ZOE},\n{BO}\n]\n"),
    ("a.json", f"{ZOE}\n{BO}".replace('{"', '{\n  "')),
    ("a.yaml", YAML),
    ("a.yml", "---\nname: Zoë\ncode: 007\nprice: 1,5\n---\nname: Bo\ncode: 8\nprice: 2\n"),
]


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def data(path, **options):
    return [row.data for row in read_rows(path, **options)]


def facts(rows):
    records = (Reading().record(row.data) for row in rows)
    return [[(f.data_path, f.text) for f in r.facts if not f.is_structure] for r in records]


@pytest.mark.parametrize(("name", "text"), SAME_RECORDS)
def test_every_spelling_of_a_file_gives_the_same_records(file, name, text):
    assert data(file(name, text)) == CLEAN


@pytest.mark.parametrize("text", [CSV, SEMICOLONS, f"{ZOE}\n{BO}", f"[{ZOE}, {BO}]", YAML])
def test_standard_input_is_known_by_its_content(monkeypatch, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert data("-") == CLEAN


def test_a_folder_is_read_in_order_of_name(file):
    (
        file("in/b.jsonl", BO),
        file("in/a.json", ZOE),
        file("in/.hidden.json", "{"),
        file("in/x.md", ""),
    )
    assert data(file("in/~$a.xlsx", "").parent) == CLEAN


def test_json_numbers_stay_as_spelled(file):
    path = file("a.json", '{"a": [-3.50, 1e3, -0, 12345678901234567890123, NaN, true]}')
    (found,) = facts(read_rows(path))
    assert [text for _, text in found] == ["-3.50", "1e3", "-0", "12345678901234567890123", "true"]


def test_rows_know_their_lines(file):
    assert [row.at.line for row in read_rows(file("a.csv", 'a,b\n"x\ny",1\n\nz,2\n'))] == [2, 5]
    assert [row.at.line for row in read_rows(file("a.json", f"[\n{ZOE},\n\n{BO}]"))] == [2, 4]


def test_cells_may_hold_lists(file):
    path = file("a.csv", 'a,b,c,d,d\n"[""x"", 1.50]","[\'y\', \'z\']",[1],p,q\n')
    assert data(path) == [{"a": ["x", "1.50"], "b": ["y", "z"], "c": "[1]", "d": ["p", "q"]}]


@pytest.mark.parametrize(
    ("name", "content", "line", "words"),
    [
        ("a.jsonl", f"{ZOE}\n{{oops\n{BO}", 2, "not JSON"),
        ("a.json", f'{{"a": 1\n{ZOE}\n{BO}', 1, "ends too soon"),
        ("a.jsonl", f'{ZOE}\n{{"a": 1, "a": 2}}\n{BO}', 2, "`a` twice"),
        ("a.jsonl", f"{ZOE}\n{'[' * 100_000}\n{BO}", 2, "nested"),
        ("a.jsonl", ZOE.encode() + b'\n{"a": "\xe9"}\n' + BO.encode(), 2, "UTF-8"),
        ("a.csv", CSV.replace("Bo", "a,b,c,d\nBo"), 3, "4 cells"),
        ("a.csv", CSV.replace("Bo", '"a"b,c,d\nBo'), 3, "quoted cell"),
        ("a.csv", CSV + "Total,,3.5\n", 4, "totals"),
        ("a.csv", CSV.replace("Zoë", ",,EUR\nZoë"), 2, "units"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_record_does_not_take_the_others_with_it(file, name, content, line, words):
    rows = list(read_rows(file(name, content), keep_going=True))
    (bad,) = (row for row in rows if isinstance(row.data, IgenError))
    assert (bad.at.line, words in str(bad.data)) == (line, True)
    assert [row.data for row in rows if row is not bad] == CLEAN
    with pytest.raises(IgenError, match=words):
        data(file(name, content))


ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)
)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.csv", CSV.encode("utf-16"), "a.csv:1.*UTF-8"),
        ("a.json", f"[{ZOE},\n]", "a.json:2.*remove the comma"),
        ("a.json", f"[{ZOE}", "ends too soon"),
        ("a.json", "{'a': 1}", "double quotes"),
        ("a.json", '{"a": 007}', "leading zero"),
        ("a.yaml", ALIAS_BOMB, "limit"),
        ("a.yaml", "a: !!python/name:os.getcwd", "not plain data"),
        ("a.yaml", "a: &x [*x]", "names nothing"),
        ("a.yaml", "a: " + "[" * 200 + "]" * 200, "nested"),
        ("a.yaml", "a: 1\nb: 2\na: 3", "a.yaml:3.*twice"),
        ("a.yaml", "a:\n\tb: 1", "a.yaml:2.*not YAML"),
        ("a.xlsx", "name", "not an xlsx"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "save it as .xlsx"),
        ("a.parquet", "name", "Parquet"),
        ("a.ttl", "@prefix : <urn:e:> .\n:a x:b 1 .", "a.ttl:2.*not Turtle"),
        ("a.ttl", '<urn:a> <urn:b> "c', "not Turtle"),
        ("a.ttl", "<urn:a> <urn:b> ?c .", "not Turtle"),
        ("a.rdf", '<!DOCTYPE r [<!ENTITY e "x">]>' + RDF.format("&e;"), "entity `e`"),
        ("a.rdf", RDF.format('\n<e:A rdf:ID="1 2"/>'), "a.rdf:2.*not RDF/XML"),
        ("a.xml", "<a>\n<b></a>", "a.xml:2.*mismatched tag"),
        ("a.xml", "<people/>", "neither RDF/XML"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_file_that_cannot_be_read_says_why(file, name, content, words):
    with pytest.raises(IgenError, match=words):
        data(file(name, content))


def test_a_missing_file_suggests_its_neighbour(file):
    with pytest.raises(IgenError, match=r"did you mean `people\.csv`"):
        data(file("people.csv", CSV).with_name("peple.csv"))


def test_sizes_are_limited(file, monkeypatch):
    monkeypatch.setattr(source, "MAX_LINE_CHARACTERS", 20)
    monkeypatch.setattr(source, "MAX_DOCUMENT_BYTES", 20)
    for path in (file("a.jsonl", ZOE), file("a.yaml", YAML)):
        with pytest.raises(IgenError, match="too-large"):
            data(path)


def test_yaml_scalars_are_not_reinterpreted(file):
    path = file("a.yaml", "- &base {a: no, b: 1:30, c: ~, d: 'null'}\n- {<<: *base, a: 0x1F}")
    assert data(path)[1] == {"a": "0x1F", "b": "1:30", "c": None, "d": "null"}


def test_a_workbook_gives_what_its_cells_show(tmp_path):
    import openpyxl

    book = openpyxl.Workbook()
    book.active.append(["A cover note"])
    sheet = book.create_sheet("Data")
    sheet.append(["Stock"])
    sheet.append(list("abcdefg"))
    sheet.append([7, 0.125, 1.5, 0.1 + 0.2, datetime.date(2020, 3, 4), "#N/A", 1.234])
    for cell, style in {"A3": "000", "B3": "0.0%", "C3": "#,##0.00", "G3": "0.0"}.items():
        sheet[cell].number_format = style
    book.save(tmp_path / "a.xlsx")
    (row,) = data(tmp_path / "a.xlsx")
    assert list(row.values()) == ["007", "12.5%", "1.50", "0.3", "2020-03-04", "", "1.2"]
    with pytest.raises(IgenError, match="did you mean `Data`"):
        data(tmp_path / "a.xlsx", sheet="Dta")


def test_parquet_and_data_frames_agree(tmp_path):
    pandas, pyarrow = pytest.importorskip("pandas"), pytest.importorskip("pyarrow")
    columns = {"name": ["Ada", "Bo"], "born": [1901, None], "pets": [["cat"], []], "x": [0.1, 2.5]}
    frame = pandas.DataFrame(columns).astype({"x": "float32"})
    frame.to_parquet(tmp_path / "a.parquet")
    expected = [
        [("name", "Ada"), ("born", "1901"), ("pets", "cat"), ("x", "0.1")],
        [("name", "Bo"), ("x", "2.5")],
    ]
    table = pyarrow.Table.from_pandas(frame)
    for records in (tmp_path / "a.parquet", frame, frame.set_index("name"), table):
        assert facts(rows_of(records)) == expected


def test_turtle_keeps_order_and_spelling(file):
    text = """@prefix : <http://e.org/> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
    :ada a :Poet ; :z 007, -3.50, "01"^^xsd:integer ; :likes (:Tea "jam") ;
         :site <https://ada.example/home> ; :home [ :name "Leeds"@en ] ."""
    assert facts(read_rows(file("a.ttl", text))) == [
        [
            *[("@type", "Poet"), ("z", "007"), ("z", "-3.50"), ("z", "01")],
            *[("likes", "Tea"), ("likes", "jam"), ("site", "https://ada.example/home")],
            ("home.name", "Leeds"),
        ]
    ]


def test_rdf_xml_keeps_order_and_spelling(file):
    number = '<e:z rdf:datatype="http://www.w3.org/2001/XMLSchema#integer">007</e:z>'
    body = f'<e:Poet rdf:about="ada">{number}<e:home><e:Town e:name="Leeds"/></e:home></e:Poet>'
    assert facts(read_rows(file("a.rdf", RDF.format(body)))) == [
        [("@type", "Poet"), ("z", "007"), ("home.@type", "Town"), ("home.name", "Leeds")]
    ]


def test_rdf_members_come_by_number_and_translations_by_language(file):
    text = """@prefix : <urn:e:> . @prefix r: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
    :a :step [ a r:Seq ; r:_10 "c" ; r:_2 "b" ; r:_1 "a" ] ; :ft (3 3) ; :size 1.234, 1.234 ;
       :part "une roue"@fr, "a wheel"@en-GB ."""
    (row,) = read_rows(file("a.ttl", text))
    found = Reading().record(row.data).facts
    assert [fact.text for fact in found] == ["a", "b", "c", "3", "3", "1.234", "a wheel"]
    assert found[5].value == Decimal("1.234")
    for language, code in (("fr", "translations"), ("de", "other-language")):
        with Notebook() as book:
            record = Reading(settings=Settings(language=language)).record(row.data)
        assert (record.facts[-1].text, book.notes[0].code) == ("une roue", code)


def test_rdf_xml_has_languages_too(file):
    body = '<e:A><e:n xml:lang="fr">roue</e:n><e:n xml:lang="en">wheel</e:n></e:A>'
    assert facts(read_rows(file("a.rdf", RDF.format(body)))) == [[("@type", "A"), ("n", "wheel")]]


def test_an_ontology_links_types_by_local_name(file):
    text = "@prefix s: <http://www.w3.org/2000/01/rdf-schema#> . <#poet> s:subClassOf <#person> ."
    assert read_ontology(file("types.ttl", text)).under("person") == {"person", "poet"}


def pairs(path, field=None):
    return [(record, texts) for record, texts, _ in read_pairs(path, field)]


def test_a_pair_is_a_record_and_its_texts(file):
    lines = '{"a": 1, "text": "One."}\n{"a": 2, "text": ""}\n{"a": 3, "Text": ["A.", "B."]}'
    assert pairs(file("a.jsonl", lines)) == [({"a": "1"}, ["One."]), ({"a": "3"}, ["A.", "B."])]
    table = file("a.csv", "a,blurb\n1,One.\n")
    assert pairs(table, "blurb") == [({"a": "1"}, ["One."])]
    with pytest.raises(IgenError, match="--text-field"):
        pairs(table)


def test_rows_of_one_meaning_representation_are_merged(file):
    rows = 'mr,ref\n"hue[red], lid size[2]",A.\nhue[blue],B.\n"hue[red], lid size[2]",C.\n'
    red = {"hue": "red", "lid size": "2"}
    assert pairs(file("a.csv", rows)) == [(red, ["A.", "C."]), ({"hue": "blue"}, ["B."])]
    assert data(file("a.csv", rows))[0] == red


def test_a_triple_corpus_gives_only_its_modified_triples_and_texts(file):
    path = file(
        "a.xml",
        """<benchmark><entries><entry>
        <originaltripleset><otriple>a | b | c</otriple></originaltripleset>
        <modifiedtripleset><mtriple>Ada_Quill | motto | "Go_on"</mtriple></modifiedtripleset>
        <lex><template>AGENT-1</template><text>One.</text></lex><lex>Two.</lex>
        </entry></entries></benchmark>""",
    )
    record = {"@triples": [["Ada Quill", "motto", "Go on"]]}
    assert pairs(path) == [(record, ["One.", "Two."])]
    assert data(path) == [record]
