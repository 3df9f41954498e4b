"""An attribute's own noun in a wording, which hasty writers copy from the field's name."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from igendsl.learning import tuning
from igendsl.learning.wording.attributes import Attributes, name_words
from igendsl.learning.wording.cutting import CLAUSE, VP
from igendsl.learning.wording.marks import POSSESSIVE
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import GLUE, Mention, Slot, Template, Use

_OWNER = (Mention(), GLUE, POSSESSIVE)


def with_sound_nouns(
    templates: Mapping[Template, list[Use]], attributes: Attributes, tagger: Tagger
) -> dict[Template, list[Use]]:
    """The templates of flat records, each with its attribute's noun as prose would have it."""
    own = [t for t, uses in templates.items() if tagger.can_cut and uses[0].about.label is None]
    labels: dict[str, list[Template]] = defaultdict(list)
    for each in own:
        if each.category == CLAUSE and each.parts[:3] == _OWNER and len(each.sources) == 1:
            labels[each.sources[0][0]].append(each)
    mended = {
        each: _with_year_aside(_with_article(each, attributes, tagger), attributes, tagger)
        for each in own
    }
    for tag, group in labels.items():
        uses = {each: templates[each] for each in group}
        mended |= _with_one_noun(uses, name_words(attributes.spelling[tag]), attributes, tagger)
    merged: dict[Template, list[Use]] = defaultdict(list)
    for template, held in templates.items():
        merged[mended.get(template, template)] += held
    return dict(merged)


def _with_article(template: Template, attributes: Attributes, tagger: Tagger) -> Template:
    """`has a contract with X` for `has contract with X`."""
    match template:
        case Template(_, (str(verb), str(noun), str(link), Slot() as slot), ()):
            words = tagger.words
            is_owned = template.category == VP and verb in words("possession_verbs")
            is_plural_name = name_words(attributes.spelling[slot.tag]) == (f"{noun}s",)
            if is_owned and is_plural_name and link in words("comitatives"):
                return template._replace(parts=(verb, min(words("indefinites")), noun, link, slot))
    return template


def is_dated_in_brackets(template: Template, attributes: Attributes) -> bool:
    """Whether it ends as `$film_title ($film_year)` does, in a thing and then that thing's year."""
    match template.parts[-6:]:
        case (Slot() as thing, "(", _, Slot() as year, _, ")"):
            one, other = (name_words(attributes.spelling[each.tag])[0] for each in (thing, year))
            return one == other and attributes.are(year.tag, "years")
    return False


def _with_year_aside(template: Template, attributes: Attributes, tagger: Tagger) -> Template:
    """`her film title was X (1990)` for `... was X in 1990`, which would date the verb."""
    match template.parts:
        case (*label, str(verb), Slot() as thing, str(link), Slot() as year):
            is_label = tuple(label[: len(_OWNER)]) == _OWNER and verb in tagger.words("copulas")
            aside = template._replace(parts=(*label, verb, thing, "(", GLUE, year, GLUE, ")"))
            is_timed = is_label and link in tagger.words("period_prepositions")
            if is_timed and is_dated_in_brackets(aside, attributes):
                return aside
    return template


def _with_one_noun(
    labels: Mapping[Template, Sequence[Use]],
    name: tuple[str, ...],
    attributes: Attributes,
    tagger: Tagger,
) -> dict[Template, Template]:
    """`her school is X` for each label of `school_style`, if writers do not agree how to say that.

    Such a name is two words for one thing, and no phrase. The noun kept is no other attribute's.
    """
    if len(name) != 2 or not all(tagger.is_singular(each) for each in name):
        return {}
    firsts: Counter[str] = Counter()
    found = {}
    noun = name[name[1] not in attributes.spelling]
    for template, uses in labels.items():
        match template.parts[len(_OWNER) :]:
            case (*words, str(verb), Slot() as slot) if verb in tagger.words("copulas"):
                named = [w for w in words if isinstance(w, str) and tagger.is_named(w, slot.tag)]
                if named == words and 0 < len(named) <= len(name):
                    firsts[name[0] if "".join(named).startswith("".join(name)) else named[0]] += (
                        len(uses)
                    )
                    copula = min(tagger.words("singular_copulas"))
                    found[template] = template._replace(parts=(*_OWNER, noun, copula, slot))
    is_disputed = max(firsts.values(), default=0) < tuning.MOSTLY * firsts.total()
    return found if is_disputed and firsts.total() >= tuning.VALUES_FOR_PATTERNS else {}
