"""Posting to an address that a user chose, which must be no way into the host's own network."""

import asyncio
import socket
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx
from django.conf import settings

SECONDS = 10
CONNECT_SECONDS = 4
GLOBAL_UNICAST = ip_network("2000::/3")
"""What lies outside it can stand for an IPv4 address, or is the network's own."""

Address = IPv4Address | IPv6Address


class NotPublic(Exception):
    pass


def is_allowed(address: Address) -> bool:
    if any(address in ip_network(network) for network in settings.WEBHOOK_NETWORKS):
        return True
    if isinstance(address, IPv6Address) and (address not in GLOBAL_UNICAST or address.sixtofour):
        return False
    return address.is_global and not address.is_multicast


def resolve(host: str) -> list[Address]:
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return [ip_address(address[0]) for *_, address in found]


def post(url: str, body: bytes, headers: dict[str, str]) -> int:
    """The answer's status. It connects to the very addresses that it has checked, so that a name
    can't be changed in between, and follows no redirect."""
    target = httpx.URL(url)
    addresses = resolve(target.raw_host.decode())
    if not all(map(is_allowed, addresses)):
        raise NotPublic
    # Only a task can be given one limit for everything: a slow receiver could drip for ever.
    return asyncio.run(asyncio.wait_for(_post(target, addresses, body, headers), SECONDS))


async def _post(
    url: httpx.URL, addresses: Sequence[Address], body: bytes, headers: dict[str, str]
) -> int:
    address, *others = addresses
    client = httpx.AsyncClient(
        transport=httpx.AsyncHTTPTransport(),  # and so through no proxy
        timeout=httpx.Timeout(SECONDS, connect=CONNECT_SECONDS),
    )
    sending = client.stream(
        "POST",
        url.copy_with(host=str(address)),
        content=body,
        headers=headers | {"Host": url.netloc.decode()},
        extensions={"sni_hostname": url.raw_host.decode()},
    )
    try:
        async with client, sending as response:
            return response.status_code
    except (httpx.ConnectError, httpx.ConnectTimeout):
        if not others:
            raise
        return await _post(url, others, body, headers)
