"""The command line. Each command's module is imported only when it runs, so that `--help` is instant."""

import sys
from collections.abc import Sequence
from importlib import import_module

from multilo_ls.cli.arguments import parser
from multilo_ls.core.problem import Problem

COULD_NOT_RUN = 2
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    try:
        status: int = import_module(f"{__name__}.{arguments.command}").main(arguments)
    except Problem as problem:
        from multilo_ls.cli.output import say

        say(f"multilo-ls: {problem}", file=sys.stderr)
        return COULD_NOT_RUN
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        sys.stdout = sys.stderr
        return COULD_NOT_RUN
    except Exception:  # Exit status 1 would read as "findings".
        import traceback

        traceback.print_exc()
        return COULD_NOT_RUN
    return status
