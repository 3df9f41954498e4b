"""The three-way merge itself: which learned statements to add, update, remove or leave out."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from igendsl.language import syntax
from igendsl.language.compiler import prelude_for
from igendsl.language.diagnostics import Diagnostic, Position
from igendsl.language.lock import Entry, Lock
from igendsl.language.syntax import Ordering, Precedence, Production, Statement
from igendsl.learning.merging.comments import own_comments, with_comments
from igendsl.learning.merging.orders import Precedences, fitted_orders
from igendsl.learning.merging.phrases import said_by
from igendsl.learning.merging.selects import closed_by_hand
from igendsl.learning.merging.standing import FiledStatement, Files, Standing, is_select, items
from igendsl.learning.merging.topics import (
    closest,
    is_named,
    is_sole,
    needs,
    provides,
    quoted,
    topics,
)
from igendsl.learning.merging.vetoes import Vetoes


@dataclass(slots=True)
class Decisions:
    """`proposed` is what was learned, fitted to the person's `order` lines.

    `added` holds the senses of the proposals to insert. `heirs` gives the successor of each learned
    statement that has one, and `removed` those that go with none. `base` is the old lock.
    """

    base: Mapping[Entry, Entry]
    proposed: dict[str, list[Statement]] = field(default_factory=dict)
    added: set[Entry] = field(default_factory=set)
    heirs: dict[Entry, FiledStatement] = field(default_factory=dict)
    removed: set[Entry] = field(default_factory=set)
    lock: Lock = field(default_factory=Lock)
    notes: list[Diagnostic] = field(default_factory=list)

    def outcome(self, item: FiledStatement) -> list[Statement] | None:
        """What takes the place of a line of the files; None if it stays as it is."""
        if item.sense in self.heirs:
            heir = self.heirs[item.sense].statement
            return [with_comments(heir, item.statement, self.base[item.sense])]
        if item.sense in self.removed:
            return [*self.remarks(item)]
        return None

    def remarks(self, item: FiledStatement) -> list[syntax.Comment]:
        """A person's comments on a learned line."""
        if isinstance(item.statement, syntax.Comment):
            return []
        return own_comments(item.statement, self.base[item.sense])


def decide(
    standing: Standing, learned: Files, withheld: Collection[Entry], adopted: Collection[Entry]
) -> Decisions:
    """Merge what was learned with the files.

    The `withheld` proposals are not to be written, nor the `withheld` learned lines removed.
    The `adopted` ones are written as a person's.
    """
    return _Merger(standing, withheld, adopted).run(learned)


def _by_topic(lines: Iterable[Entry]) -> dict[str, list[Entry]]:
    found = defaultdict(list)
    for line in lines:
        for topic in topics(line):
            found[topic].append(line)
    return found


def _sharing(line: Entry, by_topic: Mapping[str, Sequence[Entry]]) -> list[Entry]:
    return [each for topic in topics(line) for each in by_topic.get(topic, ())]


class _Merger:
    def __init__(
        self, standing: Standing, withheld: Collection[Entry], adopted: Collection[Entry]
    ) -> None:
        self.was = standing
        self.withheld, self.adopted = withheld, adopted
        self.made = Decisions(standing.base)
        self.own = _by_topic(standing.own)
        self.deleted = _by_topic(standing.deleted)
        self.vetoes = Vetoes(standing)
        self.is_closed = closed_by_hand(standing)
        self.learned: dict[Entry, Entry] = {}
        self.overruled = dict(standing.overruled)
        # The learned lines of the files whose fate is still open.
        self.open = {item.sense: item for item in standing.learned}

    def run(self, learned: Files) -> Decisions:
        learned = {file: list(map(self.vetoes.trimmed, lines)) for file, lines in learned.items()}
        self.made.proposed, self.made.notes = fitted_orders(self.was, learned)
        proposals = {item.sense: item for item in items(self.made.proposed)}
        self._yield_to_rivals()
        known = {**self.was.base, **self.was.overruled}
        vanished = [each for each in known if each not in proposals]
        by_topic = _by_topic(vanished)
        unexplained = {each: None for each in vanished if each in self.was.base}
        for sense, item in proposals.items():
            if sense in self.was.base and sense not in self.overruled:
                self._keep(sense)
            elif sense in self.was.present:
                self.overruled.setdefault(sense, item.entry)
            elif sense not in self.overruled:
                forebear = self._forebear(sense, by_topic)
                unexplained.pop(forebear, None)  # type: ignore[arg-type]
                self._arrive(item, forebear)
        self._retire(each for each in unexplained if each not in self.was.present)
        self._keep_unreplaced(proposals)
        self._keep_remarked(proposals)
        self._keep_needed()
        self.made.removed.update(self.open)
        for sense in self.was.deleted:
            if sense in self.was.base and sense not in self.learned:
                self.overruled[sense] = self.was.base[sense]
        self.made.lock = Lock(tuple(self.learned.values()), tuple(self.overruled.values()))
        return self.made

    def _note(self, code: str, message: str, at: Position | None, hint: str = "") -> None:
        self.made.notes.append(Diagnostic(code, message, at, hint, "warning"))

    def _keep(self, sense: Entry) -> None:
        """The old entry stays too, or its evidence would later pass for a person's comment."""
        self.learned[sense] = self.was.base[sense]
        self.open.pop(sense, None)

    def _yield_to_rivals(self) -> None:
        """Remove a learned statement if a person has written another of the same name."""
        for sense in list(self.open):
            if is_sole(sense) and (rival := self._rival(sense)):
                del self.open[sense]
                self.made.removed.add(sense)
                self.overruled[sense] = self.was.base[sense]
                self._note("yours-wins", f"this replaces the learned {quoted(sense)}", rival.at)

    def _rival(self, line: Entry) -> Entry | None:
        """A person's statement on the same topic."""
        return next(iter(_sharing(line, self.own)), None)

    def _rewording(self, line: Entry) -> Entry | None:
        """The person's statement that most likely took the place of a learned one."""
        if (rival := self._rival(line)) or not isinstance(line, Production):
            return rival
        own = (each for each in self.was.own if isinstance(each, Production))
        return closest(line, [each for each in own if said_by(each) == said_by(line)])

    def _forebear(self, sense: Entry, vanished: Mapping[str, list[Entry]]) -> Entry | None:
        """The line, no longer learned, of which a new proposal is the next version."""
        candidates = [
            each
            for each in _sharing(sense, vanished)
            if each in self.open or not (each in self.was.present or isinstance(sense, Precedence))
        ]
        standing = [each for each in candidates if each in self.open]
        return closest(sense, standing if is_sole(sense) and standing else candidates)

    def _arrive(self, item: FiledStatement, forebear: Entry | None) -> None:
        sense = item.sense
        is_heir = forebear is not None and forebear in self.open
        if sense in self.adopted:
            self.made.added.add(sense)
        elif forebear is not None and is_heir:
            if sense in self.withheld or self._breaks_caller(forebear, sense):
                self._keep(forebear)
            elif self.vetoes.against(sense) - self.vetoes.against(forebear):
                self._keep(forebear)
                self._overrule(item, self.vetoes.guard(sense))
            else:
                del self.open[forebear]
                self.made.heirs[forebear] = item
                self.learned[sense] = item.entry
        elif forebear is not None or self._is_settled(sense) or self.vetoes.against(sense):
            rival = self.vetoes.guard(sense) or self._rewording(sense) or self._own_start(sense)
            self._overrule(item, rival or (forebear and self._rewording(forebear)))
        elif self.is_closed and is_select(sense):
            self.overruled[sense] = item.entry
            message = f"learning now gives {quoted(sense)}, but you took away `otherwise select`"
            self._note("stays-deleted", f"{message}; it stays out", Position(item.file))
        elif sense not in self.withheld:
            self.made.added.add(sense)
            self.learned[sense] = item.entry

    def _is_settled(self, line: Entry) -> bool:
        """Whether a person has written or deleted the statement of this name or path."""
        if not is_named(line):
            return False
        # An exception for some values says nothing about the rest of a path.
        rivals = [
            each
            for each in _sharing(line, self.own)
            if not (
                isinstance(each, syntax.SelectionRule) and each.action == "omit" and each.condition
            )
        ]
        return bool(rivals or _sharing(line, self.deleted) or self._own_start(line))

    def _own_start(self, line: Entry) -> Entry | None:
        """The person's schema that a first learned one would displace as the start."""
        if not isinstance(line, syntax.Schema) or any(
            isinstance(item.sense, syntax.Schema) for item in self.was.learned
        ):
            return None
        return next((each for each in self.was.own if isinstance(each, syntax.Schema)), None)

    def _overrule(self, item: FiledStatement, rival: Entry | None) -> None:
        self.overruled[item.sense] = item.entry
        if rival:
            message = f"learning now gives {quoted(item.sense)}; your version stays"
            if isinstance(item.sense, syntax.Predicate | syntax.Schema):
                message = f"learning now gives another {quoted(item.sense)}; your version stays"
            self._note("yours-wins", message, rival.at)
        else:
            message = f"learning now gives {quoted(item.sense)} for a line that you deleted"
            self._note("stays-deleted", f"{message}; it stays out", Position(item.file))

    def _breaks_caller(self, old: Entry, new: Entry) -> bool:
        """Whether a person's schema calls a step whose parameters would change."""
        steps = syntax.Predicate | syntax.Schema
        if isinstance(old, steps) and isinstance(new, steps) and old.parameters != new.parameters:
            for line in self.was.own:
                if isinstance(line, syntax.Schema) and ("step", old.name) in needs(line):
                    message = f"learning now gives {quoted(new)}, but this calls {quoted(old)}"
                    self._note("still-needed", f"{message}, which stays", line.at)
                    return True
        return False

    def _retire(self, deleted: Iterable[Entry]) -> None:
        """Tell of each line that a person changed and that is no longer learned."""
        for sense in deleted:
            if rival := self._rewording(sense):
                message = "the line that this replaced is no longer learned; your version stays"
                self._note("yours-wins", message, rival.at)

    def _keep_unreplaced(self, proposals: Iterable[Entry]) -> None:
        """Keep the lines that are withheld, and the productions whose successor was overruled."""
        refused = _by_topic(
            each
            for each in proposals
            if isinstance(each, Production) and each in self.overruled
            if each not in self.was.present
        )
        for sense in list(self.open):
            if sense in self.withheld or _sharing(sense, refused):
                self._keep(sense)

    def _keep_remarked(self, proposals: Iterable[Entry]) -> None:
        """A line with a person's comment is not untouched, so it stays, if no order opposes it."""
        graph = Precedences([*self.was.own, *proposals])
        for item in self.was.learned:
            if item.sense in self.open and self.made.remarks(item):
                if isinstance(item.sense, Precedence | Ordering) and graph.against(item.sense):
                    continue
                self._keep(item.sense)
                message = "this is no longer learned, and stays because it has your comment"
                hint = "delete the line if you do not want it"
                self._note("yours-wins", message, item.statement.at, hint)

    def _keep_needed(self) -> None:
        """Keep what is no longer learned if a line that stays would be left dangling."""
        deleted = set(self.was.deleted)
        staying = [*self.was.own, *(each for each in self.learned if each not in deleted)]
        given = prelude_for(self.was.own)
        have = {symbol for line in (*staying, *given) for symbol in provides(line)}
        spare = defaultdict(list)
        for item in self.open.values():
            for symbol in provides(item.sense):
                spare[symbol].append(item)
        for line in staying:
            for symbol in needs(line):
                for item in () if symbol in have else spare.pop(symbol, ()):
                    if item.sense in self.open:
                        self._keep(item.sense)
                        staying.append(item.sense)
                        message = f"this is no longer learned, and stays for {quoted(line)}"
                        self._note("still-needed", message, item.statement.at)
