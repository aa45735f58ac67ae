"""Every address of the site."""

from django.conf import settings
from django.contrib.auth.views import LogoutView
from django.urls import URLPattern, URLResolver, include, path

from campaigns.web.access import changes_login
from toughluck import accounts, host, views

pages: list[URLPattern | URLResolver] = [
    path("healthz", views.health, name="health"),
    path("welcome/<slug:token>/", accounts.first_account, name="first-account"),
    path("invited/<slug:token>/", accounts.gm_invitation, name="gm-invitation"),
    path(
        "reset/<slug:uidb64>/<slug:token>/",
        changes_login(accounts.ResetPassword.as_view()),
        name="reset-password",
    ),
    path("sign-up/", accounts.sign_up, name="sign-up"),
    path("sign-in/", changes_login(accounts.SignIn.as_view()), name="sign-in"),
    path("sign-out/", changes_login(LogoutView.as_view()), name="sign-out"),
    path("host/", host.host, name="host"),
    path("campaigns/<int:campaign_id>/account/", accounts.keep_seat, name="keep-seat"),
    path("", include("table.urls")),
    path("", include("campaigns.urls")),
    path("campaigns/<int:campaign_id>/", include("rolls.urls")),
    path("campaigns/<int:campaign_id>/", include("characters.urls")),
]
# Django's script prefix would not do: it is set for each thread, and streams are drawn on any.
urlpatterns = [path(f"{settings.SUB_PATH[1:]}/", include(pages))] if settings.SUB_PATH else pages

handler400 = views.bad_request
handler500 = views.broken
