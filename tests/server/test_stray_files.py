"""An editor starts the server for any Markdown file, such as a code repository's README."""

import psutil

from tests.projects import write_files
from tests.server.writer import editing

README = "# Tool\n\nThanks to @alder and [@birch](https://example.org). Decorate with `@cache`.\n"


async def test_a_readme_gets_no_message_no_worker_and_no_folder(tmp_path, empty_cache):
    write_files(tmp_path, {"README.md": README, "main.py": "@cache\n"})
    async with editing(tmp_path) as writer:
        writer.open("README.md")
        writer.type("README.md", "Thanks", "Many thanks")
        assert await writer.actions("README.md", "alder") == {}
        assert await writer.hover("README.md", "alder") == ""
        await writer.until(lambda: writer.uri("README.md") in writer.client.diagnostics)
        assert not writer.squiggles("README.md")
        assert not (writer.messages or writer.questions)
        assert psutil.Process(writer.client._server.pid).children() == []
    assert sorted(path.name for path in tmp_path.iterdir()) == ["README.md", "main.py"]
