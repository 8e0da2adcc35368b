"""The worker's job: is a download this work's full text? Paywalls and error pages come with "200 OK" too."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from multilo_ls.core.reference import Reference
from multilo_ls.library.cache import library_cache, unwritable
from multilo_ls.library.document import PDF, Document
from multilo_ls.library.library import Library
from multilo_ls.library.linking import Linker
from multilo_ls.library.lookup.matching import is_notice, is_printed, titles_agree
from multilo_ls.library.source import Page, read_pages
from multilo_ls.library.texts.extraction import extract
from multilo_ls.library.words import squeezed, words

_HTML = ".html"
# A saved page is opened from the disk, where its scripts have no business running.
_PREAMBLE = (
    '<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">"
)
_FEWEST_WORDS, _FEWEST_OF_A_PAPER, _FEWEST_OF_A_PAPER_ONLINE = 60, 250, 1200
_LONGEST_WALL = 700
_ANOTHER = "does not show this work's title"
_WALL = re.compile(
    r"(?:subscribe|sign in|log ?in|register|create (?:an|a free) account) to (?:continue|read|view|access|unlock|keep)"
    r"|already a subscriber|for subscribers only|(?:enable|turn on) (?:javascript|cookies)"
    r"|(?:verify|confirm) (?:that )?you(?:'re| are) (?:a )?human|not a (?:ro)?bot"
    r"|page (?:you \w+ (?:\w+ ){0,2})?(?:could not|cannot|can't|was not) "
    r"(?:be )?found|page (?:does not|doesn't|no longer) exists?|domain (?:is|may be) for sale",
    re.I,
)
_PAYWALL = re.compile(
    r"preview of subscription content|(?:buy|purchase|rent) (?:this |the )?(?:article|chapter|pdf)|get full access"
    r"|access through your institution|you do not (?:currently )?have access",
    re.I,
)
_ERROR_TITLE = re.compile(
    r"(?:^|[|–-] )(?:(?:error )?[45]\d\d\b\W*)?(?:(?:page |file )?not found|access denied|forbidden|just a moment|error"
    r"|sign in|log ?in|attention required|[45]\d\d)\W*(?:$|[|–-] )",
    re.I,
)
_NOT_FREE = re.compile(r'"isAccessibleForFree"\s*:\s*"?false', re.I)
_SUPPLEMENT = re.compile(
    r"^\W*(?:electronic )?(?:supplementa(?:ry|l)|supporting information|peer review file)", re.I | re.M
)
_SECTION = re.compile(
    r"^[\dIVX. ]*(introduction|background|(?:\w+ and )?methods?|results|discussion|conclusions?)$", re.I | re.M
)


@dataclass(frozen=True, slots=True)
class Download:
    data: bytes
    content_type: str = "text/html; charset=utf-8"
    is_whole: bool = False
    """A service has given it as an article's body, so it needn't look like one."""


@dataclass(frozen=True, slots=True)
class Examined:
    file: Path | None = None
    fault: str = ""
    """Reads on from "what it sent"."""
    pdf_link: str = ""
    """A page about a paper often names the paper's PDF."""
    is_as_printed: bool = False
    """Its page numbers are those that a citation means, which a preprint's are not."""


def examine(download: Download, versions: Sequence[Reference], is_web_page: bool, target: Path) -> Examined:
    """`versions` are the entry, then its records. What passes is kept as `target`, with the right suffix."""
    stated: dict[str, str] = {}
    if b"%PDF-" in download.data[:1024]:
        suffix, data, markup = PDF, download.data, ""
    elif re.search("html|text/plain|^$", download.content_type):
        markup, stated = _markup(download)
        suffix, data = _HTML, (_PREAMBLE + markup).encode(errors="replace")
    else:
        return Examined(fault="is neither a PDF nor a web page")
    trial = target.with_name(os.urandom(6).hex() + suffix)
    try:
        trial.parent.mkdir(parents=True, exist_ok=True)
        trial.write_bytes(data)
        document = extract(trial, library_cache() / "texts")
        pages = [] if document.fault else read_pages(document.extracted)
        if document.fault:
            fault = document.fault.partition(". ")[0]
        elif suffix == PDF:
            fault = _fault_of_pdf(document, pages, versions, is_web_page)
        else:
            text = "\n".join(page.text for page in pages)
            if is_web_page and "citation_title" not in stated:
                fault = _wall(document, text, markup) or _fault_of_page(document, text, versions[0])
            elif download.is_whole:
                fault = "" if any(titles_agree(one.title, document.title) for one in versions) else _ANOTHER
            else:
                fault = _wall(document, text, markup) or _fault_of_article(document, text, versions)
        if fault:
            return Examined(fault=fault, pdf_link=stated.get("citation_pdf_url", ""))
        return Examined(trial.replace(target.with_suffix(suffix)), is_as_printed=_is_as_printed(pages, versions))
    except OSError as error:
        raise unwritable(error) from error
    finally:
        trial.unlink(missing_ok=True)


def _markup(download: Download) -> tuple[str, dict[str, str]]:
    from bs4 import BeautifulSoup, UnicodeDammit

    stated = re.findall(r"charset=[\"']?([\w-]+)", download.content_type)
    text = UnicodeDammit(download.data, stated, is_html=True, user_encodings=["utf-8"]).unicode_markup or ""
    if "text/plain" in download.content_type:
        return "".join(f"<p>{escape(paragraph)}</p>" for paragraph in re.split(r"\n\s*\n", text)), {}
    tags = BeautifulSoup(text, "html.parser")("meta")
    return text, {str(tag.get("name")).lower(): str(tag.get("content", "")) for tag in tags}


def _fault_of_pdf(document: Document, pages: list[Page], versions: Sequence[Reference], is_web_page: bool) -> str:
    text = "\n".join(page.text for page in pages)
    opening = "\n".join([document.title, *document.head.split("\n")[:2]])
    if _SUPPLEMENT.search(opening) and not is_notice(versions[0].title):
        return "is only a supplement"
    if is_web_page and not versions[0].title:
        return ""
    if not _is_this_work(document, versions):
        return _ANOTHER
    in_print = len(_printed_pages(versions))
    is_preview = (len(pages) <= 2 and in_print > 2 * len(pages) + 1) or (versions[0].type == "book" and len(pages) < 30)
    return "is only a preview" if is_preview or len(text.split()) < _FEWEST_OF_A_PAPER else ""


def _is_as_printed(pages: list[Page], versions: Sequence[Reference]) -> bool:
    if not (printed := _printed_pages(versions)):
        return not (versions[0].container or versions[0].doi)
    numbers = [int(page.label) for page in pages if page.label and page.label.isdecimal()]
    return bool(numbers) and (min(numbers), max(numbers)) == (printed[0], printed[-1])


def _printed_pages(versions: Sequence[Reference]) -> range:
    stated = (re.fullmatch(r"\D*(\d{1,6})\D+(\d{1,6})", one.details.get("page", "")) for one in versions)
    return next((pages for found in stated if found and (pages := range(int(found[1]), int(found[2]) + 1))), range(0))


def _wall(document: Document, text: str, markup: str) -> str:
    titles = (document.title, *re.findall(r"(?i)<title>\s*([^<]{1,200})", markup)[:1])
    if any(map(_ERROR_TITLE.search, titles)) or (len(text.split()) < _LONGEST_WALL and _WALL.search(text)):
        return "is an error page, or asks to sign in"
    return "is behind a paywall" if _NOT_FREE.search(markup) or _PAYWALL.search(text) else ""


def _fault_of_page(document: Document, text: str, entry: Reference) -> str:
    """Writers name a page freely, so most of their title's words will do."""
    if len(text.split()) < _FEWEST_WORDS:
        return "has hardly any text"
    wanted = {word for word in words(entry.title) if len(word) > 3} or set(words(entry.title))
    shown = wanted.intersection(words(document.head))
    return "" if len(shown) >= 0.7 * len(wanted) else _ANOTHER


def _fault_of_article(document: Document, text: str, versions: Sequence[Reference]) -> str:
    if not _is_this_work(document, versions):
        return _ANOTHER
    # A structured abstract has the same headings, but not the length between them.
    headings = list(_SECTION.finditer(text))
    body = text[headings[0].start() : headings[-1].end()] if headings else ""
    return "" if len(body.split()) >= _FEWEST_OF_A_PAPER_ONLINE else "is only a page about the work"


def _is_this_work(document: Document, versions: Sequence[Reference]) -> bool:
    titles = [one.title for one in versions if one.title and not is_printed(one)]
    if is_notice(document.title) and not any(map(is_notice, titles)):
        return False
    linker = Linker(Library(tuple(versions)))
    if linker.by_title(document, Path()):
        return True
    head = squeezed(document.head)
    if linker.by_doi(document) and any(squeezed(title) in head for title in titles):
        return True
    authors = (word for one in versions for name in one.authors[:1] for word in words(name.family)[-1:])
    return any(author in head for author in authors) and any(titles_agree(title, document.title) for title in titles)
