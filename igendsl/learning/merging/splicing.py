"""Putting a merge's decisions into a file. Every other line keeps its place and its bytes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from igendsl.language.formatter import format_statements
from igendsl.language.lock import Entry
from igendsl.language.parser import parse
from igendsl.language.syntax import Blank, Comment, Statement
from igendsl.language.tokens import source_lines
from igendsl.learning.merging.decisions import Decisions
from igendsl.learning.merging.standing import FiledStatement

BYTE_ORDER_MARK = "\ufeff"


def merged_text(file: str, text: str, statements: Sequence[Statement], made: Decisions) -> str:
    """The text of a file after the merge. `statements` are those of `text`."""
    current = [FiledStatement.of(file, each) for each in statements]
    outcomes = [made.outcome(item) for item in current]
    insertions = _insertions(file, current, made)
    if not insertions and all(each is None for each in outcomes):
        return text
    merged: list[Statement] = []
    for place, (item, outcome) in enumerate(zip(current, outcomes, strict=True)):
        merged += [*insertions.get(place, ()), *([item.statement] if outcome is None else outcome)]
    merged += insertions.get(len(current), ())
    return styled_like(text, _spliced(text, statements, merged))


def styled_like(original: str, text: str) -> str:
    """The text, given with line feeds, with the original's line ends and byte order mark."""
    mark = BYTE_ORDER_MARK if original.startswith(BYTE_ORDER_MARK) else ""
    return mark + (text.replace("\n", "\r\n") if "\r\n" in original else text)


def _insertions(
    file: str, current: Sequence[FiledStatement], made: Decisions
) -> dict[int, list[Statement]]:
    """The new statements by the place that they go in front of: beside their learned neighbours."""
    places = {
        made.heirs[item.sense].sense if item.sense in made.heirs else item.sense: place
        for place, item in enumerate(current)
        if not isinstance(item.statement, Blank)
    }
    insertions: dict[int, list[Statement]] = defaultdict(list)
    for previous, run, following in _runs(file, places, made):
        leads_following = previous is None or (run[0] == Blank() and run[-1] != Blank())
        if following is not None and leads_following:
            while following and _is_remark(current[following - 1], made):
                following -= 1
            insertions[following] += run
        elif previous is not None:
            insertions[previous + 1] += run
        else:
            edges = (run[0], *(item.statement for item in current[-1:]))
            gap = [Blank()] if any(isinstance(each, Comment) for each in edges) else []
            insertions[len(current)] += [*gap, *run]
    return insertions


def _runs(
    file: str, places: dict[Entry, int], made: Decisions
) -> Iterator[tuple[int | None, list[Statement], int | None]]:
    """Each run of new statements, between the places of the nearest ones that the file has."""
    previous = None
    run: list[Statement] = []
    for item in (FiledStatement.of(file, each) for each in made.proposed.get(file, ())):
        if item.sense in made.added or isinstance(item.statement, Blank):
            run.append(item.statement)
        elif item.sense in places:
            if any(each != Blank() for each in run):
                yield previous, run, places[item.sense]
            previous, run = places[item.sense], []
    if any(each != Blank() for each in run):
        yield previous, run, None


def _is_remark(item: FiledStatement, made: Decisions) -> bool:
    """Whether this is a person's comment, which belongs to the line below it."""
    return isinstance(item.statement, Comment) and item.sense not in made.base


def _spliced(text: str, old: Sequence[Statement], merged: Sequence[Statement]) -> str:
    """The merged statements, with those that were not touched in the layout that they had."""
    standard = format_statements(merged)
    lines = source_lines(text.rstrip())
    if format_statements(old) == "".join(line + "\n" for line in lines) or not old:
        return standard
    sources = _sources(lines, old, {id(each) for each in merged})
    written: list[str] = []
    for each in merged:
        if not isinstance(each, Blank):
            source = sources.get(id(each))
            written += source_lines(format_statements([each]))[:-1] if source is None else source
        elif written and written[-1].strip():
            written += sources.get(id(each), [""])
    spliced = "\n".join(written).rstrip() + "\n"
    statements, faults = parse(spliced)
    # Two statements on one line cannot be cut apart by lines.
    return spliced if not faults and format_statements(statements) == standard else standard


def _sources(lines: list[str], old: Sequence[Statement], kept: set[int]) -> dict[int, list[str]]:
    """The lines that spell each statement, by its identity."""
    sources: dict[int, list[str]] = {}
    end, host = len(lines), 0
    for each in reversed(old):
        start = each.at.line - 1 if each.at else 0
        if start < end:
            sources[host := id(each)] = lines[start:end]
            end = start
        elif host in kept:
            # The parser lists a comment from inside a bracket before the statement that holds it.
            sources[id(each)] = []
    return sources
