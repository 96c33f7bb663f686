from . import _core


def set_threads(threads: int) -> None:
    """Each fast path then runs on at most so many threads. 0, the default, means all."""
    _core.set_threads(threads)
