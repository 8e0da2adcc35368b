import subprocess
import sys


def multilo(folder, *arguments, **options):
    """Run the command line in a process of its own, with nobody there to answer a question."""
    command = [sys.executable, "-m", "multilo_ls", *arguments]
    options |= {"stdin": subprocess.DEVNULL, "capture_output": True, "encoding": "utf-8"}
    return subprocess.run(command, cwd=folder, **options)
