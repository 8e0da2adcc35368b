"""Runs Claim Check on a piece of text, with real readers, sources and judge."""

import hashlib
import json
from pathlib import PurePath

from multilo_ls.claims.check import check
from multilo_ls.claims.claim import claims_in
from multilo_ls.library.source import Source
from multilo_ls.manuscript.formats import format_of
from multilo_ls.manuscript.manuscript import Manuscript
from tests.claims.papers import PAPERS

FIRST_PRINTED_PAGE = 101


def block_of(text, name="paper.md"):
    (block,) = Manuscript.read(text, format_of(PurePath(name))).blocks
    return block


def full_text(folder, key, title, pages):
    stored = json.dumps(
        [
            {"text": text, "number": index + 1, "label": str(index + FIRST_PRINTED_PAGE)}
            for index, text in enumerate(pages)
        ]
    )
    fingerprint = hashlib.sha256(stored.encode()).hexdigest()
    (folder / fingerprint).write_text(stored)
    return Source(key, title, fingerprint, extracted=folder / fingerprint)


def papers(folder):
    return {key: full_text(folder, key, *paper) for key, paper in PAPERS.items()}


def abstract(key):
    title, pages = PAPERS[key]
    return Source(key, title, "abstract", abstract=" ".join(pages))


def verdicts(text, sources, searcher=None, name="paper.md"):
    return [verdict for of_claim in check(claims_in(block_of(text, name)), sources, searcher) for verdict in of_claim]
