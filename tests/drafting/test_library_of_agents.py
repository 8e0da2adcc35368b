import pytest

from tests.projects import write_files
from tests.scripted_model import Say, call


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("The mean was 3.5 mm (p < 0.05).", "Der Mittelwert betrug 3,5 mm (p < 0,05)."),
        ("The share was 0.125 in three ponds.", "Der Anteil betrug 0,125 in drei Teichen."),
        ("The ratio was 1.125 here.", "Das Verhältnis betrug hier 1,125."),
        ("We counted 1,363 newts.", "Wir zählten 1.363 Molche."),
        ("We counted 12,500.5 newts, or 45%.", "Nous avons compté 12\u202f500,5 tritons, soit 45\u00a0%."),
        ("It has 2 million ponds.", "Es hat 2 Millionen Teiche."),
        ("It rose by 5 percent in the 1990s.", "Es stieg in den 1990er Jahren um 5 Prozent."),
        ("Of 90 ponds, 12 dried.", "90个池塘中有12个干涸。"),
        ("We found 3 newts and 12 frogs.", "Wir fanden 3 Molche und 12 Frösche. Das sind 3 Molche."),
        ("It holds that $a = b$.", "It holds that $a = b$. Here $a$ is the depth, so $a/2$ is half of it."),
    ],
)
async def test_the_guard_lets_ordinary_work_through(run, model, example, old, new):
    write_files(example, {"short.md": f"{old}\n"})
    model.will(call("edit_file", path="short.md", old=old, new=new))
    await run("translate", "As it comes.", "short.md")
    assert model.results() == ["Changed short.md."]


@pytest.mark.parametrize("answer", ["Allow", "Deny"])
async def test_the_voice_is_written_only_after_asking(run, model, example, editor, answer):
    editor.answers.append(answer)
    model.will(call("create_file", path=".multilo/voice.md", text="- Write short sentences.\n"))
    await run("learn-voice")
    assert "+- Write short sentences." in editor.questions[0].detail
    assert (example / ".multilo/voice.md").exists() == (answer == "Allow")


async def test_two_comments_on_one_sentence_both_stay(run, model, example):
    quotes = {"depth or shade": "Major: Both may act at once.", "through August": "Minor: Say which year."}
    model.will(Say(calls=[("comment", {"path": "paper.md", "quote": q, "text": text}) for q, text in quotes.items()]))
    assert "Left 2 comments" in (await run("methodology-review")).summary
    assert [one.reason for one in run.workspace.suggestions.waiting(example / "paper.md")] == list(quotes.values())


async def test_an_abstract_is_measured_without_the_title(run, model, example):
    model.will(
        call("edit_file", path="paper.md", old="bibliography:", new="abstract: Depth keeps ponds wet.\nbibliography:")
    )
    assert "The text has 4 words, and the limit is 3." in (await run("abstract", "At most 3 words.")).summary


async def test_a_repeated_title_is_read_by_the_one_above_it(run, model, example):
    write_files(example, {"two.md": "# One\n\n## Results\n\nDry.\n\n# Two\n\n## Results\n\nWet.\n"})
    model.will(call("read_file", path="two.md", section="Two > Results"))
    await run("explain-math")
    assert model.results() == ["## Results\n\nWet.\n"]
