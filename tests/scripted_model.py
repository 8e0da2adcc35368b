"""A model endpoint on loopback that answers from a script, in OpenAI's wire format or Anthropic's."""

import json
import select
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Say:
    text: str = ""
    calls: list = field(default_factory=list)
    """Pairs of a tool's name and its arguments."""
    reasoning: str = ""
    finish: str = "done"
    """Or "length" for the output limit, "cut" to drop the connection in mid-call, "hang" to never finish, or
    "silent" to never start."""
    cached_tokens: int = 0


@dataclass
class Fail:
    status: int
    message: str
    headers: dict = field(default_factory=dict)


@dataclass
class Raw:
    """A response as given, for servers that bend the format."""

    body: str
    content_type: str = "text/event-stream"


def call(tool, **arguments):
    return Say(calls=[(tool, arguments)])


class ScriptedModel(ThreadingHTTPServer):
    """Each step is a text, a `Say`, `Fail` or `Raw`, or a function from the request to one. Then it says "Done."."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.steps, self.requests, self.headers = [], [], []
        self.otherwise = "Done."
        self.pages = {}
        """What it answers, by path, to anything that is not a chat request."""
        self.hanging, self.hung_up = threading.Event(), threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def will(self, *steps):
        self.steps += steps

    @property
    def sent(self):
        """Everything that it has been sent, as one text."""
        return json.dumps(self.requests, ensure_ascii=False)

    def results(self):
        """The tool results in the last request, in OpenAI's format."""
        return [message["content"] for message in self.requests[-1]["messages"] if message["role"] == "tool"]


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self._json(200 if self.path in self.server.pages else 404, self.server.pages.get(self.path, {}))

    def do_POST(self):
        request, model = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), self.server
        if request.keys().isdisjoint(("messages", "input", "contents")):
            return self.do_GET()
        model.requests.append(request)
        model.headers.append(dict(self.headers))
        step = model.steps.pop(0) if model.steps else model.otherwise
        step = step(request) if callable(step) else step
        if isinstance(step, Fail):
            error = {"type": "error", "error": {"type": "invalid_request_error", "message": step.message}}
            return self._json(step.status, error, step.headers)
        if isinstance(step, Raw):
            self.send_response(200)
            self.send_header("Content-Type", step.content_type)
            self.end_headers()
            return self.wfile.write(step.body.encode())
        step = Say(step) if isinstance(step, str) else step
        wire = _anthropic if self.path.endswith("/messages") else _ollama if self.path == "/api/chat" else _openai
        if step.finish != "silent":
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            for piece in wire(step, len(model.requests), len(json.dumps(request)) // 5):
                self.wfile.write(piece.encode())
        if step.finish in ("hang", "silent"):
            model.hanging.set()
            if select.select([self.connection], [], [], 60)[0]:
                model.hung_up.set()
        return None

    def _json(self, status, body, headers=()):
        data = json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(data), **dict(headers)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)


def _pieces(text):
    return [text[at : at + 40] for at in range(0, len(text), 40)]


def _argument_pieces(step, arguments):
    pieces = _pieces(arguments if isinstance(arguments, str) else json.dumps(arguments))
    return [pieces[0][:9]] if step.finish == "cut" else pieces


def _openai(step, number, tokens):
    def chunk(delta, finish=None, **more):
        choices = [{"index": 0, "delta": delta, "finish_reason": finish}]
        body = {"id": f"c{number}", "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": choices}
        return f"data: {json.dumps(body | more)}\n\n"

    yield from (chunk({"reasoning_content": piece}) for piece in _pieces(step.reasoning))
    yield from (chunk({"content": piece}) for piece in _pieces(step.text))
    for index, (name, arguments) in enumerate(step.calls):
        head = {"index": index, "id": f"call_{number}_{index}", "type": "function"}
        yield chunk({"tool_calls": [head | {"function": {"name": name, "arguments": ""}}]})
        for piece in _argument_pieces(step, arguments):
            yield chunk({"tool_calls": [{"index": index, "function": {"arguments": piece}}]})
    if step.finish in ("done", "length"):
        usage = {"prompt_tokens": tokens, "completion_tokens": 10, "total_tokens": tokens + 10}
        usage["prompt_tokens_details"] = {"cached_tokens": step.cached_tokens}
        yield chunk({}, "length" if step.finish == "length" else "tool_calls" if step.calls else "stop", usage=usage)
        yield "data: [DONE]\n\n"


def _anthropic(step, number, tokens):
    def event(kind, **body):
        return f"event: {kind}\ndata: {json.dumps({'type': kind} | body)}\n\n"

    usage = {"input_tokens": tokens - step.cached_tokens, "cache_read_input_tokens": step.cached_tokens}
    message = {"id": f"m{number}", "type": "message", "role": "assistant", "content": [], "model": "m"}
    yield event("message_start", message=message | {"usage": usage | {"output_tokens": 1}})
    blocks = []
    if step.reasoning:
        deltas = [{"type": "thinking_delta", "thinking": piece} for piece in _pieces(step.reasoning)]
        blocks.append(({"type": "thinking", "thinking": ""}, [*deltas, {"type": "signature_delta", "signature": "s"}]))
    if step.text:
        blocks.append(({"type": "text", "text": ""}, [{"type": "text_delta", "text": t} for t in _pieces(step.text)]))
    for index, (name, arguments) in enumerate(step.calls):
        deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in _argument_pieces(step, arguments)]
        blocks.append(({"type": "tool_use", "id": f"toolu_{number}_{index}", "name": name, "input": {}}, deltas))
    for index, (block, deltas) in enumerate(blocks):
        yield event("content_block_start", index=index, content_block=block)
        yield from (event("content_block_delta", index=index, delta=delta) for delta in deltas)
        if step.finish != "cut":
            yield event("content_block_stop", index=index)
    if step.finish in ("done", "length"):
        reason = "max_tokens" if step.finish == "length" else "tool_use" if step.calls else "end_turn"
        yield event("message_delta", delta={"stop_reason": reason}, usage={"output_tokens": 10})
        yield event("message_stop")


def _ollama(step, _number, tokens):
    head = {"model": "m", "created_at": "2027-01-01T00:00:00Z"}
    yield json.dumps(head | {"message": {"role": "assistant", "content": step.text}, "done": False}) + "\n"
    for name, arguments in step.calls:
        calls = [{"function": {"name": name, "arguments": arguments}}]
        yield (
            json.dumps(head | {"message": {"role": "assistant", "content": "", "tool_calls": calls}, "done": False})
            + "\n"
        )
    counts = {"done": True, "done_reason": "stop", "prompt_eval_count": tokens, "eval_count": 10}
    yield json.dumps(head | {"message": {"role": "assistant", "content": ""}} | counts) + "\n"
