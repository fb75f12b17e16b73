"""What the site serves, and where that differs from what the table states."""

import inspect
from typing import get_args

from django.urls import Resolver404, URLResolver, get_resolver, resolve
from django.views import View

from core.shapes import ID_LENGTH

API = "/api/v1/"
ORDERS = "api/v1/campaigns/<id:id>/orders/"


class AnyIds(dict):
    def __missing__(self, name):
        return "a" * ID_LENGTH


def patterns(resolver, prefix=""):
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern).removeprefix("^" if prefix else "")
        if not isinstance(entry, URLResolver):
            yield route, entry.callback
        elif entry.app_name != "admin":
            yield from patterns(entry, route)


def methods_of(view):
    if cls := getattr(view, "view_class", None):
        names = view.view_initkwargs.get("http_method_names", cls.http_method_names)
        return {name.upper() for name in names if hasattr(cls, name)}
    while view:
        # Django's require_http_methods keeps its list nowhere but in a closure.
        if allowed := inspect.getclosurevars(view).nonlocals.get("request_method_list"):
            return set(allowed)
        view = getattr(view, "__wrapped__", None)
    return {name.upper() for name in View.http_method_names}


def route_of(row):
    """None within Django's admin, which is stated as a whole."""
    try:
        match = resolve(row.address.format_map(AnyIds()).partition("?")[0])
    except Resolver404:
        return row.address
    return None if match.app_name == "admin" else match.route


def served(orders):
    found = set()
    for route, view in patterns(get_resolver()):
        methods = methods_of(view)
        found |= {
            f"{method} {route}" for method in methods | ({"HEAD"} if "GET" in methods else set())
        }
    return found | {f"order {order.__struct_config__.tag}" for order in get_args(orders)}


def stated(rows):
    found = set()
    for row in rows:
        if (route := route_of(row)) is not None:
            found.add(f"{row.method} {route}")
        if (row.method, route) == ("POST", ORDERS):
            found.add(f"order {row.body['type']}")
    return found


def gaps(rows, orders):
    real, known = served(orders), stated(rows)
    unstated = [f"{name} has no stated access" for name in sorted(real - known)]
    return unstated + [f"{name} is stated but not served" for name in sorted(known - real)]
