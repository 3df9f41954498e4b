"""Invented values for records, and the bits of English that several writers share."""

from datetime import date, timedelta


def name(rng):
    return "".join(rng.choice("bdfgklmnprstv") + rng.choice("aeiou") for _ in range(3)).title()


def person(rng):
    return f"{name(rng)} {name(rng)}"


def day(rng):
    return date(2020, 1, 1) + timedelta(rng.randrange(2000))


def listed(items):
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def counted(count, noun):
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
