"""The entry point for ASGI hosts: pages, and the sockets that keep tables live."""

# First, because it loads the apps that the consumers need.
from dominoes_site import wsgi  # isort: skip

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.db import connection

from dominoes_site.serving.bridge import Bridge
from dominoes_site.serving.entrance import for_sockets
from game.live.consumers import sockets

if settings.REDIS_URL:
    from dominoes_site.serving.redis_outages import closed_without_redis

    sockets = closed_without_redis(sockets)

# With a database across a network, a request spends much of its time waiting for each query.
at_once = 1 if connection.vendor == "sqlite" else 4

application = ProtocolTypeRouter(
    {"http": Bridge(wsgi.application, at_once), "websocket": for_sockets(sockets)}
)
