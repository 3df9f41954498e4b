"""Data-to-text from rule files that you can learn, read, edit and review."""
