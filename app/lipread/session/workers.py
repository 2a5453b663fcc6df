"""Runs slow work off the session's thread, and brings its result back."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from lipread.errors import LipreadError

type Post = Callable[[Callable[[], None]], None]
"""Called on any thread, to have a function run soon on the session's thread."""


class Worker:
    """One thread, which takes its jobs in order. A job returns a value and changes nothing."""

    def __init__(self, post: Post, report: Callable[[str], None]) -> None:
        self._post, self._report = post, report
        self._pool = ThreadPoolExecutor(1, "lipread")
        self._is_closed = False

    def run[T](
        self,
        job: Callable[[], T],
        done: Callable[[T], None],
        failed: Callable[[str], None] | None = None,
    ) -> None:
        """Call `done` with the job's result, on the session's thread.

        If the job raises, its message goes to `failed`, or by default to the user.
        """
        if not self._is_closed:
            deliver = partial(self._deliver, done, failed or self._report)
            self._pool.submit(job).add_done_callback(
                lambda future: self._post(lambda: deliver(future))
            )

    def close(self) -> None:
        """Drop the waiting jobs, and the result of the one in progress. Does not wait."""
        self._is_closed = True
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _deliver[T](
        self, done: Callable[[T], None], failed: Callable[[str], None], future: Future[T]
    ) -> None:
        if self._is_closed:
            return
        if (error := future.exception()) is None:
            done(future.result())
        elif isinstance(error, LipreadError):
            failed(str(error))
        else:
            logging.getLogger(__name__).error("A background job failed", exc_info=error)
            failed(f"Fault: {error!r}")


def describe_fault(error: LipreadError | OSError) -> str:
    """The sentence that tells the user of an error."""
    if isinstance(error, LipreadError):
        return str(error)
    return f"{error.filename or 'The file'} could not be written: {error.strerror or error}."
