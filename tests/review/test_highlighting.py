import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from lark import Lark
from pygments import token

from igendsl import packs
from igendsl.language.grammar import GRAMMAR, STARTS
from igendsl.language.tokens import KEYWORDS
from igendsl.review.highlighting import IgenLexer

EDITORS = Path(__file__).parents[2] / "editors"
ALTERNATIVES = re.compile(r"(?<!%)\(([a-z]+(?:\|[a-z]+)+)\)")


def listed(file):
    text = (EDITORS / file).read_text("utf-8")
    return {word for group in ALTERNATIVES.findall(text) for word in group.split("|")}


def kinds(text):
    return {spelling: kind for kind, spelling in IgenLexer().get_tokens(text)}


def test_the_keywords_are_those_of_the_grammar():
    terminals = Lark(GRAMMAR.read_text("utf-8"), start=list(STARTS), lexer="basic").terminals
    assert {each.pattern.value for each in terminals if each.pattern.value.isalpha()} == KEYWORDS


@pytest.mark.parametrize("file", ["vscode/igen.tmLanguage.json", "vim/syntax/igen.vim"])
def test_an_editor_lists_the_keywords_of_the_grammar(file):
    assert listed(file) == KEYWORDS


def test_pygments_marks_every_keyword():
    assert all(kinds(word)[word] in (token.Keyword, token.Operator.Word) for word in KEYWORDS)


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
    (tmp_path / "a.igen").write_text('select name if a.first = "#" # c\nVP(p) -> @p $b(p)\n')
    spots = [(1, 1), (1, 8), (1, 13), (1, 18), (1, 27), (1, 32), (2, 1), (2, 10), (2, 14)]
    groups = ", ".join(f"synIDattr(synID({row}, {column}, 1), 'name')" for row, column in spots)
    setup = f"set runtimepath^={EDITORS / 'vim'} | syntax on"
    report = f"call writefile([{groups}], 'groups')"
    command = ["vim", "-esN", "-u", "NONE", "-i", "NONE", "--cmd", setup, "-c", report, "-c", "q"]
    subprocess.run([*command, "a.igen"], cwd=tmp_path, check=True, stdin=subprocess.DEVNULL)
    found = (tmp_path / "groups").read_text().replace("igen", "").splitlines()
    assert found == ["Statement", "", "Word", "", "String", "Comment", "Category", "Mention", "Tag"]
