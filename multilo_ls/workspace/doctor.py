"""What was found, and what to do about each gap."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass

from multilo_ls.core.finding import Severity
from multilo_ls.core.problem import Problem
from multilo_ls.models import ondevice
from multilo_ls.models.catalogue import AUTO, NO_MODEL, Catalogue
from multilo_ls.models.keys import find_key
from multilo_ls.sandbox.bubblewrap import is_isolated
from multilo_ls.workspace.report import Report, check_project
from multilo_ls.workspace.workspace import Workspace

_MOST_NAMED = 5


@dataclass(frozen=True, slots=True)
class Symptom:
    topic: str
    found: str
    advice: str = ""
    """Empty when all is well."""


async def examine(workspace: Workspace) -> list[Symptom]:
    report = await check_project(workspace, [workspace.root], judge=None)
    project = workspace.project
    symptoms = [Symptom("Project", str(workspace.root)), *_library(workspace, report)]
    symptoms += (
        Symptom("Settings", problem, "Correct it. No model is used until then.") for problem in project.problems
    )
    if project.wants_trust:
        symptoms.append(Symptom("Trust", "The project's own settings don't count yet.", "Run `multilo-ls trust`."))
    if ondevice.is_installed():
        symptoms.append(Symptom("Judge", "Installed."))
    else:
        symptoms.append(
            Symptom("Judge", "Not installed.", f"`multilo-ls check` downloads it ({ondevice.DOWNLOAD_MEGABYTES} MB).")
        )
    symptoms += [symptom async for symptom in _model(workspace)]
    if await asyncio.to_thread(is_isolated):
        return [*symptoms, Symptom("Sandbox", "Python runs in the sandbox, and native code under bubblewrap.")]
    found = "Python runs in the sandbox. Native code (pandas, R) would not be isolated, and asks first."
    return [*symptoms, Symptom("Sandbox", found, "On Linux, install bubblewrap.")]


def _library(workspace: Workspace, report: Report) -> Iterator[Symptom]:
    names = [workspace.files.name(path) for path in report.manuscripts]
    if names:
        yield Symptom("Manuscripts", f"{len(report.citations)} citations in {_some(names)}.")
    else:
        yield Symptom("Manuscripts", "None that cites anything.", "Run this in the folder of your paper.")
    library = workspace.shelf(None).library
    if files := list(dict.fromkeys(workspace.files.name(reference.path) for reference in library.references)):
        yield Symptom("Library", f"{len(library.references)} references in {_some(files)}.")
    else:
        yield Symptom("Library", "No bibliography.", "Export one into the project, from Zotero for instance.")
    if faults := Counter(one.code for one in report.findings if one.severity is not Severity.HINT):
        listed = ", ".join(f"{count} {code}" for code, count in faults.most_common())
        yield Symptom("Findings", f"{listed}.", "`multilo-ls check` shows them.")
    kinds: dict[str, str] = {}
    for chapter in workspace.chapters(report.manuscripts):
        for _, citation in chapter.citations():
            if source := chapter.resolver.source(citation.key):
                kinds[citation.key] = source.extent
    if counts := Counter(kinds.values()):
        lacking = Counter(cited.key for cited in report.citations if kinds.get(cited.key) not in (None, "full text"))
        neediest = sorted(lacking, key=lambda key: (kinds[key] != "no text", -lacking[key]))
        advice = f"Add PDFs, first for {_some(neediest)}. `multilo-ls check --fetch` looks for open ones." * bool(
            lacking
        )
        found = ", ".join(f"{count} with {kind}" for kind, count in counts.most_common())
        yield Symptom("Sources", f"Of {len(kinds)} cited: {found}.", advice)


async def _model(workspace: Workspace) -> AsyncIterator[Symptom]:
    catalogue = Catalogue(workspace.project.settings)
    if not (name := catalogue.chosen_name()):
        yield Symptom("Model", "None is chosen. Claim Check needs none; agents do.", NO_MODEL.partition(". ")[2])
        return
    try:
        model = await catalogue.choose(name, "", "balanced")
    except Problem as problem:
        yield Symptom("Model", f"{name} can't be used.", str(problem))
        return
    found = f"{'Auto, now ' * (name == AUTO)}{model.name}: {model.profile}."
    if not model.api_base and model.key and not await asyncio.to_thread(find_key, model.key):
        yield Symptom("Model", found, f"{model.key} is not set. `multilo-ls models key {model.key}` stores it.")
    elif model.local and not await catalogue.answers(model):
        yield Symptom("Model", found, f"Nothing answers at {model.api_base}. Start the server.")
    else:
        yield Symptom("Model", found)


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more
