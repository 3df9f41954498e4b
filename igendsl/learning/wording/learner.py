"""From matched texts to a grammar and its examples."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from igendsl.knowledge.frames import Record
from igendsl.knowledge.pool import Pool
from igendsl.language import syntax
from igendsl.language.compiler import prelude_for
from igendsl.language.formatter import format_statements
from igendsl.language.syntax import Example, Name, Path, Setting, Statement, key
from igendsl.learning import tuning
from igendsl.learning.detection import is_untranslated
from igendsl.learning.matching.cues import Cues
from igendsl.learning.matching.numerals import Numerals
from igendsl.learning.matching.sources import compounds, word_form
from igendsl.learning.training import Training
from igendsl.learning.verdicts import SentenceVerdict
from igendsl.learning.wording import formats, references
from igendsl.learning.wording.articles import settle_articles, settle_counted
from igendsl.learning.wording.attributes import Attributes
from igendsl.learning.wording.candidates import Candidates
from igendsl.learning.wording.choosing import Chooser
from igendsl.learning.wording.claims import Claims
from igendsl.learning.wording.closings import closing_kinds
from igendsl.learning.wording.company import joined_clauses
from igendsl.learning.wording.composition import Composability
from igendsl.learning.wording.conditions import WordConditions
from igendsl.learning.wording.covering import Wording
from igendsl.learning.wording.cutting import S
from igendsl.learning.wording.descriptions import mark_descriptions
from igendsl.learning.wording.evidence import Evidence
from igendsl.learning.wording.examples import learn_examples
from igendsl.learning.wording.gaps import learn_gaps
from igendsl.learning.wording.genders import Articles, settle_genders
from igendsl.learning.wording.guards import Guards
from igendsl.learning.wording.harvesting import Fits, harvest
from igendsl.learning.wording.heads import defining_tags, with_nouns
from igendsl.learning.wording.kinds import GONE, Kinds
from igendsl.learning.wording.label_nouns import with_sound_nouns
from igendsl.learning.wording.marks import POSSESSIVE, MarkedText, mark_texts
from igendsl.learning.wording.places import connected, place_rules, with_circumstances
from igendsl.learning.wording.reasons import verdicts_on
from igendsl.learning.wording.respellings import settle_codes
from igendsl.learning.wording.sentences.learner import Planned, with_sentences
from igendsl.learning.wording.shapes import free_orders, learn_shapes
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.tense import PAST, Tense, end_signs, in_present, learn_tense
from igendsl.learning.wording.value_words import ValueWords
from igendsl.learning.wording.writing import Writer, section
from igendsl.packs import Pack
from igendsl.realizing.suiting import demands


@dataclass(frozen=True, slots=True)
class Wordings:
    """`rules` are the rules and `let`s that the grammar needs. `unworded` tags have no wording.

    The `closing` kinds of text end with the sentence that says their kind.
    """

    grammar: list[Statement]
    examples: list[Example]
    rules: list[Statement]
    unworded: list[str]
    verdicts: list[SentenceVerdict]
    closing: list[str]


def learn_wording(
    cues: Cues,
    pools: Mapping[Record, Pool],
    training: Training,
    planned: Planned,
    standing: Collection[Statement] = (),
    fits: Fits | None = None,
) -> Wordings:
    """`pools` holds each record's selected facts, and `standing` what was learned before.

    `planned` gives the order of a pool's tags. `fits` may refuse a cut, going by a tree.
    """
    conditions, subjects = training.conditions, training.subject_of
    prelude = prelude_for(training.known)
    attributes = Attributes(pools, subjects, conditions, training.pack)
    language = training.pack.language
    native = [t for t in cues.texts if not is_untranslated(t.record, t.text, language)]
    texts = mark_texts(native, pools, subjects, training.pack)
    codes = settle_codes(texts, attributes)
    tagger = Tagger(texts, training.pack)
    spellings = [*formats.learn_formats(texts, attributes, conditions.settings), *codes]
    descriptions = mark_descriptions(texts, tagger)
    spellings += settle_articles(texts, attributes, tagger)
    spellings += settle_counted(texts, attributes, tagger)
    genders = settle_genders(texts, tagger)
    found = harvest(texts, tagger, fits)
    tense = learn_tense(found.templates, tagger)
    templates = with_nouns(in_present(found.templates, tense, tagger), attributes, tagger)
    templates = with_sound_nouns(templates, attributes, tagger)
    declared = (
        s.name for s in (*prelude, *training.known) if isinstance(s, syntax.TypeDeclaration)
    )
    kinds = Kinds(
        pools,
        references.nouns_for(texts, tagger),
        [*declared, *training.pack.hooks.kinds(), "person", "name", "text", "number"],
        standing,
        training.pack.hooks.kinds(),
    )
    evidence = Evidence(
        templates,
        texts,
        cues,
        attributes,
        tagger,
        Numerals(conditions.settings),
        kinds,
        WordConditions(texts, tagger, conditions),
        Articles(templates, tagger, genders),
    )
    guards = Guards(attributes, evidence, tagger, kinds, defining_tags(templates))
    writer = Writer(attributes, tagger, tense, guards)
    kind = key(cues.kind.attribute) if cues.kind else None
    before = set(standing)
    candidates = Candidates(
        templates,
        evidence,
        attributes,
        kind,
        {key(tag.name) for text in texts for tag in text.companions},
        tagger,
        Claims(texts, tagger),
        Composability(templates, evidence, attributes, tagger),
    )
    chooser = Chooser(
        candidates, ValueWords(texts), lambda w: bool(before) and writer.production(w) in before
    )
    chosen = [w for w in chooser.choose() if guards.can_write(w) and _is_short(w, writer)]
    if kind is None:
        chosen = [w for w in chosen if _fits(writer.production(w), attributes, training.pack)]
    wordings = connected(with_circumstances(chosen, attributes.spelling), tagger)
    plain = texts if fits is None else ()
    wordings, safe, models = with_sentences(wordings, plain, candidates, conditions, tense, planned)
    spellings += formats.unfitted(texts, attributes, tagger) if models else []
    referring = references.learn_references(texts, found.relatives, descriptions, kinds, tagger)
    gaps = learn_gaps(texts, tagger)
    categories = {each.template.category for each in wordings}
    phrases = list(writer.grouped(wordings, kind))
    productions = [
        *phrases,
        *section("What a record lacks", gaps.grammar),
        *section(
            "Sentences",
            [
                *learn_shapes(texts, categories, prelude, tagger, not safe),
                *free_orders(categories, tagger),
                *joined_clauses(phrases, texts, attributes, tagger, referring.neuter),
                *found.shapes,
            ],
        ),
        *section("How phrases follow one another", [*place_rules(wordings, tagger)]),
    ]
    grammar = [
        Setting("ranker", ("expected",)),
        *_habits(texts, training, cues),
        *section(
            "Kinds of entity", list(kinds.declarations(_types([*productions, *referring.grammar])))
        ),
        *section("How values are written", spellings),
        *section(
            "References and tense",
            [
                *training.names,
                *_usual_names(pools, prelude),
                *genders,
                *referring.grammar,
                *_features(tense or Tense(end_signs(attributes, tagger) if kinds else ()), kinds),
            ],
        ),
        *productions,
    ]
    worded = {tag for each in wordings for tag, _ in each.template.sources}
    marked = {tag.name for text in texts for mark in text.marks() for tag in mark.tags}
    unworded = sorted(name for name in marked if key(name) not in worded)
    examples = learn_examples(
        models or texts, found.says, attributes, _vocabulary([*grammar, *prelude], tagger), before
    )
    tested = dict.fromkeys(
        term
        for each in wordings
        for test in each.tests
        for term in test.terms
        if term.name or key(term.field[0]) not in dict(each.template.sources)
    )
    consults: list[Statement] = [syntax.SelectionRule("consult", Path.of(s)) for s in tense.signs]
    consults += [
        syntax.Let(Path.of(*t.field), t.formula)
        if t.name
        else syntax.SelectionRule("consult", Path.of(*t.field))
        for t in sorted(tested, key=lambda term: term.field)
    ]
    verdicts = verdicts_on(texts, templates, evidence, cues, tagger, safe)
    rules = list(dict.fromkeys([*referring.rules, *consults, *gaps.rules]))
    closing = closing_kinds(wordings, texts, kind)
    return Wordings(grammar, examples, rules, unworded, verdicts, closing)


def _is_short(wording: Wording, writer: Writer) -> bool:
    """Whether its lines can be read at a glance. One of a single fact is needed however long."""
    lines = format_statements([writer.production(wording)]).splitlines()
    is_needed = len(wording.template.sources) == 1 or wording.template.category == S
    return is_needed or max(map(len, lines)) <= tuning.LONGEST_LINE


def _fits(production: syntax.Production, attributes: Attributes, pack: Pack) -> bool:
    """Whether some values suit it. One that would give way for all is a line of no use."""
    for slot, demand in demands(production, pack):
        some = sorted(attributes.values[key(slot.name)].values())[: tuning.VALUES_SAMPLED]
        if some and all(map(demand.fails_alone, some)) and all(map(demand.fails_listed, some)):
            return False
    return True


def _types(statements: Iterable[Statement]) -> set[str]:
    nodes = (node for statement in statements for node in syntax.walk(statement))
    return {node.text for node in nodes if isinstance(node, Name)}


def _habits(texts: Sequence[MarkedText], training: Training, cues: Cues) -> Iterator[Setting]:
    """The settings for the writers' capitals and punctuation, and for kinds of text."""
    given = {each.name for each in training.known if isinstance(each, Setting)}
    shares = {
        "capitals": sum(each.text.lstrip()[:1].islower() for each in texts),
        "closing_stop": sum(each.stops[-1:] == [""] for each in texts),
    }
    for name, count in shares.items():
        if name not in given and count >= tuning.NEARLY_ALL * len(texts):
            yield Setting(name, ("false",))
    if "serial_comma" not in given and _has_serial_comma(texts, training.pack.conjunctions):
        yield Setting("serial_comma", ("true",))
    if cues.kind and "fallback" not in given:
        yield Setting(
            "fallback", ("off",), comment=f"it would print `{cues.kind.attribute}` as a fact"
        )


def _has_serial_comma(texts: Sequence[MarkedText], conjunctions: Mapping[str, str]) -> bool:
    """Whether most lists of short items have a comma before their `and`."""
    last = re.escape(conjunctions.get("and", "&"))
    lists = re.compile(rf"(?:, [^\s,.]+(?: [^\s,.]+)?){{2}}(,?) {last} ")
    commas = [bool(comma) for each in texts for comma in lists.findall(each.text)]
    return sum(commas) >= tuning.LEAST_SUBJECTS and 2 * sum(commas) > len(commas)


def _features(tense: Tense, kinds: Kinds) -> Iterator[Statement]:
    signs = (syntax.IsA(Path.of("x", each), Name("present")) for each in tense.signs)
    tests = (*signs, *filter(None, [kinds.seems("x", GONE)]))
    if tense or tests:
        test = syntax.Or(tests) if tests[1:] else next(iter(tests), None)
        yield syntax.Features("x", (Name(PAST),), test)


def _usual_names(pools: Mapping[Record, Pool], prelude: Iterable[Statement]) -> list[Statement]:
    """The prelude's `name` statements that the records use, repeated where a person will look."""
    names = (pool.name(frame) for pool in pools.values() for frame in pool.record.frames)
    used = {name.rule for name in names if name and name.rule}
    return [e for e in prelude if isinstance(e, syntax.Naming) and e.at in used and not e.condition]


def _vocabulary(statements: Iterable[Statement], tagger: Tagger) -> set[str]:
    """Every word that a production can write."""
    words = {POSSESSIVE, *tagger.words("articles")}
    for node in (node for statement in statements for node in syntax.walk(statement)):
        if isinstance(node, syntax.Words):
            words.update(word_form(each.text) for each in compounds(node.text, 0, len(node.text)))
        elif isinstance(node, syntax.WordForm):
            readings = tagger.pack.lexicon.readings(node.word)
            words.update(form for each in readings for form in each.lexeme.forms.values())
    return words
