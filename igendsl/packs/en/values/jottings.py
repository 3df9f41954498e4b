"""Values in the shorthand of a table: `1984 - Gold`, `BA History`, `Orn Hall - 1912`."""

from __future__ import annotations

import re
from functools import lru_cache

from igendsl.packs.en.values import nouns
from igendsl.packs.en.values.vocabulary import REMEMBERED, words
from igendsl.packs.pack import Pack

_YEAR = r"[12]\d{3}(?:[-–][12]\d{3})?"
_MEDAL = "(?:gold|silver|bronze)"
_RANK = r"\d+(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth"
_DASH = re.compile(r" +(?:--?|[–—−]) *|(?<=[^\W_])(?:--?|[–—−]) +|(?<=\d{4})-(?=[^\W\d])")
_BEFORE_SUBJECT = re.compile(f"{_DASH.pattern}|, ")
_PLACING = re.compile(
    rf"(?:(?P<event>[^\d]+) )??(?:(?P<medal>{_MEDAL}(?: and {_MEDAL})?)(?: medal)?"
    rf"|(?P<rank>{_RANK})(?: place)?)(?P<tail> in \D+| \([^()]*\))?",
    re.IGNORECASE,
)
_ANY_MEDAL = re.compile(rf"\b{_MEDAL}\b|;", re.IGNORECASE)
_DATED_PLACING = re.compile(rf"({_YEAR}) ({_MEDAL}|(?:{_RANK}) place)", re.IGNORECASE)
_PLACING_DATED = re.compile(rf"({_MEDAL}|(?:{_RANK}) place),? ({_YEAR})", re.IGNORECASE)
_DIGIT = re.compile(r"\d")
_ENTRIES = re.compile(r"(?:,? and |[,;] *)(?=[12]\d{3})")


@lru_cache(REMEMBERED)
def results(text: str) -> tuple[str, ...]:
    """`1984 - Gold, 1988 - 3rd` as `gold in 1984` and `3rd place in 1988`.

    Nothing, unless each entry is a year or a contest and then a medal or a rank.
    """
    if not _DIGIT.search(text):
        return ()
    if _PLACING_DATED.fullmatch(text):
        return (_result(text),)
    found = tuple(_result(each.strip()) for each in _ENTRIES.split(text.rstrip(" .,;")))
    if not all(found):
        return ()
    won = found[0].rpartition(" in ")[0]
    if won and all(nouns.is_year(each.removeprefix(f"{won} in ")) for each in found):
        return found[0], *(each.rpartition(" ")[2] for each in found[1:])
    return found


def are_medals(text: str) -> bool:
    """Whether the text is `results`, of which none is a mere rank."""
    found = results(text)
    return bool(found) and all(_ANY_MEDAL.match(each) or nouns.is_year(each) for each in found)


def _result(entry: str) -> str:
    dated = _DATED_PLACING.fullmatch(entry)
    when, *between = dated.groups() if dated else _DASH.split(entry)
    if found := _PLACING_DATED.fullmatch(entry):
        when, between = found[2], [found[1]]
    placing = _PLACING.fullmatch(between.pop()) if between else None
    if not placing or not all((when, *between)):
        return ""
    event, rank = placing["event"], placing["rank"]
    if any(map(_ANY_MEDAL.search, (when, *between, event or ""))):
        return ""
    if "," in when or (event and (rank or not event[0].isupper())):
        return ""
    won = f"{rank} place" if rank else placing["medal"]
    details = ", ".join(filter(None, (*between, event)))
    is_year = re.fullmatch(_YEAR, when) is not None
    if not (is_year or words("contests").intersection(when.lower().split())):
        return ""
    where = f"in {when}" if is_year else f"at the {when.removeprefix('the ').removeprefix('The ')}"
    return f"{won.lower()}{placing['tail'] or ''} {where}{f' ({details})' * bool(details)}"


def with_subject(item: str, pack: Pack) -> str:
    """`BA History` and `Master of Arts - law` with `in` before the subject; `masters` mended."""
    first, _, rest = item.partition(" ")
    if not rest:
        return item
    if first.lower() in ("masters", "bachelors") and rest.startswith(("in ", "degree")):
        return f"{first[:-1].lower()}'s {rest}"
    if first.lower() in ("masters", "bachelors") and rest.startswith("of "):
        return f"{first[:-1].capitalize()} {rest}"
    degree, *subject = (
        _BEFORE_SUBJECT.split(item) if _BEFORE_SUBJECT.search(item) else item.split(" ", 1)
    )
    is_degree = nouns.is_degree(degree) or degree.lower().startswith(("bachelor", "master of"))
    is_degree = is_degree and (len(degree) < len(item.partition(" of ")[0]) or " " in degree)
    if is_degree and len(subject) == 1 and is_subject(subject[0], pack):
        return f"{degree} in {subject[0]}"
    return item


def is_subject(text: str, pack: Pack) -> bool:
    """Whether the text names a subject of study, and no more: `law`, `German literature`."""
    core, rest = nouns.parse(text, pack)
    if not core or rest or len(core) > 3 or " ".join(core) != text:
        return False
    is_open = pack.word_class("function_words").isdisjoint(each.lower() for each in core)
    return is_open and nouns.is_of(core[-1], ("discipline",), pack)
