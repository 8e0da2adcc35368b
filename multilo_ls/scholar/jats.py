"""An article in JATS, PubMed Central's XML, as a plain web page: the writer can open it, and the library read it."""

from collections.abc import Iterator
from html import escape
from xml.etree.ElementTree import Element, fromstring

_TAGS = {"title": "h2", "p": "p", "tr": "tr", "td": "td", "th": "th", "table": "table"}
_NOT_PROSE = ("label", "tex-math", "object-id", "ref-list")


def as_web_page(xml: bytes) -> str | None:
    """None for an article of which only the front matter is open."""
    article = fromstring(xml)
    title, body = article.find("front//article-title"), article.find("body")
    if title is None or body is None:
        return None
    parts = (*article.iterfind("front//abstract"), body, *article.iterfind("floats-group"))
    entries = (" ".join(" ".join(entry.itertext()).split()) for entry in article.iterfind(".//ref-list/ref"))
    return "".join(
        [
            f"<h1>{escape(''.join(title.itertext()))}</h1>",
            *(piece for part in parts for piece in _pieces(part)),
            f'<ul class="references">{"".join(f"<li>{escape(entry)}</li>" for entry in entries)}</ul>',
        ]
    )


def _pieces(element: Element) -> Iterator[str]:
    if tag := _TAGS.get(element.tag):
        yield f"<{tag}>"
    elif element.tag == "sup":  # Or the number of a citation, or a power, would run into what precedes it.
        yield " " if element.find("xref") is not None else "^"
    yield escape(element.text or "")
    for child in element:
        if child.tag not in _NOT_PROSE:
            yield from _pieces(child)
        yield escape(child.tail or "")
    yield f"</{tag}>" if tag else ""
