from django.contrib.auth.views import LogoutView
from django.urls import include, path
from django.views.generic import TemplateView

from dominoes_site.accounts import passwords, signup, views
from game.web.limits import rate_limit

change_password = rate_limit("signins")(passwords.ChangePassword.as_view())
ask_for_reset = rate_limit("resets")(passwords.AskForReset.as_view())

accounts = [
    path("", views.account, name="account"),
    path("signup/", rate_limit("signups")(signup.SignUp.as_view()), name="signup"),
    path("login/", rate_limit("signins")(views.SignIn.as_view()), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("email/", views.change_email, name="change_email"),
    path("delete/", views.delete_everything, name="delete_everything"),
    path("password_change/", change_password, name="password_change"),
    path("password_reset/", ask_for_reset, name="password_reset"),
    path(
        "reset/<uidb64>/<token>/", passwords.ResetPassword.as_view(), name="password_reset_confirm"
    ),
]

urlpatterns = [
    path("accounts/", include(accounts)),
    # In place of the admin's own form, which would take any number of wrong passwords.
    path("admin/password_change/", change_password, name="staff_password"),
    path("privacy/", TemplateView.as_view(template_name="accounts/privacy.html"), name="privacy"),
]
