"""Which field, if any, gives a subject's gender. "He" and "she" may depend on no other."""

from __future__ import annotations

from collections.abc import Collection

from igendsl.packs import Pack
from igendsl.text.identifiers import attribute_words


def gives_gender(attribute: str, values: Collection[str], pack: Pack) -> bool:
    """Whether a field with this name and these values states a gender, and does not suggest one."""
    women, men = pack.word_class("feminine_values"), pack.word_class("masculine_values")
    spelled = {value.lower().rstrip(".") for value in values}
    named = set(attribute_words(attribute).lower().split())
    is_flag_for_one = any(len(word) > 2 for word in named & (women | men))
    says_so = bool(named & pack.word_class("gender_attributes")) or is_flag_for_one
    return says_so or bool(spelled & women and spelled & men)


def gendered_pronouns(pack: Pack) -> dict[str, tuple[str, bool]]:
    """Each pronoun that shows a gender: that gender, and whether it is only a possessive."""
    found: dict[str, tuple[str, bool]] = {}
    for is_possessive, table in ((True, pack.pronouns.possessive), (False, pack.pronouns.personal)):
        for features, word in table.items():
            for gender in features & {"masculine", "feminine"} if "plural" not in features else ():
                found[word] = gender, is_possessive
    return found
