from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class AccountsConfig(AppConfig):
    name = "dominoes_site.accounts"

    def ready(self) -> None:
        from dominoes_site.accounts.belongings import keep_guests_play

        # A signal, so that every way of signing in counts, the admin's among them.
        user_logged_in.connect(keep_guests_play)
