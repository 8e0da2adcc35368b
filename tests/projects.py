def write_files(root, files):
    """Lay out a project. A text is saved as UTF-8 with its line ends as given."""
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def bibtex(*keys):
    """An entry for each key such as "alder2019", whose author is named after it."""
    entry = "@article{{{0},\n  author = {{{1}}},\n  title = {{Notes of {1} on ponds}},\n  year = {2},\n}}\n"
    return "".join(
        entry.format(key, key.rstrip("0123456789").title(), key[-4:] if key[-4:].isdigit() else 2000) for key in keys
    )
