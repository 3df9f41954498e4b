"""The editor's help with formulas, tables, `say` steps and shared files."""

import pytest

from igendsl.files import write_all
from igendsl.language.diagnostics import IgenError
from igendsl.review.server import completion, hover, symbols
from igendsl.review.server.outline import outline
from igendsl.review.server.workspace import Workspace

RULES, GRAMMAR, SHARED = "rules/match.igen", "grammars/match.igen", "shared/towns.igen"
FILES = {
    SHARED: 'values coastal = {"Ayr", "Hull"}\nUNUSED -> "never said"\n',
    RULES: """\
use "shared/towns.igen"
let margin = abs(home - away)
select margin
select town
select goal.minute
output summary = report within 40 words

schema report(self) {
  say RESULT(self)
  for g in self.goal by minute (say GOAL(g))
}
""",
    GRAMMAR: """\
RESULT(x) -> "They won by" $margin(x) (
  "by the sea, in" if $town(x) in coastal
  else "in"
) $town(x) "."
GOAL(g) -> "A" {goal} "came after" $minute(g) "minutes."
word "goal": noun
""",
    "records.jsonl": '{"town": "Leeds", "home": 1, "away": 4, "goal": [{"minute": 9}]}\n',
}


@pytest.fixture
def editor(tmp_path):
    write_all({tmp_path / file: text for file, text in FILES.items()})
    workspace = Workspace()

    def at(file, before, text=None):
        """The draft, with the cursor just after the first `before` in the file."""
        text = workspace.texts[tmp_path / file] = FILES[file] if text is None else text
        *above, left = text[: text.index(before) + len(before)].split("\n")
        return workspace.draft(tmp_path / file), tmp_path / file, len(above) + 1, len(left) + 1

    return at


@pytest.mark.parametrize("file", [RULES, GRAMMAR, SHARED])
def test_each_file_is_checked_with_the_whole_domain(editor, file):
    draft, *_ = editor(file, "")
    assert (draft.name, len(draft.files), draft.diagnostics) == ("match", 3, [])


def test_an_unsaved_edit_of_a_shared_file_reaches_the_files_that_need_it(editor):
    draft, *_ = editor(SHARED, "", 'values seaside = {"Ayr"}\n')
    assert [(each.code, each.at.file) for each in draft.diagnostics] == [("unknown-set", GRAMMAR)]


@pytest.mark.parametrize(
    ("typed", "offered", "withheld"),
    [
        ("le", "let", "sum"),
        ("let a = ", "sum", "select"),
        ("let a = 1 + ", "margin", "RESULT"),
        ("let a = sum(goal.", "minute", "town"),
        ("let a = count(goal ", "where", "select"),
        ("let a = (\n  home\n  + ", "away", "select"),
        ("select goal ", "by", "RESULT"),
        ("select town if value in ", "coastal", "town"),
        ("select town if value is ", "missing", "town"),
        ("group row by ", "year", "RESULT"),
        ("output b = ", "report", "RESULT"),
        ("set language = ", "en", "true"),
        ('use "sh', "shared/other.igen", SHARED),
        ("features x: ", "past", "RESULT"),
        ('word "oat": ', "noun", "RESULT"),
        ("S -> $", "$margin", "margin"),
        ('S -> "a" [', "GOAL", "x"),
        ('S -> (\n  "a"\n  | ', "GOAL", "select"),
        ('VP(x) -> ["a" if ', "x", "GOAL"),
        ('VP(x) -> ["a" if x.home] ', "GOAL", "sum"),
        ("VP(x) -> {is: ", "plural", "GOAL"),
        ('S -> ("a") | ', "heading", "GOAL"),
        ("schema other(s) {\n  ", "say", "GOAL"),
        ("schema other(s) {\n  say ", "GOAL", "report"),
        ("schema other(s) {\n  for g in s.goal (say GOAL(", "g", "report"),
        ("schema other(s) {\n  anything if s.", "margin", "report"),
    ],
)
def test_completion_offers_what_fits(editor, tmp_path, typed, offered, withheld):
    write_all({tmp_path / "shared/other.igen": ""})
    _, offers = completion.complete(*editor("rules/match.new.igen", typed, typed))
    texts = [each.text for each in offers]
    assert offered in texts and withheld not in texts


@pytest.mark.parametrize(
    ("file", "before", "defined"),
    [
        (GRAMMAR, "$marg", f"{RULES}:2"),
        (RULES, "select marg", f"{RULES}:2"),
        (GRAMMAR, "in coast", f"{SHARED}:1"),
        (RULES, 'use "sha', f"{SHARED}:1"),
        (RULES, "= rep", f"{RULES}:8"),
        (RULES, "say RES", f"{GRAMMAR}:1"),
        (RULES, "GOAL(g", f"{RULES}:10"),
        (GRAMMAR, "{go", f"{GRAMMAR}:6"),
    ],
)
def test_a_name_leads_to_its_definition(editor, file, before, defined):
    draft, *place = editor(file, before)
    found = symbols.occurrences(draft, symbols.occurrence_at(draft, *place).symbol)
    assert [str(each.at) for each in found if each.defines] == [defined]


def test_a_set_is_renamed_in_every_file_and_a_computed_fact_is_not(editor):
    draft, *place = editor(GRAMMAR, "in coast")
    places = symbols.renaming(draft, symbols.occurrence_at(draft, *place).symbol, "seaside")
    assert sorted(map(str, places)) == [f"{GRAMMAR}:2", f"{SHARED}:1"]
    draft, *place = editor(RULES, "let marg")
    with pytest.raises(IgenError, match="where the rules do not show it"):
        symbols.renaming(draft, symbols.occurrence_at(draft, *place).symbol, "gap")


@pytest.mark.parametrize(
    ("file", "before", "shown"),
    [
        (RULES, "let marg", "Sample: 3"),
        (RULES, "= ab", "A function, as in abs(change)"),
        (GRAMMAR, "$marg", "let margin = abs(home - away)"),
        (GRAMMAR, "in coast", 'values coastal = {"Ayr", "Hull"}'),
        (GRAMMAR, "else", "Sample: They won by 3 in Leeds."),
    ],
)
def test_hover_shows_definitions_and_samples(editor, file, before, shown):
    assert shown in hover.describe(*editor(file, before))


def test_the_outline_has_the_new_statements_with_their_extent(editor):
    draft, rules, *_ = editor(RULES, "")
    kinds = {each.name: each.kind for each in outline(draft.files[rules])}
    assert (kinds[SHARED], kinds["summary"]) == ("file", "output")
    draft, grammar, *_ = editor(GRAMMAR, "")
    extents = [(each.name, each.at.line, each.last) for each in outline(draft.files[grammar])]
    assert extents == [("RESULT(x)", 1, 4), ("GOAL(g)", 5, 5), ("goal", 6, 6)]
