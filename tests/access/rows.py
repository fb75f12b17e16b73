"""The words in which the table is written."""

from typing import NamedTuple

from django.urls import get_resolver

from tests.access.routes import API, methods_of, patterns, route_of

SIGN_IN = "sent to sign in"


class Statuses(NamedTuple):
    organizer: int | str
    player: int | str
    stranger: int | str
    visitor: int | str


class Row(NamedTuple):
    method: str
    address: str
    statuses: Statuses
    body: dict


class Upload(dict):
    """Sent as a form, even to the API."""


def page(request, statuses, /, **body):
    *methods, address = request.split()
    return [Row(method, address, Statuses(*statuses), body) for method in methods]


def api(request, statuses, body=None, /, **fields):
    *methods, address = request.split()
    return [Row(method, API + address, Statuses(*statuses), body or fields) for method in methods]


def order(type, statuses, campaign="{campaign}", /, **fields):
    return api(f"POST campaigns/{campaign}/orders/", statuses, type=type, **fields)


def table(*groups):
    """Adds the methods that come unasked. HEAD answers as a route's first GET does, and on the API
    OPTIONS needs a token unless the route can be used without one."""
    rows = [row for group in groups for row in group]
    take_options = {r for r, view in patterns(get_resolver()) if "OPTIONS" in methods_of(view)}
    heads, options = {}, {}
    for row in rows:
        route = route_of(row)
        if row.method == "GET":
            heads.setdefault(route, row._replace(method="HEAD"))
        has_options = row.address.startswith(API) and route in take_options
        if has_options and (route not in options or row.statuses.visitor != 401):
            visitor = 401 if row.statuses.visitor == 401 else 200
            options[route] = Row("OPTIONS", row.address, Statuses(200, 200, 200, visitor), {})
    return [*rows, *heads.values(), *options.values()]
