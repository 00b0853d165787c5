from datetime import UTC, datetime, timedelta

import pytest

from mishu.web.rate import RateLimit

LOCAL, REMOTE = {"client": ("127.0.0.1", 1)}, {"client": ("192.0.2.1", 1)}


@pytest.fixture
def clock():
    return [0.0]


@pytest.fixture
def start_process(site, clock):
    """Give the site the limiter of another process."""

    def start(most):
        database, began = site.app.state.backend.assistant.database, datetime(2026, 12, 21, tzinfo=UTC)
        site.app.state.rate_limit = RateLimit(database, most, lambda: began + timedelta(seconds=clock[0]))

    return start


@pytest.mark.parametrize(("most", "each"), [(6, 2), (100, 20)])
def test_processes_share_one_limit(site, start_process, clock, most, each):
    hasty, statuses = site.with_token("A103"), []
    for _ in range(most // each + 1):
        start_process(most)
        statuses += [hasty.get("/api/v1/me").status_code for _ in range(each)]
    assert set(statuses[:most]) == {200}
    assert set(statuses[most + most // 50 :]) == {429}
    clock[0] = 60
    assert hasty.get("/api/v1/me").status_code == 200


def test_a_person_past_the_limit_waits_and_troubles_nobody_else(site, start_process, clock):
    start_process(2)
    hasty, same, other = (site.with_token(person) for person in ("A103", "A103", "A104"))
    assert hasty.person == same.person == "A103"
    clock[0] = 45
    refused = hasty.post("/api/v1/messages", json={"text": "明天請特休"})
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "15")
    assert refused.json()["detail"] == "You have passed the limit of 2 requests a minute. Try again in 15 s."
    assert hasty.get("/").status_code == 429
    assert other.person == "A104"
    clock[0] = 60
    assert hasty.get("/api/v1/history").json() == []


def test_strangers_are_counted_by_address_and_probes_not_at_all(site, start_process):
    start_process(2)
    stranger = site.stranger(**LOCAL)
    statuses = [stranger.get(path).status_code for path in ("/api/v1/me", "/sign-in", "/api/v1/me", "/sign-in")]
    assert statuses == [401, 200, 429, 429]
    assert {stranger.get(path).status_code for path in ("/healthz", "/readyz", "/metrics")} == {200}
    assert site.stranger(**REMOTE).get("/sign-in").status_code == 200
    assert site.with_token("A103", **LOCAL).person == "A103"


@pytest.mark.parametrize(
    ("settings", "origin", "sent", "status"),
    [
        ({}, LOCAL, "", 200),
        ({}, REMOTE, "", 403),
        ({"public_url": "https://mishu.example.com"}, LOCAL, "", 403),
        ({"metrics_token": "right"}, LOCAL, "wrong", 403),
        ({"metrics_token": "right"}, REMOTE, "right", 200),
    ],
)
def test_who_may_read_the_metrics(open_site, settings, origin, sent, status):
    site = open_site(company=False, **settings)
    assert site.stranger(**origin).get("/metrics", headers={"authorization": f"Bearer {sent}"}).status_code == status
