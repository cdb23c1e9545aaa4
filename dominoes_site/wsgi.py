"""The entry point for WSGI hosts. Tables poll here, since WSGI has no sockets."""

from django.core.wsgi import get_wsgi_application

from dominoes_site.startup import starting
from game.computer.levels import warm_up

with starting():
    application = get_wsgi_application()
    warm_up()
