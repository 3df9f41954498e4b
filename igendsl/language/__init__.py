"""The `.igen` language: syntax tree, parser, formatter, diagnostics and checks."""
