"""Chunks on a Dask cluster. The domain travels once to each worker, as a worker plugin.

Dask runs a dead worker's chunks again, and each result is taken once, so none is lost or doubled.
"""

from __future__ import annotations

import pickle
import time
import uuid
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from igendsl.batch.tasks import Chunk, T, Task, packed, worker_lost
from igendsl.language.diagnostics import IgenError, Position, fault

try:
    from distributed import Client, KilledWorker, WorkerPlugin, get_worker
except ImportError:
    _HINT = "install it with `pip install 'dask[distributed]'`"
    raise fault("missing-extra", "--scheduler needs Dask", None, _HINT) from None

if TYPE_CHECKING:
    from igendsl.domain import Domain

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 120
_AHEAD = 4  # chunks in flight for each thread of the cluster


class _Loaded(WorkerPlugin):
    """Holds the domain on every worker, including those that join later."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain


def on_cluster(domain: Domain, task: Task[T], chunks: Iterator[Chunk], address: str) -> Iterator[T]:
    """The task's result for each chunk, in order, from the workers of a scheduler."""
    client = _connected(address)
    name = f"igendsl-{uuid.uuid4().hex}"
    flying: deque[tuple[Any, Position]] = deque()
    try:
        _register(client, domain, name)
        room = 0
        for number, chunk in enumerate(chunks):
            if number % 32 == 0:  # workers come and go
                room = _AHEAD * max(1, sum(client.nthreads().values()))
            future = client.submit(_run, name, task, packed(chunk), key=f"{name}-{number}")
            flying.append((future, chunk[0][1]))
            while len(flying) >= room:
                yield _result(client, *flying.popleft())
        while flying:
            yield _result(client, *flying.popleft())
    except IgenError:
        raise
    except Exception as error:
        if client.status == "running" and not isinstance(error, OSError):
            raise
        raise fault("no-cluster", f"the connection to {address} was lost") from None
    finally:
        with suppress(Exception):  # the scheduler may be gone, and that is reported above
            client.cancel([future for future, _ in flying])
            client.unregister_worker_plugin(name)
        client.close()


def _connected(address: str) -> Any:
    try:
        client: Any = Client
        return client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        hint = "give the address that `dask scheduler` prints, like tcp://HOST:8786"
        message = f"cannot reach a Dask scheduler at {address}: {error}"
        raise fault("no-cluster", message, None, hint) from None


def _register(client: Any, domain: Domain, name: str) -> None:
    try:
        client.register_plugin(_Loaded(domain), name=name)
    except (ImportError, AttributeError, TypeError) as error:
        hint = "install the same version of igendsl on every worker"
        raise fault("no-cluster", f"a worker cannot load the domain: {error}", None, hint) from None


def _result(client: Any, future: Any, at: Position) -> Any:
    manned = time.monotonic()
    while time.monotonic() - manned < NO_WORKER_SECONDS:
        try:
            return future.result(timeout=2)
        except TimeoutError:
            manned = time.monotonic() if client.nthreads() else manned
        except KilledWorker:
            raise worker_lost(at) from None
    message = f"the cluster has had no worker for {NO_WORKER_SECONDS} seconds"
    raise fault("no-cluster", message, None, "start one with `dask worker ADDRESS`")


def _run(name: str, task: Task[T], payload: bytes) -> T:
    plugin: Any = get_worker().plugins[name]
    return task(plugin.domain, pickle.loads(payload))
