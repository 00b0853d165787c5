import re
from urllib.parse import urlencode

import pytest
import schemathesis
from fastapi.routing import iter_route_contexts
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode

from mishu.web.access import access_rules
from mishu.web.app import create_app
from mishu.web.sections import frame

OPEN_TO_STRANGERS = {
    "GET /healthz",
    "GET /readyz",
    "GET /metrics",
    "GET /docs",
    "GET /openapi.json",
    "POST /hooks/{platform}",
    "POST /language",
    "POST /demo/person",
    "GET /sign-in",
    "GET /sign-in/provider",
    "GET /sign-in/callback",
    "GET /invitation/{secret}",
    "GET /setup/{secret}",
    "GET /calendar/{secret}.ics",
    "POST /api/v1/session",
    "POST /api/v1/invitation",
    "POST /api/v1/setup",
}
CALLERS = {
    "stranger": (None, set()),
    "colleague": ("A104", {"employee"}),
    "manager": ("A102", {"employee", "manager"}),
    "hr": ("A110", {"employee", "hr"}),
    "administrator": ("A101", {"employee", "manager", "hr", "administrator"}),
}
MARKUP = "<img src=x onerror=alert(1)>'\"</script>"


def routes(app):
    for route in iter_route_contexts(app.routes):
        if route.path != "/static":
            for method in route.methods:
                yield method, route.path_format, set(access_rules(route.dependant))


def test_only_the_listed_routes_are_open_to_strangers(site):
    assert {f"{method} {path}" for method, path, rules in routes(site.app) if "anyone" in rules} == OPEN_TO_STRANGERS


def test_no_page_of_the_administration_is_open_to_every_employee(site):
    assert all(rules & {"hr", "administrator"} for _, path, rules in routes(site.app) if path.startswith("/admin"))


def test_a_route_that_states_no_rule_stops_the_app(site, monkeypatch):
    monkeypatch.setattr(frame.section, "pages", type(frame.section.pages)())
    frame.section.pages.get("/forgotten")(lambda: "secret")
    with pytest.raises(TypeError, match="/forgotten does not say who may call it"):
        create_app(site.app.state.backend)


@pytest.mark.parametrize("caller", CALLERS)
def test_each_route_admits_those_whom_it_names(site, caller):
    person, roles = CALLERS[caller]
    client = site.with_token(person, follow_redirects=False) if person else site.stranger(follow_redirects=False)
    for method, path, rules in routes(site.app):
        response = client.request(method, re.sub(r"\{\w+\}", "A103", path))
        status, where = response.status_code, f"{method} {path}"
        assert status < 500, where
        if "anyone" in rules:
            continue
        if not person:
            assert status == 401 or response.headers["location"].startswith("/sign-in?"), where
        elif rules <= roles:
            assert status not in (401, 403), where
        else:
            assert status == 403, where


@pytest.mark.parametrize("caller", list(CALLERS)[1:])
@pytest.mark.parametrize("language", ["en", "zh-TW", "zh-CN"])
def test_every_link_of_the_navigation_opens(site, caller, language):
    person, roles = CALLERS[caller]
    client = site.with_token(person)
    links = set(re.findall(r'<a [^>]*href="(/[^"]*)"', client.get("/").text))
    assert {client.get(link, headers={"accept-language": language}).status_code for link in links} == {200}
    assert ("/admin/people" in links) == ("hr" in roles)
    assert ("/admin/audit" in links) == ("administrator" in roles)


def test_a_form_sent_before_the_scripts_have_loaded_filters_its_page_or_does_nothing(site, admin):
    filtered = set()
    for path in [path for method, path, _ in routes(site.app) if method == "GET" and not path.startswith("/api/")]:
        for tag, controls in re.findall(r"(<form [^>]*>)(.*?)</form>", admin.get(path).text, re.S):
            if 'method="get"' in tag:
                blanks = dict.fromkeys(re.findall(r' name="(\w+)"', controls), "")
                assert admin.get(path, params=blanks).status_code == 200, path
                filtered.add(path)
            else:
                assert 'method="dialog"' in tag or " action=" in tag, tag
    assert {"/minutes", "/admin/people", "/admin/audit"} <= filtered


def test_markup_stays_text_on_every_page(site, admin):
    admin.patch("/api/v1/people/A101", json={"name": MARKUP, "department": MARKUP}).raise_for_status()
    admin.post("/api/v1/tokens", json={"label": MARKUP}).raise_for_status()
    document = {"files": ("'onx=1 &lt;.md", f"# \\{MARKUP}\n\nWords.")}
    admin.post("/api/v1/documents", files=document, params={"people": "A101"}).raise_for_status()
    admin.post("/api/v1/messages", json={"text": f"明天請事假，因為{MARKUP}"})
    assert admin.post("/api/v1/messages", json={"text": "確認"}).json()["kind"] == "submitted"
    talk = {"files": ("'onx=1.txt", f"Amy: We decided to use {MARKUP}\nBob: I will send {MARKUP} by Friday.")}
    minutes = admin.post("/api/v1/minutes", files=talk).json()["id"]
    admin.patch(f"/api/v1/minutes/{minutes}", json={"title": MARKUP, "project": MARKUP}).raise_for_status()
    admin.post(f"/api/v1/minutes/{minutes}/speakers", json={"label": "Bob", "name": MARKUP}).raise_for_status()
    own = [f"/minutes/{minutes}", "/source?" + urlencode({"name": "'onx=1 &lt;"})]
    assert all("&lt;img src=x" in admin.get(path).text for path in own)
    pages = [path for method, path, _ in routes(site.app) if method == "GET" and not path.startswith("/api/")]
    for path in [*pages, *own, f"/admin/people?text={MARKUP}", f"/admin/audit?{MARKUP}=1", f"/{MARKUP}"]:
        page = admin.get(re.sub(r"\{\w+\}", "A101", path)).text
        assert "<img src=x" not in page, path
        assert "'onx" not in page, path
    assert "&lt;img src=x" in admin.get("/admin/people").text


def test_the_reference_lists_every_route_and_loads_nothing_from_elsewhere(site):
    page = site.stranger().get("/docs").text
    assert all(f"<code>{path}</code>" in page for path in site.stranger().get("/openapi.json").json()["paths"])
    assert not re.search(r'(src|href)="(https?:)?//', page)


def test_generated_requests_cause_no_server_error(site, admin):
    schema = schemathesis.openapi.from_asgi("/openapi.json", site.app)
    headers = {"Authorization": admin.headers["authorization"]}
    quick = settings(
        max_examples=4,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    statuses = set()
    talk = {"files": ("talk.txt", "Amy: We decided to ship in March.\nBob: I will send the report by Friday.")}
    for operation in schema.get_all_operations():
        # Revoking the run's own token would turn the rest into 401s.
        headers["Authorization"] = site.with_token("A101").headers["authorization"]
        # No generated id would name any minutes, and so reach past the 404.
        known = {}
        if "{minutes_id}" in operation.ok().path:
            known["minutes_id"] = site.with_token("A101").post("/api/v1/minutes", files=talk).json()["id"]
        for mode in GenerationMode:

            @quick
            @given(operation.ok().as_strategy(generation_mode=mode))
            def call(case):
                case.path_parameters.update(known)  # noqa: B023
                response = case.call(headers=headers)
                assert response.status_code < 500, response.text
                statuses.add(response.status_code)

            if mode is GenerationMode.POSITIVE or any(operation.ok().iter_parameters()) or operation.ok().body:
                call()
    assert {200, 201, 404, 422} <= statuses
