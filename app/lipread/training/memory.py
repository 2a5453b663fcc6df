"""Hands memory that is no longer used back to the system."""

import ctypes
import platform


def release_freed_memory() -> None:
    """Call it after a job that freed many megabytes. Only glibc keeps them unless it is asked."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
