"""Thin commands over the Python API. No other package prints."""
