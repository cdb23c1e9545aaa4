"""Creating an account, once, however many times the form arrives."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate, login
from django.contrib.auth.views import LoginView
from django.db import IntegrityError, transaction
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _
from django.views.generic import FormView

from dominoes_site.accounts.forms import SignUpForm
from dominoes_site.accounts.models import User
from dominoes_site.accounts.names import NAME_TAKEN, fold_as_new
from stats.players import browser_mark


class SignUp(LoginView):
    """Built on signing in, for its CSRF protection and its care with `next`."""

    form_class = SignUpForm  # type: ignore[assignment]
    template_name = "accounts/signup.html"
    redirect_authenticated_user = True

    def get_form_kwargs(self) -> dict[str, Any]:
        return FormView.get_form_kwargs(self)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(can_send_email=settings.CAN_SEND_EMAIL, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        # Hashing the password is slow, so it comes before the transaction.
        user = form.save(commit=False)
        user.signed_up_from = browser_mark(self.request)
        try:
            with transaction.atomic():
                user.save()
                return self.welcome(user)
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)

    def form_invalid(self, form: Any) -> HttpResponse:
        """After a double tap the browser shows only the second answer, so that one signs in too."""
        name, password = form.data.get("username", ""), form.data.get("password1", "")
        own = User.objects.filter(signed_up_from=browser_mark(self.request))
        repeated = fold_as_new(name) in own.values_list("folded_name", flat=True)
        if repeated and (user := authenticate(self.request, username=name, password=password)):
            return self.welcome(user)
        return super().form_invalid(form)

    def welcome(self, user: User) -> HttpResponse:
        login(self.request, user, "django.contrib.auth.backends.ModelBackend")
        messages.success(
            self.request,
            _("Welcome, %(name)s. Sign in on any device to find your matches and stats.")
            % {"name": user.username},
        )
        return HttpResponseRedirect(self.get_success_url())
