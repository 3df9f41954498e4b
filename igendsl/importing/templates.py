"""What a template is made of: words, names of entities, and runs of values that may have gaps."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from igendsl import packs
from igendsl.importing.names import PathNames, warning, way
from igendsl.importing.reading import Field, SourcePredicate
from igendsl.knowledge.frames import TYPE
from igendsl.language.diagnostics import Diagnostic, closest

MAX_RUN = 4
MAX_DROPPABLE = 4
"""Each subset of a run's values, and of a sentence's phrases, costs a production."""

_PLACEHOLDER = re.compile(r"@([\w-]+)\.")
_NAME = "name"
_BINDING_PREPOSITIONS = ("of", "to", "as")
_DATE_PARTS = ("day", "month", "year")


@dataclass(frozen=True, slots=True)
class TemplateHole:
    """A place for a value. With `name_parts`, `way` leads to an entity, which they name."""

    name: str
    way: PathNames
    name_parts: tuple[PathNames, ...] = ()

    @property
    def is_type(self) -> bool:
        return self.way[-1] == TYPE


@dataclass(frozen=True, slots=True)
class TemplateRun:
    """Holes with only marks between them. `joints[i]` stands before `holes[i + 1]`.

    `words` lead up to the run. `preposition` follows them, and is dropped with a `droppable` run.
    """

    words: str
    holes: tuple[TemplateHole, ...]
    joints: tuple[str, ...] = ()
    preposition: str = ""
    droppable: bool = False

    @property
    def date_parts(self) -> dict[str, TemplateHole]:
        """The holes by their part of a date, if that is what all of them are."""
        parts = {hole.way[-1]: hole for hole in self.holes if hole.way[-1] in _DATE_PARTS}
        return parts if len(parts) == len(self.holes) > 1 and "month" in parts else {}


@dataclass(frozen=True, slots=True)
class SourceTemplate:
    runs: tuple[TemplateRun, ...]
    closing: str

    @property
    def holes(self) -> list[TemplateHole]:
        return [hole for run in self.runs for hole in run.holes]


def analyse(predicate: SourcePredicate, warnings: list[Diagnostic]) -> SourceTemplate | None:
    """The predicate's template; None, with a warning, if it gives no sentence."""
    fields = {each.name: each for each in predicate.fields if each.is_top}
    _check_fields(predicate, warnings)
    source = fields.pop("template", None)
    left_out = f"predicate `{predicate.name}` is left out"
    if source is None:
        warnings.append(warning("no-template", f"{left_out}: it has no template", predicate.at))
        return None
    *pieces, closing = _PLACEHOLDER.split(source.value.removeprefix('"').removesuffix('"'))
    holes = [
        (words, _hole(name, source, fields, predicate, warnings))
        for words, name in zip(pieces[::2], pieces[1::2], strict=True)
    ]
    runs = _with_phrases(_runs(_with_names(holes)))
    if not runs or not all(run.holes or run.droppable for run in runs):
        message = f"{left_out}: its template has no value to say, or needs one that nothing gives"
        warnings.append(warning("no-value", message, source.at))
        return None
    template = _with_verb(_without_empty(runs, closing.strip()))
    if template is None:
        message = f"{left_out}: its template has a type's name where its verb should be"
        hint = 'word each type yourself, as in `format $event as text("resigned") if value = ...`'
        warnings.append(warning("type-as-verb", message, source.at, hint))
    return template


def _check_fields(predicate: SourcePredicate, warnings: list[Diagnostic]) -> None:
    for each in predicate.fields:
        steps = way(each.value)
        if len(steps) > 1 and '"' not in each.value and steps[0] not in predicate.variables:
            message = f"predicate `{predicate.name}` declares no variable `{steps[0]}`"
            warnings.append(warning("unknown-variable", message, each.at, "the line is ignored"))


def _hole(
    name: str,
    source: Field,
    fields: dict[str, Field],
    predicate: SourcePredicate,
    warnings: list[Diagnostic],
) -> TemplateHole | None:
    if name not in fields:
        unused = [each for each in fields if f"@{each}." not in source.value]
        close = closest(name, unused, cutoff=0.85)
        hint = f"it is read as `@{close}.`" if close else "it counts as a missing value"
        message = f"the template has `@{name}.`, which is not an output"
        warnings.append(warning("unknown-output", message, source.at, hint))
        if not close:
            return None
        name = close
    steps = way(fields[name].value)
    return TemplateHole(name, steps) if steps and steps[0] in predicate.variables else None


def _with_names(
    holes: list[tuple[str, TemplateHole | None]],
) -> list[tuple[str, TemplateHole | None]]:
    """Turn `@x.name.first. @x.name.last.` into one mention of `x`."""
    merged: list[tuple[str, TemplateHole | None]] = []
    for words, hole in holes:
        if hole is not None and _NAME in hole.way[1:]:
            cut = hole.way.index(_NAME, 1)
            entity, part = hole.way[:cut], hole.way[cut:]
            last = merged[-1][1] if merged else None
            if last and last.name_parts and last.way == entity and not words.strip():
                merged[-1] = merged[-1][0], replace(last, name_parts=(*last.name_parts, part))
                continue
            hole = TemplateHole(entity[-1], entity, (part,))
        merged.append((words, hole))
    return merged


def _runs(holes: list[tuple[str, TemplateHole | None]]) -> list[TemplateRun]:
    runs: list[TemplateRun] = []
    for words, hole in holes:
        last = runs[-1] if runs else None
        own = (hole,) if hole else ()
        alone = any(
            each.name_parts or each.is_type for each in (*own, *(last.holes if last else ()))
        )
        if last is None or alone or re.search(r"[\w()\[\]]", words) or len(last.holes) == MAX_RUN:
            runs.append(TemplateRun(words.strip(), own))
        elif hole:
            joints = (*last.joints, words.strip()) if last.holes else ()
            runs[-1] = replace(last, holes=(*last.holes, hole), joints=joints)
    return runs


def _with_phrases(runs: list[TemplateRun]) -> list[TemplateRun]:
    """Mark the prepositional phrases at the end of a sentence, which it can do without."""
    marked = list(runs)
    for at in reversed(range(max(1, len(runs) - MAX_DROPPABLE), len(runs))):
        found = re.fullmatch(r"(.*?)\b(\w+)((?: an?| the)?)", runs[at].words)
        if (
            not found
            or found[2] not in packs.load("en").word_class("prepositions")
            or found[2] in _BINDING_PREPOSITIONS
        ):
            break
        words = found[1].strip()
        # After a verb, a phrase can go only if a later one takes its place.
        droppable = not words.strip(",") or (at == 1 and len(runs) > 2)
        marked[at] = replace(
            runs[at], words=words, preposition=found[2] + found[3], droppable=droppable
        )
        if words.strip(","):
            break
    return marked


def _without_empty(runs: list[TemplateRun], closing: str) -> SourceTemplate:
    """Drop the phrases that can never have a value, but keep the words that led up to them."""
    kept, words = [], ""
    for run in runs:
        words = f"{words} {run.words}".strip()
        if run.holes:
            kept.append(replace(run, words=words))
            words = ""
    return SourceTemplate(tuple(kept), f"{words} {closing}".strip())


def _with_verb(template: SourceTemplate) -> SourceTemplate | None:
    """A type is a noun, so `@x. @type. to @y.` becomes `x's TYPE is y`; with no `y`, nothing."""
    runs = template.runs
    if len(runs) < 2 or runs[0].words or not runs[1].holes[0].is_type:
        return template
    if not runs[0].holes[0].name_parts:
        return template
    if (
        not set(runs[1].words.split()) <= packs.load("en").word_class("adverbs")
        or runs[1].preposition
    ):
        return template
    if len(runs) < 3 or not runs[2].holes[0].name_parts:
        return None
    role, other = TemplateRun("'s", runs[1].holes), TemplateRun("is", runs[2].holes)
    return replace(template, runs=(runs[0], role, other, *runs[3:]))
