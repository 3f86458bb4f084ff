"""Runs an assessor in a child process, so that the rules and the event loop do not share Python's lock."""

import atexit
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from coach.assessment.assessor import Assessor
from coach.assessment.signals import Reading
from coach.checker.checker import CheckRequest
from domain.errors import SetupError

log = logging.getLogger(__name__)


class AssessorFailed(Exception):
    """The child raised an error, which it has logged, or it died."""


class AssessorProcess:
    """Starting it blocks until the child has run `load`, which must be picklable. A child that dies is replaced."""

    def __init__(self, load: Callable[[], Assessor]) -> None:
        self._load = load
        self._start()

    def close(self) -> None:
        self._child.kill()
        self._child.join()
        self._pipe.close()

    @property
    def pid(self) -> int | None:
        return self._child.pid

    def assess_all(self, requests: list[CheckRequest]) -> list[Reading]:
        readings: list[Reading] = self._call("assess_all", requests)
        return readings

    def parts_of_speech(self, sentences: list[str]) -> list[dict[int, str]]:
        tags: list[dict[int, str]] = self._call("parts_of_speech", sentences)
        return tags

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would copy locks that other threads hold
        self._pipe, theirs = context.Pipe()
        self._child = context.Process(target=_serve, args=(self._load, theirs), name="checker")
        self._child.start()
        atexit.register(self._child.kill)  # at exit Python waits for its children, and this one ignores SIGTERM
        theirs.close()
        self.sees_doubt: bool = self._answer()

    def _call(self, method: str, batch: list[Any]) -> Any:
        if not self._child.is_alive():
            log.warning("纠错进程退出了（代码 %s），正在重启", self._child.exitcode)
            self.close()
            self._start()
        self._pipe.send((method, batch))
        return self._answer()

    def _answer(self) -> Any:
        try:
            answer = self._pipe.recv()
        except (EOFError, ConnectionError):
            self._child.join()
            raise AssessorFailed(f"exit code {self._child.exitcode}") from None
        if isinstance(answer, Exception):
            raise answer
        return answer


def _serve(load: Callable[[], Assessor], pipe: Connection) -> None:
    # A stop signals the whole group, and the parent still needs the checks that have begun.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        assessor = load()
    except Exception as error:
        pipe.send(error if isinstance(error, SetupError | OSError) else _logged(error))
        return
    pipe.send(assessor.sees_doubt)
    while True:
        try:
            method, batch = pipe.recv()
        except EOFError:
            return
        try:
            pipe.send(getattr(assessor, method)(batch))
        except Exception as error:
            pipe.send(_logged(error))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _logged(error: Exception) -> AssessorFailed:
    """A traceback does not cross the pipe, and not every error can be pickled."""
    log.error("纠错进程出错", exc_info=error)
    return AssessorFailed(type(error).__name__)
