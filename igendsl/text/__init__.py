"""Tokens and sentences of running text, in any script. What a language adds comes from its pack."""
