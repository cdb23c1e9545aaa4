"""The language switch, and a page's addresses in the other languages."""

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation

from dominoes_site.languages import urls

PAGES = {page.name for page in urls.urlpatterns}


def other_languages() -> list[tuple[str, str]]:
    return [each for each in settings.LANGUAGES if each[0] != translation.get_language()]


def language_alternates(request: HttpRequest | None) -> dict[str, str]:
    """By `hreflang`. Empty unless this page has an address in each language."""
    if not (request and (page := _page(request))):
        return {}
    paths = {"x-default": reverse(page)}
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            # With no region, Brazil's Portuguese is offered in Portugal too.
            paths[code.partition("-")[0]] = reverse(f"{urls.app_name}:{page}")
    origin = settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
    return {code: origin + path for code, path in paths.items()}


def path_without_language(request: HttpRequest | None) -> str:
    """Empty unless this page has an address in each language."""
    page = _page(request) if request else None
    return reverse(page) if page else ""


def address_without_language(request: HttpRequest | None) -> str:
    """The answer to a post has none to go back to."""
    if request is None or request.method == "POST":
        return ""
    path, query = path_without_language(request), request.GET.urlencode()
    if not path:
        return request.get_full_path()
    return f"{path}?{query}" if query else path


def _page(request: HttpRequest) -> str | None:
    name = request.resolver_match.url_name if request.resolver_match else None
    return name if name in PAGES else None
