import re


def joined(lines: str) -> str:
    """A regular expression that was written over several lines, with comments. Unlike re.VERBOSE it keeps spaces."""
    return "".join(line.partition("  # ")[0].strip() for line in lines.splitlines())


def pattern(lines: str) -> re.Pattern[str]:
    """Such an expression, ignoring case."""
    return re.compile(joined(lines), re.IGNORECASE)
