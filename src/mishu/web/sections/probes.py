"""The routes that a load balancer and Prometheus call."""

from fastapi import Request, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from mishu.clock import real_time
from mishu.operations.metrics import exposition, is_token
from mishu.web.access import ANYONE
from mishu.web.backend import TheAssistant, TheBackend
from mishu.web.readiness import ReadinessService
from mishu.web.section import WebSection

_LOOPBACK = ("127.0.0.1", "::1")

section = WebSection("probes")


@section.pages.get("/readyz", dependencies=ANYONE)
def readiness(assistant: TheAssistant) -> Response:
    found = ReadinessService(assistant.database, assistant.home, real_time).check()
    status = "ok" if not found.faults else "degraded" if found.can_serve else "unavailable"
    return JSONResponse({"status": status, "faults": found.faults}, 200 if found.can_serve else 503)


@section.pages.get("/metrics", dependencies=ANYONE)
def metrics(request: Request, backend: TheBackend) -> Response:
    """Serve Prometheus metrics. It does not use the database, so it answers during an outage."""
    if token := backend.assistant.settings.metrics_token:
        is_allowed = is_token(token, request.headers.get("authorization", ""))
    else:
        # Behind a proxy, which `public_url` implies, every caller can look local.
        is_allowed = not backend.public_url and request.client is not None and request.client.host in _LOOPBACK
    if not is_allowed:
        return JSONResponse({"detail": "Set metrics_token, and send it as a bearer token."}, 403)
    return Response(exposition(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
