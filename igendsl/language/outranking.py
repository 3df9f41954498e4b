"""Which filters stand where several `format` lines apply to one value."""

from __future__ import annotations

from collections.abc import Sequence

from igendsl.language.filters import FIGURES
from igendsl.language.syntax import Filter, Format

_WHOLE_VALUE = ("plain", "text", "verbatim")
"""These say how all of a value is written, so no learned filter stands beside them."""

# A chain such as `scaled(1000000) | unit("million")` is true only whole, so figures are one job.
_JOBS = {
    **dict.fromkeys((*FIGURES, "text"), "figure"),
    **dict.fromkeys(("a", "the"), "article"),
    **dict.fromkeys(("lower", "upper", "titled", "capital"), "case"),
}


def standing_filters(applying: Sequence[Format]) -> tuple[Filter, ...]:
    """The lines' filters in order, less the learned ones that do the job of one of a person's."""
    own = {each.name for line in applying if not line.learned for each in line.filters}
    jobs = {_JOBS.get(name, name) for name in own}
    is_settled = not own.isdisjoint(_WHOLE_VALUE)
    return tuple(
        each
        for line in applying
        for each in line.filters
        if not (line.learned and (is_settled or _JOBS.get(each.name, each.name) in jobs))
    )
