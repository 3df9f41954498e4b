"""Finding, building, loading and starting projects."""

from igendsl.language.sharing import EXTENSION
from igendsl.project.layout import Project, checked_name
from igendsl.project.sources import FOLDERS, domain_of

__all__ = ["EXTENSION", "FOLDERS", "Project", "checked_name", "domain_of"]
