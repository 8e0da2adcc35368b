from multilo_ls.core.edit import Edit
from multilo_ls.core.lines import line_ending


def insertion(text: str, offset: int, added: str) -> Edit:
    """`added` is given with LF, and gets the file's own line ends."""
    return Edit.insert(offset, added.replace("\n", line_ending(text)))


def at_end(text: str, entries: str) -> Edit:
    """On lines of their own, after a blank one."""
    ending = line_ending(text)
    gap = "" if not text or text.endswith(ending * 2) else "\n" if text.endswith(ending) else "\n\n"
    return insertion(text, len(text), gap + entries)
