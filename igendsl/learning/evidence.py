"""The hint of evidence that follows a learned statement."""

_STEPS = (1000, 100, 30, 10, 3)


def hint(count: int) -> str:
    """How many texts bear a statement out, in steps so coarse that more data seldom moves them."""
    step = next((step for step in _STEPS if count >= step), None)
    return f"{step}+ texts" if step else "1 or 2 texts"
