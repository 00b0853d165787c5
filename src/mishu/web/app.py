"""Builds the FastAPI application from the features' sections and the middleware."""

from collections.abc import Sequence

from fastapi import FastAPI
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.routing import iter_route_contexts
from fastapi.staticfiles import StaticFiles

from mishu.feature import features
from mishu.web.access import access_rules
from mishu.web.backend import Backend
from mishu.web.guards import RefuseCrossSiteWrites, SecurityHeaders
from mishu.web.observing import RequestLogging
from mishu.web.origin import ReadProxyHeaders
from mishu.web.rate import RateLimit
from mishu.web.refusals import HANDLERS, Refusal
from mishu.web.section import WebSection
from mishu.web.sections import frame, guide, notices, probes, reference
from mishu.web.sizes import form_bytes, json_bytes

_WEBHOOK_BYTES = 1024 * 1024


def create_app(backend: Backend, allowed_hosts: Sequence[str] | None = None) -> FastAPI:
    """Build the application.

    `allowed_hosts` limits the Host header, against DNS rebinding. None takes any host.
    """
    # FastAPI's documentation pages are off, since they load their scripts from a CDN.
    app = FastAPI(title="Mishu", version="1", openapi_url=None, exception_handlers=HANDLERS)
    app.state.backend = backend
    app.state.rate_limit = RateLimit(backend.assistant.database, backend.assistant.settings.requests_a_minute)
    shared = [frame.section, probes.section, notices.section, guide.section, reference.section]
    app.state.sections = shared + [feature.load(part) for feature in features() for part in feature.pages]
    # Routes are tried in order, and the chat's are the busiest.
    for section in app.state.sections[len(shared) :] + shared:
        _include(app, section, backend)
    packages = [feature.package for feature in features() if (feature.folder / "static").is_dir()]
    app.mount("/static", StaticFiles(packages=[(package, "static") for package in ("mishu.web", *packages)]))
    app.add_middleware(RefuseCrossSiteWrites)
    if allowed_hosts:
        app.add_middleware(TrustedHostMiddleware, allowed_hosts=allowed_hosts, www_redirect=False)
    app.add_middleware(SecurityHeaders)
    app.add_middleware(RequestLogging)
    app.add_middleware(ReadProxyHeaders)
    return app


def _include(app: FastAPI, section: WebSection, backend: Backend) -> None:
    limits = backend.assistant.settings.limits
    small, large = json_bytes(limits), form_bytes(limits)
    routers = (section.uploads, large), (section.api, small), (section.pages, small), (section.webhooks, _WEBHOOK_BYTES)
    for router, most_bytes in routers:
        for route in iter_route_contexts(router.routes):
            if not any(access_rules(route.dependant)):
                raise TypeError(f"{route.path} does not say who may call it: give it a rule from web.access")
        if router.routes:
            app.include_router(router, max_body_size=most_bytes, responses={"4XX": {"model": Refusal}})
