"""The quick fixes, as a writer takes them in an editor. One server sees all the cases, each in a file of its own."""

import asyncio
import re
import shutil
from itertools import count
from pathlib import Path

import pytest
import pytest_asyncio

from tests.pdf_writer import paper
from tests.projects import write_files
from tests.server.writer import PATIENCE, editing

pytestmark = pytest.mark.asyncio(loop_scope="module")

SHADE = "Shade from trees lowers the summer water temperature of ponds"
FOUND = f"found that {SHADE.lower()}"
FISH = "Ponds with fish hold fewer newt larvae"
FROGS = "Frogs lay fewer eggs in gardens that are treated with pesticides"
DRIED = "dried out at least once"
TRAFFIC_LINE = "Example Transport Institute (2022). Bus lanes and commuting times (invented)."
FISH_LINE = "Example Amphibian Group (2020). Fish and newt larvae in urban ponds (invented)."
SHADE_LINE = (
    "Example Water Laboratory (2022). Tree shade and the temperature of small ponds (invented). "
    "Journal of Invented Examples."
)
FRAMES = {
    "md": "---\nbibliography: references.bib\n---\n\n%s\n",
    "tex": "\\documentclass{article}\n\\begin{document}\n%s\n\n\\bibliography{references}\n\\end{document}\n",
    "typ": '%s\n\n#bibliography("references.bib")\n',
}
_numbers = count()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def writer(judge, tmp_path_factory):
    root = Path(shutil.copytree(Path(__file__).parents[2] / "examples" / "ponds", tmp_path_factory.mktemp("a") / "b"))
    text = f"We counted frogspawn in forty gardens over five springs. {FROGS}. Cats made no difference."
    write_files(root, {"sources/frogs.pdf": paper("Frogs and garden pesticides", text, byline="Ada Example")})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MULTILO_CONFIG_DIR", str(tmp_path_factory.mktemp("config")))
        patch.setenv("MULTILO_ZOTERO_DIR", str(tmp_path_factory.mktemp("zotero")))
        patch.setenv("MULTILO_LOCAL_SERVERS", "[]")
        async with editing(root) as writer:
            yield writer


async def judged(writer, suffix, text):
    name = f"case{next(_numbers)}.{suffix}"
    write_files(writer.root, {name: text})
    writer.open(name)
    async with asyncio.timeout(PATIENCE):
        while True:
            claims = await writer.command("listClaims", uri=writer.uri(name))
            if claims and all(claim["verdict"] for claim in claims):
                return name
            await asyncio.sleep(0.02)


async def check(writer, suffix, before, at, title, after, frame="%s"):
    name = await judged(writer, suffix, frame % before)
    await writer.act(name, at, title)
    assert writer.text(name) == frame % after


@pytest.mark.parametrize(
    ("suffix", "before", "after"),
    [
        ("md", f"{SHADE} [@traffic2022, p. 4].", f"{SHADE} [@shade2022]."),
        ("md", f"@traffic2022 [p. 4] {FOUND}.", f"@shade2022 {FOUND}."),
        ("tex", rf"{SHADE}~\citep[e.g.][p.~4]{{traffic2022}}.", rf"{SHADE}~\citep[e.g.][]{{shade2022}}."),
        ("typ", f"{SHADE} @traffic2022[p. 4].", f"{SHADE} @shade2022."),
    ],
)
async def test_a_swapped_source_takes_its_page_with_it(writer, suffix, before, after):
    await check(writer, suffix, before, "traffic2022", "Cite shade2022 instead", after, FRAMES[suffix])


@pytest.mark.parametrize(
    ("suffix", "before", "after"),
    [
        ("md", f"{SHADE} [@traffic2022, p. 4].", f"{SHADE} [@traffic2022, p. 4; @shade2022]."),
        ("md", f"@traffic2022 {FOUND}.", f"@traffic2022 {FOUND} [@shade2022]."),
        ("tex", rf"{SHADE}~\cite[4]{{traffic2022}}.", rf"{SHADE}~\cite[4]{{shade2022,traffic2022}}."),
    ],
)
async def test_a_source_is_added(writer, suffix, before, after):
    await check(writer, suffix, before, "traffic2022", "Cite shade2022 as well", after, FRAMES[suffix])


@pytest.mark.parametrize("number", [r"%d\%%", r"$%d\%%$", r"\SI{%d}{\percent}"])
async def test_a_number_is_corrected_inside_its_markup(writer, number):
    before, after = (rf"Of the ponds in the survey, {number % value} {DRIED} \cite{{depth2021}}." for value in (62, 26))
    await check(writer, "tex", before, "depth2021", "Correct the number to “26”", after, FRAMES["tex"])


@pytest.mark.parametrize(
    ("kind", "words", "locator"),
    [("quotation", "up", "p. 2"), ("page", "out", "p. 1"), ("page", "out", "pp. 7–9")],
)
async def test_a_quotation_or_its_page_is_corrected(writer, kind, words, locator):
    text = "It says that “shallow ponds dried {} more often than deep ponds” [@depth2021, {}]."
    before, after = text.format(words, locator), text.format("out", "p. 2")
    await check(writer, "md", before, "depth2021", f"Correct the {kind}", after, FRAMES["md"])


def listed(body, *lines, gap="\n"):
    return f"{body}\n\n# References\n\n{gap.join(lines)}\n"


TYPED = {
    "a number's only use": (
        listed(f"{SHADE} [1]. {FISH} [2].", f"1. {TRAFFIC_LINE}", f"2. {FISH_LINE}"),
        listed(f"{SHADE} [1]. {FISH} [2].", f"1. {SHADE_LINE}", f"2. {FISH_LINE}"),
    ),
    "a number with a page": (
        listed(f"{SHADE} [1, p. 4].", f"1. {TRAFFIC_LINE}"),
        listed(f"{SHADE} [1].", f"1. {SHADE_LINE}"),
    ),
    "a number that is used again": (
        listed(f"{SHADE} [1]. Bus lanes save time [1].", f"[1] {TRAFFIC_LINE}", f"[2] {FISH_LINE}", gap="\n\n"),
        listed(
            f"{SHADE} [3]. Bus lanes save time [1].",
            *(f"[1] {TRAFFIC_LINE}", f"[2] {FISH_LINE}", f"[3] {SHADE_LINE}"),
            gap="\n\n",
        ),
    ),
    "a work that has a number": (
        listed(f"{SHADE} [1].", f"1. {TRAFFIC_LINE}", f"2. {SHADE_LINE}"),
        listed(f"{SHADE} [2].", f"1. {TRAFFIC_LINE}", f"2. {SHADE_LINE}"),
    ),
    "author and year": (
        listed(f"{SHADE} (Example Transport Institute, 2022, p. 4).", FISH_LINE, TRAFFIC_LINE, gap="\n\n"),
        listed(f"{SHADE} (Example Water Laboratory, 2022).", FISH_LINE, SHADE_LINE, gap="\n\n"),
    ),
    "the sentence's subject": (
        listed(f"Example Transport Institute (2022, p. 4) {FOUND}.", f"- {TRAFFIC_LINE}"),
        listed(f"Example Water Laboratory (2022) {FOUND}.", f"- {SHADE_LINE}"),
    ),
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("case", TYPED)
async def test_a_typed_citation_and_its_reference_change_together(writer, case, line_end):
    before, after = (text.replace("\n", line_end) for text in TYPED[case])
    await check(writer, "md", before, "trees lowers", "Cite shade2022 instead", after)


@pytest.mark.parametrize(
    ("marker", "new", "starts"),
    [
        ("[1]", "[2]", ("1. ", "2. ")),
        ("(Example Amphibian Group, 2020)", "(Example Water Laboratory, 2022)", ("- ", "- ")),
    ],
)
async def test_support_is_cited_in_the_manner_of_the_manuscript(writer, marker, new, starts):
    before = listed(f"{FISH} {marker}. {SHADE}.", starts[0] + FISH_LINE)
    after = listed(f"{FISH} {marker}. {SHADE} {new}.", starts[0] + FISH_LINE, starts[1] + SHADE_LINE)
    writer.answers[:] = ["shade2022"]
    await check(writer, "md", before, "trees lowers", "Find sources in the library", after)


@pytest.mark.parametrize(
    ("before", "title", "after"),
    [
        (f"{SHADE} [1, p. 4].", "Cite shade2022 as well", f"{SHADE} [2, 1, p. 4]."),
        (f"{SHADE}.^1^", "Cite shade2022 as well", f"{SHADE}.^1,2^"),
        (
            f"Buses save time.<sup>1</sup> {SHADE}.",
            "Find sources in the library",
            f"Buses save time.<sup>1</sup> {SHADE}.<sup>2</sup>",
        ),
    ],
)
async def test_a_page_or_a_raised_number_keeps_its_form(writer, before, title, after):
    writer.answers[:] = ["shade2022"]
    before, after = listed(before, f"1. {TRAFFIC_LINE}"), listed(after, f"1. {TRAFFIC_LINE}", f"2. {SHADE_LINE}")
    await check(writer, "md", before, "trees lowers", title, after)


@pytest.mark.parametrize("keys", ["@fish2020", "@fish2020; @shade2022"])
async def test_support_joins_the_marker_that_is_there(writer, keys):
    name = await judged(writer, "md", FRAMES["md"] % f"{SHADE} [{keys}].")
    writer.answers[:] = ["shade2022"]
    await writer.command("findSupport", uri=writer.uri(name), range=writer.range(name, "trees"))
    assert writer.text(name) == FRAMES["md"] % f"{SHADE} [@fish2020; @shade2022]."


async def test_a_pdf_without_an_entry_gets_one_in_the_same_edit(writer):
    name = await judged(writer, "md", FRAMES["md"] % f"{FROGS} [@traffic2022].")
    [swap] = [one for title, one in (await writer.actions(name, "traffic2022")).items() if title.endswith("instead")]
    key = swap.title.split()[1]
    writer.apply(swap.edit)
    assert f"{FROGS} [@{key}]." in writer.text(name)
    assert "added-references.bib" in writer.text(name)
    assert f"{{{key},\n" in writer.text("added-references.bib")


async def test_a_written_out_latex_list_gets_an_item(writer):
    items = f"\\begin{{thebibliography}}{{9}}\n\\bibitem{{bus}} {TRAFFIC_LINE}\n\\end{{thebibliography}}"
    text = FRAMES["tex"].replace(r"\bibliography{references}", items) % rf"{FROGS} \cite{{bus}}."
    name = await judged(writer, "tex", text)
    [swap] = [one for title, one in (await writer.actions(name, "bus}")).items() if title.endswith("instead")]
    key = swap.title.split()[1]
    writer.apply(swap.edit)
    assert len(swap.edit.document_changes) == 1
    assert rf"\cite{{{key}}}" in writer.text(name)
    assert re.search(rf"\n\\bibitem{{{key}}} .*Frogs and garden pesticides.\n\\end{{thebib", writer.text(name))
    while (claim := (await writer.command("listClaims", uri=writer.uri(name)))[0])["verdict"] is None:  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    assert (claim["key"], claim["verdict"]) == (key, "supported")
