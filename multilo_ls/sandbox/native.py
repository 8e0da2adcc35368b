"""The user's real Python or R, for pandas and plots. The caller shows the code and asks first."""

import asyncio
import os
import shutil
import signal
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from multilo_ls.core.problem import Problem
from multilo_ls.project.files import MEGABYTE
from multilo_ls.sandbox.bubblewrap import is_isolated, isolating
from multilo_ls.sandbox.interpreter import Interpreter, Language, find_interpreter
from multilo_ls.sandbox.output import MAX_OUTPUT_CHARACTERS, TOO_MUCH_OUTPUT, Output, too_slow
from multilo_ls.sandbox.readable import readable_files
from multilo_ls.sandbox.working_copy import WorkingCopy

MAX_SECONDS = 120.0
MAX_MEMORY = 4_000 * MEGABYTE
_COPIED_IF_ISOLATED = 200 * MEGABYTE
"""Under bubblewrap the files beyond this are mounted read-only instead."""
_COPIED_OTHERWISE = 2_000 * MEGABYTE
_INHERITED = ("PATH", "LANG", "LC_ALL", "TZ", "SYSTEMROOT", "PATHEXT", "COMSPEC")
_LIMITED = ("/bin/sh", "-c", f'ulimit -d {MAX_MEMORY // 1024} 2>/dev/null; ulimit -f 1000000; exec "$@"', "sh")


async def run_native(
    code: str, language: Language, root: Path, may_read: Callable[[Path], bool], seconds: float = MAX_SECONDS
) -> Output:
    """Files come back only from code that succeeded. `may_read` is called from a thread."""
    interpreter = await asyncio.to_thread(find_interpreter, language)
    files = await asyncio.to_thread(readable_files, root, may_read)
    scratch = Path(tempfile.mkdtemp(prefix="multilo-"))
    preparing = asyncio.create_task(asyncio.to_thread(_prepare, scratch, code, interpreter, files, root))
    try:
        command, copy, note = await asyncio.shield(preparing)
        output = await _run(command, copy.folder, _environment(scratch, interpreter), seconds)
        output = replace(output, text=note + output.text, read=tuple(sorted(set(files.values()))))
        try:
            return output if output.error else replace(output, files=await asyncio.to_thread(copy.written))
        except Problem as problem:
            return replace(output, error=str(problem))
    except OSError as error:
        raise Problem(f"The code could not be run: {error}.") from error
    finally:
        # Even when cancelled, the copy is removed only once it is no longer being made.
        loop = asyncio.get_running_loop()
        if preparing.done():
            await loop.run_in_executor(None, shutil.rmtree, scratch, True)
        else:
            preparing.add_done_callback(lambda _task: shutil.rmtree(scratch, ignore_errors=True))


def _prepare(
    scratch: Path, code: str, interpreter: Interpreter, files: dict[str, Path], root: Path
) -> tuple[list[str], WorkingCopy, str]:
    isolated = is_isolated()
    copy = WorkingCopy(scratch / "project", files, _COPIED_IF_ISOLATED if isolated else _COPIED_OTHERWISE)
    (scratch / "home").mkdir()
    (script := scratch / interpreter.script).write_bytes(code.encode(errors="replace"))
    command = [*(_LIMITED if os.name == "posix" else ()), *interpreter.command, str(script)]
    if isolated:
        return [*isolating(scratch, interpreter.folders, copy.too_large, root), *command], copy, ""
    absent = ", ".join(path.relative_to(copy.folder).as_posix() for path in [*copy.too_large][:10])
    return command, copy, absent and f"[Too large to be given to the code: {absent}]\n"


def _environment(scratch: Path, interpreter: Interpreter) -> dict[str, str]:
    """Without the user's keys and tokens."""
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    homes = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(scratch / "home"))
    return {"LANG": "C.UTF-8", **inherited, **homes, "MPLBACKEND": "Agg", **interpreter.environment}


async def _run(command: list[str], folder: Path, environment: dict[str, str], seconds: float) -> Output:
    process = await asyncio.create_subprocess_exec(
        *command,
        cwd=folder,
        env=environment,
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        start_new_session=True,
    )
    assert process.stdout
    printed = b""
    try:
        async with asyncio.timeout(seconds):
            while len(printed) <= MAX_OUTPUT_CHARACTERS and (chunk := await process.stdout.read(4096)):
                printed += chunk
            if len(printed) > MAX_OUTPUT_CHARACTERS:
                error = TOO_MUCH_OUTPUT
            else:
                error = f"The code failed with exit status {status}." if (status := await process.wait()) else ""
    except TimeoutError:
        error = too_slow(seconds)
    finally:
        await _stop(process)
    return Output(printed[:MAX_OUTPUT_CHARACTERS].decode(errors="replace"), error or None)


async def _stop(process: asyncio.subprocess.Process) -> None:
    """With whatever it started."""
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    with suppress(TimeoutError):
        await asyncio.wait_for(process.communicate(), 1)
