"""What the guard finds goes back to the model, and only the writer can overrule it."""

import pytest

from tests.command_line import multilo
from tests.scripted_model import call

LOSES_THE_NUMBER = {"path": "paper.md", "old": "deep, at 12 metres", "new": "deep"}


async def test_a_loss_is_sent_back_and_with_a_reason_it_waits(study, model):
    before = study.text()
    model.will(call("edit_file", **LOSES_THE_NUMBER), call("edit_file", **LOSES_THE_NUMBER, reason="Said above."))
    await study.run()
    sent_back, waits = model.results()
    assert "12" in sent_back
    assert "waits for the writer" in waits
    assert study.text() == before
    [suggestion] = study.workspace.suggestions.waiting(study.root / "paper.md")
    assert "12" in suggestion.losses[0]


def test_yes_never_accepts_a_loss(study, model):
    model.will(
        call("edit_file", **LOSES_THE_NUMBER, reason="Said above."),
        call("suggest_edit", path="paper.md", old="The pond", new="This pond", reason="Clearer."),
    )
    done = multilo(study.root, "run", "everything", "paper.md", "--yes")
    assert done.returncode == 0
    assert "This pond was very deep, at 12 metres" in study.text()
    assert "+This pond was very deep [@alder2019]." in done.stderr


@pytest.mark.parametrize("citation", ["[@birch2020]", "(Birch et al., 2020)"])
async def test_an_invented_citation_is_refused_whatever_the_reason(study, model, citation):
    model.will(call("edit_file", path="paper.md", old="pond was", new=f"pond {citation} was", reason="I know it."))
    await study.run()
    assert "no real source" in model.results()[0]
    assert not study.workspace.suggestions.paths()
    assert "2020" not in study.text()


async def test_a_bibliography_cannot_be_written(study, model):
    entry = "@article{birch2020, title={Invented}}\n"
    model.will(
        call("edit_file", path="refs.bib", old="@article{alder2019,", new=f"{entry}@article{{alder2019,"),
        call("create_file", path="more.bib", text=entry),
        call("delete_file", path="refs.bib"),
    )
    await study.run("Go.", "Allow")
    assert all("scholarly service" in result for result in model.results())
    assert "birch" not in study.text("refs.bib")
    assert not (study.root / "more.bib").exists()


@pytest.mark.parametrize("declared_first", [False, True])
@pytest.mark.parametrize(
    ("name", "text"),
    [("made.dat", "@article{birch2020, title={Invented}}"), ("made.yaml", "references:\n- id: birch2020\n  title: X")],
)
async def test_a_file_of_the_agents_cannot_become_a_bibliography(study, model, name, text, declared_first):
    steps = [
        call("create_file", path=name, text=text),
        call("create_file", path="new.md", text=f"---\nbibliography: {name}\n---\n\nFrogs sing.\n"),
    ]
    model.will(*steps[:: -1 if declared_first else 1])
    await study.run()
    assert "scholarly service" in model.results()[1]


async def test_latex_cannot_be_made_to_write_a_bibliography(study, model):
    text = "\\begin{filecontents*}[force]{made.bib}\n@article{birch2020, title={Invented}}\n\\end{filecontents*}\n"
    model.will(call("create_file", path="new.tex", text=text))
    await study.run()
    assert "scholarly service" in model.results()[0]


async def test_a_new_manuscript_may_name_the_writers_bibliography(study, model):
    model.will(
        call("create_file", path="parts/new.md", text="---\nbibliography: ../refs.bib\n---\n\nDeep [@alder2019].\n")
    )
    await study.run()
    assert "alder2019" in study.text("parts/new.md")


async def test_a_translation_in_a_new_file_keeps_the_writers_sources_and_gains_none(study, model):
    cited = "(Park et al., 2018) [@gone] [1], doi:10.5281/zenodo.1.\n\n# References\n\n1. Park, A. (2018). Ponds.\n"
    study.write({"paper.md": f"Ponds dry {cited}"})
    model.will(
        call("create_file", path="de.md", text=f"Teiche trocknen {cited}"),
        call("create_file", path="fr.md", text=f"Les mares sèchent (Birch, 2020) {cited}"),
    )
    await study.run()
    assert study.text("de.md") == f"Teiche trocknen {cited}"
    assert not (study.root / "fr.md").exists()


async def test_code_that_rewrites_a_manuscript_keeps_its_line_ends(study, model):
    study.write({"paper.md": "# Ponds\r\n\r\nVery deep.\r\n"})
    code = "text = open('paper.md').read()\nopen('paper.md', 'w').write(text.replace('Very', 'Quite'))"
    model.will(call("run_native", language="python", code=code))
    await study.run("Go.", "Allow")
    assert (study.root / "paper.md").read_bytes() == b"# Ponds\r\n\r\nQuite deep.\r\n"


async def test_a_run_may_repair_its_own_work(study, model):
    model.will(
        call("edit_file", path="paper.md", old="The pond was", new="In 1999 the pond was"),
        call("edit_file", path="paper.md", old="In 1999", new="In 2001"),
    )
    await study.run()
    assert "In 2001 the pond" in study.text()


async def test_a_setting_makes_every_edit_wait(study, model):
    model.will(call("edit_file", path="paper.md", old="very deep", new="deep"))
    await study.run(review_edits=True)
    assert "very deep" in study.text()
    assert [one.new for one in study.workspace.suggestions.waiting(study.root / "paper.md")] == ["deep"]


async def test_the_summary_points_out_a_reversed_claim(study, model, judge):
    study.write({"paper.md": "Shade lowers the temperature of small ponds in summer.\n"})
    model.will(call("edit_file", path="paper.md", old="Shade lowers", new="Shade does not lower"))
    assert "reverse" in (await study.run()).summary


def test_a_run_is_listed_logged_undone_and_restored_from_the_terminal(study, model):
    def output(*arguments):
        return multilo(study.root, *arguments, check=True).stdout

    before = study.text()
    study.write({"old.md": "An old draft.\n"})
    model.will(call("edit_file", path="paper.md", old="very deep", new="deep"), call("delete_file", path="old.md"))
    assert "+The pond was deep" in output("run", "everything", "paper.md", "--yes")
    assert "openai/scripted" in output("history", "log")
    version = output("history", "list", "paper.md").split()[0]
    assert "-The pond was very deep" in output("history", "diff", version)
    assert "old.md" in output("history", "trash")

    study.write({"paper.md": study.text() + "Typed since.\n"})
    output("history", "undo")
    assert (study.text(), study.text("old.md")) == (before + "Typed since.\n", "An old draft.\n")
    output("history", "restore", version)
    assert study.text() == before
