"""The production system. No other package imports experta."""
