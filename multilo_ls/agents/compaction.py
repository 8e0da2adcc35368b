"""Makes room: first by condensing what has been used, then by summarizing older turns."""

from collections.abc import Sequence
from dataclasses import replace

from multilo_ls.agents.context import Context
from multilo_ls.agents.conversation import Conversation, Entry
from multilo_ls.core.events import Emit, Summarized
from multilo_ls.models.exchange import Request
from multilo_ls.models.gate import Gate
from multilo_ls.models.tokens import clip, count_tokens

# Shares of the free room. Compacting well below the limit leaves many steps before the cache is broken again.
_ENOUGH, _RECENT, _SUMMARY = 0.55, 0.25, 0.15

_BRIEF = """\
Summarize this conversation between a writer and an editing agent, for the agent to go on from. It will see nothing \
else of it. Keep each request of the writer's and whether it is done; decisions and preferences; file names, section \
names, citation keys and numbers, exactly; and what was about to happen next. Leave out the text of files, which can \
be read again. Write notes, in at most {words} words."""


async def make_room(context: Context, gate: Gate, emit: Emit) -> None:
    if context.used() <= context.free:
        return
    conversation = context.conversation
    entries = conversation.entries
    recent = _start_of_recent(entries, conversation.compaction.summarized, int(context.free * _RECENT))
    _condense(conversation, recent)
    if context.used() > context.free * _ENOUGH and recent > (before := conversation.compaction).summarized:
        summary = await _summarize(before.summary, entries[before.summarized : recent], context, gate)
        conversation.compact(replace(before, summary=summary, summarized=recent))
        emit(Summarized(summary))
    # The window has turned out smaller than the last step was cut for. The model can read its parts again.
    spared = sum(entry.tokens - entry.condensed.tokens for entry in entries[conversation.compaction.condensed :])
    if context.free < context.used() <= context.free + spared:
        _condense(conversation, len(entries))


def _condense(conversation: Conversation, end: int) -> None:
    if end > conversation.compaction.condensed:
        conversation.compact(replace(conversation.compaction, condensed=end))


def _start_of_recent(entries: Sequence[Entry], earliest: int, tokens: int) -> int:
    """The last step at least, whose results the model has yet to see. A call is never parted from its result."""
    start, total = len(entries), 0
    has_last_step = False
    for index in range(len(entries) - 1, earliest - 1, -1):
        total += entries[index].tokens
        if total > tokens and has_last_step:
            break
        if entries[index].kind != "result":
            start = index
            has_last_step |= entries[index].kind == "reply" or bool(entries[index].task)
    return start


async def _summarize(summary: str, entries: Sequence[Entry], context: Context, gate: Gate) -> str:
    """In pieces where it has to, as after a switch to a model with a smaller window."""
    limit = min(int(context.free * _SUMMARY), 2_000)
    brief = _BRIEF.format(words=limit // 2)
    rest = "\n\n".join(_told(entry) for entry in entries if not entry.pinned)
    while rest:
        piece = clip(rest, max(context.room, context.free) - limit - count_tokens(brief) - 50)
        rest = rest[len(piece) :]
        content = f"Summary so far:\n{summary}\n\nIt went on:\n{piece}" if summary else piece
        messages = [{"role": "system", "content": brief}, {"role": "user", "content": content}]
        request = Request(messages, count_tokens(brief + content), local_only=context.conversation.is_local)
        summary = clip((await gate.reply(request)).text.strip() or content, limit)
    return summary


def _told(entry: Entry) -> str:
    speaker = {"request": "Writer", "reply": "Agent", "result": "Tool", "note": "Editor"}[entry.kind]
    calls = (call["function"] for call in entry.message.get("tool_calls", ()))
    return " ".join(
        [f"{speaker}: {entry.condensed.text}", *(f"{call['name']}({call['arguments'][:400]})" for call in calls)]
    )
