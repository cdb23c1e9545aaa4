"""The site with a long stream and a broken one. The module is its own settings and URLs."""

import os
import time
from collections import Counter

from django.http import JsonResponse, StreamingHttpResponse
from django.urls import path

from dominoes_site.settings import *  # noqa: F403

ROOT_URLCONF = __name__
PARTS = 512
tally = Counter()
working = []


def long(request):
    from dominoes_site.serving import bridge  # It needs these settings loaded.

    def parts():
        try:
            for _ in range(PARTS):
                tally["drawn"] += 1
                yield os.urandom(2**16)
        finally:
            tally["ended"] += 1

    bridge.PATIENCE_SECONDS = float(request.GET.get("patience", 60))
    return StreamingHttpResponse(parts())


def laborious(request):
    def parts():
        working.append(request)
        tally["most at work"] = max(tally["most at work"], len(working))
        time.sleep(0.05)
        working.remove(request)
        yield "done"

    return StreamingHttpResponse(parts())


urlpatterns = [
    path("", lambda request: JsonResponse(tally)),
    path("long/", long),
    path("laborious/", laborious),
    path("broken/", lambda request: StreamingHttpResponse(str(1 / n) for n in (1, 0))),
]
