"""Each capability of `igendsl lsp`, through pygls' own client and a real process."""

import asyncio
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.client import LanguageClient

from igendsl.language import syntax
from igendsl.language.parser import read
from igendsl.review.lint import check_sources
from igendsl.review.server.rereading import Rereader

RULES, SCHEMA, GRAMMAR = (f"{folder}/people.igen" for folder in ("rules", "schemas", "grammars"))
FILES = {
    RULES: "select name\nselect home.town  # 20+ texts\n",
    SCHEMA: """\
type writer

predicate birth(required p: writer) {
  city = p.home.town
}

schema life(self: writer) {
  birth(p: self)
}
""",
    GRAMMAR: """\
VP(p) -> "was born in" $city(p)  # 10+ texts
VP(p) -> "🌍 hails from" $city(p)
VP(p) -> "grew up in" $city(p) if p.home.farm
example "[@] was born in [city]."
example (
  "[@] grew up"
  "in [city], by the sea."
)
""",
}
RECORD = '{"name": "Ada Quill", "home": {"town": "Leeds", "post code": "LS1"}}\n'
PATIENCE = 60


class Editor:
    """A client with a project open, whose calls wait for their answers."""

    def __init__(self):
        self.loop = asyncio.new_event_loop()
        self.client = LanguageClient("tests", "1")
        self.published = asyncio.Queue()
        self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda params: self.published.put_nowait(params)
        )
        command = sys.executable, "-m", "igendsl", "lsp", "--stdio"
        self.wait(self.client.start_io(*command, cwd=Path(syntax.__file__).parents[3]))
        start = lsp.InitializeParams(lsp.ClientCapabilities())
        self.capabilities = self.wait(self.client.initialize_async(start)).capabilities
        self.client.initialized(lsp.InitializedParams())

    def wait(self, answer):
        return self.loop.run_until_complete(asyncio.wait_for(answer, PATIENCE))

    def enter(self, root):
        self.root, self.texts = root, {}
        for file, text in (FILES | {"records.jsonl": RECORD}).items():
            (root / file).parent.mkdir(exist_ok=True)
            (root / file).write_text(text, "utf-8")

    def document(self, file):
        return lsp.TextDocumentIdentifier(file if ":" in file else (self.root / file).as_uri())

    def type(self, file, text):
        uri = self.document(file).uri
        if file in self.texts:
            changes = [lsp.TextDocumentContentChangeWholeDocument(text)]
            edited = lsp.VersionedTextDocumentIdentifier(version=2, uri=uri)
            self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(edited, changes))
        else:
            item = lsp.TextDocumentItem(uri, "igen", 1, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        self.texts[file] = text
        return self.diagnostics(file)

    def diagnostics(self, file):
        while (params := self.wait(self.published.get())).uri != self.document(file).uri:
            pass
        return list(params.diagnostics)

    def at(self, file, before):
        """The cursor just after the first `before` in the file."""
        if file not in self.texts:
            self.type(file, FILES[file])
        text = self.texts[file]
        *above, left = text[: text.index(before) + len(before)].split("\n")
        position = lsp.Position(len(above), len(left.encode("utf-16-le")) // 2)
        return {"text_document": self.document(file), "position": position}

    def places(self, locations):
        return [(Path(each.uri).parent.name, each.range.start.line + 1) for each in locations]

    def rename(self, file, before, name):
        params = lsp.RenameParams(new_name=name, **self.at(file, before))
        changes = self.wait(self.client.text_document_rename_async(params)).changes
        return {f: applied(t, changes.get(self.document(f).uri, ())) for f, t in FILES.items()}

    def hover(self, file, before):
        params = lsp.HoverParams(**self.at(file, before))
        return self.wait(self.client.text_document_hover_async(params)).contents.value


def applied(text, edits):
    units = text.encode("utf-16-le")
    lines = text.split("\n")

    def offset(at):
        return (
            sum(len(line.encode("utf-16-le")) + 2 for line in lines[: at.line]) + 2 * at.character
        )

    for edit in sorted(edits, key=lambda each: -offset(each.range.start)):
        start, end = offset(edit.range.start), offset(edit.range.end)
        units = units[:start] + edit.new_text.encode("utf-16-le") + units[end:]
    return units.decode("utf-16-le")


@pytest.fixture(scope="module")
def running():
    editor = Editor()
    yield editor
    editor.wait(editor.client.shutdown_async(None))
    editor.client.exit(None)
    editor.wait(editor.client.stop())
    editor.loop.close()


@pytest.fixture
def editor(running, tmp_path):
    running.enter(tmp_path)
    return running


def test_the_server_announces_what_it_can_do(editor):
    able = editor.capabilities
    assert able.hover_provider and able.definition_provider and able.references_provider
    assert able.document_formatting_provider and able.document_symbol_provider
    assert able.rename_provider and "$" in able.completion_provider.trigger_characters


def test_a_mistake_is_marked_while_typing_and_cleared_when_mended(editor):
    assert editor.type(GRAMMAR, FILES[GRAMMAR]) == []
    (found,) = editor.type(GRAMMAR, "\n" + FILES[GRAMMAR].replace('from" $city', 'from" $cty'))
    assert (found.code, found.severity) == ("unknown-tag", lsp.DiagnosticSeverity.Error)
    assert "did you mean `$city`?" in found.message
    assert found.range == lsp.Range(lsp.Position(2, 25), lsp.Position(2, 29))
    assert editor.type(GRAMMAR, FILES[GRAMMAR]) == []


def test_an_edit_marks_the_other_files_that_it_breaks(editor):
    editor.type(SCHEMA, FILES[SCHEMA].replace("city =", "town ="))
    assert [each.code for each in editor.diagnostics(GRAMMAR)] == ["unknown-tag"] * 3
    closed = lsp.DidCloseTextDocumentParams(editor.document(SCHEMA))
    editor.client.text_document_did_close(closed)
    assert editor.diagnostics(GRAMMAR) == []


def test_a_change_on_disk_is_noticed(editor):
    editor.type(GRAMMAR, FILES[GRAMMAR])
    (editor.root / SCHEMA).write_text(FILES[SCHEMA].replace("city =", "birthplace ="))
    event = lsp.FileEvent(editor.document(SCHEMA).uri, lsp.FileChangeType.Changed)
    editor.client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([event]))
    assert len(editor.diagnostics(GRAMMAR)) == 3


def test_a_buffer_with_no_file_is_checked_alone(editor):
    (found,) = editor.type("untitled:one", "select a\nselect a\n")
    assert (found.code, found.severity) == ("shadowed-rule", lsp.DiagnosticSeverity.Warning)


@pytest.mark.parametrize(
    ("typed", "wanted"), [("select   a#b", "select a  # b\n"), ('ban "', None)]
)
def test_formatting_rewrites_a_file_that_parses(editor, typed, wanted):
    editor.type(RULES, typed)
    params = lsp.DocumentFormattingParams(editor.document(RULES), lsp.FormattingOptions(2, True))
    edits = editor.wait(editor.client.text_document_formatting_async(params))
    assert applied(typed, edits) == (wanted or typed)


@pytest.mark.parametrize(
    ("typed", "offered", "withheld"),
    [
        ("sel", "select", "where"),
        ("select ho", "home", "select"),
        ("select home.", "`post code`", "name"),
        ('VP(p) -> "x" $c', "$city", "$name"),
        ('VP(who) -> "x" @', "who", "VP"),
        ('VP(p) -> "x" N', "NP", "select"),
        ("VP(p) -> $city(p) | ", "date", "VP"),
        ("VP(p) -> $city(p) if p.", "home", "p"),
        ("select name if value is ", "writer", "home"),
        ("set ", "ranker", "select"),
        ("set ranker = ", "consensus", "true"),
        ("schema other(x) {\n  bi", "birth", "select"),
        ("predicate other(x) {\n  wh", "where", "select"),
        ("predicate other(x) {\n  a = ", "x", "where"),
    ],
)
def test_completion_offers_what_fits_at_the_cursor(editor, typed, offered, withheld):
    editor.type("rules/people.new.igen", typed)
    params = lsp.CompletionParams(**editor.at("rules/people.new.igen", typed))
    items = {i.label: i for i in editor.wait(editor.client.text_document_completion_async(params))}
    assert withheld not in items
    completed = applied(typed, [items[offered].text_edit])
    assert completed.startswith(typed) and completed.endswith(offered)


@pytest.mark.parametrize(
    ("file", "before", "line"),
    [(GRAMMAR, "$ci", 4), (SCHEMA, "  bir", 3), (SCHEMA, "self: wri", 1), (SCHEMA, "p: se", 7)],
)
def test_definition_goes_to_where_a_name_is_defined(editor, file, before, line):
    params = lsp.DefinitionParams(**editor.at(file, before))
    found = editor.wait(editor.client.text_document_definition_async(params))
    assert editor.places(found) == [("schemas", line)]


def test_definition_of_a_category_includes_the_prelude(editor):
    params = lsp.DefinitionParams(**editor.at(GRAMMAR, "V"))
    found = editor.wait(editor.client.text_document_definition_async(params))
    assert found[-1].uri.endswith("packs/en/fallback.igen")


def test_references_span_the_files_of_the_domain(editor):
    params = lsp.ReferenceParams(context=lsp.ReferenceContext(False), **editor.at(SCHEMA, "cit"))
    found = editor.wait(editor.client.text_document_references_async(params))
    assert editor.places(found) == [("grammars", line) for line in (1, 2, 3, 4, 7)]


@pytest.mark.parametrize(
    ("file", "before", "old"),
    [(GRAMMAR, 'from" $c', "city"), (SCHEMA, "  bir", "birth"), (SCHEMA, "type w", "writer")],
)
def test_rename_changes_every_use(editor, file, before, old):
    renamed = editor.rename(file, before, "fresh")
    assert renamed == {name: text.replace(old, "fresh") for name, text in FILES.items()}


def test_renaming_a_parameter_follows_it_into_calls_and_nowhere_else(editor):
    renamed = editor.rename(SCHEMA, "required p", "who")
    assert renamed[SCHEMA].count("who") == 3 and renamed[GRAMMAR] == FILES[GRAMMAR]
    assert check_sources(renamed) == []


@pytest.mark.parametrize(
    ("file", "before", "name", "reason"),
    [
        (GRAMMAR, "V", "PHRASE", "prelude"),
        (SCHEMA, "  bir", "life", "taken"),
        (SCHEMA, "  bir", "two words", "letters"),
    ],
)
def test_a_rename_that_would_change_the_meaning_is_refused(editor, file, before, name, reason):
    with pytest.raises(JsonRpcException, match=reason):
        editor.rename(file, before, name)


def test_preparing_a_rename_gives_the_name_without_its_sigil(editor):
    params = lsp.PrepareRenameParams(**editor.at(GRAMMAR, "$ci"))
    found = editor.wait(editor.client.text_document_prepare_rename_async(params))
    assert (found.start.character, found.end.character) == (24, 28)


def test_the_outline_lists_definitions_with_their_outputs(editor):
    params = lsp.DocumentSymbolParams(editor.at(SCHEMA, "")["text_document"])
    kind, birth, life = editor.wait(editor.client.text_document_document_symbol_async(params))
    assert [kind.name, birth.name, life.name] == ["writer", "birth", "life"]
    assert [each.name for each in birth.children] == ["$city"]
    assert (birth.range.start.line, birth.range.end.line) == (2, 4)


def test_hover_gives_the_evidence_and_a_sentence_that_the_rule_makes(editor):
    born = "Sample: Ada Quill was born in Leeds."
    assert editor.hover(GRAMMAR, '"was') == f"Evidence: 10+ texts\n\n{born}"
    assert editor.hover(RULES, "select ho") == f"Evidence: 20+ texts\n\n{born}"
    assert editor.hover(SCHEMA, "predi") == born
    assert editor.hover(GRAMMAR, "hails") == "Sample: Ada Quill 🌍 hails from Leeds."


def test_hover_falls_back_on_an_example_and_then_on_the_pattern(editor):
    assert editor.hover(GRAMMAR, '"grew') == "Example: [@] grew up in [city], by the sea."
    (editor.root / "records.jsonl").unlink()
    assert editor.hover(GRAMMAR, "hails") == "Pattern: 🌍 hails from [city]"


def test_hover_on_a_name_shows_its_definition(editor):
    assert editor.hover(SCHEMA, "  bir") == f"predicate birth(required p: writer)\n{SCHEMA}:3"


LINES = [
    *"".join(FILES.values()).split("\n"),
    "# note",
    "  # note",
    "  (a",
    "  b)",
    "g {",
    "  x = (",
    "predicate q(x) { say x.a }",
]


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.lists(st.lists(st.sampled_from(LINES), max_size=15).map("\n".join), max_size=4))
def test_reading_again_gives_what_reading_afresh_does(versions):
    def places(source):
        return [node.at for each in source.statements for node in syntax.walk(each)]

    kept = {}
    for text in ["".join(FILES.values()), *versions, *versions[::-1]]:
        reader = Rereader(text, "f", kept)
        again, afresh, kept = reader.read(), read(text, "f"), reader.kept
        assert (again, places(again)) == (afresh, places(afresh))
