"""What rules mark comes out as markup, and nothing else does."""

import csv
import io
import json
import re
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from igendsl.batch import generate_all, write_texts
from igendsl.batch.layouts import failure_note
from igendsl.batch.markup import to_html, to_markdown
from igendsl.domain import Domain
from igendsl.language.diagnostics import IgenError, fault
from igendsl.realizing.text import Limit, Markup, Text

PAGE = Text(
    "Tea *1*\nIt is hot.\nDrink it.\n- <b>\n- 2. two\nThe end.",
    [],
    markup=[
        Markup("heading", 0, 7, 2),
        Markup("bold", 14, 17),
        Markup("bullet", 29, 34),
        Markup("bullet", 35, 43),
        Markup("italic", 40, 43),
    ],
)


def test_a_page_in_markdown():
    assert to_markdown(PAGE) == (
        "## Tea \\*1\\*\n\nIt is **hot**.  \nDrink it.\n\n- \\<b\\>\n- 2\\. *two*\n\nThe end."
    )


def test_a_page_in_html():
    assert to_html(PAGE).splitlines() == [
        "<h2>Tea *1*</h2>",
        "<p>It is <strong>hot</strong>.<br>",
        "Drink it.</p>",
        *("<ul>", "<li>&lt;b&gt;</li>", "<li>2. <em>two</em></li>", "</ul>"),
        "<p>The end.</p>",
    ]


@st.composite
def texts(draw):
    pieces = [*'a1 \n*_#-+=.$<&!)(`\\"~|:', "    ", "\n\n", "&amp;", "1. ", "\t"]
    prose = "".join(draw(st.lists(st.sampled_from(pieces), max_size=14)))
    places = st.integers(0, len(prose))
    kinds = st.sampled_from(["bold", "italic", "bold", "italic", "heading", "bullet"])
    spans = draw(st.lists(st.tuples(kinds, places, places), max_size=3))
    return Text(prose, [], markup=[Markup(kind, *sorted(ends), 1) for kind, *ends in spans])


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(texts())
def test_markdown_means_what_the_html_says(text):
    def parts(html):
        found = re.split(r"(<[^>]*>)", html.replace("<br />", "<br>"))
        return [each if each[:1] == "<" else (unescape(each),) for each in found]

    reader = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    assert parts(reader.render(to_markdown(text))) == parts(to_html(text))


OUTPUTS = """
select name
select city
select age
schema head(self) {
  say HEAD(self)
}
schema body(self) {
  say BODY(self)
}
output headline = head
output story = body
HEAD(x) -> "News from" $city(x)
BODY(x) -> @x "is" $age(x) "."
"""
ADA = {"name": "Ada", "city": "Ayr", "age": 3}


def written(rules, records, **options):
    stream = io.StringIO()
    write_texts(Domain.from_source(rules), records, stream, **options)
    return stream.getvalue()


def test_named_outputs_are_in_every_format():
    rows = list(csv.DictReader(io.StringIO(written(OUTPUTS, [ADA, "bad"], format="csv"))))
    assert [row["story"] for row in rows] == ["Ada is 3.", ""]
    assert '<section class="story">\n<p>Ada is 3.</p>' in written(OUTPUTS, [ADA], format="html")
    line = json.loads(written(OUTPUTS, [ADA], format="jsonl"))
    (result,) = generate_all(Domain.from_source(OUTPUTS), [ADA])
    assert line["outputs"] == result.outputs
    assert result.outputs["story"]["text"] == "Ada is 3."


def test_one_output_may_be_chosen():
    assert written(OUTPUTS, [ADA], only="story", format="markdown") == "Ada is 3.\n"
    assert written(OUTPUTS, [], only="story", format="csv") == "source,text,unsaid,error\n"
    with pytest.raises(IgenError, match="did you mean `story`"):
        written(OUTPUTS, [], only="stor")


LIVES = 'otherwise select\nVP(p) -> "lives in" $city(p)\nVP(p) -> "resides in" $city(p)\n'


def test_a_length_limit_reaches_every_text():
    assert len(written(LIVES, [ADA], within=Limit(4, "words")).split()) <= 4


def test_alternatives_are_a_real_list():
    ada = [{"name": "Ada", "city": "Ayr"}]
    assert written(LIVES, ada, format="markdown", n_best=2).startswith("1. Ada lives in Ayr.\n2. ")
    assert "<ol>\n<li>\n<p>Ada lives" in written(LIVES, ada, format="html", n_best=2)


def test_an_error_inside_output_holds_no_value():
    error = fault("odd", "the rule's `born` is '03/04/1990' or \"O'Neil\"", None, "such as u-17")
    assert failure_note(error) == 'error[odd]: the rule\'s `born` is "..." or "..."'


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_kind_of_note_is_reported_once_and_is_in_its_lines(tmp_path, jobs):
    path = tmp_path / "a.csv"
    path.write_text(",name,tag,tag\n" + "".join(f"{n},P{n},a,a\n" for n in range(30)))
    domain, stream, told = Domain.from_source("otherwise select"), io.StringIO(), []
    summary = write_texts(domain, path, stream, format="jsonl", jobs=jobs, report=told.extend)
    assert told == summary.notes
    assert [each.code for each in told][:2] == ["row-numbers", "repeat-merged"]
    assert told[1].message.endswith(f"in 30 records, the first at {path}:2")
    first, second = (json.loads(line)["notes"] for line in stream.getvalue().splitlines()[:2])
    assert (first[0]["source"], second[0]["code"]) == (f"{path}:1", "repeat-merged")
    assert next(generate_all(domain, path)).notes[0].code == "row-numbers"
