"""A learned structure as the statements of a file, under headings."""

from __future__ import annotations

from collections.abc import Sequence

from igendsl.language.syntax import Blank, Comment, Schema, Setting, Statement
from igendsl.learning.structure.predicates import SCHEMA
from igendsl.learning.structure.schemata import Structure
from igendsl.learning.structure.table import CHOOSERS


def statements_of(structure: Structure, written: Sequence[Statement] = ()) -> list[Statement]:
    """Where a person has written a schema or set the chooser, theirs stands alone."""
    schemata = {each.name for each in written if isinstance(each, Schema)}
    is_ours = not schemata or SCHEMA in schemata
    is_set = any(isinstance(each, Setting) and each.name == "chooser" for each in written)
    outline: list[Statement] = [structure.schema]
    if structure.chooser != CHOOSERS[0] and not is_set:
        outline.insert(0, Setting("chooser", (structure.chooser,)))
    sections: list[tuple[str, Sequence[Statement]]] = [
        ("The order of the text. `anything*` says whatever is left.", outline if is_ours else ()),
        ("What is said together.", structure.predicates if is_ours else ()),
        ("What goes first. A line that you change or add outranks the schema.", structure.order),
        ("The order when just these attributes are left.", structure.sequences),
    ]
    lines: list[Statement] = []
    for heading, statements in sections:
        if statements:
            lines += [Blank(), Comment(heading), *statements]
    return lines[1:]
