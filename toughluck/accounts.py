"""The first account, which only whoever can read the server's terminal can claim."""

from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods


def first_account_path() -> str | None:
    """The one-time link, until there is an account."""
    return None if User.objects.exists() else reverse("first-account", args=[_token()])


def _token() -> str:
    return salted_hmac("toughluck.first-account", "", algorithm="sha256").hexdigest()[:32]


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(token, _token()):
        raise Http404
    if User.objects.exists():
        return render(request, "accounts/claimed.html", status=410)
    form: UserCreationForm[User] = UserCreationForm(
        request.POST if request.method == "POST" else None
    )
    form.fields["username"].help_text = "Letters and digits, with no spaces. Your players see it."
    form.fields["password1"].help_text = "At least 8 characters, and not a common one."
    form.fields["password2"].help_text = ""
    if not form.is_valid():
        status = 422 if form.errors else 200
        return render(request, "accounts/first.html", {"form": form}, status=status)
    user = form.save(commit=False)
    user.is_superuser = True
    try:
        with transaction.atomic():
            # There is no account to lock yet, so rival requests queue on a row that always exists.
            ContentType.objects.select_for_update().get(app_label="auth", model="user")
            user.save()
            if User.objects.count() > 1:
                raise IntegrityError("Another request made the first account meanwhile.")
    except IntegrityError:
        return render(request, "accounts/claimed.html", status=410)
    login(request, user)
    return redirect("new-campaign")
