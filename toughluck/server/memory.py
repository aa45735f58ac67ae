"""Tuning the garbage collector and glibc's allocator for a process that serves."""

import ctypes
import gc
import platform

M_ARENA_MAX = -8  # from malloc.h

_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def tune() -> None:
    """Call this after the imports, and before any thread serves."""
    if _glibc:
        _glibc.mallopt(M_ARENA_MAX, 1)  # with the GIL, an arena for each thread only wastes memory
    # Exclude import-time objects from garbage collection; scanning them cost 5% of CPU.
    gc.collect()
    gc.freeze()
    # Make full collections rare: with 1,800 streams open, one takes half a second.
    gc.set_threshold(4_000, 5, 50)


def release_unused() -> None:
    """Return freed pages to the system. By itself, glibc returns only those at its heap's end."""
    if _glibc:
        _glibc.malloc_trim(0)
