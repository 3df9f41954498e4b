"""How the texts refer to entities: pronouns, short names, `who` or `which`, and `the trail`."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from igendsl.knowledge.frames import Frame
from igendsl.knowledge.values import fold
from igendsl.language import syntax
from igendsl.language.syntax import Category, Name, Path, Production, Statement, Words
from igendsl.learning import tuning
from igendsl.learning.evidence import hint
from igendsl.learning.gender import gives_gender
from igendsl.learning.wording.kinds import Kinds
from igendsl.learning.wording.marks import Mark, MarkedText, word_at
from igendsl.learning.wording.tagging import Tagger

X = "x"
_GENDERS = ("masculine", "feminine")
_NEUTER, _COMMON, _PERSONAL = "neuter", "common", "personal_name"


@dataclass(slots=True)
class References:
    """Statements for the grammar, and the `consult` rules that they need.

    `neuter` is the test for the entities that have a pronoun, where only some do.
    """

    grammar: list[Statement] = field(default_factory=list)
    rules: list[Statement] = field(default_factory=list)
    neuter: syntax.Condition | None = None


def nouns_for(texts: Iterable[MarkedText], tagger: Tagger) -> dict[str, set[str]]:
    """For each labelled entity, the nouns in `the town of X`, `X is a town` and `X Town`."""
    found: dict[str, set[str]] = defaultdict(set)
    for sentence in (each for text in texts for each in text.sentences if tagger.can_cut):
        for at, mark in enumerate(sentence):
            if isinstance(mark, Mark) and mark.entity and (label := mark.entity.label):
                is_named = mark.tags and word_at(sentence, at - 1) in tagger.words("partitives")
                near = (
                    word_at(sentence, at - 1 - bool(is_named)) * bool(at < 3 or mark.tags),
                    tagger.described_as(sentence[at:]),
                    label.rpartition(" ")[2].lower() * (" " in label),
                )
                found[label].update(
                    w for w in near if tagger.is_content(w) and tagger.parts(w) == {"noun"}
                )
    return found


def learn_references(
    texts: Sequence[MarkedText],
    relatives: Sequence[tuple[Frame, str]],
    descriptions: Counter[str],
    kinds: Kinds,
    tagger: Tagger,
) -> References:
    genders = _genders(tagger)
    marks = [(text, mark) for text in texts for mark in text.marks() if mark.entity is not None]
    uses = [
        (text.record.frames[mark.entity.index], genders[mark.surface.lower()])
        for text, mark in marks
        if mark.form == "pronoun" and mark.entity and mark.surface.lower() in genders
    ]
    found = _gendered([use for use in uses if use[1] != _NEUTER], tagger)
    found.grammar += _short_names(marks, descriptions, len(texts))
    found.grammar += _head_nouns(texts, tagger)
    who = tagger.words("personal_relatives")
    told = [(frame, gender == _NEUTER) for frame, gender in uses if gender != _COMMON]
    pronominal = {frame.label for frame, _ in told if frame.label}
    told += [
        (frame, word not in who)
        for frame, word in relatives
        if word not in tagger.words("linkers") and frame.label not in pronominal
    ]
    words = Counter(word for _, word in relatives)
    which = next(
        (w for w, _ in words.most_common() if w not in who | tagger.words("linkers")), None
    )
    things = sum(is_thing for _, is_thing in told)
    if things >= tuning.SURE * len(told) and not kinds:
        if things >= tuning.LEAST_SUBJECTS:
            found.grammar.append(syntax.Features(X, (Name(_NEUTER),), comment=hint(things)))
            found.grammar += [_relative("WHO", which)] if which else []
            found.grammar += [_relative("THAT", word) for word in tagger.words("linkers")]
    elif things <= (1 - tuning.SURE) * len(told) and all(f.parent is None for f, _ in told):
        found.grammar += [_relative("WHO", word) for word in who if words[word]]
    else:
        thing, person = kinds.things_and_people(told, X, tagger.words("shared_attributes"))
        if thing and person:
            thing, person = (
                syntax.And((a, syntax.Not(b))) for a, b in ((thing, person), (person, thing))
            )
        if thing is not None:
            found.neuter = thing
            found.grammar.append(syntax.Features(X, (Name(_NEUTER),), thing, comment=hint(things)))
            found.grammar += [_relative("WHO", which, thing)] if which else []
        found.grammar += [_relative("WHO", word, person) for word in who if person]
        found.grammar += _surnames(marks, person, tagger) if person else []
    return found


def _genders(tagger: Tagger) -> dict[str, str]:
    """The gender that each third-person pronoun shows."""
    pronouns = tagger.pack.pronouns
    return {
        word: gender
        for features, word in (*pronouns.possessive.items(), *pronouns.personal.items())
        for gender in features & {*_GENDERS, _NEUTER, _COMMON}
    }


def _relative(category: str, word: str, condition: syntax.Condition | None = None) -> Production:
    return Production(Category(category, (Name(X),)), (Words(word),), condition)


def _short_names(
    marks: Sequence[tuple[MarkedText, Mark]], descriptions: Counter[str], texts: int
) -> Iterator[Statement]:
    """The part of a name, and the description, by which writers often go on."""
    parts: Counter[tuple[str, str]] = Counter()
    for text, mark in marks:
        name = text.pool.name(mark.entity) if mark.entity and mark.form == "partial" else None
        if (
            name
            and len(name.parts) == len(name.facts) == 1
            and len(words := name.facts[0].text.split()) > 1
        ):
            for word, part in ((words[-1], "surname"), (words[0], "first_word")):
                parts[name.facts[0].attribute, part] += mark.surface == word
    for (attribute, part), count in parts.most_common(1):
        if count >= max(tuning.LEAST_SUBJECTS, tuning.SELDOM * texts):
            called, filters = (Path.of(X, attribute),), (syntax.Filter(part),)
            yield syntax.Naming(X, called, None, True, filters, comment=hint(count))
    for words_, count in descriptions.most_common(1):
        if count >= max(tuning.LEAST_SUBJECTS, tuning.MINOR_CATEGORY * texts):
            yield syntax.Naming(X, (Words(words_),), None, True, comment=hint(count))


def _head_nouns(texts: Sequence[MarkedText], tagger: Tagger) -> Iterator[Statement]:
    """`the airport` for an entity of a graph whose name ends so, if writers have it for several."""
    article = tagger.pack.articles.get("definite")
    called: dict[str, Counter[str]] = defaultdict(Counter)
    for text in texts if tagger.can_cut else ():
        labels = (frame.label for frame in text.record.frames if frame.label and frame.facts)
        heads = {label.rpartition(" ")[2].lower(): label for label in labels if " " in label}
        for sentence in text.sentences[1:] if heads else ():
            noun = word_at(sentence, 1)
            if word_at(sentence, 0) == article and noun in heads and tagger.is_finite(sentence, 2):
                called[noun][heads[noun]] += 1
    for noun, labels_ in sorted(called.items()):
        if len(labels_) >= tuning.LEAST_SUBJECTS and tagger.is_singular(noun):
            # In `the School of Art at Orn University`, the noun is not the head.
            inner = {w for each in labels_ for w in each.split()} & tagger.words("prepositions")
            others = tuple(f"* {each} *" for each in sorted(inner | tagger.words("partitives")))
            is_other = syntax.Like(Path.of(X), others)
            test = syntax.And((syntax.Like(Path.of(X), (f"* {noun}",)), syntax.Not(is_other)))
            words = Words(f"{article} {noun}")
            yield syntax.Naming(X, (words,), test, True, comment=hint(labels_.total()))


def _surnames(
    marks: Sequence[tuple[MarkedText, Mark]], person: syntax.Condition, tagger: Tagger
) -> Iterator[Statement]:
    """The surname in its label for a person in a graph, if writers have it for several."""
    labels = [
        label
        for _, mark in marks
        if mark.form == "partial" and mark.entity and (label := mark.entity.label)
        if label.endswith(f" {mark.surface}") and tagger.is_of_kind(label, _PERSONAL)
    ]
    if len(set(labels)) >= tuning.LEAST_SUBJECTS:
        test = syntax.And((*syntax.conjuncts(person), syntax.IsA(Path.of(X), Name(_PERSONAL))))
        last = (syntax.Filter("surname"),)
        yield syntax.Naming(X, (Path.of(X),), test, True, last, comment=hint(len(labels)))


def _gendered(uses: Sequence[tuple[Frame, str]], tagger: Tagger) -> References:
    """Genders by the attribute that states them. With none, nothing is guessed."""
    shown: dict[Frame, Counter[str]] = defaultdict(Counter)
    for frame, gender in uses:
        shown[frame][gender] += 1
    tables: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for frame, counts in shown.items():
        for facts in frame.facts.values():
            if len(facts) == 1 and facts[0].target is None:
                tables[facts[0].attribute][fold(facts[0].text)][
                    max(sorted(counts), key=counts.__getitem__)
                ] += 1
    sure = {
        attribute: {
            value: (gender, count)
            for value, counts in sorted(table.items())
            for gender, count in counts.items()
            # `they` claims no gender, so less will do.
            for share in [tuning.MOSTLY if gender == _COMMON else tuning.SURE]
            if count >= max(tuning.LEAST_SUBJECTS, share * counts.total())
        }
        for attribute, table in sorted(tables.items())
        if len(table) <= tuning.FEW_VALUES and gives_gender(attribute, table, tagger.pack)
    }
    best = max(sure, key=lambda name: sum(count for _, count in sure[name].values()), default=None)
    if best is None or not sure[best]:
        return References()
    statements: list[Statement] = [
        syntax.Features(
            X,
            (Name(gender),),
            syntax.Compare(Path.of(X, best), "=", syntax.Constant(value)),
            comment=hint(count),
        )
        for value, (gender, count) in sure[best].items()
    ]
    is_nested = any(frame.parent is not None for frame in shown)
    path = Path.of(syntax.ANY, best) if is_nested else Path.of(best)
    return References(statements, [syntax.SelectionRule("consult", path, comment="for pronouns")])
