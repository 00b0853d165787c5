"""The listening socket, and uvicorn on it."""

import errno
import signal
import socket
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import ip_address
from typing import Any

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from mishu.errors import MishuError

_LOCALHOST = "localhost"
_GRACE_SECONDS = 20
_SILENT_SECONDS = 60
_CHECK_SECONDS = 0.5


def require_loopback(host: str) -> None:
    """Refuse a host that is not a loopback address or localhost. What another name resolves to can change."""
    with suppress(ValueError):
        if host == _LOCALHOST or ip_address(host).is_loopback:
            return
    raise MishuError(f"The demo has no sign-in, so it listens only on loopback, not on {host!r}: use --host 127.0.0.1")


@contextmanager
def listening(host: str, port: int, workers: int) -> Iterator[list[socket.socket]]:
    """Give each web process its listening socket.

    From a shared one, whichever process wakes first takes a whole burst of connections, and keeps them while the others
    idle. Linux deals connections out evenly among several sockets on one port.
    """
    with ExitStack() as opened:
        first = opened.enter_context(_listen(host, port))
        if workers == 1 or sys.platform != "linux":
            yield [first] * workers
            return
        # Only a socket that does not share its port can tell that another Mishu has it.
        port = first.getsockname()[1]
        first.close()
        yield [opened.enter_context(_listen(host, port, is_shared=True)) for _ in range(workers)]


def _listen(host: str, port: int, is_shared: bool = False) -> socket.socket:
    address, family = "127.0.0.1" if host == _LOCALHOST else host, socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((address, port), family=family, reuse_port=is_shared)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise MishuError(f"Port {port} is in use on {host}: stop what uses it, or pick another --port") from error
        raise MishuError(f"Cannot listen on {host} port {port}: {error.strerror}") from error
    # asyncio sets this only on sockets that it made; without it each reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    return f"http://{_host_in_url(listener)}:{listener.getsockname()[1]}"


def loopback_names(listener: socket.socket) -> list[str]:
    return [_LOCALHOST, "127.0.0.1", "[::1]", _host_in_url(listener)]


def run(app: FastAPI, listener: socket.socket) -> None:
    """Serve until Ctrl-C or SIGTERM, and then finish the requests in progress."""
    # uvicorn raises the signal again when it has stopped, and SIGTERM's default would skip all closing.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(_config(app)).run([listener])


def run_several(open_app: Callable[[], FastAPI], listeners: Sequence[socket.socket]) -> None:
    """Serve each socket from a process, replacing any that dies. Each calls `open_app`, which must pickle."""
    config = _config(open_app, factory=True, workers=len(listeners), timeout_worker_healthcheck=_SILENT_SECONDS)
    # A supervisor gives all its sockets to each of its processes, so every socket has its own.
    supervisors = [Multiprocess(config, sockets=[listener]) for listener in listeners]
    # The last one to be made gets the signals.
    signals, stopping = supervisors[-1].signal_queue, supervisors[-1].should_exit
    for each in supervisors:
        each.processes_num, each.should_exit = 1, stopping
        each.init_processes()
    while not stopping.wait(_CHECK_SECONDS):
        for each in supervisors[:-1]:
            each.signal_queue = list(signals)
        for each in reversed(supervisors):
            each.handle_signals()
            each.keep_subprocess_alive()
    for each in supervisors:
        each.terminate_all()
    for each in supervisors:
        each.join_all()


def _config(app: Callable[..., object], **options: Any) -> uvicorn.Config:
    # The app reads a proxy's headers itself.
    options["proxy_headers"] = False
    return uvicorn.Config(
        app, log_config=None, access_log=False, server_header=False, timeout_graceful_shutdown=_GRACE_SECONDS, **options
    )


def _host_in_url(listener: socket.socket) -> str:
    host: str = listener.getsockname()[0]
    return f"[{host}]" if listener.family == socket.AF_INET6 else host
