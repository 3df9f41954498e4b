"""The rule files in the documentation are right, and the reference is whole."""

import json
import re
from dataclasses import fields
from pathlib import Path
from textwrap import dedent

import pytest

from igendsl.domain import Domain
from igendsl.language.builder.formulas import MAX_STEPS
from igendsl.language.compiler import prelude
from igendsl.language.formatter import format_source
from igendsl.language.lines import MAX_NESTING
from igendsl.language.parser import MAX_CHARACTERS, MAX_LINE, parse_strictly
from igendsl.language.settings import Settings
from igendsl.language.syntax import Category, walk
from igendsl.language.tokens import KEYWORDS
from igendsl.planning.joins import MAX_BINDINGS
from igendsl.review.lint import check_sources

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
REFERENCE = (ROOT / "docs/language.md").read_text("utf-8")
STATEMENT_PAGES = (
    "language", "tables", "computing", "selection", "planning", "productions", "documents",
    "wording", "formats", "languages", "agreement", "settings", "experiments",
    "german-french-spanish", "values",
)  # fmt: skip
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES if page.stem in STATEMENT_PAGES)
BODY = r"((?:(?! *```).*\n)*) *```"
EXAMPLES = re.findall(rf"```igen\n{BODY}\n```json\n{BODY}\n```text\n{BODY}", MANUAL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_block_of_rules_parses_and_is_formatted(page):
    blocks = list(map(dedent, re.findall(rf"```igen\n{BODY}", page.read_text("utf-8"))))
    assert [format_source(block, page.name) for block in blocks] == blocks


@pytest.mark.parametrize(("rules", "record", "text"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_a_whole_example_is_clean_and_generates_the_text_shown(rules, record, text):
    assert check_sources({"example.igen": rules}) == []
    generated = Domain.from_source(rules).generate(json.loads(record))
    assert (generated.text, generated.unsaid) == (text.strip(), [])


def test_every_text_shown_belongs_to_a_tested_example():
    assert len(EXAMPLES) == MANUAL.count("```text") > 0


def test_the_reference_gives_every_setting_with_its_default_and_its_choices():
    table = "".join((ROOT / f"docs/{p}.md").read_text("utf-8") for p in ("settings", "experiments"))
    rows = {
        name: row for name, *row in re.findall(r"^\| `(\w+)` \| (.*?) \| (.*?) \|", table, re.M)
    }
    assert rows.keys() == {each.name for each in fields(Settings)}
    for each in fields(Settings):
        default, others = rows[each.name]
        if each.default != "":
            written = parse_strictly(f"set {each.name} = {default.strip('`')}")
            assert Settings().changed(written) == Settings()
        assert all(f"`{choice}`" in others for choice in each.metadata.get("choices", ())[1:])
        if "range" in each.metadata:
            assert others == "{:,} to {:,}".format(*each.metadata["range"])


def test_the_manual_has_the_codes_that_the_checks_give_and_the_reference_no_other():
    folders = "language", "project", "review/lint"
    files = [file for each in folders for file in (ROOT / "igendsl" / each).rglob("*.py")]
    given = {
        file: re.findall(r'\b(?:Diagnostic|fault|error|warning|undefined)\(\s*"([a-z-]+)"', text)
        for file, text in ((each, each.read_text("utf-8")) for each in files)
    }
    tables = REFERENCE.partition("| Syntax error |")[2].partition("\n## ")[0]
    first_cells = "".join(re.findall(r"^\| (.*?) \|", tables, re.M))
    listed = set(re.findall(r"`([a-z-]+)`", first_cells))
    assert listed <= {code for codes in given.values() for code in codes}
    checks = (f for f in files if "project" not in f.parts[-2:] and f.name != "lock.py")
    assert [code for file in checks for code in given[file] if f"`{code}`" not in MANUAL] == []


def test_the_reference_has_every_keyword_and_limit():
    code = re.findall(r"`[^`\n]+`", MANUAL)
    assert (
        set(re.findall(r"\w+", " ".join(re.findall(rf"```igen\n{BODY}", MANUAL) + code)))
        >= KEYWORDS
    )
    limits = MAX_CHARACTERS, MAX_LINE, MAX_NESTING, MAX_STEPS, MAX_BINDINGS
    assert all(f"| {limit:,} |" in REFERENCE for limit in limits)


def test_the_categories_that_the_reference_offers_are_the_prelude_s():
    table = MANUAL.partition("| Category |")[2].partition("\n\n")[0]
    known = {node.name for each in prelude() for node in walk(each) if isinstance(node, Category)}
    assert known >= set(re.findall(r"`([A-Z]+)\(x\)`", table)) != set()


def _prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def _anchors(page):
    headings = re.findall(r"^#+ (.*)", _prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_to_a_file_and_a_heading(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", _prose(page)):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in _anchors(target), link
