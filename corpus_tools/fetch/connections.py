"""Reaching a site as the user's browser would: with the system's certificates and its proxy."""

import ssl
from typing import Any
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

from srstylo.errors import SrstyloError, require


def pool_for(url: str, **settings: Any) -> Any:
    """A urllib3 pool for the addresses that have this one's scheme and host."""
    urllib3 = require("urllib3", "web")
    settings["ssl_context"] = require("truststore", "web").SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    address, proxies = urlsplit(url), getproxies()
    proxy = proxies.get(address.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(address.netloc):
        return urllib3.PoolManager(**settings)
    try:
        parts = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
        login = urllib3.make_headers(proxy_basic_auth=unquote(parts.auth)) if parts.auth else None
        return urllib3.ProxyManager(parts._replace(auth=None).url, proxy_headers=login, **settings)
    except ValueError:
        # The setting may hold a password, so it is not shown.
        raise SrstyloError(
            "{url}: the proxy that is set is not an HTTP proxy; set {scheme}_proxy to an address "
            "such as http://proxy:3128",
            url=url,
            scheme=address.scheme,
        ) from None
