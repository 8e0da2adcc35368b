"""Small real PDFs, with each line of text put where a test wants it."""

import textwrap

LETTER = (612, 792)


def pdf(*pages, size=LETTER, info=None, catalog="", trailer=""):
    """A page is a list of (x, y from the top, font size, text), drawn in that order."""
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{' '.join(f'{5 + 2 * n} 0 R' for n in range(len(pages)))}] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
        f"<< {' '.join(f'/{name} {_string(value)}' for name, value in (info or {}).items())} >>",
    ]
    for lines in pages:
        drawn = "\n".join(
            f"BT /F {points} Tf {x} {size[1] - y} Td {_string(text)} Tj ET" for x, y, points, text in lines
        )
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {size[0]} {size[1]}] "
            f"/Resources << /Font << /F 3 0 R >> >> /Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(drawn)} >>\nstream\n{drawn}\nendstream",
        ]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    end = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R /Info 4 0 R {trailer} >>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 {len(objects) + 1}\n{table}{end}".encode("cp1252")


def column(lines, x=72, y=160):
    """A text is wrapped; a list is taken as its lines."""
    lines = textwrap.wrap(lines, 90) if isinstance(lines, str) else lines
    return [(x, y + 12 * number, 10, line) for number, line in enumerate(lines)]


def paper(title, *texts, byline="", doi=""):
    """One page for each text."""
    head = [(72, 90, 16, title), (72, 112, 11, byline), (72, 128, 8, doi and f"DOI: {doi}")]
    return pdf([*head, *column(texts[0])], *map(column, texts[1:]))


def encrypted_pdf():
    key = "ab" * 32
    return pdf([], trailer=f"/Encrypt << /Filter /Standard /V 1 /R 2 /O <{key}> /U <{key}> /P -1 >> /ID [<01> <01>]")


def _string(text):
    return "(" + text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)") + ")"
