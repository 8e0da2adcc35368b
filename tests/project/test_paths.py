import pytest

from multilo_ls.core.problem import Problem
from multilo_ls.project.paths import is_reachable, resolve_inside, steers_agents
from tests.projects import write_files


@pytest.fixture
def root(tmp_path):
    write_files(tmp_path, {"diary.md": "", "thesis/paper.md": "", "thesis/.env": "", "thesis/.git/config": ""})
    return tmp_path / "thesis"


def check_refused(root, name, saying):
    with pytest.raises(Problem, match=saying):
        resolve_inside(root, name)
    assert not is_reachable(root, root / name)


@pytest.mark.parametrize("name", ["paper.md", "./paper.md", "new/../paper.md", "../thesis/paper.md", ".\\paper.md"])
def test_a_file_inside_is_found(root, name):
    assert resolve_inside(root, name) == root / "paper.md"


@pytest.mark.parametrize("name", ["new/chapter.md", "environment.yml", "keys.md", "history/rome.md", ".gitignore"])
def test_ordinary_names_are_reachable(root, name):
    assert resolve_inside(root, name) == root / name
    assert is_reachable(root, root / name)


def test_outside_is_refused(root):
    check_refused(root, "../diary.md", "outside the project")
    check_refused(root, "../thesis-2/paper.md", "outside the project")
    check_refused(root, str(root.parent / "diary.md"), "outside the project")


def test_links_are_resolved_first(root):
    (root / "up").symlink_to(root.parent)
    (root / "notes.md").symlink_to(root / ".env")
    (root / "dangling.md").symlink_to(root.parent / "absent.md")
    (root / "alias.md").symlink_to("paper.md")
    (root / "loop").symlink_to("loop")
    check_refused(root, "up/diary.md", "outside")
    check_refused(root, "dangling.md", "outside")
    check_refused(root, "notes.md", "passwords or keys")
    check_refused(root, "loop", "not a usable path")
    assert resolve_inside(root, "alias.md") == root / "paper.md"


def test_a_loop_of_links_hides_no_way_out(root):
    (root / "up").symlink_to(root.parent)
    (root / "loop").symlink_to("loop")
    check_refused(root, "loop/../up/diary.md", "outside|not a usable path")


def test_a_project_may_itself_be_behind_a_link(root):
    (link := root.parent / "link").symlink_to(root)
    assert resolve_inside(link, "paper.md") == link / "paper.md"


@pytest.mark.parametrize(
    "name",
    [
        *(".git/config", ".GIT/config", ".git./config", "sub/.git/hooks/pre-commit"),
        *(".env", ".ENV", ".env.local", ".env::$DATA", ".Renviron", "keys/id_ed25519", "server.pem", ".ssh/config"),
        *(".multilo/history/x", ".Multilo/Trash", ".multilo/chats/1.json", ".multilo/ai-log.jsonl"),
    ],
)
def test_private_files_are_out_of_reach(root, name):
    check_refused(root, name, "out of reach")


def test_a_name_that_no_file_can_have(root):
    check_refused(root, "a\0b", "not a usable path")


def test_rules_steer_agents_wherever_they_are_linked_from(root):
    write_files(root, {"rules.md": "", ".multilo/voice.md": ""})
    (root / ".multilo/AGENTS.md").symlink_to(root / "rules.md")
    for name in (".multilo/voice.md", ".MULTILO/config.toml", ".multilo/agents/new.md", "rules.md"):
        assert steers_agents(root, root / name)
    assert not steers_agents(root, root / "paper.md")
