"""The pairs as the learned domain will read them, with its language and its names."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import Record
from igendsl.language.compiler import prelude_for
from igendsl.language.languages import pack_for
from igendsl.language.settings import Settings
from igendsl.language.syntax import Naming, Setting, Split, Statement, key
from igendsl.learning.computed import ParallelLists, learn_parallel_lists, with_items
from igendsl.learning.corpus import Source
from igendsl.learning.detection import detect_language, detect_spellings
from igendsl.learning.matched import Pair
from igendsl.learning.matching import learn_names, learn_splits
from igendsl.learning.matching.aligning import read_all
from igendsl.learning.matching.language import Language
from igendsl.learning.stages import Options
from igendsl.learning.subjects import Subject, entity_names, subject_of
from igendsl.packs import Pack


@dataclass(frozen=True, slots=True)
class Training:
    """`known` has a person's statements with all that were learned so far.

    Of those, `reading` are the settings for records, and `writing` those for texts.
    """

    pairs: list[Pair]
    subjects: list[Subject]
    conditions: Conditions
    pack: Pack
    known: list[Statement]
    reading: list[Setting]
    writing: list[Setting]
    splits: list[Split]
    names: list[Naming]

    @property
    def subject_of(self) -> dict[Record, Subject]:
        return {pair.record: each for pair, each in zip(self.pairs, self.subjects, strict=True)}

    def computed(self, lists: Sequence[ParallelLists]) -> Training:
        """With the facts of a person's `let` lines, and an item for each place in the lists."""
        names = [name for each in lists for name in each.names if name not in self.names]
        pairs = with_items(self.pairs, lists, self.known, self.conditions)
        return replace(self, pairs=pairs, known=[*self.known, *names], names=[*self.names, *names])

    def keeping_repeats(self, sources: Sequence[Source]) -> Training:
        """With each value that a list repeats, if the records have parallel lists that need it."""
        setting = Setting("repeats", ("keep",), comment="parallel lists need every place")
        roots = (root for pair in self.pairs for root in pair.record.roots if root.label is None)
        is_set = any(isinstance(s, Setting) and s.name == setting.name for s in self.known)
        if is_set or not any(facts[1:] for root in roots for facts in root.facts.values()):
            return self
        known = [*self.known, setting]
        pairs = read_all([(each.data, each.texts, each.at) for each in sources], known)
        sizes = ([len(pair.record.facts) for pair in each] for each in (pairs, self.pairs))
        if next(sizes) == next(sizes) or not any(learn_parallel_lists(pairs, known)):
            return self
        return replace(self, pairs=pairs, known=known, reading=[*self.reading, setting])

    def on(self, records: Mapping[Record, Record]) -> Training:
        """With each record replaced by the copy that has further facts."""
        pairs = [replace(p, record=records.get(p.record, p.record)) for p in self.pairs]
        return replace(self, pairs=pairs)


def read_training(
    sources: Sequence[Source],
    written: Sequence[Statement],
    kept: Sequence[Statement],
    options: Options,
    keeps_splits: bool = False,
) -> Training:
    """Read the pairs under a person's `written` statements and the learned ones that are `kept`."""
    rows = [(each.data, each.texts, each.at) for each in sources]
    theirs = {each.name: each for each in written if isinstance(each, Setting)}
    pairs = read_all(rows, [*written, *kept])
    reading = [each for each in detect_spellings(pairs) if each.name not in theirs]
    writing = []
    if options.language or "language" not in theirs:
        writing.append(Setting("language", (options.language or detect_language(pairs),)))
    settings = Settings().changed(
        [*(s for s in theirs.values() if s.name != "schema"), *reading, *writing]
    )
    pack = pack_for(settings.language, written)
    if (
        pack.language.partition("-")[0].partition("_")[0] != Settings().language
        and "fallback" not in theirs
    ):
        writing.append(Setting("fallback", ("off",), comment="it would use the attributes' names"))
    split = {key(each.attribute) for each in written if isinstance(each, Split)}
    splits = (
        []
        if keeps_splits
        else [
            s
            for s in learn_splits(pairs, Language([*written, *writing]))
            if key(s.attribute) not in split
        ]
    )
    if splits:
        pairs = read_all(rows, [*written, *splits])
    names = [each for each in kept if isinstance(each, Naming)] or learn_names(
        pairs, [*written, *writing]
    )
    known = [
        *written,
        *reading,
        *writing,
        *(e for e in kept if isinstance(e, Split)),
        *splits,
        *names,
    ]
    if not pack.word_class("cut_at"):  # The texts are matched by the names that will be printed.
        known += [each for each in prelude_for(known) if isinstance(each, Naming)]
    called = entity_names(known)
    subjects = [subject_of(pair.record, called) for pair in pairs]
    return Training(
        pairs, subjects, Conditions(settings), pack, known, reading, writing, splits, names
    )
