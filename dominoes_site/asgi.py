"""The entry point for ASGI hosts: pages, and the sockets that keep tables live."""

import django
from channels.routing import ProtocolTypeRouter

from dominoes_site.startup import get_ready, starting

with starting():
    django.setup(set_prefix=False)
    # These need the apps that the line above loads.
    from dominoes_site.pooled import PooledHandler
    from game.consumers import sockets

    application = ProtocolTypeRouter({"http": PooledHandler(), "websocket": sockets})
    get_ready()
