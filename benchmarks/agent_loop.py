"""What the loop adds to a bare litellm call, how long a stop takes, and how much of a request a provider can cache.

python -m benchmarks.agent_loop

The endpoint is scripted and runs in a process of its own, so the CPU times are the client's alone.
"""

import asyncio
import itertools
import json
import multiprocessing
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from multilo_ls.agents.task import Status
from multilo_ls.core.events import Event, Meter, Text
from multilo_ls.models.client import litellm
from multilo_ls.models.tokens import count_tokens
from multilo_ls.workspace.workers import Workers
from tests.chatting import PAPER, Talk, until
from tests.scripted_model import Say, ScriptedModel, call

MODEL = "openai/scripted"
STEPS, ROUNDS, STOPS, LONG_RUN = 40, 5, 20, 200
SENTENCE = "Pond {} was deep, and the reeds around it were tall in spring. "
CLOCKS = {"wall": time.perf_counter, "CPU": time.process_time}


def serve(pipe: Connection) -> None:
    """Is sent the steps to take, and gives back the requests, or the time at which the client hung up."""
    with ScriptedModel() as model:
        pipe.send(model.url)
        while True:
            match pipe.recv():
                case "requests":
                    pipe.send(model.requests)
                case "hung up":
                    model.hung_up.wait()
                    pipe.send(time.time())
                    model.hung_up.clear()
                case list(steps):
                    model.requests.clear()
                    model.otherwise = lambda request: steps.pop(0) if "tools" in request else "Notes so far. " * 80
                    pipe.send(None)


@contextmanager
def endpoint() -> Iterator[Connection]:
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=serve, args=(theirs,), daemon=True)
    process.start()
    os.environ.update(MULTILO_MODEL=MODEL, MULTILO_API_BASE=f"{ours.recv()}/v1", MULTILO_TOKEN_BUDGET="100000000")
    try:
        yield ours
    finally:
        process.kill()


def ask(pipe: Connection, message: object) -> Any:
    pipe.send(message)
    return pipe.recv()


def reading(steps: int) -> list[object]:
    return [*(call("read_file", path=f"notes/{number}.md") for number in range(steps - 1)), "Done."]


def start_over(talk: Talk, window: int) -> None:
    talk.settings["models"] = [{"name": MODEL, "window": window}]
    talk.events.clear()
    talk.new_chat()


def now() -> dict[str, float]:
    return {name: clock() for name, clock in CLOCKS.items()}


def a_step(marks: list[dict[str, float]]) -> dict[str, float]:
    return {name: (marks[-1][name] - marks[0][name]) / (len(marks) - 1) * 1000 for name in CLOCKS}


async def overhead(talk: Talk, pipe: Connection) -> None:
    """The loop's steps, each with its tool and its line of transcript, against the same requests sent bare."""
    looped, bare = [], []
    for _ in range(ROUNDS + 1):
        ask(pipe, reading(STEPS))
        start_over(talk, 200_000)
        marks: list[dict[str, float]] = []
        talk.chat.emit = marking(marks)
        assert (await talk.say("Read the notes.")).status is Status.DONE
        looped.append(a_step(marks))

        requests, marks = ask(pipe, "requests"), []
        ask(pipe, reading(STEPS))
        for request in requests:
            marks.append(now())
            arguments = request | {"model": MODEL, "api_base": os.environ["MULTILO_API_BASE"], "api_key": "none"}
            async for _chunk in await litellm().acompletion(**arguments):
                pass
        bare.append(a_step(marks))
    print(f"{STEPS} steps, up to {count_tokens(json.dumps(requests[-1])):,} tokens; median of {ROUNDS} rounds, in ms")
    for name in CLOCKS:
        ours, theirs = (statistics.median(one[name] for one in rounds[1:]) for rounds in (looped, bare))
        print(f"  {name}: a step {ours:.1f}, a bare call {theirs:.1f}, added {ours - theirs:.1f}")


def marking(marks: list[dict[str, float]]) -> Callable[[Event], None]:
    return lambda event: marks.append(now()) if isinstance(event, Meter) else None


async def stopping(talk: Talk, pipe: Connection) -> None:
    closed, ended = [], []
    for _ in range(STOPS):
        ask(pipe, [Say("And then", finish="hang")])
        start_over(talk, 200_000)
        running = talk.start("Hello")
        await until(lambda: talk.seen(Text))
        pipe.send("hung up")
        start = time.time()
        talk.chat.stop()
        assert (await running).status is Status.STOPPED
        ended.append((time.time() - start) * 1000)
        closed.append((await asyncio.to_thread(pipe.recv) - start) * 1000)
    print(f"{STOPS} stops in mid-stream, in ms")
    for name, times in (("request closed", closed), ("run ended", ended)):
        print(f"  {name}: median {statistics.median(times):.1f}, worst {max(times):.1f}")


async def caching(talk: Talk, pipe: Connection) -> None:
    ask(pipe, reading(LONG_RUN))
    start_over(talk, 16_000)
    assert (await talk.say("Read the notes.")).status is Status.DONE
    requests = ask(pipe, "requests")
    steps = [json.dumps([one["tools"], *one["messages"]]) for one in requests if "tools" in one]
    shares = [len(before) / len(after) for before, after in itertools.pairwise(steps) if after.startswith(before[:-1])]
    print(f"{len(steps)} steps in a 16k window: the largest request has {max(map(count_tokens, steps)):,} tokens")
    print(f"  {len(steps) - 1 - len(shares)} compactions, {len(requests) - len(steps)} summaries")
    print(f"  repeated from the request before: mean {statistics.mean(shares):.1%}, least {min(shares):.1%}")


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder, endpoint() as pipe, closing(Workers()) as workers:
        os.environ.update(MULTILO_CONFIG_DIR=f"{folder}/config", MULTILO_LOCAL_SERVERS="[]")
        talk = Talk(Path(folder, "thesis"), workers)
        talk.write({PAPER: "".join(SENTENCE.format(number) * 8 + "\n\n" for number in range(20))})
        talk.write({f"notes/{number}.md": SENTENCE.format(number) * 15 for number in range(LONG_RUN)})
        for measure in (overhead, stopping, caching):
            await measure(talk, pipe)


if __name__ == "__main__":
    asyncio.run(main())
