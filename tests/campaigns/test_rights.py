"""A service that takes a GM's seat refuses any other, whatever view called it."""

import inspect
import pkgutil
from importlib import import_module

import pytest

from rules.refusal import Reason, Refusal
from tests.support.cast import nothing_written


def gm_services():
    for package in ("campaigns", "characters", "rolls", "table"):
        for found in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            for name, function in inspect.getmembers(import_module(found.name), inspect.isfunction):
                own = function.__module__ == found.name and not name.startswith("_")
                if own and next(iter(inspect.signature(function).parameters), "") == "gm":
                    yield function


@pytest.mark.parametrize("who", ["player", "watcher"])
def test_every_service_of_the_gms_refuses_another_seat(cast, who):
    seat, services = getattr(cast, who).seat, list(gm_services())
    assert len(services) > 20
    for service in services:
        _, *others = inspect.signature(service).parameters.values()
        required = {each.name: 1 for each in others if each.default is each.empty}
        with nothing_written(), pytest.raises(Refusal) as refused:
            list(service(seat, **required) or ())
        assert refused.value.reason is Reason.FORBIDDEN, service
