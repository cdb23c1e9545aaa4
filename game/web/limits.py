"""Naming, on a view, the rate that it counts against. `LimitsMiddleware` does the counting."""

from collections.abc import Callable, Collection
from functools import partial, update_wrapper
from typing import Any

View = Callable[..., Any]

EVERY_METHOD = ("GET", "HEAD", "POST")


def rate_limit(rate: str, methods: Collection[str] = ("POST",)) -> Callable[[View], View]:
    """`rate` is a field of `settings.LIMITS`."""

    def mark(view: View) -> View:
        marked = update_wrapper(partial(view), view)
        vars(marked)["rates"] = dict.fromkeys(methods, rate)
        return marked

    return mark


def rate_of(view: View, method: str | None) -> str | None:
    rates: dict[str | None, str] = getattr(view, "rates", {})
    return rates.get(method)
