"""From a record as the input gives it to a graph of frames (Duboue 2005, 3.1)."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sized
from typing import Any

from igendsl.knowledge.flat_records import PlainKeys, flat_record
from igendsl.knowledge.frames import TYPE, Fact, Frame, Record
from igendsl.knowledge.lists import in_language, merges, note_gap, primary
from igendsl.knowledge.plain import Plain, plain
from igendsl.knowledge.typed import Typed, value_of
from igendsl.knowledge.values import Value
from igendsl.language.diagnostics import IgenError, Position, did_you_mean, fault
from igendsl.language.settings import Settings
from igendsl.language.syntax import Split, Statement, key

MAX_DEPTH = 100
MAX_FACTS = 200_000

ID = "@id"
TRIPLES = "@triples"
GRAPH = "@graph"
VALUE = "@value"
_KEYWORDS = frozenset({ID, TRIPLES, GRAPH, "@context"})
_AS_THEY_ARE = (str, Typed, dict, list)


def local_name(identifier: str) -> str:
    """The last part of a URI or of a prefixed name: `person-1` of `http://a.org/kb#person-1`."""
    return re.split(r"[#/:]", identifier.rstrip("#/"))[-1] or identifier


class Reading:
    """How a domain reads records: its `split` statements and its settings."""

    def __init__(
        self, statements: Iterable[Statement] = (), settings: Settings | None = None
    ) -> None:
        settings = settings or Settings()
        separators: dict[str, list[str]] = {}
        for each in statements:
            if isinstance(each, Split):
                separators.setdefault(key(each.attribute), []).extend(filter(None, each.separators))
        self.splits = {
            name: re.compile("|".join(map(re.escape, sorted(marks, key=len, reverse=True))))
            for name, marks in separators.items()
            if marks
        }
        self.type_keys = frozenset({TYPE, key(settings.type_attribute)})
        self.quoted_strings = settings.quoted_strings
        self.language = primary(settings.language)
        self.keeps_repeats = settings.repeats == "keep"
        self.plain_keys = PlainKeys(self.type_keys | _KEYWORDS | self.splits.keys())

    def record(self, data: Any, root: str | None = None, at: Position | None = None) -> Record:
        """The frames of a dict, a dataclass or a data frame's row. `root` is an entity's id."""
        is_simple = type(data) is dict and root is None and not self.quoted_strings
        is_simple = is_simple and len(data) <= MAX_FACTS
        return (is_simple and flat_record(data, self.plain_keys, at)) or _Graph(self, at).read(
            data, root
        )


class _Graph:
    """One record while it is being read."""

    def __init__(self, reading: Reading, at: Position | None) -> None:
        self.reading = reading
        self.record = Record(at)
        self.named: dict[str, Frame] = {}
        # Python objects may share parts or form cycles. Holding each keeps its id() its own.
        self.objects: dict[int, tuple[Any, Frame]] = {}
        self.open: set[int] = set()  # the objects that are being read, by id()
        self.stated: set[tuple[int, str, str | int, int]] = set()
        self.values = 0

    def read(self, data: Any, root: str | None) -> Record:
        top = self._plain(data, "the record")
        if not isinstance(top, Mapping):
            kind = "nothing" if top is None else "a list" if isinstance(top, list) else "a value"
            hint = 'write it like {"name": "Ada"}'
            raise self._fault(f"a record must be an object with attributes, not {kind}", hint)
        if TRIPLES in top:
            roots = self._triples(top)
        elif GRAPH in top:
            roots = self._graph(top, needs_root=root is None)
        else:
            roots = [self._frame(data, top)]
            self.open.add(id(data))
            self._fill(roots[0], top, 0)
        return self.record.finish(roots if root is None else [self._find(root)])

    def _triples(self, top: Mapping[Any, Any]) -> list[Frame]:
        rows = [self._triple(row, n) for n, row in enumerate(self._listed(top, TRIPLES), 1)]
        self._count(rows)
        for subject, _, _ in rows:
            if subject not in self.named:
                self.named[subject] = self.record.add_frame(subject, subject)
        subjects = list(self.named.values()) or [self.record.add_frame()]
        for subject, attribute, value in rows:
            self._state(self.named[subject], attribute, value, 0, None, links=True)
        self._fill(subjects[0], {k: v for k, v in top.items() if k != TRIPLES}, 0)
        return subjects

    def _triple(self, row: Any, number: int) -> tuple[str, str, Any]:
        cells = self._plain(row, TRIPLES)
        if isinstance(cells, list) and len(cells) == 3:
            subject, attribute = self._plain(cells[0], TRIPLES), self._plain(cells[1], TRIPLES)
            if isinstance(subject, str) and isinstance(attribute, str):
                subject = self._bare(subject)
                if subject and attribute.strip():
                    return subject, attribute, cells[2]
        message = f"row {number} of `@triples` is not [subject, attribute, value]"
        raise self._fault(message, "the subject and the attribute must be text, and not empty")

    def _graph(self, top: Mapping[Any, Any], needs_root: bool) -> list[Frame]:
        listed: dict[Frame, None] = {}
        for number, node in enumerate(self._listed(top, GRAPH), 1):
            attributes = self._plain(node, GRAPH)
            if not isinstance(attributes, Mapping):
                raise self._fault(f"item {number} of `@graph` is not an object")
            frame = self._frame(node, attributes)
            listed[frame] = None
            self._fill(frame, attributes, 0)
        if beside := [name for name in top if name not in _KEYWORDS]:
            raise self._fault(f"`{beside[0]}` stands beside `@graph`", "move it into an entity")
        free = [frame for frame in listed if not frame.incoming] or list(listed)
        if needs_root and len(free) != 1:
            fullest = sorted(listed, key=lambda frame: -sum(map(len, frame.facts.values())))
            some = ", ".join(local_name(frame.id or frame.title) for frame in fullest[:3])
            hint = f"name one with --root, such as {some}" if free else "the graph is empty"
            raise fault(
                "no-root", "cannot tell which entity the text is about", self.record.at, hint
            )
        return free

    def _listed(self, top: Mapping[Any, Any], keyword: str) -> list[Any]:
        rows = self._plain(top[keyword], keyword) or []
        if not isinstance(rows, list):
            raise self._fault(f"`{keyword}` must hold a list")
        if len(rows) > MAX_FACTS:
            raise self._too_many()
        return rows

    def _find(self, root: str) -> Frame:
        if root in self.named:
            return self.named[root]
        found = [name for name in self.named if local_name(name) == root]
        if len(found) == 1:
            return self.named[found[0]]
        if found:
            message, hint = f"several entities are called `{root}`", f"use `{found[0]}` in full"
        else:
            message = f"the record has no entity `{root}`"
            hint = did_you_mean(root, map(local_name, self.named)) or "--root takes an `@id`"
        raise fault("unknown-root", message, self.record.at, hint)

    def _frame(self, source: Any, attributes: Mapping[Any, Any]) -> Frame:
        """The frame that an object describes: the one with its `@id`, or a new one."""
        name = self._plain(attributes[ID], ID) if ID in attributes else None
        if name is not None and not isinstance(name, str):
            raise self._fault("`@id` must be a single value")
        if name:
            frame = self.named[name] = self.named.get(name) or self.record.add_frame(name)
        else:
            frame = self.record.add_frame()
        self.objects[id(source)] = (source, frame)
        return frame

    def _fill(self, frame: Frame, attributes: Mapping[Any, Any], depth: int) -> None:
        keys, facts, filed = self.reading.plain_keys, self.record.facts, frame.facts
        is_simple = depth <= MAX_DEPTH and not self.reading.quoted_strings
        self._count(attributes)
        for attribute, value in attributes.items():
            if is_simple and type(attribute) is str and (name := keys[attribute]):
                # Shortcuts for what most values are: text for a new attribute, and an object.
                kind = type(value)
                if (kind is str or kind is Typed) and name not in filed and (text := value.strip()):
                    held = None if kind is str else value.value
                    fact = Fact(len(facts), frame, attribute, name, text, None, held)
                    facts.append(fact)
                    filed[name] = [fact]
                    continue
                if kind is dict and VALUE not in value:
                    self._link(frame, attribute, value, value, depth + 1)
                    continue
                if depth and (kind is str or kind is Typed) and not value.strip():
                    frame.note_blank(name)
            if attribute not in _KEYWORDS:
                if value is None and depth:
                    frame.note_blank(key(str(attribute)))
                self._state(frame, str(attribute), value, depth, None)
            elif attribute in (TRIPLES, GRAPH):
                raise self._fault(f"`{attribute}` can stand only at the top of a record")
            else:
                self.values -= 1  # an id or a context is no value

    def _state(
        self,
        frame: Frame,
        attribute: str,
        value: Any,
        depth: int,
        earlier: dict[str | int, int] | None,
        links: bool = False,
    ) -> None:
        """Add the facts that one attribute's value gives. `links`: text may name a subject.

        `earlier` counts the texts and the objects so far in the list that holds the value.
        """
        if depth > MAX_DEPTH:
            message = f"`{attribute}` is nested deeper than the limit of {MAX_DEPTH} levels"
            raise fault("too-deep", message, self.record.at, "link entities by `@id` in `@graph`")
        held = value if type(value) in _AS_THEY_ARE else self._plain(value, attribute)
        earlier = {} if earlier is None else earlier
        if isinstance(held, str):
            self._atoms(frame, attribute, held, earlier, links)
        elif isinstance(held, list):
            self._count(held)
            for item in in_language(held, self.reading.language):
                before = len(self.record.facts)
                self._state(frame, attribute, item, depth + 1, earlier, links)
                if len(self.record.facts) == before and not isinstance(item, list):
                    note_gap(frame, key(attribute))
        elif held is not None and VALUE in held:
            self._state(frame, attribute, held[VALUE], depth + 1, earlier)
        elif held is not None:
            if id(value) in earlier and id(value) not in self.open:
                value = dict(held)  # listed twice, it is two items unless it has an `@id`
            earlier[id(value)] = 1
            self._link(frame, attribute, value, held, depth + 1)

    def _count(self, values: Sized) -> None:
        self.values += len(values)
        if self.values > MAX_FACTS:
            raise self._too_many()

    def _atoms(
        self, frame: Frame, attribute: str, text: str, earlier: dict[str | int, int], links: bool
    ) -> None:
        name, value = key(attribute), value_of(text)
        text = self._bare(text)
        split = None if value is not None else self.reading.splits.get(name)
        for piece in _pieces(text, split) if split else (text,):
            if not piece:
                continue
            if name in self.reading.type_keys:
                if self._add(frame, TYPE, TYPE, piece, None):
                    frame.types += (piece,)
                continue
            turn = earlier.get(piece, 0)
            earlier[piece] = turn + 1
            if turn and not self.reading.keeps_repeats and merges(piece, value):
                continue
            target = self.named.get(piece) if links else None
            # A value that spells its own subject is that name; as a link it would read "it".
            target = None if target is frame else target
            self._add(frame, attribute, name, piece, target, value, turn)

    def _link(
        self, frame: Frame, attribute: str, source: Any, held: Mapping[Any, Any], depth: int
    ) -> None:
        known = self.objects.get(id(source))
        target = known[1] if known else self._frame(source, held)
        self._add(frame, attribute, key(attribute), target.label or "", target)
        if known:
            return
        self.open.add(id(source))
        self._fill(target, held, depth)
        self.open.remove(id(source))
        if not target.facts and target.id is None:
            # An object with no values is missing, like an empty list: take back its link and frame.
            link = self.record.facts.pop()
            self.record.frames.pop()
            frame.facts[link.key].pop()
            if not frame.facts[link.key]:
                del frame.facts[link.key]
            self.stated.discard((frame.index, link.key, target.index, 0))
            del self.objects[id(source)]

    def _add(
        self,
        frame: Frame,
        attribute: str,
        name: str,
        text: str,
        target: Frame | None,
        value: Value | None = None,
        turn: int = 0,
    ) -> bool:
        """State a fact, unless it has been stated. `turn` tells apart the repeats in one list."""
        facts = self.record.facts
        if name in frame.facts:  # only now can anything be a repeat
            first = frame.facts[name][0]
            self.stated.add(
                (frame.index, name, first.target.index if first.target else first.text, 0)
            )
            content = (frame.index, name, text if target is None else target.index, turn)
            if content in self.stated:
                return False
            self.stated.add(content)
        if len(facts) >= MAX_FACTS:
            raise self._too_many()
        self.record.file(Fact(len(facts), frame, attribute, name, text, target, value))
        return True

    def _bare(self, text: str) -> str:
        """The value without the spaces around it, nor its quotes if the domain says so."""
        text = text.strip()
        if self.reading.quoted_strings and len(text) > 1 and text[0] == text[-1] == '"':
            return text[1:-1].strip()
        return text

    def _plain(self, value: Any, place: str) -> Plain:
        try:
            return plain(value)
        except TypeError as error:
            hint = "give text, a number, a date, a list, a dict or a dataclass"
            raise self._fault(f"{place} holds {error}, which has no words", hint) from None

    def _too_many(self) -> IgenError:
        message = f"the record holds more than the limit of {MAX_FACTS:,} values"
        return fault("too-many-facts", message, self.record.at, "split it into several records")

    def _fault(self, message: str, hint: str = "") -> IgenError:
        return fault("bad-record", message, self.record.at, hint)


def _pieces(text: str, separator: re.Pattern[str]) -> list[str]:
    """The text between the separators that stand outside round brackets, if those all close."""
    if not 0 < text.count("(") == text.count(")"):
        return [each.strip() for each in separator.split(text)]
    pieces, start, read, depth = [], 0, 0, 0
    for found in separator.finditer(text):
        depth += text.count("(", read, found.start()) - text.count(")", read, found.start())
        read = found.start()
        if depth <= 0:
            pieces.append(text[start:read].strip())
            start = found.end()
    return [*pieces, text[start:].strip()]
