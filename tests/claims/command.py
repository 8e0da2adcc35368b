import json
import subprocess
import sys


def run_check(project, *arguments):
    command = [sys.executable, "-m", "multilo_ls", "check", *arguments]
    return subprocess.run(command, cwd=project, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")


def rows_by_line(done):
    return {row["line"]: row for row in json.loads(done.stdout)["citations"]}
