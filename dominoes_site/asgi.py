"""The entry point for ASGI hosts: pages, and the sockets that keep tables live."""

import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from game.computer.levels import warm_up

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dominoes_site.settings")

pages = get_asgi_application()

from game.consumers import sockets  # noqa: E402  (needs the apps that the line above loads)

application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
warm_up()
