from dominoes_site.settings import *  # noqa: F403
