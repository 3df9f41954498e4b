"""Whole sentences as productions, for a small corpus of flat records.

A house style repeats its sentences, and they read better than any that is put together from
pieces. Each is kept to the situations in which its words were seen.
"""
