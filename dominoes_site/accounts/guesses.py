"""Checking a password within the limit on wrong ones that signing in has."""

from axes.utils import reset as forget_wrong_passwords
from django.contrib.auth import authenticate
from django.http import HttpRequest

from dominoes_site.accounts.models import User
from dominoes_site.serving.proxies import client_address


def is_password_of(user: User, password: str, request: HttpRequest) -> bool:
    """During a lock-out no password is, and django-axes answers the request with its own page."""
    checked = authenticate(request, username=user.username, password=password)
    if checked is None or checked != user:
        return False
    # Checking may have stored a stronger hash.
    user.password = checked.password
    forget_wrong_passwords(ip=client_address(request), username=user.folded_name)
    return True
