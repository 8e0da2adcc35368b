import re
from pathlib import PurePath

from multilo_ls.manuscript.block import BREAK, plain
from multilo_ls.manuscript.formats import format_of
from multilo_ls.manuscript.latex.definitions import cite_macros
from multilo_ls.manuscript.manuscript import Manuscript


def read(suffix, text):
    syntax = format_of(PurePath(f"paper{suffix}"))
    macros = cite_macros(dict(declared(Manuscript.read(text, syntax), "macro")))
    return Manuscript.read(text, syntax, macros=macros)


def declared(manuscript, kind):
    return [(found.value, found.detail) for found in manuscript.declarations if found.kind == kind]


def markers(suffix, text):
    return [marker for block in read(suffix, text).blocks for marker in block.markers]


def check_citations(suffix, marked):
    """The keys in «», and nothing else, are certain citations, whichever line ends the file has."""
    for ending in ("\n", "\r\n"):
        text = marked.replace("\n", ending)
        expected = [(key[1], key.start() - 2 * place) for place, key in enumerate(re.finditer("«(.*?)»", text))]
        found = [
            (citation.key, start + citation.span.start)
            for start, block in read(suffix, re.sub("[«»]", "", text)).placed()
            for marker in block.markers
            for citation in marker.citations
            if not citation.tentative
        ]
        assert found == expected


def prose(suffix, text):
    """The stretches that a sentence can't leave."""
    parts = (plain(part) for block in read(suffix, text).blocks for part in block.prose.split(BREAK))
    return [part for part in parts if part]


def check_spans(manuscript, text):
    assert "".join(block.text for block in manuscript.blocks) == text
    for block in manuscript.blocks:
        assert len(block.prose) == len(block.text)
        for found in (*block.markers, *block.atoms, *block.headings, *block.declarations):
            assert 0 <= found.span.start <= found.span.end <= len(block.text)
        for marker in block.markers:
            for citation in marker.citations:
                assert marker.span.contains(citation.span)
                assert citation.typed is not None or citation.span.of(block.text).split() == citation.key.split()
