"""The root URL configuration."""

from django.conf import settings
from django.contrib.auth.views import LogoutView
from django.urls import URLPattern, URLResolver, include, path

from campaigns.web.seat_holders import changes_login
from toughluck import views
from toughluck.accounts import host_views
from toughluck.accounts import views as account_views

pages: list[URLPattern | URLResolver] = [
    path("healthz", views.health, name="health"),
    path("welcome/<slug:token>/", account_views.first_account, name="first-account"),
    path("invited/<slug:token>/", account_views.gm_invitation, name="gm-invitation"),
    path(
        "reset/<slug:uidb64>/<slug:token>/",
        changes_login(account_views.ResetPassword.as_view()),
        name="reset-password",
    ),
    path("sign-up/", account_views.sign_up, name="sign-up"),
    path("sign-in/", changes_login(account_views.SignIn.as_view()), name="sign-in"),
    path("sign-out/", changes_login(LogoutView.as_view()), name="sign-out"),
    path("host/", host_views.host, name="host"),
    path("campaigns/<int:campaign_id>/account/", account_views.keep_seat, name="keep-seat"),
    path("", include("table.urls")),
    path("", include("campaigns.urls")),
    path("campaigns/<int:campaign_id>/", include("rolls.urls")),
    path("campaigns/<int:campaign_id>/", include("characters.urls")),
]
# Django's script prefix can't be used: it is thread-local, and streams are rendered on other
# threads.
urlpatterns = [path(f"{settings.SUB_PATH[1:]}/", include(pages))] if settings.SUB_PATH else pages

handler400 = views.bad_request
handler500 = views.server_error
