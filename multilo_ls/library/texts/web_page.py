"""A saved web page, without its menus, scripts and reference list."""

import re

from bs4 import BeautifulSoup

from multilo_ls.core.decoding import decode
from multilo_ls.library.document import Contents, Document
from multilo_ls.library.formats.reading import tidy
from multilo_ls.library.identifiers import find_doi
from multilo_ls.library.source import Page
from multilo_ls.library.texts.reference_list import HEADING

_NOT_TEXT = "title, script, style, noscript, template, nav, aside, footer, button, svg, [hidden], [role=navigation]"
_LISTS = ".references, .ref-list, #references, #refs, .bibliography, [role=doc-bibliography]"
_HEADINGS = re.compile(r"^h[1-6]$")
_BLOCKS = re.compile(r"^(?:p|div|li|tr|br|dt|dd|pre|section|article|blockquote|figcaption|caption|h[1-6])$")
_PAYWALL = re.compile(
    r"preview of subscription content|(?:buy|purchase|rent) (?:this |the )?(?:article|pdf|chapter|access)"
    r"|(?:access (?:this article )?|log in |sign in )(?:through|via) (?:your|an) (?:institution|organi[sz]ation)"
    r"|you (?:do not|don.t) (?:currently )?have (?:full )?access|get full access|subscribe to (?:continue|read)",
    re.I,
)
_SECTION = re.compile(r"^[\d. ]*(?:introduction|discussion)$", re.I | re.M)
_LONGEST_PREVIEW = 12_000
_STRAY_SECTION = re.compile(r"<!\[++(?!CDATA\[)")
"""A browser takes it for a comment, while Python's parser gives up the whole page."""
_BREAK = "\u2029"


def read_web_page(data: bytes) -> Contents:
    soup = BeautifulSoup(_STRAY_SECTION.sub("<!", decode(data).text), "html.parser")
    stated = {str(tag.get("name") or tag.get("property")).lower(): str(tag.get("content", "")) for tag in soup("meta")}
    titles = [stated.get(name, "") for name in ("citation_title", "dc.title", "og:title")]
    titles += [tag.get_text() for tag in (soup.h1, soup.title) if tag]
    titles = [tidy(title) for title in titles if title.strip()]
    doi = find_doi(" ".join(stated.get(name, "") for name in ("citation_doi", "dc.identifier", "prism.doi")))
    for tag in soup.select(_NOT_TEXT):
        tag.extract()
    reference_list = _take_reference_lists(soup)
    for tag in soup(_BLOCKS):
        tag.insert(0, _BREAK)
        tag.append(_BREAK)
    for cell in soup(["td", "th"]):
        cell.append(" ")
    body = soup.main or max(soup("article"), key=lambda article: len(article.get_text()), default=soup)
    paragraphs = [line for part in body.get_text().split(_BREAK) if (line := tidy(part))]
    head = "\n".join([*titles, *(paragraph[:200] for paragraph in paragraphs[:5])])
    text = "\n".join(paragraphs)
    is_landing_page = "citation_title" in stated and "citation_pdf_url" in stated and not _SECTION.search(text)
    is_preview = len(text) < _LONGEST_PREVIEW and (is_landing_page or bool(_PAYWALL.search(text)))
    document = Document(title=titles[0] if titles else "", doi=doi, head=head, is_preview=is_preview)
    return Contents(document, [Page(text)], reference_list)


def _take_reference_lists(soup: BeautifulSoup) -> list[str]:
    lists = soup.new_tag("div")
    for tag in soup.select(_LISTS):
        if not any(parent is lists for parent in tag.parents):
            lists.append(tag)
    for heading in soup(_HEADINGS):
        if HEADING.fullmatch(heading.get_text().strip()):
            for sibling in heading.find_next_siblings():
                if _HEADINGS.match(sibling.name):
                    break
                lists.append(sibling)
            heading.extract()
    items = lists.select(".csl-entry") or [item for item in lists("li") if not item.find_parent("li")] or lists("p")
    return [entry for item in items if (entry := tidy(item.get_text()))]
