import pytest

FORMS = {
    "labels in code": "#subpar.grid(figure([]), <left>, label: <both>)\n@left and @both, not @⟦right⟧.",
    "labels in math": "$ a &= b #<first> \\\n c &= d $ <all>\n@first, @all",
    "nested comments": "/* old /* older */\n\n@x */ @«alder2019»",
    "a function of one's own": '#let citet(key) = cite(key, form: "prose")\n#citet(<«alder2019»>), #ref(<«birch2020»>)',
    "a glossary": '#let terms = ((key: "dna", short: "DNA"),)\n@dna, @Dna and @dna:pl, not @⟦rna:pl⟧.',
    "a glossary in a data file": '#import "@preview/glossy:0.8.0": *\n@dna and @co2:long, not @⟦lee2020⟧.',
    "a package and an address": '#import "@preview/pond:0.1.0": *\nAsk ada@lab.org or \\@ada. @«alder2019»[p.~7].',
}


@pytest.mark.parametrize("name", FORMS)
def test_forms(folder, name):
    folder.check({"main.typ": f'{FORMS[name]}\n#bibliography("refs.bib")', "refs.bib": ...})


def test_the_files_may_follow_the_named_arguments(folder):
    main = '@«alder2019» @⟦lee⟧\n#bibliography(title: [Works (cited)], style: "apa", ("refs.bib",))'
    folder.check({"main.typ": main, "refs.bib": ..., "old.bib": "@book{lee, title={Ponds}}"})


@pytest.mark.parametrize("including", ['#include "/ch/a.typ"\n#include "ch/b.typ"', "#for n in all { include n }"])
def test_chapters_know_each_other_s_labels(folder, including):
    folder.check(
        {
            "main.typ": f'= Start <start>\nSee @ponds.\n{including}\n#bibliography("works.yml")',
            "ch/a.typ": "= Ponds <ponds>\n@reeds, @start, @«lee», @⟦x⟧",
            "ch/b.typ": "= Reeds <reeds>\n@ponds",
            "works.yml": "lee:\n  type: book\n  title: Ponds\n",
        }
    )
