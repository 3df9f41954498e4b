"""The Language Server Protocol, over pygls: each request as a call of a plain function."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from igendsl.language.diagnostics import Diagnostic, IgenError, Position
from igendsl.language.formatter import format_source
from igendsl.language.tokens import source_lines
from igendsl.review.server import completion, hover, symbols
from igendsl.review.server.outline import OutlineEntry, outline
from igendsl.review.server.workspace import OpenDomain, Workspace

MAX_SHOWN = 500
"""How many diagnostics of one file are sent; an editor slows down under more."""

_ITEM, _SYMBOL = lsp.CompletionItemKind, lsp.SymbolKind
_OFFER_KINDS = {
    "keyword": _ITEM.Keyword, "setting": _ITEM.Property, "value": _ITEM.EnumMember,
    "type": _ITEM.Class, "routine": _ITEM.Function, "category": _ITEM.Struct, "tag": _ITEM.Field,
    "filter": _ITEM.Method, "variable": _ITEM.Variable, "path": _ITEM.Property,
    "function": _ITEM.Function, "set": _ITEM.Enum, "file": _ITEM.File,
}  # fmt: skip
_HEADING_KINDS = {
    "routine": _SYMBOL.Function, "tag": _SYMBOL.Field, "test": _SYMBOL.Event,
    "category": _SYMBOL.Struct, "path": _SYMBOL.Property, "type": _SYMBOL.Class,
    "setting": _SYMBOL.Constant, "fact": _SYMBOL.Variable, "set": _SYMBOL.Enum,
    "output": _SYMBOL.Interface, "file": _SYMBOL.File, "word": _SYMBOL.String,
}  # fmt: skip
_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}
_Cursor = lsp.HoverParams | lsp.CompletionParams | lsp.DefinitionParams | lsp.ReferenceParams
_Renaming = lsp.RenameParams | lsp.PrepareRenameParams


class Server(LanguageServer):
    """`start_io()` serves one editor on standard input and output."""

    def __init__(self) -> None:
        # Whole texts, because pygls would also end a line at a form feed or U+2028.
        super().__init__("igendsl", _version(), lsp.TextDocumentSyncKind.Full)
        self.files = Workspace()
        self.uris: dict[Path, str] = {}
        self.published: dict[Path, list[lsp.Diagnostic]] = {}
        triggers = lsp.CompletionOptions(trigger_characters=["$", "@", ".", "|"])
        self.feature(lsp.TEXT_DOCUMENT_DID_OPEN)(_edited)
        self.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)(_edited)
        self.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)(_closed)
        self.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_changed_on_disk)
        self.feature(lsp.TEXT_DOCUMENT_FORMATTING)(_formatting)
        self.feature(lsp.TEXT_DOCUMENT_COMPLETION, triggers)(_completion)
        self.feature(lsp.TEXT_DOCUMENT_DEFINITION)(_definition)
        self.feature(lsp.TEXT_DOCUMENT_REFERENCES)(_references)
        self.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)(_prepare_rename)
        self.feature(lsp.TEXT_DOCUMENT_RENAME)(_rename)
        self.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)(_outline)
        self.feature(lsp.TEXT_DOCUMENT_HOVER)(_hover)

    def path(self, uri: str) -> Path:
        """A buffer with no file gets a path that is in no project."""
        path = Path(to_fs_path(uri) or uri.replace("/", "_")).absolute()
        self.uris[path] = uri
        return path

    def uri(self, path: Path) -> str:
        """As the editor spelled it, if it ever did."""
        return self.uris.get(path) or path.as_uri()

    def point(self, lines: Sequence[str], line: int, column: int) -> lsp.Position:
        """A line and a column that count characters from 1, in the units of the editor."""
        before = lines[line - 1][: column - 1] if 0 < line <= len(lines) and column else ""
        return lsp.Position(
            max(line - 1, 0), self.workspace.position_codec.client_num_units(before)
        )

    def span(self, lines: Sequence[str], at: Position) -> lsp.Range:
        start, end = (self.point(lines, at.line, at.column + n) for n in (0, at.length))
        return lsp.Range(start, end)

    def location(self, draft: OpenDomain, at: Position) -> lsp.Location:
        return lsp.Location(
            self.uri(draft.path_of(at.file)), self.span(draft.lines_of(at.file), at)
        )

    def cursor(self, params: _Cursor | _Renaming) -> tuple[OpenDomain, Path, int, int]:
        """The domain, the file, and the line and column that a request is about."""
        path = self.path(params.text_document.uri)
        draft, given = self.files.draft(path), params.position
        text = "".join(draft.files[path].lines[given.line : given.line + 1])
        inside = lsp.Position(0, given.character)
        found = self.workspace.position_codec.position_from_client_units([text + "\n"], inside)
        return draft, path, given.line + 1, found.character + 1

    def publish(self, path: Path) -> None:
        """Send the diagnostics of the file, and of the others of its domain that changed."""
        draft = self.files.draft(path)
        is_open = any(each in self.files.texts for each in draft.files)
        for each, source in draft.files.items():
            found = [d for d in draft.diagnostics if is_open and d.at and d.at.file == source.file]
            shown = [self._diagnostic(source.lines, d) for d in found[:MAX_SHOWN]]
            if each == path or shown != self.published.get(each, []):
                self.published[each] = shown
                params = lsp.PublishDiagnosticsParams(self.uri(each), shown)
                self.text_document_publish_diagnostics(params)

    def _diagnostic(self, lines: Sequence[str], found: Diagnostic) -> lsp.Diagnostic:
        return lsp.Diagnostic(
            self.span(lines, found.at or Position("")),
            "\n".join(filter(None, (found.message, found.hint))),
            _SEVERITIES[found.severity],
            found.code,
            source="igendsl",
        )


def _version() -> str:
    try:
        return version("igendsl")
    except PackageNotFoundError:
        return "checkout"


def _edited(
    ls: Server, params: lsp.DidOpenTextDocumentParams | lsp.DidChangeTextDocumentParams
) -> None:
    uri = params.text_document.uri
    ls.files.texts[ls.path(uri)] = ls.workspace.get_text_document(uri).source
    ls.publish(ls.path(uri))
    for path in ls.files.sharing(ls.path(uri)):
        ls.publish(path)


def _closed(ls: Server, params: lsp.DidCloseTextDocumentParams) -> None:
    path = ls.path(params.text_document.uri)
    ls.files.texts.pop(path, None)
    ls.publish(path)


def _changed_on_disk(ls: Server, params: lsp.DidChangeWatchedFilesParams) -> None:
    for path in list(ls.files.texts):
        ls.publish(path)


def _formatting(ls: Server, params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit]:
    text = ls.workspace.get_text_document(params.text_document.uri).source
    lines = source_lines(text)
    try:
        formatted = format_source(text)
    except IgenError:
        return []
    whole = lsp.Range(lsp.Position(0, 0), ls.point(lines, len(lines), len(lines[-1]) + 1))
    return [] if formatted == "\n".join(lines) else [lsp.TextEdit(whole, formatted)]


def _completion(ls: Server, params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    draft, path, line, column = ls.cursor(params)
    start, offers = completion.complete(draft, path, line, column)
    typed = ls.span(draft.files[path].lines, Position("", line, start, column - start))
    return [
        lsp.CompletionItem(
            text,
            kind=_OFFER_KINDS[kind],
            detail=detail or None,
            text_edit=lsp.TextEdit(typed, text),
        )
        for text, kind, detail in offers
    ]


def _occurrences(ls: Server, params: _Cursor, uses: bool, definitions: bool) -> list[lsp.Location]:
    draft, path, line, column = ls.cursor(params)
    here = symbols.occurrence_at(draft, path, line, column)
    found = symbols.occurrences(draft, here.symbol) if here else []
    return [
        ls.location(draft, each.at) for each in found if (definitions if each.defines else uses)
    ]


def _definition(ls: Server, params: lsp.DefinitionParams) -> list[lsp.Location]:
    return _occurrences(ls, params, uses=False, definitions=True)


def _references(ls: Server, params: lsp.ReferenceParams) -> list[lsp.Location]:
    return _occurrences(ls, params, uses=True, definitions=params.context.include_declaration)


def _places(ls: Server, params: _Renaming, name: str | None) -> list[lsp.Location]:
    """The place under the cursor, then all that a new name goes to; none if it is on no name."""
    draft, path, line, column = ls.cursor(params)
    here = symbols.occurrence_at(draft, path, line, column)
    try:
        places = [here.at, *symbols.renaming(draft, here.symbol, name)] if here else []
    except IgenError as refusal:
        message = f"Cannot rename: {refusal.diagnostics[0].message}."
        raise JsonRpcException(message, lsp.LSPErrorCodes.RequestFailed.value) from None
    return [ls.location(draft, at) for at in places]


def _prepare_rename(ls: Server, params: lsp.PrepareRenameParams) -> lsp.Range | None:
    return next((place.range for place in _places(ls, params, None)), None)


def _rename(ls: Server, params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    name = params.new_name.removeprefix("$")
    changes: dict[str, list[lsp.TextEdit]] = {}
    for place in _places(ls, params, name)[1:]:
        changes.setdefault(place.uri, []).append(lsp.TextEdit(place.range, name))
    return lsp.WorkspaceEdit(changes) if changes else None


def _outline(ls: Server, params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    path = ls.path(params.text_document.uri)
    source = ls.files.draft(path).files[path]

    def symbol(heading: OutlineEntry) -> lsp.DocumentSymbol:
        first = ls.span(source.lines, heading.at)
        end = ls.point(source.lines, heading.last, len(source.lines[heading.last - 1]) + 1)
        return lsp.DocumentSymbol(
            heading.name.strip() or '""',
            _HEADING_KINDS[heading.kind],
            lsp.Range(first.start, end),
            first,
            detail=heading.detail,
            children=list(map(symbol, heading.children)),
        )

    return list(map(symbol, outline(source)))


def _hover(ls: Server, params: lsp.HoverParams) -> lsp.Hover | None:
    text = hover.describe(*ls.cursor(params))
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.PlainText, text)) if text else None
