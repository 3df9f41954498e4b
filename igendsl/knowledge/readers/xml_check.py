"""The check that XML passes before any library builds a tree of it."""

from __future__ import annotations

from typing import Any
from xml.parsers import expat

from igendsl.language.diagnostics import Position, fault


def checked(content: bytes, name: str) -> list[int]:
    """The line of each `entry`. Raises unless the XML is well formed and declares no entity."""
    parser = expat.ParserCreate(namespace_separator=" ")
    lines = []

    def element(tag: str, _: Any) -> None:
        if tag == "entry":
            lines.append(parser.CurrentLineNumber)

    def entity(entity: str, *_: Any) -> None:
        message = f"the XML declares the entity `{entity}`, and entities are not expanded"
        hint = "if you trust the file, expand them first: xmllint --noent --dropdtd FILE"
        raise fault("bad-xml", message, Position(name, parser.CurrentLineNumber), hint)

    def skipped(entity_name: str, _: Any) -> None:
        entity(entity_name)

    parser.StartElementHandler = element
    parser.EntityDeclHandler = entity
    parser.SkippedEntityHandler = skipped
    try:
        parser.Parse(content, True)
    except expat.ExpatError as error:
        message = f"this is not well-formed XML: {expat.ErrorString(error.code)}"
        raise fault("bad-xml", message, Position(name, error.lineno, error.offset + 1, 1)) from None
    except (ValueError, LookupError) as error:  # an encoding that expat does not have
        raise fault("bad-xml", str(error), Position(name, 1), "name it with --encoding") from None
    return lines
