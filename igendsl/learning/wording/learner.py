"""From matched texts to a grammar and its examples."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from igendsl.knowledge.frames import Record
from igendsl.knowledge.pool import Pool
from igendsl.language import syntax
from igendsl.language.compiler import prelude
from igendsl.language.syntax import Example, Setting, Statement
from igendsl.learning.matched import MatchedText
from igendsl.learning.wording import formats, references
from igendsl.learning.wording.analogy import event_productions, learn_analogies
from igendsl.learning.wording.articles import learn_articles, settle_articles
from igendsl.learning.wording.attributes import Attributes
from igendsl.learning.wording.choosing import Chooser
from igendsl.learning.wording.examples import learn_examples
from igendsl.learning.wording.lexicon import Lexicon
from igendsl.learning.wording.licensing import Licences
from igendsl.learning.wording.marks import POSSESSIVE, mark_texts, words_inside_values, words_of
from igendsl.learning.wording.templates import Fits, harvest, regrouped
from igendsl.learning.wording.tense import learn_tense
from igendsl.learning.wording.usage import Usage
from igendsl.learning.wording.values import quoting, verb_phrase_values, with_value_words
from igendsl.learning.wording.writing import Writer, section

SETTINGS = {
    "ranker": ("consensus",),
    "weights": ("count",),
    "ngrams": ("1", "2", "3", "4"),
    "instances": ("30",),
    "brevity": ("0.45",),
    "agenda": ("breadth",),
    "viterbi": ("single",),
    "prune": ("false",),
}


@dataclass(frozen=True, slots=True)
class Wordings:
    """`rules` are the `consult` rules that the grammar needs. `unworded` tags use the fallback."""

    grammar: list[Statement]
    examples: list[Example]
    rules: list[Statement]
    unworded: list[str]


def learn_wording(
    matched: Sequence[MatchedText],
    pools: Mapping[Record, Pool],
    names: Sequence[Statement] = (),
    fits: Fits | None = None,
) -> Wordings:
    """`pools` holds each record's selected facts, and `names` the learned `name` statements.

    `fits` may refuse a cut, going by a tree.
    """
    attributes = Attributes(matched, pools)
    texts = mark_texts(matched, pools, attributes)
    lexicon = Lexicon(texts, attributes)
    spellings = formats.learn_formats(texts, attributes)
    articles = learn_articles(texts, attributes, lexicon)
    settle_articles(texts, articles, lexicon)
    references.mark_descriptions(texts, lexicon)
    found = harvest(texts, lexicon, attributes, fits)
    tense = learn_tense(found.templates)
    templates = regrouped(found.templates, tense.noun_phrase)
    usage = Usage(texts)
    licences = Licences(templates, lexicon, attributes, usage, words_inside_values(matched))
    chooser = Chooser(templates, attributes, usage, licences, len(texts))
    wordings = tense.paired([with_value_words(w, usage, attributes) for w in chooser.choose()])
    writer = Writer(attributes, chooser.classes, tense)
    referring, rules = references.learn_references(matched, found.relatives)
    # Where tense matters, the prelude's fallback has it right and a learned `is` would not.
    shapes = [] if tense.sign else learn_analogies(templates.items(), attributes)
    analogies = [*event_productions(wordings, attributes), *map(writer.production, shapes)]
    misfits = [
        *dict.fromkeys(quoting(wordings, attributes)),
        *verb_phrase_values(attributes, lexicon),
    ]
    grammar = [
        *(Setting(name, values) for name, values in SETTINGS.items()),
        *section("How values are written", [*spellings, *articles.formats]),
        *section(
            "References and tense", [*names, *_usual_names(pools), *referring, *writer.copulas()]
        ),
        *writer.grouped(wordings),
        *section("Values that the wordings above do not suit", misfits),
        *section("Attributes that were never seen", analogies),
    ]
    vocabulary = _vocabulary([*grammar, *prelude()])
    worded = {tag for each in wordings for tag in each.template.tags}
    marked = {tag.name for text in texts for mark in text.marks() for tag in mark.tags}
    unworded = sorted(name for name in marked if syntax.key(name) not in worded)
    examples = learn_examples(texts, found.says, attributes, vocabulary)
    return Wordings(grammar, examples, rules, unworded)


def _usual_names(pools: Mapping[Record, Pool]) -> list[Statement]:
    """The prelude's `name` statements that the records use, repeated where a person will look."""
    names = (pool.name(frame) for pool in pools.values() for frame in pool.record.frames)
    used = {name.rule for name in names if name and name.rule}
    return [each for each in prelude() if isinstance(each, syntax.Naming) and each.at in used]


def _vocabulary(statements: Iterable[Statement]) -> set[str]:
    """Every word that a production can write."""
    nodes = (node for statement in statements for node in syntax.walk(statement))
    words = {
        word for node in nodes if isinstance(node, syntax.Words) for word in words_of(node.text)
    }
    return words | {POSSESSIVE}
