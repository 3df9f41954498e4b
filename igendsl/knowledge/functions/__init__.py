"""What each function of the rule language does. `language/functions.py` has their signatures."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from igendsl.knowledge.data import Bindings, Datum, Evaluate
from igendsl.knowledge.functions.calls import PEERS, ROOT, FunctionBuilder, FunctionCall, Peers
from igendsl.language.diagnostics import fault
from igendsl.language.functions import is_of_root_alone


@cache
def builders() -> dict[str, FunctionBuilder]:
    """By name. They are imported only for a domain that calls one, which keeps start-up short."""
    from igendsl.knowledge.functions import dates, lists, making, neighbours, scalars

    modules = scalars, dates, lists, making, neighbours
    return {name: build for module in modules for name, build in module.FUNCTIONS.items()}


def compiled(call: FunctionCall) -> Evaluate:
    """The call as a closure. One that reads only `root` is worked out once for all the items."""
    if call.node.name not in builders():
        raise fault("unknown-function", f"there is no function `{call.node.name}`", call.node.at)
    evaluate = builders()[call.node.name](call)
    if ROOT not in call.variables or not is_of_root_alone(call.node, call.variables):
        return evaluate

    def once(bound: Bindings) -> Sequence[Datum]:
        peers = bound.get(PEERS)
        if not isinstance(peers, Peers):
            return evaluate(bound)
        return peers.once((evaluate, *bound[ROOT]), lambda: evaluate(bound))

    return once
