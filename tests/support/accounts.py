"""Making accounts, signing in and out, and the seats that a browser holds."""

from django.urls import reverse

from tests.support.cast import PASSWORD


def link(person):
    return reverse("take-seat", args=[person.seat.token])


def sign_in(browser, username):
    response = browser.submit(reverse("sign-in"), {"username": username, "password": PASSWORD})
    assert response.status_code == 302
    return browser


def sign_out(browser):
    assert browser.client.post(reverse("sign-out")).status_code == 302


def forget(browser, seat):
    return browser.client.post(f"{browser.url('forget-seat')}?seat={seat.pk}")


def holds(browser, seat):
    return (
        browser.client.get(browser.url("home"), headers={"Seat": str(seat.pk)}).status_code == 200
    )


def account(username="greta", password=PASSWORD, again=None):
    return {"username": username, "password1": password, "password2": again or password}


NEW_PASSWORD = dict.fromkeys(["new_password1", "new_password2"], "salt in the lift shaft")
