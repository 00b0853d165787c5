"""The limits on wrong passwords, behind proxies. The addresses are only labels on requests made in this process."""

import pytest

GATEWAY = "172.18.0.1"


@pytest.fixture
def site(open_site, monkeypatch):
    monkeypatch.setattr("mishu.features.accounts.passwords.hashed", lambda password: password)
    monkeypatch.setattr("mishu.features.accounts.passwords.matches", lambda stored, password: stored == password)
    site = open_site(sign_in={"attempts_from_an_address": 5})
    site.with_password("A103")
    return site


def attempt(site, peer, forwarded, account, password="guess"):
    client = site.stranger(client=(peer, 1))
    client.headers.update({"x-forwarded-for": forwarded} if forwarded else {})
    return client.sign_in(account, password).status_code


@pytest.mark.parametrize(
    ("peer", "guesser", "colleague"),
    [
        (GATEWAY, "203.0.113.9", "203.0.113.10"),
        (GATEWAY, "192.168.1.9", "192.168.1.10"),
        ("127.0.0.1", "198.51.100.{n}, 203.0.113.9", "203.0.113.10"),
        (GATEWAY, "198.51.100.{n}, 203.0.113.9:400{n}, 10.0.0.2", "203.0.113.10:5000, 10.0.0.2"),
        ("::ffff:10.0.0.1", "2001:db8:0:1::{n}", "2001:db8:0:2::1"),
    ],
)
def test_a_guesser_behind_a_proxy_locks_out_nobody_else(site, peer, guesser, colleague):
    accounts = ["A103"] * 3 + ["A104", "A105", "A106"]
    assert [attempt(site, peer, guesser.format(n=n), one) for n, one in enumerate(accounts)] == [401] * 5 + [429]
    assert attempt(site, peer, colleague, "A103", site.password) == 204


@pytest.mark.parametrize("forwarded", ["", "198.51.100.{n}"], ids=["no header", "forged or many"])
@pytest.mark.parametrize("peer", [GATEWAY, "127.0.0.1"])
def test_past_its_limit_a_proxy_leaves_each_account_two_tries(site, peer, forwarded):
    for n in range(6):
        attempt(site, peer, forwarded.format(n=n), f"B{n}")
    assert [attempt(site, peer, forwarded.format(n=n), "A104") for n in (7, 8, 9)] == [401, 401, 429]
    assert attempt(site, peer, forwarded.format(n=10), "A103", site.password) == 204


def test_the_header_of_a_public_address_is_ignored(site):
    assert [attempt(site, "203.0.113.9", f"10.0.0.{n}", f"B{n}") for n in range(6)] == [401] * 5 + [429]


def test_a_public_proxy_can_be_named(site, monkeypatch):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "203.0.113.9")
    site.app.middleware_stack = None
    assert [attempt(site, "203.0.113.9", "198.51.100.1", f"B{n}") for n in range(6)] == [401] * 5 + [429]
    assert attempt(site, "203.0.113.9", "198.51.100.2", "A103", site.password) == 204


def test_a_known_browser_has_a_count_of_its_own_for_its_own_account(site):
    known = site.stranger(client=("203.0.113.9", 1))
    known.sign_in("A103", site.password)
    for n in range(10):
        attempt(site, f"203.0.113.{9 + n % 2}", "", "A103")
    assert attempt(site, "203.0.113.11", "", "A103", site.password) == 429
    assert known.sign_in("A104", "guess").status_code == 429
    assert known.sign_in("A103", site.password).status_code == 204
    assert [known.sign_in("A103", "guess").status_code for _ in range(11)] == [401] * 10 + [429]


def test_strangers_behind_a_proxy_do_not_share_a_rate_limit(site):
    site.app.state.rate_limit = type(site.app.state.rate_limit)(site.app.state.backend.assistant.database, 1)
    assert [attempt(site, GATEWAY, f"203.0.113.{n}", "A104") for n in (1, 1, 2)] == [401, 429, 401]
