"""A domain's productions, compiled a few at a time as records first need them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from threading import RLock

from igendsl.engine.network import Network
from igendsl.knowledge.conditions import Conditions
from igendsl.language import syntax
from igendsl.language.program import PHRASAL, FiledProduction, Program, slots
from igendsl.language.syntax import ANY, START, conjuncts, key
from igendsl.packs import Pack
from igendsl.realizing.guards import ATTRIBUTE, Check, Guard, compile_guard
from igendsl.realizing.merit import PRIORITY
from igendsl.realizing.patterns import Pattern, rule_of
from igendsl.realizing.productions import Registry, compile_production
from igendsl.realizing.repertoire import Family, Repertoire, families_of
from igendsl.realizing.resolving import Derivations
from igendsl.realizing.rules import Rule
from igendsl.realizing.suiting import Suiting
from igendsl.realizing.terms import Vocabulary

CACHED_REPERTOIRES = 1024
_FALLBACK_STEP = 32
"""The priority between two ranks of the fallback. Lesser faults have the room within it."""

_LAST = 1 << 62
_FIRST_PATTERN = 1 << 32
"""Patterns are numbered after any rule of an earlier stage, so that one engine can hold both."""


class Grammar:
    """`network` matches the rules' patterns. Hold `lock` to use it, since it grows.

    `repertoire(keys, category)` has all that an input with those tags can use.
    """

    def __init__(self, program: Program, conditions: Conditions, pack: Pack) -> None:
        self.vocabulary = Vocabulary(pack)
        self.pack = pack
        self.network = Network()
        self.resolve = Derivations().resolve
        self.lock = RLock()
        self.banned = [self.vocabulary.words(ban.phrase) for ban in program.all(syntax.Ban)]
        self.together = [[key(t.name) for t in each.tags] for each in program.all(syntax.Together)]
        self.repertoire = lru_cache(CACHED_REPERTOIRES)(self._repertoire)
        self._program, self._entries = program, program.productions
        suiting = Suiting(conditions, pack, program.all(syntax.Format))
        self._conditions = suiting.conditions
        self._types = {key(each.name) for each in program.all(syntax.TypeDeclaration)}
        self._registry = Registry(self.vocabulary, self._check, self._match, suiting.clauses)
        self._checks: dict[Guard, Check] = {}
        self._patterns: dict[Pattern, int] = {}
        self._by_pattern: dict[int, list[Rule]] = {}
        self._sections: dict[str, list[Family]] = {}
        self._needs: dict[str, list[tuple[frozenset[str], str]]] = {}
        self._worded: dict[str, str] = {}
        for section in self._entries:
            if section != PHRASAL:
                tags = section.split(" ")
                self._needs.setdefault(tags[0], []).append((frozenset(tags), section))
                self._worded |= {tag: section for tag in tags if tag not in self._worded}

    def everything(self) -> None:
        """Put the patterns of all productions in the network."""
        for section in self._entries:
            self._section(section)

    def rules_at(self, pattern: int) -> list[Rule]:
        """The rules and branches, among those compiled so far, whose pattern has this number."""
        return self._by_pattern.get(pattern, [])

    def phrasal(self) -> list[Rule]:
        """The rules that need no tag."""
        families = self._section(PHRASAL) if PHRASAL in self._entries else []
        return [rule for family in families for rule in family.rules]

    def production_for(self, tag: str) -> syntax.Production | None:
        """A production that can say the tag, if there is one."""
        section = self._worded.get(tag)
        return self._entries[section][0].production if section else self._optional.get(tag)

    @cached_property
    def _optional(self) -> dict[str, syntax.Production]:
        """The first production with each tag in brackets. To find them, all must be read."""
        found: dict[str, syntax.Production] = {}
        for _, production, *_ in self._program.entries():
            if any(isinstance(item, syntax.Bracket | syntax.Filtered) for item in production.items):
                for slot in slots(production):
                    found.setdefault(key(slot.name), production)
        return found

    def _repertoire(self, keys: frozenset[str], category: str) -> Repertoire:
        sections = [PHRASAL] * (PHRASAL in self._entries)
        for tag in sorted(keys):
            sections += [name for needs, name in self._needs.get(tag, ()) if needs <= keys]
        families = [family for name in sections for family in self._section(name)]
        return Repertoire(families, category or START)

    def _section(self, name: str) -> list[Family]:
        """The productions that need one set of tags, by category."""
        if name not in self._sections:
            with self.lock:
                self._sections[name] = self._sections.get(name) or self._load(self._entries[name])
        return self._sections[name]

    def _load(self, entries: Sequence[FiledProduction]) -> list[Family]:
        rules = [compile_production(each, self._registry) for each in entries]
        _rank_fallbacks(filter(_is_fallback, rules))
        by_hand = (rule for rule, entry in zip(rules, entries, strict=True) if not entry.learned)
        _find_special_cases(rule for rule in by_hand if not _is_fallback(rule))
        for part in (part for rule in rules for part in rule.with_branches()):
            self._by_pattern.setdefault(part.match, []).append(part)
        return list(families_of(rules, {entry.number for entry in entries if entry.learned}))

    def _check(self, guard: Guard) -> Check:
        """Equal guards share all but their position, which notes give."""
        check = self._checks.get(guard)
        if check is None:
            check = compile_guard(guard, f"?{len(self._checks)}", self._conditions, self._types)
            self._checks[guard] = check
        return check._replace(guard=guard)

    def _match(self, pattern: Pattern) -> int:
        number = self._patterns.get(pattern)
        if number is None:
            number = self._patterns[pattern] = _FIRST_PATTERN + len(self._patterns)
            self.network.extend([rule_of(pattern, number)])
        return number


def _is_fallback(rule: Rule) -> bool:
    return any(name == ANY for (name, _), _ in rule.pattern.tags)


def _rank_fallbacks(rules: Iterable[Rule]) -> None:
    """A `$*` production ranks below all others.

    Those that test the attribute's name come first, in order; those with no subject come last.
    """

    def standing(rule: Rule) -> int:
        nodes = (node for each in rule.checks for node in syntax.walk(each.guard.condition))
        if any(isinstance(node, syntax.Step) and node.name == ATTRIBUTE for node in nodes):
            return rule.number - _LAST
        return 0 if rule.production.head.arguments else 1

    standings = {rule: standing(rule) for rule in rules}
    ranks = {each: rank for rank, each in enumerate(sorted(set(standings.values())), 1)}
    for rule, each in standings.items():
        rule.priority -= _FALLBACK_STEP * ranks[each]
        rule.merit -= _FALLBACK_STEP * ranks[each] * PRIORITY


def _find_special_cases(rules: Iterable[Rule]) -> None:
    """Tell each rule of those that say the same, on its condition and more."""
    rivals: dict[object, list[tuple[Rule, set[syntax.Condition]]]] = {}
    for rule in rules:
        tags = tuple([name for (name, _), _ in rule.pattern.tags])
        phrases = tuple(sorted(use.category for use in rule.uses if use.category))
        says = (tags, ()) if tags else (rule.production.head.name, phrases)
        rivals.setdefault(says, []).append((rule, set(conjuncts(rule.production.condition))))
    for each in rivals.values():
        for rule, parts in each:
            rule.specials = tuple([other for other, more in each if parts < more])
