"""Full Draft Writer keeps its promises even when the model doesn't."""

import pytest

from multilo_ls.agents.drafting.draft import CHANGE, EDIT_FIRST, WRITE
from multilo_ls.agents.length import Length
from tests.command_line import multilo
from tests.projects import write_files
from tests.scripted_model import Fail, Say, call

pytestmark = pytest.mark.usefixtures("judge")

HEAD = "---\nbibliography: references.bib\n---\n\n# Results\n\nWe visited 48 ponds.\n\n"
SHADE = "Shade from trees lowers the summer water temperature of ponds"
TEN = "Depth did more than anything else to keep ponds wet."
MEAN = """
import csv
depths = [float(row["depth"]) for row in csv.DictReader(open("results/ponds.csv").read().splitlines())]
print("mean depth", sum(depths) / len(depths))
print("share of shallow ponds", sum(depth < 50 for depth in depths) / len(depths))
"""


@pytest.fixture(autouse=True)
def paper(example, editor):
    editor.answers.append(WRITE)
    write_files(example, {"paper.md": f"{HEAD}# References\n", "results/ponds.csv": "depth\n31\n44\n88\n"})
    return example / "paper.md"


def outline(*headings, words=10, path="paper.md", **more):
    sections = [{"heading": heading, "words": words, "points": "Depth and shade2022."} for heading in headings]
    return call("propose_outline", path=path, sections=sections, **more)


def write(text, heading="Discussion", path="paper.md"):
    return call("write_section", path=path, heading=heading, text=text)


async def test_a_bad_citation_is_caught_and_repaired_inside_the_run(run, model, paper):
    on_the_page = []

    def repair(_request):
        on_the_page.append(paper.read_text())
        return write(f"{SHADE} [@shade2022].")

    reading = [("read_source", {"key": "traffic2022"}), ("search_library", {"query": "shade temperature"})]
    model.will(Say(calls=reading), outline("Discussion"), write(f"{SHADE} [@traffic2022]."), repair)
    outcome = await run("draft", "Draft the Discussion.")
    assert "was not written" in model.results()[-2]
    assert "Better support (shade2022)" in model.results()[-2]
    assert "traffic2022" not in on_the_page[0]
    assert paper.read_text() == f"{HEAD}# Discussion\n\n{SHADE} [@shade2022].\n\n# References\n"
    assert "Discussion: 10 words. 1 citation: 1 supported" in outcome.summary


async def test_only_what_has_been_read_may_be_cited(run, model, paper):
    cited = write(f"{SHADE} [@shade2022].")
    at_once = Say(calls=[("read_source", {"key": "shade2022"}), *cited.calls])
    model.will(outline("Discussion"), write(f"{SHADE} [@lee2020]."), cited, at_once, cited)
    await run("draft", "Draft the Discussion.")
    _, invented, unread, _, not_seen_yet, landed = model.results()
    assert "lee2020 is not in the library" in invented
    assert "You have read no passage of shade2022" in unread
    assert "You have read no passage of shade2022" in not_seen_yet
    assert landed.startswith("Changed paper.md.")


async def test_no_invented_key_gets_in_by_a_heading(run, model, paper):
    model.will(outline("Discussion [@lee2020]"))
    await run("draft", "Draft the Discussion.")
    assert "lee2020" not in paper.read_text()


async def test_numbers_come_from_code_and_the_writer_is_told_where(run, model, paper):
    text = "Our 48 ponds were 54.3 cm deep on average, and 67% were shallow (Table 2)."
    forged = call("run_code", code='open("results/ponds.csv").read()\nprint(54.3, 67)')
    model.will(outline("Discussion"), forged, write(text), call("run_code", code=MEAN), write(text))
    summary = (await run("draft", "Draft the Discussion, under 50 words.")).summary
    assert [line.split(" in ")[0] for line in model.results()[2].splitlines()[1:]] == ["- 54.3 cm", "- 67%"]
    assert text in paper.read_text()
    assert "48 from paper.md: “We visited 48 ponds.”" in summary
    assert "54.3 cm from code that read results/ponds.csv: “mean depth 54.33" in summary
    assert "67% from code that read results/ponds.csv: “share of shallow ponds 0.66" in summary


@pytest.mark.parametrize(
    ("text", "lands"),
    [
        ("The mean was 54.4 cm.", False),
        ("The mean was -54.3 cm.", False),
        ("The mean was $d = 45.3$.", False),
        ("The mean was $d_1 = 54.3$ (95% CI not known).", True),
        (r"The mean was $5.43 \times 10^{1}$, and $67\%$ were shallow.", True),
        ("The mean was 5.43 × 10⁻¹.", False),
        ("The mean was $54{,}3$.", True),
        ("Im Mittel waren es 54,3 cm.", True),
        ("About 70% of all ponds are lost [source needed].", True),
        ("There were `r nrow(lakes)` ponds.", False),
        ("There were `r nrow(ponds)` ponds.", True),
    ],
)
async def test_what_counts_as_a_known_number(run, model, paper, text, lands):
    paper.write_text(f"{HEAD}That is `r nrow(ponds)` in all.\n")
    model.will(call("run_code", code=MEAN), outline("Discussion"), write(text))
    await run("draft", "Draft the Discussion, under 50 words.", mode="light")
    assert (text in paper.read_text()) == lands


async def test_a_macro_is_reused_and_latex_is_written_inside_the_document(run, model, example):
    start = "\\newcommand{\\nPonds}{48}\n\\begin{document}\n\\section{Results}\nWe saw \\nPonds{} ponds.\n"
    end = "\\bibliography{references}\n\\end{document}\n"
    write_files(example, {"main.tex": (start + end).replace("\n", "\r\n")})
    typed, reused = (write(f"All {count} were small.", "Size & depth", "main.tex") for count in (48, "\\nPonds{}"))
    model.will(outline("Discussion > Size & depth", path="main.tex"), typed, reused)
    await run("draft", "Draft it in at most 50 words.", "main.tex")
    assert "The manuscript has \\nPonds for 48" in model.results()[1]
    added = "\n\\section{Discussion}\n\n\\subsection{Size \\& depth}\n\nAll \\nPonds{} were small.\n\n"
    assert (example / "main.tex").read_bytes().decode() == (start + added + end).replace("\n", "\r\n")


async def test_the_length_is_shared_out_and_held(run, model, paper, editor):
    steps = write(f"{TEN} {TEN} {TEN}", "One"), write(TEN, "One"), write(f"{TEN} {TEN}", "One")
    model.will(outline("One", "Two", words=300), *steps, "Done.", write(f"{TEN} {TEN}", "Two"))
    await run("draft", "Write about 42 words.")
    assert "One (about 20 words)" in editor.questions[0].detail
    assert "has 30 words, and should have 18 to 22" in model.results()[1]
    assert "has 10 words" in model.results()[2]
    assert '\\"Two\\" is in the outline, and not written yet' in model.sent
    assert paper.read_text().count(TEN) == 4


@pytest.mark.parametrize(
    ("request_", "length"),
    [
        ("Draft the Discussion from them, cite my library, under 800 words", Length(799, is_ceiling=True)),
        ("No more than 1,200 words, please", Length(1200, is_ceiling=True)),
        ("Cut the introduction to 300 words", Length(300, is_ceiling=True)),
        ("500-800 words", Length(800, is_ceiling=True)),
        ("Write a 250-word abstract", Length(250)),
        ("Draft the Discussion, 600 words", Length(600)),
        ("Keep each sentence under 20 words", None),
        ("An Introduction of 500 words and a Discussion of 800 words", None),
        ("Explain why the 40 words were dropped", None),
    ],
)
def test_the_length_that_a_request_asks_for(request_, length):
    assert Length.asked_in(request_) == length


@pytest.mark.parametrize("answer", [CHANGE, None, EDIT_FIRST])
async def test_nothing_is_written_without_an_approved_outline(run, model, paper, editor, answer):
    editor.answers[:] = [answer]
    model.will(write(TEN, "References"), outline("Discussion"), write(TEN))
    await run("draft", "Draft the Discussion.")
    plan = "# Discussion\n\n<!-- To draft, about 10 words: Depth and shade2022. -->\n\n" * (answer == EDIT_FIRST)
    assert paper.read_text() == f"{HEAD}{plan}# References\n"


async def test_a_run_that_broke_off_is_taken_up_from_the_file(run, model, paper):
    model.will(outline("One", "Two"), write(TEN, "One"), Fail(401, "The key has expired."))
    assert "Still to draft: Two." in (await run("draft", "Draft it.")).summary

    paper.write_text(paper.read_text().replace("about 10 words", "about 20 words"))
    model.will(write(TEN, "Two"), write(f"{TEN} {TEN}", "Two"))
    assert "Still to draft" not in (await run("draft", "Go on.")).summary
    assert paper.read_text() == f"{HEAD}# One\n\n{TEN}\n\n# Two\n\n{TEN} {TEN}\n\n# References\n"


async def test_with_edits_under_review_each_section_waits_in_the_open_buffer(run, model, paper, editor):
    editor.buffers[paper] = f"{HEAD}Unsaved.\n"
    model.will(outline("One", "Two"), write(TEN, "One"), write(TEN.replace("Depth", "Shade"), "Two"))
    assert "Left 2 suggestions" in (await run("draft", "Draft it.", review=True)).summary
    assert TEN not in editor.buffers[paper]
    for waiting in run.workspace.suggestions.waiting(paper):
        await run.workspace.suggestions.accept(waiting.id)
    assert editor.buffers[paper] == f"{HEAD}Unsaved.\n\n# One\n\n{TEN}\n\n# Two\n\n{TEN.replace('Depth', 'Shade')}\n"


async def test_what_is_left_is_shown_even_in_a_long_file(run, model, paper):
    plan = "<!-- To draft, about 10 words: The end. -->"
    paper.write_text(HEAD + f"{TEN}\n\n" * 3000 + f"# Study 2: Depth\n\n## Last\n\n{plan}\n")
    model.will(write("And that is all that we have to say here.", "Study 2 > Last"))
    await run("draft", "Go on.")
    assert f"Study 2: Depth > Last\n{plan}" in model.requests[0]["messages"][1]["content"]
    assert paper.read_text().endswith("to say here.\n")


async def test_one_heading_is_redone_once_the_writer_accepts(run, model, paper):
    notes = "## Notes\n\n```{r}\nx <- 1\n```\n\nOld words.\n\nMore.\n\n### Deeper\n\nKept.\n"
    before = f"# A\n\n## Notes\n\nFirst.\n\n# B\n\n{notes}"
    paper.write_text(before)
    model.will(write(TEN, "Notes"), write(f"## Notes\n\n{TEN}", "B > Notes"))
    await run("draft", "Redo the notes of B.")
    assert "Several headings" in model.results()[0]
    assert paper.read_text() == before
    [waiting] = run.workspace.suggestions.waiting(paper)
    await run.workspace.suggestions.accept(waiting.id)
    assert paper.read_text() == before.replace("Old words.\n\nMore.", TEN)


async def test_chat_hands_the_discussion_off_with_its_limit(run, model, paper, editor):
    editor.answers.insert(0, "Allow")
    job = {"agent": "draft", "path": "paper.md"}
    forgetful, faithful = (
        call("hand_off", **job, instruction=f"Draft it{end}") for end in (".", " under 800 words. The mean is 71.")
    )
    made_up, computed = (write(f"The mean depth was {mean} cm.") for mean in (71, 54))
    steps = call("run_code", code=MEAN), outline("Discussion"), made_up, computed
    model.will(forgetful, faithful, *steps)
    request = "My results are in the results folder. Draft the Discussion from them, cite my library, under 800 words"
    outcome = await run("chat", request)
    assert "Discussion (at most 798 words)" in editor.questions[-1].detail
    assert "71" not in paper.read_text()
    assert "54 cm from code that read results/ponds.csv" in outcome.summary

    await run.workspace.desk.undo(outcome.run_id)
    assert paper.read_text() == f"{HEAD}# References\n"


def test_the_terminal_drafts_into_a_file_that_does_not_exist_yet(model, example):
    model.will(outline("Discussion", path="new/end.typ"), write(TEN, path="new/end.typ"))
    multilo(example, "run", "draft", "new/end.typ", "-m", "Draft it.", "--yes", check=True)
    assert (example / "new/end.typ").read_text() == f"= Discussion\n\n{TEN}\n"
