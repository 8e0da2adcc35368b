from typing import Annotated

from multilo_ls.agents.access import Access
from multilo_ls.agents.tool import about, tool
from multilo_ls.core.problem import Problem
from multilo_ls.sandbox.python import run_python


@tool("Running Python in the sandbox", only_reads=True)
async def run_code(access: Access, code: Annotated[str, about("")]) -> str:
    """Compute from the project's data, in a sandbox. It is a subset of Python with csv, json, math, statistics (no
    correlation), decimal, re, datetime, collections, itertools, random and pathlib, but no pandas, numpy, io, yield or
    network. Read files with open(relative_path), without `encoding`; nothing can be written. Print the results."""
    output = await run_python(code, access.project.root, access.may_read)
    access.admit([*output.read, *output.listed])
    if output.error:
        raise Problem(f"{output.text}\n{output.error}".strip())
    return output.text or "It printed nothing."
