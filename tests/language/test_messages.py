"""Typical slips and what we say of each. `UPDATE_SNAPSHOTS=1` rewrites messages.txt for review."""

import os
from pathlib import Path

import pytest

from igendsl.cli.render import render, safe
from igendsl.language.parser import parse
from igendsl.language.syntax_errors.failure import FORMS
from igendsl.review.lint import check_sources

SNAPSHOT = Path(__file__).with_name("messages.txt")
BIRTH = "predicate birth(p) { city = p.city }\n"
SLIPS = {
    "a missing closing quote": 'VP(p) -> "was born in $city(p)',
    "a missing quote in the middle": 'VP(p) -> "was born in $city(p) "on" $born(p)',
    "a missing opening quote": 'VP(p) -> was born in" $city(p)',
    "curly quotes": "VP(p) -> “was born in” $city(p)",
    "a curly closing quote": 'VP(p) -> "was born in” $city(p)',
    "single quotes": "select award if title = 'Oscar'",
    "a quote inside quotes": 'example "She was called "the Boss" by [employer]."',
    "a lone backslash": r'ban "C:\data"',
    "a missing backtick": "select `customer rating",
    "a misspelt keyword": "selcet award.title",
    "a keyword in capitals": "SELECT award.title",
    "a misspelt block keyword": "predicat birth(p) {\n  city = p.city\n}",
    "a misspelt keyword in a block": "predicate birth(p) {\n  wher p.city\n}",
    "a misspelt keyword in a line": "order birth befor death",
    "a note with no #": "These rules are from the spring review",
    "another language's comment": "// what to leave out",
    "a merge conflict": "<<<<<<< HEAD\nselect born\n=======\nomit born\n>>>>>>> main",
    "a stray merge marker": "select born\n=======",
    "a no-break space": "select\u00a0born",
    "a zero-width space": "select bo\u200brn",
    "a semicolon": "select born;",
    "a fat arrow": 'VP(p) => "retired"',
    "a word processor's arrow": 'VP(p) → "retired"',
    "a missing arrow": 'VP(p) "retired"',
    "nothing after the arrow": "VP(p) ->",
    "a production over two lines": 'VP(p) -> "was born in"\n  $city(p)',
    "alternatives in a production": 'VP(p) -> "retired" | "stepped down"',
    "a bare full stop": "S -> @p VP(p).",
    "commas between the parts": 'VP(p) -> "was born in", $city(p)',
    "a bare word": "VP(p) -> visited $city(p)",
    "bare words": "VP(p) -> was born in $city(p)",
    "a tag with no dollar": 'VP(p) -> "was born in" city(p)',
    "a space after the dollar": 'VP(p) -> "was born in" $ city(p)',
    "a template's braces": 'VP(p) -> "was born in" {{city}}',
    "a tag inside quotes": 'VP(p) -> "was born in $city(p)"',
    "a path in a production": 'VP(p) -> "was born in" p.city',
    "empty quotes": 'VP(p) -> "" $city(p)',
    "a missing parenthesis": 'VP(p) -> "was born in" $city(p\nVP(p) -> "retired"',
    "a parenthesis too many": "schema life(self) {\n  anything(self))*\n}",
    "a missing closing brace": "predicate birth(p) {\n  city = p.city\n\nselect city",
    "a missing opening brace": "predicate birth(p)\n  city = p.city\n}",
    "a brace too many": BIRTH + "}",
    "an unclosed set": 'select award if title in {"Oscar", "Emmy"\nselect born',
    "a list in square brackets": 'select award if title in ["Oscar", "Emmy"]',
    "a missing comma": 'select award if title in {"Oscar" "Emmy"}',
    "a value with no quotes in a set": "select award if title in {Oscar}",
    "a value with no quotes in a production": 'VP(p) -> "retired" if $status(p) = inactive',
    "a double equals sign": 'select award if title == "Oscar"',
    "a programmer's and": "select award if year > 1990 && year < 2000",
    "is with a value": 'select award if title is "Oscar"',
    "where for if": "select award where year > 1990",
    "a number in quotes": 'select award if year > "1990"',
    "a day that does not exist": "select award if day > 1990-02-30",
    "a name with a space": "select customer rating",
    "a name with a slash": "select height/cm",
    "a name that starts with a digit": "select 2nd_place",
    "a reserved word as a name": "select like",
    "a condition on two paths": "select born, died if known",
    "a path after a clause": "select born first 1, died",
    "a comma at the end of a list of paths": "select born, died,",
    "a tag in a selection rule": "select $born",
    "a star at the end of a path": "select award.*",
    "a setting with no equals sign": "set ranker consensus",
    "a misspelt setting": "set rankr = consensus",
    "a misspelt value of a setting": "set ranker = concensus",
    "a colon for an output": "predicate birth(p) {\n  city: p.city\n}",
    "an output with no variable": "predicate birth(p) {\n  city = birthplace\n}",
    "a line outside its block": BIRTH + "say p.born",
    "a misspelt predicate": BIRTH + "schema life(self) {\n  brith(self)\n}",
    "a space before arguments": BIRTH + "schema life(self) {\n  birth (self)\n}",
    "commas between steps": BIRTH + "schema life(self) {\n  birth(self), anything*\n}",
    "an argument too many": BIRTH + "schema life(self) {\n  birth(self, town)\n}",
    "a misspelt tag": BIRTH + 'schema life(self) {\n  birth(self)\n}\nVP(p) -> "left" $cty(p)',
    "a misspelt filter": 'VP(p) -> "was born on" $born(p) | dat("long")',
    "a category with no variable": 'VP -> "retired"',
    "a category in lower case": 'vp(p) -> "retired"',
    "an undeclared type": "select title if value is film",
    "tags with no dollar": "together post, employer",
    "two pronouns": 'pronouns p: "she", "her"',
    "a subtraction with no spaces": "let change = now-before",
    "a subtraction with no spaces in a production": "VP(p) -> $a(p) if p.age-1 > p.age",
    "a formula with no let": "change = now - before",
    "a setting with no set": "ranker = consensus",
    "a double equals sign in a formula": "let is_draw = home == away",
    "a dollar after let": "let $total = a + b",
    "a bracket left open in a formula": "let change = (now - before / before",
    "a formula that ends in a sign": "let change = now -",
    "a formula over two lines": "let change = now\n  - before",
    "a multiplication sign": "let area = width × depth",
    "a percent sign": "let rest = minutes % 60",
    "a power": "let area = side ** 2",
    "if then else": 'let result = if home > away then "win" else "loss"',
    "a question mark for a choice": 'let result = home > away ? "win" : "loss"',
    "a chain of comparisons": "select age if 18 < value < 65",
    "or between values": 'select award if title = "Oscar" or "Emmy"',
    "a condition in a sum": "let n = (a > 1) + 2",
    "where outside a function": 'let penalties = goal where kind = "penalty"',
    "an index of nought": "let home = ft[0]",
    "an index that is a name": "let home = ft[side]",
    "is true": "omit phone if private is true",
    "is null": "omit phone if value is null",
    "a misspelt set": 'values coastal = {"Ayr"}\nselect town if value in costal',
    "a set in square brackets": 'values coastal = ["Ayr", "Hull"]',
    "a set of numbers after like": "values few = {1, 2}\nselect town if value like few",
    "a type that needs itself": "type town if population or value is town",
    "desc": "select goal by minute desc",
    "order by": "select goal order by minute",
    "first after if": "select goal if not penalty first 3",
    "a formula in select": "select count(goal)",
    "a formula in an output": "predicate size(p) {\n  area = p.width * p.depth\n}",
    "a group with no name": "group by team",
    "a computed key with no name": "group day by year(date)",
    "a group called as its key": "group team by team",
    "a file with no quotes": "use shared/dates.igen",
    "a file that is not there": 'use "shared/dates.igen"',
    "a file outside the project": 'use "../dates.igen"',
    "a length in chars": "schema head(self) {\n  anything\n}\noutput a = head within 60 chars",
    "an output from no schema": "schema head(self) {\n  anything\n}\noutput a = haed",
    "words in a schema": 'schema life(self) {\n  say "Hello."\n}',
    "a category with no say": 'schema life(self) {\n  HELLO\n}\nHELLO -> "Hello."',
    "a misspelt category after say": 'schema life(self) {\n  say HELO\n}\nHELLO -> "Hello."',
    "a loop with no brackets": "schema life(self) {\n  for g in self.goal say VP(g)\n}",
    "a loop from no variable": "schema life(self) {\n  for g in goal (anything(g))\n}",
    "a loop's variable after its end": (
        "schema life(self) {\n  for g in self.goal (anything(g))\n  say VP(g)\n}"
    ),
    "if before a step": "schema life(self) {\n  if self.late (anything)\n}",
    "else in a schema": "schema life(self) {\n  (anything if self.late else sentence)\n}",
    "a question mark for an optional part": 'VP(p) -> "won" ("in" $year(p))?',
    "a star after a category": 'VP(p) -> "won" VP(p)*',
    "an empty alternative": 'VP(p) -> ("very" | ) "old"',
    "else with no brackets": 'VP(p) -> "won" if p.first else "lost"',
    "bar and else together": 'VP(p) -> ("won" | "came first" if p.first else "lost")',
    "if before the words": 'VP(p) -> [if p.late "finally"] "won"',
    "brackets that do not match": 'VP(p) -> "won" ["in" $year(p))',
    "a square bracket left open": 'VP(p) -> "won" ["in" $year(p)',
    "an index on a tag": 'VP(p) -> "scored" $ft[1]',
    "arithmetic in a production": 'VP(p) -> "won by" $home(p) - $away(p)',
    "an unknown category in an optional part": 'VP(p) -> "won" [PRIZE(p)]',
    "an unknown variable in an optional part": 'VP(p) -> "won" ["again" if q.repeat] $a(p)',
    "a filter's argument with no meaning": "VP(p) -> $a(p) | round(1.5)",
    "a record that is not JSON": 'test "one" {\n  record {name: "Ada"}\n}',
    "a comma at the end of a record": 'test "one" {\n  record {\n    "name": "Ada",\n  }\n}',
}


def diagnostics(source):
    return check_sources({"people.igen": source})


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_gets_one_message_with_a_place_and_a_remedy(slip):
    (only,) = diagnostics(SLIPS[slip])
    assert only.hint
    assert only.source_line == SLIPS[slip].split("\n")[only.at.line - 1]


@pytest.mark.parametrize("form", FORMS.values())
def test_a_line_that_a_hint_holds_up_as_a_model_parses(form):
    places = ["%s", "%s\n}", "predicate p {\n%s\n}", "schema s {\n%s\n}", 'test "t" {\n%s\n}']
    assert any(not parse(place % form).diagnostics for place in places)


def test_the_messages_are_those_that_were_reviewed():
    shown = "".join(
        f"#### {slip}\n\n{safe(source)}\n\n{render(each).plain}\n"
        for slip, source in SLIPS.items()
        for each in diagnostics(source)
    )
    if os.environ.get("UPDATE_SNAPSHOTS"):
        SNAPSHOT.write_text(shown, "utf-8")
    assert shown == SNAPSHOT.read_text("utf-8")
