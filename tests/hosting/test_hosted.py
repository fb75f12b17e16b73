"""A site with BANDOLIER_URL, behind a proxy."""

import sys
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from hosting import environment
from tests.hosting.clients import ask
from tests.servers import Server, manage

HOSTED = {"BANDOLIER_URL": "https://club.example"}
FORWARDED = {"Host": "club.example", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}
TELLING_ADDRESSES = """
from django.core.signals import request_started
from config.cli import main
def tell(environ, **kwargs):
    print("From", environ["REMOTE_ADDR"], flush=True)
request_started.connect(tell)
main()
"""


def test_djangos_deployment_checks_pass(tmp_path):
    assert "no issues" in manage(tmp_path, "check", "--deploy", "--fail-level=WARNING", **HOSTED)


def test_links_name_the_site(data):
    link = manage(data, "invite", "--skip-checks", **HOSTED)
    assert link.startswith("https://club.example/account/")


def test_only_a_trusted_proxy_speaks_for_the_client(data):
    options = HOSTED | {
        "entry": (sys.executable, "-c", TELLING_ADDRESSES),
        "BANDOLIER_PROXIES": "127.0.0.2",
    }
    with Server(data, "--host", "127.0.0.1", **options) as server:
        port = server.ready().port
        page = ask(port, "GET", "/account/sign-in/", None, FORWARDED, source="127.0.0.2")
        assert (page.status, page.headers["Strict-Transport-Security"]) == (200, "max-age=31536000")
        assert "; Secure" in page.headers["Set-Cookie"]
        assert server.output.endswith("From 192.0.2.7\n")

        direct = ask(port, "GET", "/troops/", None, FORWARDED)
        assert (direct.status, direct.headers["Location"]) == (301, "https://club.example/troops/")
        assert server.output.endswith("From 127.0.0.1\n")
        assert ask(port, "GET", "/healthz").text == "ok\n"


@pytest.mark.parametrize(
    ("given", "origin"),
    [("HTTPS://Club.Example:443/", "https://club.example"), ("http://[::1]:81", "http://[::1]:81")],
)
def test_the_address_is_written_as_a_browser_would(given, origin):
    assert environment.site_address(given).geturl() == origin


@pytest.mark.parametrize(
    "url", ["club.example", "https://", "https://a/b", "https://a:b", "ftp://a"]
)
def test_an_address_that_is_no_origin_is_refused(url):
    with pytest.raises(ImproperlyConfigured, match="BANDOLIER_URL"):
        environment.site_address(url)


def test_a_proxy_that_is_no_address_is_refused():
    with pytest.raises(ImproperlyConfigured, match=r"BANDOLIER_PROXIES.*nginx"):
        environment.networks("BANDOLIER_PROXIES", "10.0.0.0/8, nginx")


@pytest.mark.parametrize(
    "url", ["site", "mysql://db/site", "postgres://db", "postgres://db:port/site", "sqlite://"]
)
def test_a_database_url_that_names_no_usable_database_is_refused(url):
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL"):
        environment.database(url, Path())
