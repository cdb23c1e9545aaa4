"""The language switch, and a page's addresses in the other languages."""

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.html import format_html_join

from dominoes_site.languages import urls

register = template.Library()

PAGES = {page.name for page in urls.urlpatterns}


@register.inclusion_tag("site/language_switch.html", takes_context=True)
def language_switch(context: template.Context) -> dict[str, object]:
    """A link for each other language, which leads back to the page that it is on.

    The answer to a post has no address to go back to, unless its view gives one as `address`.
    """
    request = context.get("request")
    page = _page(request) if request else None
    return {
        "others": [each for each in settings.LANGUAGES if each[0] != translation.get_language()],
        "back": context.get("address") or _here(request),
        "path": reverse(page) if page else "",
    }


@register.simple_tag(takes_context=True)
def language_alternates(context: template.Context) -> str:
    request = context.get("request")
    if not (request and (page := _page(request))):
        return ""
    paths = {"x-default": reverse(page)}
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            # With no region, Brazil's Portuguese is offered in Portugal too.
            paths[code.partition("-")[0]] = reverse(f"{urls.app_name}:{page}")
    origin = settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
    return format_html_join(
        "",
        '<link rel="alternate" hreflang="{}" href="{}">',
        ((code, origin + path) for code, path in paths.items()),
    )


def _page(request: HttpRequest) -> str | None:
    """The name of this page, if it has an address in each language."""
    name = request.resolver_match.url_name if request.resolver_match else None
    return name if name in PAGES else None


def _here(request: HttpRequest | None) -> str:
    """This page's address with no language in it."""
    if request is None or request.method == "POST":
        return ""
    page, query = _page(request), request.GET.urlencode()
    if page is None:
        return request.get_full_path()
    return f"{reverse(page)}?{query}" if query else reverse(page)
