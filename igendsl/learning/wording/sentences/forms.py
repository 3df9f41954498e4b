"""A sentence as the strings by which its tokens are counted and compared."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from igendsl.language.syntax import key
from igendsl.learning.matching.sources import word_form
from igendsl.learning.wording.marks import Cue, Mark, Token
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import GLUE, Mention, Part, Slot

Forms = tuple[str, ...]

EDGE, NAME, _SLOT = "", "\0@", "\0$"
"""What stands beyond a sentence's ends, a mention of the subject, and what opens a value."""


def forms_of(tokens: Iterable[Token | Part], tagger: Tagger) -> Forms:
    """A form for each token, or each part of a template. `a` and `an` have the same."""
    indefinites = tagger.words("indefinites")
    forms: list[str] = []
    for token in (each for each in tokens if each != GLUE):
        if isinstance(token, Slot):
            forms.append(_SLOT + token.tag)
        elif isinstance(token, Mention) or (isinstance(token, Mark) and not token.tags):
            forms.append(NAME)
        elif isinstance(token, Mark):
            # A reworded value shows nothing of what may stand beside the value itself.
            forms.append(_SLOT + " ".join(sorted(tags_in([token]))) + " " * is_reworded(token))
        else:
            word = word_form(token)
            forms.append(min(indefinites) if word in indefinites else word)
    return tuple(forms)


def is_figure(token: Token) -> bool:
    """Whether the token prints a number, a date or a time."""
    return isinstance(token, Mark) and any(
        each.text.lstrip("-")[:1].isdigit() for each in token.facts
    )


def is_reworded(token: Token) -> bool:
    """Whether the token says a value in words where the value itself could not stand.

    That goes for a part of a common phrase: `three flats`, of `conversion to flats`.
    """
    if not isinstance(token, Mark):
        return isinstance(token, Cue)
    is_common = len(token.facts) == 1 and token.facts[0].text.islower() and token.entity is None
    return token.is_loose or (is_common and token.form == "partial")


def printed(form: str) -> list[str]:
    """The keys of the tags that the form may print."""
    return form.removeprefix(_SLOT).split() if form.startswith(_SLOT) else []


def around(forms: Sequence[str], at: int) -> tuple[str, str]:
    """The nearest values before and after a place."""
    before, after = (filter(printed, each) for each in (forms[:at][::-1], forms[at + 1 :]))
    return next(before, EDGE), next(after, EDGE)


def tags_in(tokens: Iterable[Token]) -> frozenset[str]:
    """The keys of the tags that the tokens may say."""
    own = (t.tags if isinstance(t, Mark) else [t.tag] if isinstance(t, Cue) else [] for t in tokens)
    return frozenset(key(tag.name) for tags in own for tag in tags)
