import re

from multilo_ls.cli.opening import open_project
from multilo_ls.cli.terminal import Terminal
from multilo_ls.workspace.citations import keys

FILES = {
    "a.tex": r"\def\f{\cite{«lee»}}\cite{«Lee», lee2}\caption[\cite{«lee»}]{\ref{lee}} \journalcite{«lee»}"
    "\r\n% \\cite{lee}\r\n\\bibliography{refs}",
    "b.qmd": "---\nbibliography: refs.bib\nnocite: '@«lee»'\n---\n[@{«lee»}; @lee2] {cite}`«lee»` `@lee` a@lee.org\n\n"
    "```{r, fig.cap='From @«lee»'}\nfit@lee\n```",
    "c.typ": '@«lee»[p. 2] #citet(<«lee»>) #cite(label("«lee»")) // @lee\n#bibliography("refs.bib")',
    "refs.bib": "@book{«lee», title={lee}}\n@incollection{lee2, crossref={«lee»}}\n@misc{x, crossref={«LEE»}}",
}


async def test_every_use_of_a_key_is_renamed_and_nothing_else(folder):
    folder.write({name: re.sub("[«»]", "", text) for name, text in FILES.items()})
    with open_project(Terminal()) as workspace:
        await workspace.refresh()
        _, work = keys.reference_at(workspace, folder.root / "refs.bib", len("@book{l"))
        renamed = {revision.path.name: revision.result for revision in keys.rename(workspace, work, "lee:2020")}
    assert renamed == {name: re.sub("«.*?»", "lee:2020", text) for name, text in FILES.items()}
