"""Runs work on several cores. Threads share the features, where processes would each copy them."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

from joblib import cpu_count

# A judgement: more would mostly wait for the interpreter's lock, and each needs memory.
_MOST_THREADS = 6


def in_threads[T, R](work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """The results, in order. After Ctrl+C, only the items that have begun are finished."""
    with ThreadPoolExecutor(min(cpu_count(), _MOST_THREADS)) as pool:
        yield from pool.map(work, items)
