"""Realisation: a chart and an instance-based ranker find the words, and finishing spells them."""
