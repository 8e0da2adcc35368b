from dataclasses import dataclass, field

from multilo_ls.worker import Worker


@dataclass(frozen=True)
class Workers:
    """The two processes of a server or a command, shared by all its projects."""

    judge: Worker = field(default_factory=lambda: Worker("judge"))
    reader: Worker = field(default_factory=lambda: Worker("reader of sources"))

    def close(self) -> None:
        self.judge.close()
        self.reader.close()
