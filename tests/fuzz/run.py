"""Fuzzes one parser with atheris: python -m tests.fuzz.run paper.tex -max_total_time=40

The options are libFuzzer's. Keep each input that it finds in test_findings.py.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(include=["multilo_ls"]):
    from tests.fuzz.targets import TARGETS

    TARGETS[sys.argv[1]][0](TARGETS[sys.argv[1]][1])  # Formats are imported on first use.

if __name__ == "__main__":
    program, name, *options = sys.argv
    parse, sample = TARGETS[name]
    with TemporaryDirectory() as corpus:
        Path(corpus, name).write_bytes(sample.encode())
        arguments = [program, corpus, "-timeout=10", "-max_len=2000", *options]
        atheris.Setup(arguments, lambda data: parse(data.decode(errors="ignore").replace("\0", "")))
        atheris.Fuzz()
