"""Articles that agree with a name or a value, in a language whose sentences are not cut.

`die` before one name says nothing of the next. So an article that opens a sentence is left to the
pack, and any other must be one that half of the values in its place take.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from igendsl.language import syntax
from igendsl.language.syntax import Filter, Name, Path, Statement
from igendsl.learning import tuning
from igendsl.learning.evidence import hint
from igendsl.learning.wording.cutting import ASIDE, VP
from igendsl.learning.wording.formats import printed_values
from igendsl.learning.wording.marks import Cue, MarkedText, Sentence, Token, word_at
from igendsl.learning.wording.segments import unelided
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import Mention, Slot, Template, Use
from igendsl.text.tokens import words

FRONT = "FRONT"
_GENDERS = "feminine", "neuter", "masculine"


def agreeing(category: str, tokens: Sequence[Token], tagger: Tagger) -> list[int]:
    """The places of the words that take the subject's gender: `ouverte en`, `est située à`."""
    if tagger.can_cut or tagger.words("verb_second") or category not in (FRONT, ASIDE, VP):
        return []
    verbs = (at + 1 for at in range(3) if unelided(word_at(tokens, at)) in tagger.words("copulas"))
    at = next(verbs, len(tokens)) if category == VP else 0
    at += word_at(tokens, at) in tagger.words("adverbs")
    word = word_at(tokens, at)
    is_quality = "participle" in tagger.features(word, "verb") or "adjective" in tagger.parts(word)
    return [at] if is_quality and tagger.is_content(word) else []


def in_plain_gender(category: str, tokens: Sentence, tagger: Tagger) -> Sentence:
    """The phrase with its agreeing words in the masculine, so that both forms count as one."""
    plain = list(tokens)
    for at in agreeing(category, tokens, tagger):
        word = word_at(tokens, at)
        verb = tagger.lexeme(word, "verb")
        if verb and "participle" in tagger.features(word, "verb"):
            form = tagger.pack.form(verb, frozenset({"participle"}))
        else:
            form = adjective.lemma if (adjective := tagger.lexeme(word, "adjective")) else word
        plain[at] = tokens[at] if isinstance(tokens[at], Cue) else form
    return plain


def settle_genders(texts: Sequence[MarkedText], tagger: Tagger) -> list[Statement]:
    """Take out each definite article before a name that opens a sentence.

    Returns the statements that put it back, and give the pronoun, for the names of flat records.
    """
    if tagger.can_cut:
        return []
    _restore_elided(texts, tagger)
    shown: dict[str, dict[str, str | None]] = defaultdict(dict)
    for text, sentence, place, mark, name in [*printed_values(texts)]:
        if mark.entity is None or place > 1:
            continue
        gender = _gender(word_at(sentence, 0), tagger) if place else None
        if gender is not None:
            text.drop_before(sentence, place)
        called = text.pool.name(mark.entity)
        if (gender or not place) and called and len(called.facts) == 1 and not mark.entity.parent:
            shown[called.facts[0].attribute][name] = gender
    return [
        each
        for attribute, own in sorted(_names(texts).items())
        for each in [*_statements(attribute, shown[attribute])]
        or _by_first_words(attribute, own, tagger)
    ]


def _names(texts: Sequence[MarkedText]) -> dict[str, set[str]]:
    """The names of the records' subjects, by the one attribute that holds them."""
    found: dict[str, set[str]] = defaultdict(set)
    for text in texts:
        for called in filter(None, map(text.pool.name, text.pool.record.roots)):
            if len(called.facts) == 1:
                found[called.facts[0].attribute].add(called.facts[0].text)
    return found


def _restore_elided(texts: Sequence[MarkedText], tagger: Tagger) -> None:
    """Put `de` for the `d'` before a value, since the pack elides it again where it must.

    An elided article shows no gender. Before a name it is dropped, and left to the pack.
    """
    for text, sentence, _, mark, _ in [*printed_values(texts)]:
        place = sentence.index(mark)
        elided = word_at(sentence, place - 2) + word_at(sentence, place - 1)
        if place < 2 or not (word := tagger.pack.joining.plain.get(elided.lower())):
            continue
        if word not in tagger.words("articles"):
            sentence[place - 2] = word
        elif mark.entity is None:
            continue
        else:
            text.drop_before(sentence, place)
            place -= 1
        text.drop_before(sentence, place)
        mark.is_joined = False


def _by_first_words(attribute: str, names: Iterable[str], tagger: Tagger) -> Iterator[Statement]:
    """The gender of names that open with their own article or noun: `La Villa …`, `Hôtel …`."""
    firsts = Counter(name.partition(" ")[0] for name in names if " " in name)
    patterns: dict[str, list[str]] = defaultdict(list)
    for first, count in sorted(firsts.items()):
        word = unelided(first.lower().replace("’", "'"))
        noun = None if tagger.words("verb_second") else tagger.lexeme(word, "noun")
        own = next((each for each in _GENDERS if noun and each in noun.features), None)
        if count >= tuning.LEAST_SUBJECTS and (gender := _gender(word, tagger) or own):
            patterns[gender].append(f"{first} *")
    for gender, held in sorted(patterns.items()) if not tagger.words("verb_second") else ():
        is_like = syntax.Like(Path.of("x", attribute), tuple(held))
        yield syntax.Features("x", (Name(gender),), is_like)


def _gender(word: str, tagger: Tagger) -> str | None:
    """The gender that a definite article shows in a subject. An unmarked one is masculine."""
    article = tagger.lexeme(word, "determiner")
    if article is None or article.lemma != tagger.pack.articles.get("definite"):
        return None
    features = tagger.features(word, "determiner")
    marked = next((each for each in _GENDERS if each in features), None)
    return marked or (_GENDERS[-1] if word == article.lemma else None)


def _statements(attribute: str, genders: dict[str, str | None]) -> Iterator[Statement]:
    known = {name: gender for name, gender in genders.items() if gender}
    if len(known) < max(tuning.LEAST_SUBJECTS, tuning.TAKES_ARTICLE * len(genders)):
        return
    yield syntax.Format((syntax.Slot(attribute),), (Filter("the"),))
    tables: dict[str, Counter[str]] = defaultdict(Counter)
    for name, gender in known.items():
        own = words(name) or [name]
        first, last = own[0], own[-1]
        for pattern in {f"{first} *", f"*{last}"} if first != last else ():
            tables[pattern][gender] += 1
    for gender, count in sorted(Counter(known.values()).items()):
        patterns = sorted(
            pattern
            for pattern, counts in tables.items()
            if counts[gender] >= max(tuning.LEAST_SUBJECTS, counts.total())
        )
        is_like = syntax.Like(Path.of("x", attribute), tuple(patterns))
        if patterns or count == len(known):
            condition = None if count == len(known) else is_like
            yield syntax.Features("x", (Name(gender),), condition, comment=hint(count))


class Articles:
    """For each attribute, and for subjects that have it, the values seen after each article."""

    def __init__(
        self,
        templates: Mapping[Template, Sequence[Use]],
        tagger: Tagger,
        genders: Sequence[Statement],
    ) -> None:
        self._is_mixed = any(isinstance(e, syntax.Features) and e.condition for e in genders)
        self._articles, self._fused = tagger.words("articles"), tagger.words("contracted")
        self._applies = bool(self._articles) and not tagger.can_cut
        self._after: dict[object, dict[str, set[object]]] = defaultdict(lambda: defaultdict(set))
        self._often: dict[object, Counter[object]] = defaultdict(Counter)
        for template, uses in templates.items() if self._applies else ():
            for place, word, part in self._places(template):
                self._after[place][word].update(_value(template, part, use) for use in uses)
                if isinstance(part, Slot) and uses[0].about.label is None:
                    self._often[place, word].update(_value(template, part, use) for use in uses)

    def misfit(self, template: Template) -> str:
        """An article of the template's that most values in its place do not take.

        One that a few values take again and again will do, as the wording is held to those.
        Where names are of several genders, none may stand before a name.
        """
        for place, word, part in self._places(template) if self._applies else ():
            own, at = self._after[place], template.parts.index(part)
            if isinstance(part, Mention) and self._is_mixed:
                near = template.parts[max(0, at - 3) : at]
                word = next((str(w) for w in near if w in self._articles | self._fused), "")
                if word:
                    return word
            elif word and 2 * len(own[word]) < len(set[object]().union(*own.values())):
                is_listed = len(set[object]().union(*own.values())) <= tuning.FEW_VALUES
                least = min(self._often[place, word].values(), default=0)
                if not (is_listed and least >= tuning.LEAST_NARROWED):
                    return word
        return ""

    def _places(self, template: Template) -> Iterator[tuple[object, str, Slot | Mention]]:
        """Each value or mention, with its article if it has one.

        Its place is the word before those, since that gives the case. A preposition that is fused
        with its article has no rivals there, so it is measured against all the attribute's values.
        """
        plain = ["", "", *(part if isinstance(part, str) else "_" for part in template.parts)]
        for at, part in enumerate(template.parts):
            if not isinstance(part, str):
                tag = part.tag if isinstance(part, Slot) else f"@{template.sources[0][0]}"
                before, last = plain[at : at + 2]
                yield (tag, None), last * (last in self._fused), part
                yield (
                    (tag, before if last in self._articles else last),
                    last * (last in self._articles),
                    part,
                )


def _value(template: Template, part: Slot | Mention, use: Use) -> object:
    if isinstance(part, Mention):
        return use.subject
    return use.tags[template.slots.index(part)].facts[0].text
