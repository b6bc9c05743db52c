"""Certificates and proxies, all on loopback."""

import base64
import select
import socket
import ssl
import sys

import pytest

import corpus_tools
from srstylo import SrstyloError

PAGE = "<html><p>Tekst.</p></html>"


@pytest.fixture
def secure(site, tmp_path):
    """The site over TLS, with a certificate from an authority whose file is returned."""
    authority = pytest.importorskip("trustme").CA()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    site.context, site.url = context, site.url.replace("http", "https")
    site.pages = {"/map.xml": site.sitemap(["/a"]), "/a": PAGE}
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    return str(tmp_path / "authority.pem")


def fetch(site, tmp_path):
    return corpus_tools.fetch(f"{site.url}/map.xml", tmp_path / "pages", delay=0).fetched


on_linux = pytest.mark.skipif(
    sys.platform != "linux", reason="POSIX only: a test can add to Linux's certificates alone"
)


@on_linux
def test_the_systems_certificates_decide(site, secure, tmp_path, monkeypatch):
    with pytest.raises(SrstyloError, match="does not trust the site's certificate"):
        fetch(site, tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", secure)
    assert fetch(site, tmp_path) == 1


def test_the_proxy_that_is_set_is_used_with_its_login(site, other_site, tmp_path, monkeypatch):
    other_site.pages = {f"{site.url}/map.xml": site.sitemap(["/a"]), f"{site.url}/a": PAGE}
    monkeypatch.setenv("http_proxy", other_site.url.replace("//", "//ana:t%40jna@"))
    assert (fetch(site, tmp_path), site.asked) == (1, [])
    assert other_site.logins == {f"Basic {base64.b64encode(b'ana:t@jna').decode()}"}


def test_a_site_may_be_exempt_from_the_proxy(site, other_site, tmp_path, monkeypatch):
    site.pages = {"/map.xml": site.sitemap(["/a"]), "/a": PAGE}
    monkeypatch.setenv("http_proxy", other_site.url)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert (fetch(site, tmp_path), other_site.asked) == (1, [])


@on_linux
def test_https_goes_through_the_proxys_tunnel(site, other_site, secure, tmp_path, monkeypatch):
    def tunnel(handler):
        with socket.create_connection(site.server_address) as far:
            handler.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            ends = {far: handler.connection, handler.connection: far}
            while piece := (ready := select.select(list(ends), [], [])[0][0]).recv(1 << 16):
                ends[ready].sendall(piece)

    other_site.pages = {site.url.removeprefix("https://"): tunnel}
    monkeypatch.setenv("https_proxy", other_site.url.removeprefix("http://"))
    monkeypatch.setenv("SSL_CERT_FILE", secure)
    assert fetch(site, tmp_path) == 1
    assert set(other_site.asked) == set(other_site.pages)


@pytest.mark.parametrize(
    ("scheme", "cause"), [("http", "asks for a login"), ("socks5", "not an HTTP")]
)
def test_trouble_with_a_proxy_is_named(site, other_site, tmp_path, monkeypatch, scheme, cause):
    other_site.pages = {f"{site.url}/robots.txt": (407, {}, "")}
    monkeypatch.setenv("http_proxy", other_site.url.replace("http://", f"{scheme}://ana:tajna@"))
    with pytest.raises(SrstyloError, match=cause) as raised:
        fetch(site, tmp_path)
    assert "tajna" not in str(raised.value)
