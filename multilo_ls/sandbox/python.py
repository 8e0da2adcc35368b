"""Python in pydantic-monty: an interpreter of its own, in another process, that has no network and no real files."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from multilo_ls.project.files import MEGABYTE
from multilo_ls.sandbox.output import MAX_OUTPUT_CHARACTERS, TOO_MUCH_OUTPUT, Output, too_slow
from multilo_ls.sandbox.readable import readable_files

MAX_SECONDS = 10.0
MAX_MEMORY = 500 * MEGABYTE


async def run_python(code: str, root: Path, may_read: Callable[[Path], bool], seconds: float = MAX_SECONDS) -> Output:
    """The value of a last expression is printed too. `may_read` is called from a thread."""
    from pydantic_monty import AsyncMonty, MontyCrashedError, MontyError, MontyRuntimeError, MontySyntaxError

    from multilo_ls.sandbox.read_only_view import ROOT, ReadOnlyView

    view = ReadOnlyView(await asyncio.to_thread(readable_files, root, may_read))
    printed = ""
    error = None

    def collect(_stream: str, text: str) -> None:
        nonlocal printed
        if len(printed) <= MAX_OUTPUT_CHARACTERS:
            printed += text
            if len(printed) > MAX_OUTPUT_CHARACTERS and not deadline.expired():
                deadline.reschedule(0)

    try:
        # The interpreter's own clock stands still while it sleeps or waits for a file.
        async with (
            asyncio.timeout(seconds + 1) as deadline,
            AsyncMonty(max_processes=1) as pool,
            pool.checkout(
                limits={"max_feed_duration_secs": seconds, "max_memory": MAX_MEMORY, "max_suspensions": 100_000}
            ) as session,
        ):
            value = await session.feed_run(code, print_callback=collect, os=view, cwd=str(ROOT))
        if value is not None:
            printed += f"{value!r}\n"
    except TimeoutError:
        error = too_slow(seconds)
    except (MontyRuntimeError, MontySyntaxError) as failure:
        error = too_slow(seconds) if isinstance(failure.exception(), TimeoutError) else failure.display("traceback")
    except MontyCrashedError as crash:
        error = too_slow(seconds) if crash.timed_out else "The sandbox crashed. The code may use too much memory."
    except (MontyError, ValueError) as failure:
        error = str(failure)
    if len(printed) > MAX_OUTPUT_CHARACTERS:
        error = TOO_MUCH_OUTPUT
    error = error and error[-MAX_OUTPUT_CHARACTERS // 5 :]
    return Output(printed[:MAX_OUTPUT_CHARACTERS], error, tuple(sorted(view.read)), tuple(sorted(view.listed)))
