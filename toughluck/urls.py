"""Every address of the site."""

from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path

from toughluck import accounts, views

urlpatterns = [
    path("healthz", views.health, name="health"),
    path("welcome/<slug:token>/", accounts.first_account, name="first-account"),
    path("sign-in/", LoginView.as_view(template_name="accounts/sign_in.html"), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("", include("campaigns.urls")),
    path("", include("table.urls")),
]

handler400 = views.bad_request
