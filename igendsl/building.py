"""Moved to `igendsl.project.building`."""

from igendsl.project.building import build, compile_domain, current_program, load

__all__ = ["build", "compile_domain", "current_program", "load"]
