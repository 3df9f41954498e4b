"""A script as the files of a domain."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from igendsl.knowledge.frames import TYPE
from igendsl.language import syntax
from igendsl.language.compiler import prelude_for
from igendsl.language.syntax import Blank, Comment, Path, Setting, Statement, key
from igendsl.learning.script.learner import Script
from igendsl.learning.script.parts import Choice, Parts, Value, Word, has_gap
from igendsl.learning.script.writing import write
from igendsl.learning.training import Training


def script_parts(script: Script, training: Training) -> dict[str, Sequence[Statement]]:
    """The statements of each file."""
    given = (*prelude_for(training.known), *training.known)
    reserved = {
        each.head.name
        for each in prelude_for(training.known)
        if isinstance(each, syntax.Production)
    }
    written = write(script.lines, script.cases, reserved, script.usual)
    lets = [
        *script.derived.needed([*written.lets, *written.rules, *written.grammar]),
        *written.lets,
    ]
    settings = list(training.writing)
    theirs = {each.name for each in given if isinstance(each, Setting)}
    if "fitting" not in theirs:
        settings.append(Setting("fitting", ("false",), comment="values stand as in the texts"))
    targets = {each.target for each in lets if isinstance(each, syntax.Let)}
    is_computed = script.is_careful or any(rule.path in targets for rule in written.rules)
    is_partial = any(has_gap(line.parts) for line in script.lines)
    if (is_computed or is_partial) and "fallback" not in theirs | {each.name for each in settings}:
        why = "use the names of `let`s" if is_computed else "speak where the texts show no wording"
        settings.append(Setting("fallback", ("off",), comment=f"it would {why}"))
    if "capitals" not in theirs and any(_opens_small(line.parts) for line in script.lines):
        settings.append(Setting("capitals", ("false",)))
    rest = syntax.Steps(
        syntax.Repeat(syntax.Call(syntax.ANYTHING), "*"), comment="whatever else you select"
    )
    schema = syntax.Schema("text", (syntax.Parameter("self"),), (*written.steps, rest))
    closing: list[Statement] = [*_seen(training, written.rules), syntax.Otherwise("omit")]
    return {
        "rules": _paragraphs(training.reading, lets, written.rules, closing),
        "dictionary": training.splits,
        "schema": [Comment("The sentences of a text, in order."), schema],
        "grammar": [*_paragraphs(settings, written.formats), *written.grammar],
    }


def _paragraphs(*groups: Sequence[Statement]) -> list[Statement]:
    return [each for group in groups if group for each in (Blank(), *group)][1:]


def _seen(training: Training, rules: Sequence[syntax.SelectionRule]) -> Iterator[syntax.Seen]:
    """The paths of the records that no rule names."""
    named = {key(".".join(step.name for step in rule.path.steps)) for rule in rules}
    facts = (fact for pair in training.pairs for fact in pair.record.facts)
    paths = {(*f.subject.path, f.attribute) for f in facts if not (f.is_structure or f.key == TYPE)}
    for path in sorted(paths):
        if (name := key(".".join(path))) not in named:
            named.add(name)
            yield syntax.Seen(Path.of(*path), comment="never said")


def _opens_small(parts: Parts | None) -> bool:
    """Whether finishing would put a capital where the writer has none."""
    for part in parts or ():
        if isinstance(part, Choice):
            if _opens_small(part.yes) or _opens_small(part.no):
                return True
            if () not in (part.yes, part.no):
                return False
        elif isinstance(part, Value):
            return any(
                each.name in ("lower", "spelled", "words", "date") for each in part.account.filters
            )
        elif isinstance(part, Word) and part.text[0].isalnum():
            return part.text[0].islower()
    return False
