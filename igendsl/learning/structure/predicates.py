"""The rows of an outline as predicates and calls, under plain names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from igendsl import packs
from igendsl.language import syntax
from igendsl.language.formatter import INDENT, WIDTH, format_node
from igendsl.language.syntax import ANYTHING, Argument, Call, Name, Parameter, Path, Predicate, Step
from igendsl.language.tokens import RESERVED
from igendsl.learning.evidence import hint
from igendsl.learning.structure.mentions import Sayable
from igendsl.learning.structure.outline import OutlineRow
from igendsl.learning.structure.topics import ROOT, Topic
from igendsl.text.identifiers import attribute_words

SELF = "self"
SCHEMA = "document"
_SPECIAL = (ANYTHING, SCHEMA, SELF, "paragraph", "sentence", "required", "optional", "value")
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The induced predicates, and by its number the call of each row that is not a loop."""

    predicates: tuple[Predicate, ...]
    calls: Mapping[int, Call]


class Namer:
    """Gives out names that no keyword, written predicate or earlier name has."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {*RESERVED, *_SPECIAL, *taken}

    def name(self, *wishes: Sequence[str]) -> str:
        """The first of the wishes, each a list of words, that is free; else one made free."""
        names = ["_".join(words) for words in wishes if words] or ["facts"]
        names = [f"the_{name}" if name[0].isdigit() else name for name in names]
        spare = [f"its_{names[0]}", *(f"{names[0]}_{n}" for n in range(2, len(self._taken) + 3))]
        chosen = next(name for name in (*names, *spare) if name not in self._taken)
        self._taken.add(chosen)
        return chosen


def words_of(*names: str) -> list[str]:
    """The words of attribute names, in lower case."""
    return [word for name in names for word in _WORD.findall(attribute_words(name).lower())]


def vocabulary(
    rows: Sequence[OutlineRow], written: Sequence[Predicate], taken: Iterable[str]
) -> Vocabulary:
    """A predicate for each row of attributes, and a call for those and for the written ones."""
    variables, namer = {ROOT: SELF}, Namer()
    for row in rows:
        if not row.items:
            variables[row.topic] = namer.name(*_wishes(row.topic))
    namer, by_name = Namer(taken), {each.name: each for each in written}
    predicates, calls = [], {}
    for number, row in enumerate(rows):
        if row.items and (name := row.items[0].predicate):
            calls[number] = _written_call(by_name[name], row.items[0], variables)
        elif row.items:
            name = namer.name(*_names(row, variables[row.topic], row.host == number - 1))
            predicate = _predicate(name, row, variables, _rivals(rows, number))
            predicates.append(predicate)
            calls[number] = call_of(name, *(each.name for each in predicate.parameters))
    return Vocabulary(tuple(predicates), calls)


def call_of(name: str, *variables: str) -> Call:
    return Call(name, tuple(Argument(Name(each)) for each in variables))


def _wishes(topic: Topic) -> list[list[str]]:
    last = words_of(topic.path[-1])
    if topic.kind:
        return [[*words_of(topic.kind[1]), *last], [*words_of(topic.kind[1], *topic.path)]]
    return [last, words_of(*topic.path), ["other", *last]]


def _names(row: OutlineRow, variable: str, leads: bool) -> list[list[str]]:
    """A word that the attributes share, as `birth` in `birth date` and `birth place`; else one."""
    each = [words_of(*item.path) for item in row.items if item.path] or [[]]
    minor = packs.load("en").word_class("function_words")  # attributes are mostly named in English
    common = [w for w in each[0] if all(w in words for words in each) and w not in minor]
    first = min(each, key=lambda words: sum(words[:1] == other[:1] for other in each) < 2)
    shared = first[:1] if sum(first[:1] == other[:1] for other in each) > 1 else []
    heads = [words_of(head) for head in dict.fromkeys(i.path[0] for i in row.items if i.path)]
    pair = [*heads[0], "and", *heads[1]] if [*map(len, heads)] == [1, 1] else []
    wishes = [common if len(each) > 1 else [], pair, shared, *each]
    if row.topic == ROOT:
        return wishes
    return [[variable] if leads else [], *([variable, *words] for words in wishes if words)]


def _rivals(rows: Sequence[OutlineRow], number: int) -> list[Topic]:
    """The later loops that want some of the frames that this row's topic could take."""
    topic = rows[number].topic
    return [
        row.topic
        for row in rows[number:]
        if not row.items and row.topic.path == topic.path and row.topic != topic
    ]


def _predicate(
    name: str, row: OutlineRow, variables: Mapping[Topic, str], rivals: Sequence[Topic]
) -> Predicate:
    topic, own = row.topic, variables[row.topic]
    parameters, conditions = [own], list[syntax.Condition]()
    if host := topic.host:
        start = ROOT if topic.relation else host
        parameters = [*dict.fromkeys((variables[start], variables[host])), own]
        way = Path.of(variables[start], *topic.path[len(start.path) :])
        conditions.append(syntax.Compare(Path.of(own), "=", way))
        if topic.relation:
            related = Path((Step(own), *topic.relation))
            conditions.append(syntax.Compare(related, "=", Path.of(variables[host])))
        conditions += _guards(topic, own, rivals)
    says = _says([Path.of(own, *item.path) for item in row.items])
    body: list[syntax.Where | syntax.Say] = [*map(syntax.Where, conditions), *says]
    return Predicate(name, tuple(map(Parameter, parameters)), tuple(body), comment=hint(row.texts))


def _says(paths: Sequence[Path]) -> list[syntax.Say]:
    """One `say`, or as many as it takes to keep the lines short."""
    say = syntax.Say(tuple(paths))
    if len(paths) == 1 or len(INDENT + format_node(say)) <= WIDTH:
        return [say]
    return _says(paths[: len(paths) // 2]) + _says(paths[len(paths) // 2 :])


def _guards(topic: Topic, variable: str, rivals: Sequence[Topic]) -> list[syntax.Condition]:
    """Keep a topic to its own kind, and off the frames that a later loop is there for."""
    guards: list[syntax.Condition] = []
    if topic.kind:
        attribute, value = topic.kind
        guards.append(syntax.Compare(Path.of(variable, attribute), "=", syntax.Constant(value)))
    elif kinds := sorted({each.kind for each in rivals if each.kind}):
        values = tuple(syntax.Constant(value) for _, value in kinds)
        guards.append(syntax.Not(syntax.Member(Path.of(variable, kinds[0][0]), values)))
    relation = next((each.relation for each in rivals if each.relation), ())
    if relation and not topic.relation:
        guards.append(syntax.Not(syntax.Exists(Path((Step(variable), *relation)))))
    return guards


def _written_call(predicate: Predicate, item: Sayable, variables: Mapping[Topic, str]) -> Call:
    """By position as far as no parameter is skipped, then by name."""
    positions = {each.name: place for place, each in enumerate(predicate.parameters)}
    arguments = (
        Argument(Name(variables[topic]), None if positions[name] == place else Name(name))
        for place, (name, topic) in enumerate(item.arguments)
    )
    return Call(predicate.name, tuple(arguments))
