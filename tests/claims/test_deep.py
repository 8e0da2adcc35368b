"""The deeper judge, with a scripted model in the place of the writer's."""

import json

import pytest

from multilo_ls.claims.deep import answer_in
from tests.claims.command import rows_by_line, run_check
from tests.projects import write_files
from tests.scripted_model import Fail, call
from tests.server.writer import editing

FISH = "Ponds with fish held far fewer newt larvae than ponds without fish."
DRIED = "Shallow ponds dried out more often than deep ponds in hot summers."
CLAIMS = [
    "Ponds with fish hold fewer newt larvae than ponds without fish [@fish2020].",
    "Fische fressen die Larven der Molche in den Teichen [@fish2020].",
    "Goldfish were first released into urban ponds by anglers [@fish2020].",
    "Deep ponds are popular with gardeners in hot summers [@depth2021].",
    "Deep ponds are cheap to dig in hot summers [@depth2021; @unread].",
    "Of the ponds in the survey, 62% dried out at least once [@depth2021].",
]
ANSWERS = {
    "Ponds with": ("contradicted", "Ponds with fish held far more newt larvae than ponds without fish."),
    "Fische": ("supported", FISH.upper()),
    "Goldfish": ("weak", FISH),
    "Deep ponds": ("weak", DRIED),
}
FIRST_LINE = 5


def claim_in(request):
    return json.loads(request["messages"][-1]["content"])["claim"]


def answer(request):
    [(verdict, quotation)] = [found for start, found in ANSWERS.items() if claim_in(request).startswith(start)]
    return json.dumps({"quotation": quotation, "explanation": "So it <b>reads</b>.", "verdict": verdict})


@pytest.fixture
def project(judge, example, model, tmp_path):
    model.otherwise = answer
    # Opinions are cached by the source's text, so each test has a text of its own.
    library = (example / "references.bib").read_text().replace("(invented)", f"(invented {tmp_path})")
    paper = "\n\n".join(["---\nbibliography: references.bib\n---", *CLAIMS])
    return write_files(example, {"references.bib": library + "@misc{unread, title = {Spades}}", "paper.md": paper})


def test_opinions_count_only_with_a_true_quotation_and_are_paid_for_once(project, model):
    done = run_check(project, "--deep", "--format", "json")
    rows = [row for row in json.loads(done.stdout)["citations"] if row["key"] != "unread"]
    assert [row["reason"] or row["verdict"] for row in rows] == [
        "supported",  # The quotation was made up.
        "supported",
        "abstract-only",
        "weak",
        "undecided",  # One of its group was not read.
        "contradicted",
    ]
    assert rows[1]["evidence"][0]["text"] == FISH.rstrip(".")
    assert (done.returncode, "settled 4 of the 5" in done.stderr) == (1, True)
    assert "62%" not in model.sent

    model.requests.clear()
    assert run_check(project, "--format", "json").stdout == done.stdout
    assert not model.requests


def test_a_model_that_fails_leaves_the_rest_of_the_report(project, model):
    model.otherwise = Fail(401, "Bad key")
    done = run_check(project, "--deep", "--format", "json")
    assert (done.returncode, rows_by_line(done)[FIRST_LINE]["verdict"]) == (2, "supported")
    assert "Traceback" not in done.stderr


def test_without_a_model_it_says_how_to_choose_one(judge, example):
    done = run_check(example, "--deep")
    assert (done.returncode, "[unrelated]" in done.stdout, "MULTILO_MODEL" in done.stderr) == (2, True, True)


async def test_one_claim_or_the_whole_file_in_an_editor(project, model):
    async with editing(project) as writer:
        writer.open("paper.md")
        await writer.sees("paper.md", "contradicted", "depth2021")
        await writer.act("paper.md", "Fische fressen", "Have your model judge this claim")
        assert [claim_in(request)[:6] for request in model.requests] == ["Fische"]

        await writer.command("judgeClaims", uri=writer.uri("paper.md"))
        await writer.until(
            lambda: any("as read by" in one.message for one in writer.client.diagnostics[writer.uri("paper.md")])
        )
        assert len(model.requests) == 5
        assert r"So it \<b\>reads" in await writer.hover("paper.md", "depth2021")


async def test_the_model_rewords_a_claim_as_a_suggestion(judge, example, model):
    model.will(call("suggest_edit", path="paper.md", old="always causes", new="may go with", reason="It is a pilot."))
    async with editing(example) as writer:
        writer.open("paper.md")
        await writer.sees("paper.md", "weak", "reeds2023")
        await writer.act("paper.md", "reeds2023", "Reword the claim")
        assert "reeds2023 is more guarded" in model.sent
        assert "always causes" in writer.text("paper.md")
        await writer.act("paper.md", "always causes", "Accept suggestion")
        assert "Reed cover may go with a rise in the number of dragonfly species [@reeds2023]." in writer.text(
            "paper.md"
        )


@pytest.mark.parametrize(
    "wrapping",
    ["%s", "```json\n%s\n```", '<think>Is it {"verdict": "weak"}? No {.</think>\n%s', "%s\nHope that {helps}!"],
)
def test_an_answer_is_found_in_what_a_model_wraps_around_it(wrapping):
    assert answer_in(wrapping % json.dumps({"verdict": "Supported", "quotation": FISH})).verdict == "supported"


@pytest.mark.parametrize(
    "reply",
    ["", "{}", '{"verdict": "weak", "quotation": "fish"}', json.dumps({"verdict": "unsure", "quotation": FISH})],
)
def test_an_answer_that_proves_nothing_is_dropped(reply):
    assert answer_in(reply) is None
