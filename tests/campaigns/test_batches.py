"""A long write leaves the lock free between its transactions."""

from types import SimpleNamespace

from campaigns import batches


def test_on_sqlite_the_lock_stays_free_for_as_long_as_it_was_held(db, monkeypatch):
    slept = []
    clock = SimpleNamespace(now=100.0, monotonic=lambda: clock.now, sleep=slept.append)
    sqlite = SimpleNamespace(vendor="sqlite", in_atomic_block=False)
    monkeypatch.setattr(batches, "time", clock)
    monkeypatch.setattr(batches, "connection", sqlite)
    writes = batches.Batches()
    for other_work in (1, 9, 0):
        with writes.transaction():
            clock.now += 5
        clock.now += other_work
    assert slept == [0, 4, 0]
