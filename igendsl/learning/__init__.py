"""Learners that turn records paired with texts into the files that a person writes."""
