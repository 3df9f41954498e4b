"""Data-to-text from rule files that you can learn, read, edit and review.

Each name is imported on first use, so that `import igendsl` costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from igendsl.building import build, load
    from igendsl.domain import Domain
    from igendsl.language.diagnostics import Diagnostic, IgenError
    from igendsl.project import Project
    from igendsl.realizing.text import Text

_HOMES = {
    "Diagnostic": "language.diagnostics",
    "Domain": "domain",
    "IgenError": "language.diagnostics",
    "Project": "project",
    "Text": "realizing.text",
    "build": "building",
    "load": "building",
}

__all__ = ["Diagnostic", "Domain", "IgenError", "Project", "Text", "build", "load"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
