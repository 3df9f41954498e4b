"""Computed facts: `let` statements, run as productions before selection."""
