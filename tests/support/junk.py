"""Bad input, and the check that it was answered without a crash."""

HUGE = str(2**64)
JUNK = ["", "typed:\0", "-1", HUGE, "é🎲" * 150]


def assert_answered(response, sent):
    assert response.status_code < 500, sent
    assert response.status_code < 400 or response.text.strip(), sent
