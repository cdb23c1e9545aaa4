"""The entry point for WSGI hosts. Tables poll here, since WSGI has no sockets."""

from django.core.wsgi import get_wsgi_application

from dominoes_site.serving.startup import get_ready, starting

with starting():
    django = get_wsgi_application()
    # After that, which loads the models.
    from dominoes_site.serving.entrance import for_pages
    from game.play.timekeeper import timekeeper

    application = for_pages(django)
    get_ready()
    timekeeper.start_in_every_worker()
