import pytest

HEAD = "---\nbibliography: refs.bib\n---\n\n"
FORMS = {
    "examples": "(@good) One.\n\n@bad. Two.\n\n@worse) Three.\n\nAs (@good), @bad and @worse show [@«alder2019»].",
    "a key that wrapping left in brackets": "- Ponds dry\n  (@«alder2019») out.",
    "lettered items": "a)  One.\n\n    More [@«alder2019»].\n\n(ii) Two.\n\n     More [@«birch2020»].\n\n"
    "#.  Three.\n\n    More [@⟦x⟧].",
    "definitions": "Pond\n\n~   Water.\n\n    More [@«alder2019»].\n\nReed\n:   Grass.\n\n    More [@«birch2020»].",
    "code in a list": "- Run:\n\n      @cached\n\n  - Deeper.\n\n      More [@«alder2019»].",
    "attributes": '![From @«alder2019»](a.png){fig-alt="By @ada"}',
    "a multiline table": "-----------------\n Pond      Source\n------- ---------\n   A    @«alder2019»\n\n"
    "    B   @«birch2020»\n-----------------\n\n    @code",
    "a simple table": "    Pond  Source\n  ------  ------\n       A  @«alder2019»",
    "addresses": "Ask {ada,bo}@lab.org, **ada**@lab.org, ada_@lab.org, <ada@lab.org> or @ada@mastodon.social. P@10.",
    "raw TeX": "\\begin{tabular}{@{\\quad}l@{}}\n\\citet{«alder2019»}\n\\end{tabular}",
    "labels of filters": "::: {#claim:deep}\nDeep.\n:::\n\nBy @claim:deep, not @⟦claim:shallow⟧.",
    "a knitr caption": '```{r depth, fig.cap="Depth, from @«alder2019».", eval=x@y}\nfit@slot # @no\n```',
    "a Quarto caption": "```{python}\n#| label: fig-a\n#| fig-cap: 'Depth [@«alder2019»].'\n#| tbl-cap: |\n"
    "#|   Reeds\n#|   [@⟦x⟧].\n#| eval: '@no'\n@cache\n\ndef f(): ...\n```\n\nThen @«birch2020».",
    "a caption in an example": '````markdown\n```{r, fig.cap="From @x"}\n```\n````',
    "MyST": "See {cite}`«alder2019», ⟦x⟧`, {cite:t}`«birch2020»` and {cite:p}`{see}«cedar2021»{p. 3}`, not {ref}`y`.",
    "a MyST directive": "```{note}\nSee {cite}`«alder2019»`.\n\nMore.\n```\n\n@«birch2020»\n\n```\n@no\n```",
    "identifiers": "[@«doi:10.1000/a»; @«arXiv:2001.00001»; @«pmid:123»; @«https://example.org/a»; @«10.1000/b»]",
    "a wiki link": "See [[@«alder2019»]].",
}


@pytest.mark.parametrize("name", FORMS)
def test_forms(folder, name):
    folder.check({"paper.qmd": HEAD + FORMS[name], "refs.bib": ...})


def test_references_in_the_metadata_at_either_end(folder):
    listed = "---\nreferences:\n- id: lee\n  title: Ponds\n\n- id: 2001\n  title: Reeds\n...\n"
    folder.check({"a.md": f"{listed}\n[@«lee»; @«2001»; @⟦x⟧]", "b.md": f"[@«lee»; @«2001»; @⟦x⟧]\n\n{listed}"})


def test_a_fault_in_the_metadata_costs_none_of_its_references(folder):
    front = "---\ntitle: Ponds: a study\nreferences:\n- id: lee\n  title: Ponds: A\n- id: kim\n  title: Reeds\n---\n"
    folder.check({"paper.md": f"{front}\n[@«lee»; @«kim»; @⟦x⟧]"})
    assert folder.library()["kim"]["title"] == "Reeds"


def test_front_matter_with_a_fault_is_not_prose(folder):
    front = "---\ntitle: Ponds: a study\ntwitter: @ada\nbibliography: refs.bib\n---\n"
    folder.check({"paper.md": f"{front}\n[@«alder2019»; @⟦x⟧]", "refs.bib": ...})


def test_a_bibliography_that_r_names(folder):
    front = "---\nbibliography: \"`r here::here('lit', 'refs.bib')`\"\n---\n"
    folder.check({"paper.Rmd": f"{front}\n[@«alder2019»; @⟦x⟧]", "lit/refs.bib": ...})


def test_a_quarto_project_s_own_kinds_of_cross_reference_and_its_profiles(folder):
    folder.check(
        {
            "_quarto.yml": "bibliography: refs.bib\ncrossref:\n  custom:\n    - {kind: float, key: vid}\n",
            "_quarto-long.yml": "bibliography: more.bib\n",
            "one.qmd": "@vid-pond and @Vid-pond [@«alder2019»; @«lee»; @⟦video2020⟧]",
            "refs.bib": ...,
            "more.bib": "@book{lee, title={Ponds}}",
        }
    )


def test_child_documents_and_the_chapters_of_bookdown(folder):
    folder.check(
        {
            "index.Rmd": HEAD + "```{r, child=c('parts/a.Rmd')}\n```",
            "02-reeds.Rmd": r"See \@ref(fig:a) [@«alder2019»; @⟦lee⟧].",
            "parts/a.Rmd": "[@«birch2020»; @⟦lee⟧]",
            "refs.bib": ...,
            "old.bib": "@book{lee, title={Ponds}}",
        }
    )


def test_two_papers_that_share_keys_have_no_duplicates(folder):
    papers = {f"{name}/paper.md": f"{HEAD}[@«alder2019»]" for name in "ab"}
    folder.check({**papers, "a/refs.bib": ..., "b/refs.bib": ..., "ideas.md": "[@«birch2020»]"})
