from tests.scripted_model import call

SKILL = "---\nname: house-style\ndescription: Use for figure captions.\nlicense: MIT\n---\nStart with the finding.\n"


async def test_only_the_description_is_sent_until_the_skill_is_used(study, model):
    study.write({".multilo/skills/house-style/SKILL.md": SKILL, ".multilo/skills/house-style/more.md": "No colour."})
    use = {"name": "house-style"}
    model.will(*(call("use_skill", **use, file=file) for file in ("", "more.md", "../../../paper.md")))
    await study.run(agent="edit")
    first = str(model.requests[0])
    assert "house-style: Use for figure captions." in first
    assert "Start with the finding." not in first
    steps, more, outside = model.results()
    assert (steps, more) == ("Start with the finding.", "No colour.")
    assert "outside" in outside


async def test_a_broken_skill_is_named_and_without_skills_the_tool_is_not_offered(study, model):
    study.write({".multilo/skills/broken/SKILL.md": "Start with the finding."})
    assert (await study.run(agent="edit")).status == "done"
    assert any("skills/broken/SKILL.md" in getattr(event, "message", "") for event in study.events)
    assert "use_skill" not in model.sent
