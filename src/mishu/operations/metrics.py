"""Prometheus metrics. No label holds an id, a name or anything else that a caller chooses."""

import hmac
import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from threading import Thread

from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    REGISTRY,
    CollectorRegistry,
    Counter,
    Histogram,
    generate_latest,
    multiprocess,
    values,
)
from pydantic import SecretStr

from mishu.errors import MishuError

_SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
_SOCKET_SECONDS = 10
_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)

REQUESTS = Counter("mishu_requests", "HTTP requests", ["method", "route", "status"])
REQUEST_SECONDS = Histogram("mishu_request_seconds", "Time to answer an HTTP request", ["route"], buckets=_SECONDS)
TURNS = Counter("mishu_turns", "Turns on every channel, by their reply", ["skill", "kind"])
TURN_SECONDS = Histogram("mishu_turn_seconds", "Time for a turn, with its commit", ["skill"], buckets=_SECONDS)
JOB_RUNS = Counter("mishu_job_runs", "Runs of scheduled jobs, and of jobs for minutes", ["job", "outcome"])


def count_turn(skill: str | None, kind: str, seconds: float) -> None:
    TURNS.labels(skill or "none", kind).inc()
    TURN_SECONDS.labels(skill or "none").observe(seconds)


def exposition() -> bytes:
    if _SHARED_FOLDER not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


def is_token(token: SecretStr, authorization: str) -> bool:
    return hmac.compare_digest(authorization.encode(), f"Bearer {token.get_secret_value()}".encode())


@contextmanager
def serving_metrics(host: str, port: int, token: SecretStr | None) -> Iterator[int]:
    """Serve the metrics from a thread, for a process that has no web app. It gives the port."""
    from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

    class MetricsHandler(BaseHTTPRequestHandler):
        timeout = _SOCKET_SECONDS

        def do_GET(self) -> None:
            is_allowed = token is None or is_token(token, self.headers.get("authorization", ""))
            self.send_response(200 if is_allowed else 403)
            self.send_header("Content-Type", CONTENT_TYPE_PLAIN_0_0_4)
            self.end_headers()
            self.wfile.write(exposition() if is_allowed else b"Send metrics_token as a bearer token.")

        def log_message(self, *_: object) -> None:
            """Log nothing, since a path is the caller's own text."""

    if token is None and host not in ("127.0.0.1", "localhost"):
        raise MishuError(f"Set metrics_token before you serve the metrics on {host}")
    try:
        server = ThreadingHTTPServer((host, port), MetricsHandler)
    except OSError as error:
        raise MishuError(f"Cannot listen on {host} port {port}: {error.strerror}") from error
    with server:
        Thread(target=server.serve_forever, name="metrics", daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


@contextmanager
def shared_with_children() -> Iterator[None]:
    """Pool the metrics of this process and its children, so that any of them can report the totals."""
    with TemporaryDirectory(prefix="mishu-metrics-") as folder:
        os.environ[_SHARED_FOLDER] = folder
        # The library chose when it was imported, before there was a folder.
        values.ValueClass = values.get_value_class()  # type: ignore[no-untyped-call]
        yield
