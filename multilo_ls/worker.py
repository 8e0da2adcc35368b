"""A low-priority process for work that is too slow, or too risky, for the event loop."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar, cast

from multilo_ls.core.events import Emit, Event
from multilo_ls.core.problem import Problem

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

IDLE_SECONDS = 300.0
Result = TypeVar("Result")

_parent: Connection | None = None


class WorkerStopped(Problem):
    """A job ran past its time limit or took the process down. The next job gets a new process."""


class Worker:
    """Runs one job at a time, in order. The process starts on demand and exits when idle."""

    def __init__(self, name: str, idle_seconds: float = IDLE_SECONDS) -> None:
        self._name = name
        self._idle_seconds = idle_seconds
        self._courier = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._running: tuple[BaseProcess, Connection] | None = None
        self._idle_timer: asyncio.TimerHandle | None = None
        self._closed = False

    async def run(
        self, job: Callable[..., Result], *arguments: object, timeout: float | None = None, emit: Emit | None = None
    ) -> Result:
        """Call a module-level function in the process. What it passes to `report` reaches `emit`."""
        loop = asyncio.get_running_loop()

        def forward(event: Event) -> None:
            if emit:
                loop.call_soon_threadsafe(emit, event)

        try:
            return cast(Result, await loop.run_in_executor(self._courier, self._call, job, arguments, timeout, forward))
        finally:
            if self._idle_timer:
                self._idle_timer.cancel()
            if not self._closed:
                self._idle_timer = loop.call_later(self._idle_seconds, self._courier.submit, self._stop)

    def close(self) -> None:
        self._closed = True
        if self._idle_timer:
            self._idle_timer.cancel()
        if running := self._running:
            running[0].kill()
        self._courier.shutdown(cancel_futures=True)
        self._stop()

    def _call(self, job: Callable[..., Any], arguments: tuple[object, ...], timeout: float | None, emit: Emit) -> Any:
        try:
            pipe = self._start()
            pipe.send((job, arguments))
            while pipe.poll(timeout):
                kind, value = pipe.recv()
                if kind != "event":
                    break
                emit(value)
            else:
                self._stop()
                raise WorkerStopped(f"The {self._name} took more than {timeout:g} s and was stopped.")
        except (EOFError, OSError) as error:
            self._stop()
            raise WorkerStopped(f"The {self._name} stopped unexpectedly.") from error
        if kind == "error":
            raise value
        return value

    def _start(self) -> Connection:
        if not (self._running and self._running[0].is_alive()):
            self._stop()
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs,), name=self._name, daemon=True)
            process.start()
            theirs.close()
            self._running = process, ours
        if self._closed:
            raise EOFError
        return self._running[1]

    def _stop(self) -> None:
        if self._running:
            (process, pipe), self._running = self._running, None
            process.kill()
            process.join()
            pipe.close()


def report(event: Event) -> None:
    """Send an event from inside a job. Outside a worker there is nobody to tell."""
    if _parent:
        _parent.send(("event", event))


def _serve(pipe: Connection) -> None:
    global _parent
    _parent = pipe
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    os.dup2(2, 1)  # A library that prints must not reach the parent's output.
    _lower_priority()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    while True:
        try:
            job, arguments = pipe.recv()
        except EOFError:
            return
        try:
            pipe.send(("result", job(*arguments)))
        except Problem as problem:
            pipe.send(("error", problem))
        except Exception:
            pipe.send(("error", RuntimeError(traceback.format_exc())))


def _lower_priority() -> None:
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        this_process, below_normal = c_void_p(-1), 0x4000
        windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(10)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
