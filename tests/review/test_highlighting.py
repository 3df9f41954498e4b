import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from lark import Lark
from pygments import token

from igendsl import packs
from igendsl.language.formatter import format_statements
from igendsl.language.grammar import GRAMMAR, STARTS
from igendsl.language.tokens import KEYWORDS
from igendsl.review.highlighting import IgenLexer
from tests.language.trees import KINDS, Trees

EDITORS = Path(__file__).parents[2] / "editors"
ALTERNATIVES = re.compile(r"(?<!%)\(([a-z]+(?:\|[a-z]+)+)\)")


def listed(file):
    text = (EDITORS / file).read_text("utf-8")
    return {word for group in ALTERNATIVES.findall(text) for word in group.split("|")}


def kinds(text):
    return {spelling: kind for kind, spelling in IgenLexer().get_tokens(text)}


def vim_groups(tmp_path, text, places):
    (tmp_path / "a.igen").write_text(text)
    groups = ", ".join(f"synIDattr(synID({row}, {column}, 1), 'name')" for row, column in places)
    setup = f"set runtimepath^={EDITORS / 'vim'} | syntax on"
    report = f"call writefile([{groups}], 'groups')"
    command = ["vim", "-esN", "-u", "NONE", "-i", "NONE", "--cmd", setup, "-c", report, "-c", "q"]
    subprocess.run([*command, "a.igen"], cwd=tmp_path, check=True, stdin=subprocess.DEVNULL)
    return (tmp_path / "groups").read_text().replace("igen", "").splitlines()


def test_the_keywords_are_those_of_the_grammar():
    terminals = Lark(GRAMMAR.read_text("utf-8"), start=list(STARTS), lexer="basic").terminals
    assert {each.pattern.value for each in terminals if each.pattern.value.isalpha()} == KEYWORDS


@pytest.mark.parametrize("file", ["vscode/igen.tmLanguage.json", "vim/syntax/igen.vim"])
def test_an_editor_lists_the_keywords_of_the_grammar(file):
    assert listed(file) == KEYWORDS


def test_pygments_marks_every_keyword():
    assert all(
        k in token.Keyword or k is token.Operator.Word for k in (kinds(w)[w] for w in KEYWORDS)
    )


def test_pygments_tells_keywords_from_attributes_and_text():
    found = kinds('select name if a.first = "# or" # why\nVP(p) -> @p\'s $`a b`(p)')
    assert found["select"] is token.Keyword and found["name"] is found["a.first"] is token.Name
    assert found['"# or"'] is token.String and found["# why"] is token.Comment.Single
    assert found["$`a b`"] is token.Name.Variable and found["VP"] is token.Name.Class


def test_pygments_knows_every_character_of_the_prelude():
    assert (
        token.Error
        not in kinds("".join(read() for read in packs.load("en").rules.values())).values()
    )


def test_pygments_marks_formulas_and_word_forms():
    found = kinds("let a = sum(b where c = true) / -d\nword -> {is} ~ $e if f is missing")
    assert found["let"] is found["where"] is found["missing"] is token.Keyword
    assert found["sum"] is token.Name.Builtin and found["true"] is token.Keyword.Constant
    assert found["word"] is kinds("S -> {is}")["is"] is token.Name


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_pygments_knows_every_character_of_any_statement(kind):
    trees = Trees(kind.__name__)
    text = format_statements(trees.statement(kind) for _ in range(10))
    assert token.Error not in kinds(text).values()


def test_the_extension_has_the_files_that_it_names():
    folder = EDITORS / "vscode"
    manifest = json.loads((folder / "package.json").read_text("utf-8"))
    (language,), (grammar,) = (manifest["contributes"][k] for k in ("languages", "grammars"))
    assert (folder / manifest["main"]).is_file()
    assert json.loads((folder / language["configuration"]).read_text("utf-8"))["comments"]
    textmate = json.loads((folder / grammar["path"]).read_text("utf-8"))
    assert textmate["scopeName"] == grammar["scopeName"]


@pytest.mark.skipif(not shutil.which("vim"), reason="needs Vim")
def test_vim_highlights_a_rule_file(tmp_path):
    text = 'select name if a.first = "#" # c\nVP(p) -> @p $b(p)\n'
    places = [(1, 1), (1, 8), (1, 13), (1, 18), (1, 27), (1, 32), (2, 1), (2, 10), (2, 14)]
    found = vim_groups(tmp_path, text, places)
    assert found == ["Statement", "", "Word", "", "String", "Comment", "Category", "Mention", "Tag"]


@pytest.mark.skipif(not shutil.which("vim"), reason="needs Vim")
def test_vim_highlights_formulas_and_word_forms(tmp_path):
    text = "let a = sum(b where c = true) - d\nword -> {is} ~ $e if f is missing\n"
    marked = "let", "sum", "where", "true", "- ", "word", "is}", "~", "missing"
    lines = text.splitlines()
    places = [
        (n, x.index(each) + 1) for each in marked for n, x in enumerate(lines, 1) if each in x
    ]
    groups = "Statement Function Keyword Flag Operator  WordForm Operator Keyword"
    assert vim_groups(tmp_path, text, places) == groups.split(" ")
