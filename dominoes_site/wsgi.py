"""The entry point for WSGI hosts. Tables poll here, since WSGI has no sockets."""

import os

from django.core.wsgi import get_wsgi_application

from game.computer.levels import warm_up

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dominoes_site.settings")

application = get_wsgi_application()
warm_up()
