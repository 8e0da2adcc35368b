import pytest

from multilo_ls.core.problem import Problem
from multilo_ls.editing.locate import plan_edit
from multilo_ls.editing.suggestions import Suggestions

TEXT = "It rained. The pond was very deep that year. We left.\n"


@pytest.fixture
def suggestions(study):
    study.open(TEXT)
    return Suggestions(study.desk)


def suggest(study, suggestions, old="was very deep", new="was deep"):
    return suggestions.add(study.plan(old, new), plan_edit(study.text, old, new)[0], "Shorter.", (), study.agent())


def shown(study, suggestions):
    return [(found.span.of(study.text), found.new) for found in suggestions.waiting(study.paper)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("It rained.", "# Title\n\nIt poured."),
        ("We left.", "Then we left."),
        (TEXT, "The pond was very deep that year. It rained. We left.\n"),
    ],
)
async def test_a_suggestion_follows_its_sentence(study, suggestions, old, new):
    suggestion = suggest(study, suggestions)
    study.type(old, new)
    assert shown(study, suggestions) == [("was very deep", "was deep")]
    await suggestions.accept(suggestion.id)
    assert study.text == TEXT.replace(old, new).replace("very ", "")
    assert shown(study, suggestions) == []
    assert [use.agent for use in study.desk.ai_log.uses()] == ["tighten"]


@pytest.mark.parametrize(("old", "new"), [("that year", "this year"), ("The pond", "Then The pond")])
async def test_it_disappears_when_its_sentence_changes(study, suggestions, old, new):
    suggestion = suggest(study, suggestions)
    study.type(old, new)
    assert shown(study, suggestions) == []
    with pytest.raises(Problem, match="has changed"):
        await suggestions.accept(suggestion.id)
    study.type(new, old)
    assert shown(study, suggestions) == [("was very deep", "was deep")]


def test_it_does_not_jump_to_a_twin_sentence(study, suggestions):
    study.open("One. It was very deep. Two. It was very deep.")
    suggest(study, suggestions, "was very deep. Two", "was deep. Two")
    study.type("One. It was", "One. It is")
    assert shown(study, suggestions) == []


async def test_two_in_one_sentence_can_both_be_accepted(study, suggestions):
    both = suggest(study, suggestions), suggest(study, suggestions, "that year", "then")
    for suggestion in both:
        await suggestions.accept(suggestion.id)
    assert study.text == "It rained. The pond was deep then. We left.\n"


def test_a_rejected_one_does_not_come_back(study, suggestions):
    suggest(study, suggestions)
    suggestions.reject(suggest(study, suggestions).id)
    assert shown(study, suggestions) == []
    study.type("It rained.", "It poured all day.")
    assert suggest(study, suggestions) is suggest(study, Suggestions(study.desk)) is None
    study.type("that year", "this year")
    assert suggest(study, suggestions)


async def test_a_new_file_can_wait_too(study):
    suggestions, revision = Suggestions(study.desk), study.plan("", "# New\n")
    suggestion = suggestions.add(revision, revision.edits[0].span, "", (), study.agent())
    assert [found.new for found in suggestions.waiting(study.paper)] == ["# New\n"]
    await suggestions.accept(suggestion.id)
    assert study.text == "# New\n"
