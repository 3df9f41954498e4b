"""What a record has that its domain's rules know nothing of."""

from __future__ import annotations

from functools import cached_property, lru_cache

from igendsl.knowledge.frames import TYPE
from igendsl.knowledge.notes import Note, report
from igendsl.language import syntax
from igendsl.language.diagnostics import did_you_mean, fault
from igendsl.language.program import Program
from igendsl.language.syntax import ANY, Otherwise, SelectionRule, Step, key, walk
from igendsl.language.tokens import spell
from igendsl.selection.selector import Selection

_CACHED_PATHS = 4096
_Keys = tuple[str, ...]


class KnownAttributes:
    """The data paths that a domain's rules name."""

    def __init__(self, program: Program) -> None:
        self._program = program
        closing = [each for each in program.all(Otherwise)[:1] if each.action == "omit"]
        is_learned = program.learned or bool(program.all(syntax.Seen))
        self._closing = closing[0] if closing and is_learned else None
        self._note = lru_cache(_CACHED_PATHS)(self._unknown)

    def check(self, selection: Selection) -> None:
        """Note each attribute that a closed, learned domain has never seen.

        Raises IgenError for a record that no rule knows anything of, as that is the wrong input.
        """
        if not selection.pool.owed():
            self._refuse_stranger(selection)
        if self._closing is not None and selection.pool.record is not selection.record:
            for fact in selection.record.facts:
                is_left = selection.decisions.get(fact.index) is self._closing
                if is_left and (note := self._note((*fact.subject.path, fact.attribute))):
                    report(note)

    def _refuse_stranger(self, selection: Selection) -> None:
        record, known = selection.record, self._names
        if not known or any(fact.key in known for fact in record.facts):
            return
        held = list(dict.fromkeys(fact.attribute for fact in record.facts))
        message = f"the record shares no attribute with the domain `{self._program.name}`"
        hint = next(filter(None, (did_you_mean(name, known.values()) for name in held)), "")
        detail = f"it has {_some(held)}; the domain selects from {_some(list(known.values()))}"
        raise fault("no-shared-attribute", message, record.at, f"{detail}; {hint}".rstrip("; "))

    @cached_property
    def _rules(self) -> list[SelectionRule | syntax.Seen | syntax.Let]:
        kinds = SelectionRule | syntax.Seen | syntax.Let
        return [each for each in self._program.statements if isinstance(each, kinds)]

    @cached_property
    def _names(self) -> dict[str, str]:
        """Each attribute that selection or computing names, by its key."""
        steps = (node for rule in self._rules for node in walk(rule) if isinstance(node, Step))
        return {key(step.name): step.name for step in steps}

    @cached_property
    def _paths(self) -> set[_Keys]:
        rules = (each for each in self._rules if not isinstance(each, syntax.Let))
        return {tuple(key(step.name) for step in each.path.steps) for each in rules}

    @cached_property
    def _read(self) -> set[str]:
        """The attributes that a condition or a formula reads."""
        readers = (
            r if isinstance(r, syntax.Let) else getattr(r, "condition", None) for r in self._rules
        )
        return {key(n.name) for each in readers if each for n in walk(each) if isinstance(n, Step)}

    def _unknown(self, path: _Keys) -> Note | None:
        """A note on the path as far as its first unknown step; None if a rule reaches it."""
        keys = tuple(map(key, path))
        heads = [keys[: end + 1] for end in range(len(keys))]
        tails = [(ANY, *head[start:]) for head in heads for start in range(len(head) + 1)]
        if keys[-1] == TYPE or keys[-1] in self._read or self._paths.intersection(heads + tails):
            return None
        known = max(
            (len(h) for h in heads[:-1] for p in self._paths if p[: len(h)] == h), default=0
        )
        name = ".".join(map(spell, path[: known + 1]))
        message = f"the domain has never seen `{name}`, so it is not said"
        hint = did_you_mean(path[known], self._names.values())
        hint = hint or f"add `select {name}` to say it, or `seen {name}` to leave it out quietly"
        return Note(
            "unknown-attribute", message, self._closing.at if self._closing else None, hint, True
        )


def _some(names: list[str], most: int = 6) -> str:
    return ", ".join(names[:most]) + ", ..." * (len(names) > most) or "nothing"
