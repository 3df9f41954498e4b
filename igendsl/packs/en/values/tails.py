"""What follows a comma but is no item of a list: a place, a year, a title or a note."""

from __future__ import annotations

import re
from functools import lru_cache

from igendsl.packs.en.values import jottings, nouns, verbs
from igendsl.packs.en.values.sorts import Sort, sort_of
from igendsl.packs.en.values.vocabulary import REMEMBERED, words
from igendsl.packs.items import masked
from igendsl.packs.pack import Pack

_DATED_DEED = re.compile(r"[a-z]+ed (?:in )?\d{4}")
_INITIALS = re.compile(r"[A-Z]\.(?: [A-Z]\.)*")
_DATE = re.compile(
    r"(?:(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? |age )?"
    r"\d[\d–/-]*(?:st|nd|rd|th)?(?: [Cc]lass)?|\(.*"
)
_PART_OF_A_BODY = re.compile("(?:College|Department|Faculty|Institute|School) of ")
_OPEN_ENDED = re.compile(", (?:which|who|including|especially) ")
_APPOSING = re.compile(r"\b(?:his|her|their|the) (?:[a-z]+ )?[a-z]+$")
_SPAN = re.compile(r"([^,(]*[a-z]) ([12]\d{3} ?[-–] ?[12]\d{3})")
_DASHED_YEAR = re.compile(r"^([^-–(]*[^\d\s(–-]) [-–] ([12]\d{3})$")
_DASHED_NOTE = re.compile(r"([\w\"](?:[^-–(),]|-\w)*) [-–] (\w(?:[^-–(),]|-\w)*)")
_JOINED = re.compile(" (?:and|or|&) ")
_COLLEGIATE = re.compile("Oxford|Cambridge|University of London")


@lru_cache(REMEMBERED)
def noted(item: str, pack: Pack) -> str:
    """The item with a degree's subject linked to it, and any note on it in brackets."""
    return _with_note_in_brackets(jottings.with_subject(item, pack), pack)


def _with_note_in_brackets(item: str, pack: Pack) -> str:
    """`Ada Lind, painter` as `Ada Lind (painter)`, which needs no comma to close it."""
    if (span := _SPAN.fullmatch(item)) and sort_of(span[1], pack) is Sort.BODY:
        return f"{span[1]} ({span[2]})"
    item = without_dash(item)
    if ", " not in item and " - " not in item:
        return item
    hidden = masked(item)
    found = re.search(", | - ", hidden)
    if not found or item[0].islower() or ")" in hidden or ", " in hidden[found.end() :]:
        return item
    name, note = item[: found.start()], item[found.end() :]
    if found[0] == " - " and " - " not in note and _is_named_event(name, pack):
        is_category = note.startswith(("Best ", "Most ")) and sort_of(name, pack) is Sort.AWARD
        return f"{name} for {note}" if is_category else f"{name} ({note})"
    if nouns.is_year(name) and found[0] == ", " and note.istitle():
        return f"{note} ({name})"
    is_dated = nouns.is_year(note) and name[-1:].isalpha() and not _DATE.fullmatch(f"{name} 1")
    is_note = is_dated or (note.strip() and _is_note(note, name, pack))
    return f"{name} ({note})" if is_note else item


def without_dash(item: str) -> str:
    """`Orn Hall - 1912` as `Orn Hall (1912)`, and `Orn - a novel` as `Orn (a novel)`."""
    found = _DASHED_NOTE.fullmatch(item)
    if not found or nouns.is_year(found[1].split()[0]):
        return _DASHED_YEAR.sub(r"\1 (\2)", item)
    name, note = found.groups()
    is_note = note[0].islower() or (name.islower() and note.istitle())
    return f"{name} ({note})" if is_note else _DASHED_YEAR.sub(r"\1 (\2)", item)


def ends_in_aside(text: str, is_address: bool, pack: Pack) -> bool:
    """Whether the last comma opens a part that is no item: `Bath, Avon`, `Orn Prize, 1929`."""
    at = masked(text).rfind(", ")
    earlier, last = text[: max(at, 0)], text[at + 2 :].strip()
    if not earlier or not last:
        return False
    if nouns.is_year(last):
        return earlier[-1].isalpha()
    if last.removeprefix("the ") in words("place") or _is_state_code(last):
        return is_address or not earlier.rpartition(" ")[2].islower()
    is_named = last.rpartition(" ")[2][0].isupper()
    is_one_place = is_address and is_named and not _JOINED.search(last)
    return is_one_place or last.split()[0] in pack.word_class("relativisers")


@lru_cache(REMEMBERED)
def is_tail(item: str, pack: Pack) -> bool:
    """Whether what follows a comma goes on with any item before it: `Jr.`, `1990`, `who left`."""
    first = item.split()[0]
    is_closed = first in pack.word_class("function_words") and first != "being"
    is_closed = is_closed and first not in pack.word_class("determiners")
    is_short = first.rstrip(".)").lower() in pack.word_class("abbreviations") and " " not in item
    is_listed = is_closed or first in words("tails") or first in ("Jr.", "Sr.") or is_short
    return is_listed or bool(_INITIALS.fullmatch(item)) or bool(_DATE.fullmatch(item))


def follows(item: str, piece: str, is_pair: bool, pack: Pack) -> bool:
    """Whether the piece says where the item is, or what it is a part of, or is a note on it."""
    sort, next_sort = sort_of(item, pack), sort_of(piece, pack)
    if sort is Sort.VERBAL:
        return next_sort is not Sort.VERBAL
    if _is_note(piece, item, pack) or _OPEN_ENDED.search(masked(item)):
        return True
    last = item.rpartition(" ")[2]
    if sort is Sort.BODY and item.endswith(f" of {last}") and _are_subjects(last, piece, pack):
        return True
    if last in words("vague_counts") and piece.startswith(f"{last} "):
        return True
    if (
        last != item
        and last.islower()
        and next_sort is Sort.COMMON
        and _is_only_adjective(last, pack)
    ):
        return True
    if next_sort is Sort.NAME and _APPOSING.search(item):
        return nouns.is_of(last, ("person",), pack)
    if verbs.is_gerund(item, pack) and piece.startswith(("a ", "an ")):
        return True
    is_word = " " not in piece and piece.istitle() and next_sort is Sort.NAME
    if is_pair and is_word and sort in (Sort.AWARD, Sort.ROLE) and not item.islower():
        return not nouns.is_common(piece, pack)
    is_placed = item.rpartition(", ")[2] in words("place") and ", " in item
    is_in_city = " ".join(piece.split()[:-1]) in words("place") and next_sort is Sort.NAME
    is_in_city = is_in_city and sort is Sort.BODY
    is_named = last[:1].isupper()
    if next_sort is Sort.PLACE or (is_named and _is_state_code(piece)) or is_in_city:
        is_located = sort in (Sort.BODY, Sort.AWARD) or (is_named and sort is not Sort.NAME)
        return is_pair or is_placed or ", " in item or (is_located and sort is not Sort.PLACE)
    if sort is Sort.BODY and next_sort is Sort.NAME:
        return (
            len(nouns.parse(piece, pack).core) < 3
            and not item.isupper()
            and item not in words("schools")
        )
    if next_sort is not Sort.BODY:
        return is_pair and sort is Sort.NAME and _is_title(piece)
    if sort is Sort.BODY:
        is_college = item.endswith(" College") and _COLLEGIATE.match(piece) is not None
        part = _PART_OF_A_BODY.match(item)
        is_part = part is not None and (
            is_pair or item[part.end() :].lower() in words("discipline")
        )
        is_part = is_part or piece.startswith(("Faculty of ", "Department of "))
        is_part = is_part or (is_pair and "University" in item and piece.startswith("School of "))
        return (
            is_college
            or (is_part and not (part and _PART_OF_A_BODY.match(piece)))
            or piece.split()[-1] in ("Branch", "Campus")
        )
    return sort in (Sort.ROLE, Sort.DEGREE) and " " not in masked(item).partition(" ")[2]


def _are_subjects(last: str, piece: str, pack: Pack) -> bool:
    """`School of Painting, Sculpture and Architecture` is one name."""
    first, joint, _ = piece.partition(" and ")
    return bool(joint) and all(jottings.is_subject(each, pack) for each in (last, first))


def _is_note(piece: str, item: str, pack: Pack) -> bool:
    """`Lind, painter`; `Lind, deceased`; `Orn College, MA 1962`."""
    if not item.strip():
        return False
    sort, first = sort_of(item, pack), piece.split()[0]
    if _DATED_DEED.fullmatch(piece) or (piece.isupper() and piece == _initials(item)):
        return True
    if _is_giver(piece, item, pack):
        return True
    if sort is Sort.BODY or (sort is Sort.NAME and nouns.is_degree(first) and " " in piece):
        is_degree = sort_of(piece, pack) is Sort.DEGREE and " from " not in piece
        is_subject = piece.lower() in words("discipline") and sort is Sort.BODY
        is_subject = is_subject and _ends_as_name(item, pack)
        return is_degree or is_subject or piece.startswith(("graduated ", "class of "))
    last = item.rpartition(" ")[2] or item
    if sort is not Sort.NAME or not first.islower() or not (last[0].isupper() or last[-1] == ")"):
        return False
    if " " not in item and nouns.is_common(item, pack):
        return False
    is_role = sort_of(piece, pack) is Sort.ROLE and not nouns.is_of(last, ("person",), pack)
    return first in words("notes") or first in ("a", "an") or is_role


def _is_named_event(name: str, pack: Pack) -> bool:
    """An award, a degree or a contest, which a dash parts from a detail of it."""
    is_contest = nouns.parse(name, pack).head.lower() in words("contests")
    return is_contest or sort_of(name, pack) in (Sort.AWARD, Sort.DEGREE)


def _is_giver(piece: str, item: str, pack: Pack) -> bool:
    """Whether a body or a contest follows an honour that many give: `Gold Medal, Orn Festival`."""
    parts = item.split()
    if sort_of(item, pack) not in (Sort.AWARD, Sort.DEGREE) or " from " in item:
        return False
    is_plain = parts[0].lower() in words("grades") and all(
        nouns.is_common(e, pack) for e in parts[1:]
    )
    is_contest = nouns.parse(piece, pack).head.lower() in words("contests")
    return is_plain and (is_contest or sort_of(piece, pack) is Sort.BODY)


def _ends_as_name(body: str, pack: Pack) -> bool:
    """Whether no subject can go on with the name, as one can with `School of Art`."""
    last = body.rpartition(" ")[2]
    return last.lower() in words("institutions") or not nouns.is_common(last, pack)


def _initials(name: str) -> str:
    return "".join(each[0] for each in name.split() if each[0].isupper())


def _is_only_adjective(word: str, pack: Pack) -> bool:
    return nouns.is_adjective(word, pack) and not nouns.is_noun(word, pack)


def _is_title(piece: str) -> bool:
    """`Baron Lind of Orn` and `1st Baron Lind` say who the name before them is."""
    first, *rest = piece.split()
    is_rank = first.istitle() and first.lower() in words("person") and bool(rest)
    is_rank = is_rank and ("of" in rest or rest[0] in ("de", "von") or rest[0][:2] in ("d'", "d’"))
    return is_rank or (first[0].isdigit() and bool(rest) and rest[0].lower() in words("person"))


def _is_state_code(piece: str) -> bool:
    letters = piece.replace(".", "")
    return letters.isupper() and letters.isalpha() and len(letters) == 2
