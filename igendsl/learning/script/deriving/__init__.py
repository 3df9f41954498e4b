"""Facts that a writer may have taken from other rows, or from several lists or columns at once.

They are worked out by real statements before learning starts, and then count as dearer fields.
Only the statements that a script comes to need are written.
"""

from __future__ import annotations

from collections.abc import Sequence

from igendsl.knowledge.readers import Row
from igendsl.knowledge.tables.items import column_items
from igendsl.language.diagnostics import Position
from igendsl.language.syntax import Let
from igendsl.learning.computed import with_lets
from igendsl.learning.conditions.cases import Cases
from igendsl.learning.corpus import Source
from igendsl.learning.matched import Pair
from igendsl.learning.matching.aligning import read_all
from igendsl.learning.script.deriving.columns import derive_columns
from igendsl.learning.script.deriving.derived import Derived
from igendsl.learning.script.deriving.events import derive_events
from igendsl.learning.script.deriving.rows import derive_rows, find_periods
from igendsl.learning.training import Training

__all__ = ["Derived", "derive"]


def derive(training: Training, sources: Sequence[Source]) -> tuple[list[Pair], Derived]:
    """The pairs with the facts of a person's `let` lines and of these statements."""
    pairs, conditions = training.pairs, training.conditions
    held = [(p, s) for p, s in zip(pairs, training.subjects, strict=True) if p.record.roots]
    cases = Cases([p.record.roots[0] for p, _ in held], [s for _, s in held], conditions)
    derived = Derived(cases.taken_names, [s for s in training.known if isinstance(s, Let)])
    if all(frame.label is None for frame in cases.frames):
        periods = find_periods(cases)
        follows = derive_rows(cases, periods, derived) if periods else None
        derive_events(cases, derived)
        derive_columns(cases, [" ".join(p.texts) for p, _ in held], periods, follows, derived)
    if derived.items:
        rows = column_items(derived.items)(Row(s.data, s.at or Position("")) for s in sources)
        given = [(row.data, s.texts, s.at) for row, s in zip(rows, sources, strict=True)]
        pairs = read_all(given, training.known)
    return with_lets(pairs, [*training.known, *derived.lets], conditions), derived
