"""Columns that a draft must not say: ids, contact details and secrets."""

from __future__ import annotations

import re
from itertools import pairwise

from igendsl.drafting import contents
from igendsl.drafting.columns import Column
from igendsl.drafting.libraries import RECORDS, TASKS, topic_of, words
from igendsl.language.syntax import key
from igendsl.packs.en.values import nouns
from igendsl.packs.en.values.headings import senses
from igendsl.text.identifiers import attribute_words

SECRET, CONTACT, IDENTIFIER, LINK = "a secret", "a contact detail", "an id", "a link or a file"

_SECRET_NAMES = re.compile(
    r"passw|passcode|passphrase|secret(?!ar)|credential|token(?!s)|(api|private|access|licen[cs]e)key"
    r"|socialsecurity|nationalinsurance|passport|creditcard|debitcard|taxid|sortcode|recoverycode"
    r"|(card|account|acct|routing|licen[cs]e|nhs|tax)(number|num|no$)|bankaccount|maidenname"
    r"|security(answer|question|code)|(access|door|alarm|gate|auth|backup)code"
    r"|last(4|four)(digits)?$|keysafe|lockbox|(lock|locker|safe)comb|conn(ection)?str"
    r"|(card|cc)(exp|valid)|(admin|root|db|database|ftp|ssh|service)(user|account)(name)?$"
)
_CONTACT_NAMES = re.compile(r"email|(tele|cell)phone|phone(number|no)|whatsapp|(ip|mac)addr")
_WORDS = {
    SECRET: "pwd pw pin otp totp cvv cvc ssn nino iban hash cookie jwt ccn pnr locator bic bsb ein",
    CONTACT: "phone tel fax mail ip skype telegram twitter instagram linkedin facebook",
    IDENTIFIER: """uuid guid sku slug isbn issn upc ean gtin asin vin mrn mls npi imei awb doi urn
        barcode username login""",
    LINK: "url uri href website homepage webpage thumbnail avatar filename",
}
_LAST_WORDS = {
    CONTACT: "mobile cell ext extension handle",
    IDENTIFIER: "id ids identifier pk key ref reference serial sn plate microchip rfid",
    LINK: "link image img photo picture logo icon path file",
}
_WHEREABOUTS = re.compile(
    r"address|addr\b|street|zip|post(al)? ?code|latitude|longitude|^(lat|long?|lng)$"
)
_STREET = re.compile(
    r"\b\d{1,5}[A-Za-z]?,? ([A-Z][\w'’.]* ){1,3}"
    r"(Ave|Avenue|Blvd|Close|Court|Crescent|Dr|Drive|Lane|Ln|Place|Rd|Road|St|Street|Terrace|Way)\b"
)
_ROW_NUMBERS = re.compile(r"unnamed.*|#|no|nr|number|index|idx|row( ?(number|names?))?|s no|sr no")
_NUMBERED = re.compile(
    r".+ (number|num|nbr|no|code|tag)|code|voucher|(vehicle |car )?(reg|registration)"
)

_REGISTERS = ("reg", "rego", "regn", "registration", "callsign", "tail")
_MARK = re.compile(r"(?=.*[A-Z])(?=.*[\d-])[A-Z\d][A-Z\d -]{3,9}")

_EMAIL = re.compile(r"[\w.+-]@[\w-]{1,63}\.[a-z]{2}", re.IGNORECASE)
_PHONE = re.compile(
    r"(?<![\w.$£€-])(\+\d[\d ().-]{7,18}\d|\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}|\d{3}[ -]\d{4}$"
    r"|(?<=[a-z] )\d{3}-\d{4}|0\d{2,4}[ -]\d{3,4}[ -]?\d{3,4}|0\d{9,10})(?![\w-])"
)
_ADDRESS = re.compile(
    r"(\d{1,3}\.){3}\d{1,3}|([0-9a-f]{2}[:-]){5}[0-9a-f]{2}|@[a-z_][\w.]+", re.IGNORECASE
)
_SECRET_VALUE = re.compile(
    r"\d{3}-\d{2}-\d{4}|[3-6]\d{3}([ -]?\d{4}){2}[ -]?\d{3,4}"
    r"|[A-Z]{2}\d{2}( ?[A-Z0-9]{4}){3}.{0,18}"
    r"|\$\w{1,9}\$\S{16,}|eyJ\S+|-----BEGIN.*|(sk|pk|ghp|xox\w)[-_]\S{8,}|AKIA\w{12,}"
    r"|(?i:(amex|visa|master ?card|mc|card|ending( in)?) ?[-*•x. ]*|[*•x]{3}[-*•x ]*)\d{4}"
    r"|ssh-\w+ \S+.*|(?i:.*\b(pwd|password|secret|token)=\S.*)"
    r"|(?=\S*[a-z]\d|\S*\d[a-z])(?=\S*[A-Z])(?=\S*[!@#$%^&*])[^\s/]{8,}|\d{4,6}[#*]"
    r"|\w+://[^\s/:@]+:[^\s/@]+@\S+",
    re.DOTALL,
)
_OPAQUE = re.compile(r"(?=\S*\d)(?=\S*[A-Za-z])[\w+/=-]{16,}")
_CODE = re.compile(r"[A-Za-z]{1,5}[-_#]?\d{3,}([-_]\w+)*|#\d+|\d+-\d\d-\d")
_URL = re.compile(r"<?(https?://|www\.)\S+|\S+\.(png|jpe?g|gif|svg|pdf|webp)", re.IGNORECASE)
_MODEL = re.compile(r"(?!ext)[A-Za-z]{4,}( [A-Za-z]*(\d{1,2}[A-Za-z]*)?)+", re.IGNORECASE)
_FIGURES = re.compile(r"\d\d")
_WORDS_ONLY = re.compile(r"[^\W\d_]+( [^\W\d_]+)+")
_TOKEN = re.compile(r"(?=.*\d)(?=.*[A-Za-z]|.*\d{3}-\d{3}|.*-\d{6})[A-Za-z\d/_-]{6,}")
_LONGEST, _ID_DIGITS, _SHORT_ID = 2000, 8, 4


def reason(column: Column, is_private: bool) -> str:
    """What the column looks like, if it must be left out; else nothing.

    Where rows are `is_private`, as people and orders are, an address is a contact detail. One
    value that looks like a secret or a contact detail is enough.
    """
    is_private = is_private or column.may_tell_of_home
    spaced = attribute_words(" ".join(column.selected)).lower().replace("-", " ").replace(".", " ")
    spaced = re.sub(r"(?<=\w) ?#$", " number", spaced)
    said, joined = spaced.split() or [""], key(spaced)
    if _SECRET_NAMES.search(joined) or any(map(_SECRET_VALUE.fullmatch, _starts(column))):
        return SECRET
    is_yes_or_no = column.is_flag and len(column.texts) <= 2
    is_handset = joined == "phone" and column.share(_MODEL.fullmatch) == 1
    why = "" if is_yes_or_no or is_handset else _by_name(said, joined, is_private)
    if why and not (why == LINK and column.share(_WORDS_ONLY.fullmatch) >= 0.5):
        return why
    texts = _starts(column)
    if any(_EMAIL.search(t) or _PHONE.search(t) or _ADDRESS.fullmatch(t) for t in texts):
        return CONTACT
    if is_private and any(map(_STREET.search, texts)):
        return CONTACT
    is_dwelling = column.name.removesuffix(" number") in words("dwellings")
    if column.may_tell_of_home and is_dwelling and contents.is_numbering(column):
        return CONTACT
    if column.share(_URL.fullmatch) >= 0.5:
        return LINK
    is_coded = column.share(lambda text: _OPAQUE.fullmatch(text) and "-" not in text[:8]) >= 0.5
    is_coded = is_coded or column.share(_CODE.fullmatch) > 0.9 or _is_issued(column)
    is_public = said[0] in words("numbered_things") and said[-1] != "code"
    is_public = is_public and (said[0] != "unit" or len(said) == 1)
    is_public = is_public or said[0] in words("public_numbers")
    is_public = is_public and said[-1] not in ("id", "tag")
    is_numbered = _NUMBERED.fullmatch(" ".join(said)) and not is_public
    is_small = bool(column.numbers) and max(column.numbers) < 100 and column.cells[0][0].index > 0
    is_telling = column.is_unique or column.share(_FIGURES.search) > 0.5
    is_id = is_numbered and is_telling and not column.heading.counted and not is_small
    is_run_together = joined.endswith("id") and len(said) == 1 and _counts_rows(column)
    is_coded = is_coded or (said == ["key"] and column.share(lambda text: len(text) > 8) > 0.5)
    is_named = is_public or said[-1] in words("coded_names")
    is_serial = joined in words("serially_numbered") and column.share(str.isdigit) == 1
    is_serial = is_serial or (
        topic_of(joined) in (RECORDS, TASKS) and column.is_digits(_SHORT_ID + 1)
    )
    is_serial = is_serial or (said[-1] in _REGISTERS and column.share(_MARK.fullmatch) > 0.5)
    is_long = column.is_digits(_ID_DIGITS) and said[-1] != "date"
    is_id = is_id or is_serial or _is_held(column) or is_long
    is_row = _ROW_NUMBERS.fullmatch(" ".join(said)) or is_run_together
    return IDENTIFIER if (is_coded and not is_named) or is_id or is_row else ""


def _is_held(column: Column) -> bool:
    """Whether it numbers what someone is issued with: `Officer badge`, 417."""
    is_issued = column.heading.shape.head.lower() in words("passes")
    return is_issued and contents.is_numbering(column) and not column.is_flag


def _is_issued(column: Column) -> bool:
    """Whether the values are distinct codes of one pattern, as `QX7H2K` and `LM3P9A` are."""
    if len(column.texts) < 2 or not column.is_unique or contents.time_kinds(column):
        return False
    if column.share(nouns.is_year) == 1:  # as spans of years are
        return False
    if column.share(str.isdigit) == 1:
        is_party = column.sense == senses.ROLE and not column.heading.is_plural
        is_padded = column.share(lambda text: text.startswith("0")) > 0
        return (is_party or is_padded) and column.is_digits(
            _SHORT_ID if is_party else _SHORT_ID + 1
        )
    is_even = len(set(map(len, column.texts))) == 1 and column.share(_TOKEN.fullmatch) == 1
    return is_even and not contents.is_measure(column)


def _by_name(said: list[str], joined: str, is_private: bool) -> str:
    for why, listed in _WORDS.items():
        is_thing = said[0] == "phone" and said[-1] in (
            "model",
            "brand",
            "name",
            "type",
            "screen",
            "interview",
        )
        if not set(listed.split()).isdisjoint(said) and not is_thing:
            return why
    if _CONTACT_NAMES.search(joined) or (is_private and _WHEREABOUTS.search(" ".join(said))):
        return CONTACT
    if said == ["key"]:
        return ""
    if said[0] == "id" or joined.endswith(_RUN_TOGETHER_IDS):
        return IDENTIFIER
    return next((why for why, listed in _LAST_WORDS.items() if said[-1] in listed.split()), "")


_RUN_TOGETHER_IDS = ("userid", "customerid", "orderid", "productid", "itemid", "rowid", "empid")


def _starts(column: Column) -> list[str]:
    """The values that are not plain numbers, each cut to a length that is quick to search."""
    return [text[:_LONGEST] for text in column.texts if not _is_short_number(text)]


def _is_short_number(text: str) -> bool:
    return len(text) < 15 and text.isdigit() and not text.startswith("0")


def _counts_rows(column: Column) -> bool:
    numbers = column.numbers
    return len(numbers) > 2 and all(first < second for first, second in pairwise(numbers))
