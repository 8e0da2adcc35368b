from tests.projects import write_files
from tests.server.writer import editing


async def test_an_empty_list_takes_the_place_of_a_list_and_stands_for_an_empty_table(tmp_path, model, monkeypatch):
    for name in ("MULTILO_LOCAL_SERVERS", "MULTILO_MODEL", "MULTILO_API_BASE"):
        monkeypatch.delenv(name)
    config = write_files(tmp_path / "config", {"config.toml": f'local_servers = ["{model.url}"]'})
    monkeypatch.setenv("MULTILO_CONFIG_DIR", str(config))
    model.pages["/v1/models"] = {"data": [{"id": "nearby", "owned_by": "vllm"}]}
    project = write_files(tmp_path / "project", {"paper.md": "Ponds."})

    async def found(settings):
        async with editing(project, settings=settings) as writer:
            names = [one["name"] for one in await writer.command("listModels")]
            assert "setting" not in writer.messages
            return "hosted_vllm/nearby" in names

    assert await found({"local_servers": None})
    assert not await found({"local_servers": [], "permissions": [], "exclude": {}})
