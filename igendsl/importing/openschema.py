"""An OpenSchema `.schema` file (Duboue 2005, 5.1) as the three files of a domain."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace

from igendsl.files import read_text, write_all
from igendsl.importing import predicates, templates, wording
from igendsl.importing.predicates import Conversion
from igendsl.importing.reading import read
from igendsl.importing.schemata import Calls
from igendsl.language import syntax
from igendsl.language.compiler import compile_sources
from igendsl.language.diagnostics import Diagnostic, IgenError, Position, fault
from igendsl.language.formatter import format_statements
from igendsl.language.syntax import Blank, Comment, Setting, Statement
from igendsl.project import Project, checked_name


@dataclass(frozen=True, slots=True)
class Imported:
    """The text of each file by its path in a project, and the slips found in the source."""

    files: dict[str, str]
    warnings: tuple[Diagnostic, ...]


def import_openschema(file: str | os.PathLike[str], domain: str, project: Project) -> Imported:
    """Write a new domain into a project. Raises IgenError rather than overwrite anything."""
    imported = convert(read_text(file), os.fspath(file), domain)
    paths = {project.root / name: text for name, text in imported.files.items()}
    if taken := [*filter(os.path.lexists, paths), *project.files(domain)]:
        hint = "choose another name with -d, or remove the domain's files"
        at = Position(project.relative(taken[0]))
        raise fault("exists", f"the project already has a domain `{domain}`", at, hint)
    write_all(paths)
    return imported


def convert(text: str, file: str, domain: str) -> Imported:
    """The files of a domain that says what the schema's templates say; they are sure to compile."""
    checked_name(domain)
    sources, source_schemata = read(text, file)
    warnings: list[Diagnostic] = []
    calls = Calls(sources, source_schemata, warnings)
    conversions = [
        conversion
        for source in sources
        if (template := templates.analyse(source, warnings))
        and (
            conversion := predicates.convert(source, template, calls.passed(source.name), warnings)
        )
    ]
    kept = [each.source.name for each in conversions]
    schemata = [calls.schema(each, kept) for each in source_schemata]
    for source, schema in zip(source_schemata, schemata, strict=True):
        if not any(isinstance(node, syntax.Call) for node in syntax.walk(schema)):
            message = f"schema `{source.name}` has no step that says anything"
            error = Diagnostic("bad-openschema", message, source.at, "give a predicate a template")
            raise IgenError(*warnings, error)
    plan = [
        predicates.predicate(each, calls.required(name), calls.retyped(name))
        for each, name in zip(conversions, kept, strict=True)
    ]
    rules, grammar = _rules(conversions), _grammar(conversions)
    types = _types([*plan, *schemata, *rules, *grammar])
    origin = Comment(f"Imported from OpenSchema's {os.path.basename(file)!r}.")
    blocks: list[list[Statement]] = [[Setting("chooser", ("greedy",))], types]
    blocks += ([each] for each in plan)
    blocks += ([each] for each in schemata)
    parts = {"rules": rules, "schemas": _spaced(blocks), "grammars": grammar}
    files = {
        f"{folder}/{domain}.igen": format_statements([origin, Blank(), *statements])
        for folder, statements in parts.items()
    }
    compile_sources(domain, files)
    return Imported(files, _in_order(warnings, text))


def _rules(conversions: list[Conversion]) -> list[Statement]:
    conventions: list[Statement] = [
        Setting("type_attribute", ("TYPE",)),
        Setting("quoted_strings", ("true",)),
    ]
    selections = dict.fromkeys(r for each in conversions for r in predicates.selections(each))
    broad = [rule.path.steps[1:] for rule in selections if rule.condition is None]
    needed = [rule for rule in selections if not _is_covered(rule, broad)]
    return _spaced([conventions, needed])


def _is_covered(rule: syntax.SelectionRule, broad: list[tuple[syntax.Step, ...]]) -> bool:
    """Whether a rule with no condition has the same path."""
    return rule.condition is not None and rule.path.steps[1:] in broad


def _grammar(conversions: list[Conversion]) -> list[Statement]:
    general: list[Statement] = [
        Setting("prelude", ("none",)),
        syntax.Format((), (syntax.Filter("capital"),)),
    ]
    sentences: list[list[Statement]] = [
        [Comment(each.source.name), *wording.productions(each)] for each in conversions
    ]
    return _spaced([general, list(wording.namings(conversions)), *sentences])


def _types(statements: Iterable[Statement]) -> list[Statement]:
    """Each type that is used. Their hierarchy is in the ontology, which `generate` is given."""
    used = [
        node.type.text
        for statement in statements
        for node in syntax.walk(statement)
        if isinstance(node, syntax.Parameter | syntax.IsA) and node.type is not None
    ]
    spellings = {syntax.key(name): name for name in reversed(used)}
    return [syntax.TypeDeclaration(name) for name in sorted(spellings.values())]


def _spaced(blocks: Iterable[Iterable[Statement]]) -> list[Statement]:
    filled = filter(None, map(list, blocks))
    return [statement for block in filled for statement in (Blank(), *block)][1:]


def _in_order(warnings: list[Diagnostic], text: str) -> tuple[Diagnostic, ...]:
    """By line, and each with its line to show."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    shown = [replace(w, source_line=lines[w.at.line - 1]) if w.at else w for w in warnings]
    return tuple(sorted(shown, key=lambda each: each.at or Position("")))
