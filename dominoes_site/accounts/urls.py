from django.contrib.auth.views import LogoutView
from django.urls import include, path
from django.views.generic import TemplateView

from dominoes_site.accounts import passwords, signup, views

accounts = [
    path("", views.account, name="account"),
    path("signup/", signup.SignUp.as_view(), name="signup"),
    path("login/", views.SignIn.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("email/", views.change_email, name="change_email"),
    path("delete/", views.delete_everything, name="delete_everything"),
    path("password_change/", passwords.ChangePassword.as_view(), name="password_change"),
    path("password_reset/", passwords.AskForReset.as_view(), name="password_reset"),
    path(
        "reset/<uidb64>/<token>/", passwords.ResetPassword.as_view(), name="password_reset_confirm"
    ),
]

urlpatterns = [
    path("accounts/", include(accounts)),
    # In place of the admin's own form, which would take any number of wrong passwords.
    path("admin/password_change/", passwords.ChangePassword.as_view(), name="staff_password"),
    path("privacy/", TemplateView.as_view(template_name="accounts/privacy.html"), name="privacy"),
]
