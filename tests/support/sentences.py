"""One production and one record to a text, through the whole pipeline."""

from __future__ import annotations

from igendsl.domain import Domain


def said(language: str, items: str, record: dict, rules: str = "") -> str:
    """The text of `S -> items`, with plain spaces for unbreakable ones.

    `g` in the record is the gender of the entity `x`. Without a full stop the items get one.
    """
    source = f"""set language = {language}
        consult g
        otherwise select
        features x: feminine if x.g = "f"
        features x: masculine if x.g = "m"
        {rules}
    """
    if items:
        source += f"S -> {items}" + ("\n" if items.endswith(('."', '!"', '?"')) else ' "."\n')
    text = Domain.from_source(source).generate(record).text
    return text.replace("\xa0", " ").replace("\u202f", " ")
