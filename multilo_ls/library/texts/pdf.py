"""A PDF's pages, and which work it is."""

import re
from collections.abc import Mapping

import pypdfium2

from multilo_ls.core.problem import Problem
from multilo_ls.library.document import Contents, Document
from multilo_ls.library.source import Page
from multilo_ls.library.texts import title_page
from multilo_ls.library.texts.columns import in_reading_order
from multilo_ls.library.texts.margins import clear_margins
from multilo_ls.library.texts.paragraphs import page_texts
from multilo_ls.library.texts.pdf_lines import BROKEN_WORD, Sheet, read_sheet
from multilo_ls.library.texts.reference_list import take_reference_lists

MAX_PAGES = 3_000
_HEAD_LINES = 30
_PLOTTER = re.compile(
    r"matplotlib|^R \d|^R$|gnuplot|matlab|inkscape|graphviz|draw\.io|diagrams\.net|cairo|origin|prism", re.I
)
_LOCKED = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)


def read_pdf(data: bytes) -> Contents:
    sheets, metadata = _open(data)
    if not sheets:
        raise Problem("has no pages")
    is_figure = _is_figure(sheets, metadata)
    running_heads = clear_margins(sheets)
    for sheet in sheets:
        sheet.lines = in_reading_order(sheet.lines)
    if fault := _lack_of_text(sheets):
        return Contents(Document(fault=fault, is_figure=is_figure), [])
    reference_list = take_reference_lists(sheets)
    first = next((sheet for sheet in sheets if sheet.lines), sheets[0])
    lines = [line.text.replace(BROKEN_WORD, "-") for line in first.lines]
    title = title_page.title_of(first, metadata)
    document = Document(
        title=title,
        doi=title_page.doi_of(first.lines, running_heads, metadata),
        year=title_page.year_of("\n".join(lines), running_heads),
        authors=title_page.authors_of(first, title, metadata),
        head="\n".join(lines[:_HEAD_LINES]),
        is_figure=is_figure,
    )
    texts = zip(page_texts(sheets), sheets, strict=True)
    pages = [Page(text, number, sheet.label) for number, (text, sheet) in enumerate(texts, 1)]
    return Contents(document, pages, reference_list)


def _open(data: bytes) -> tuple[list[Sheet], Mapping[str, str]]:
    try:
        with pypdfium2.PdfDocument(data) as pdf:
            if len(pdf) > MAX_PAGES:
                raise Problem(f"has {len(pdf)} pages, over the limit of {MAX_PAGES}")
            sheets = []
            for index, page in enumerate(pdf):
                sheets.append(read_sheet(page))
                sheets[-1].label = pdf.get_page_label(index) or None
                page.close()
            try:
                return sheets, pdf.get_metadata_dict()
            except UnicodeError:
                return sheets, {}
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise Problem("is encrypted. Save a copy without the password") from error
        raise Problem("is broken, or is not a PDF. Download it again") from error


def _lack_of_text(sheets: list[Sheet]) -> str:
    """A scan may still have a typed cover sheet, or a library's stamp on each page."""
    text = "".join(line.text for sheet in sheets for line in sheet.lines)
    if sum(bool(sheet.lines) for sheet in sheets) <= len(sheets) // 4:
        return "is scanned: it has pictures of pages and no text. Run it through OCR"
    if sum(map(str.isalnum, text[:5000])) < len(text[:5000]) * 0.3:
        return "has fonts that don't say which letters they show. Run it through OCR"
    return ""


def _is_figure(sheets: list[Sheet], metadata: Mapping[str, str]) -> bool:
    is_paper_sized = sheets[0].height > max(580, sheets[0].width * 1.2)
    prose = sum(len(re.findall(r"[^\W\d]{2,}", line.text)) > 5 for sheet in sheets[:5] for line in sheet.lines)
    if any(_PLOTTER.search(metadata.get(name, "")) for name in ("Creator", "Producer")):
        return prose < 5 * len(sheets[:5])
    if len(sheets) > 1:
        return False
    return (prose == 0 and len(sheets[0].lines) > 5) if is_paper_sized else prose < 8
