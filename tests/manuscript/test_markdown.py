import pytest

from tests.manuscript.checks import check_citations, declared, markers, prose, read


@pytest.mark.parametrize(
    "marked",
    [
        "Ponds shrink [see @«a», p. 4; also -@«b»; @«c» and following].",
        "@«a» [p. 3] counted, as did @«b.c_2019». Then @{«d.»} did not.",
        "Lakes freeze [@«öhrling2018»; @«林2021»].",
        "Wrapped [@«a»;\n@«b»] and emphasised _@«c»_.",
        "A note.^[As @«a» says [@«b»].]\n\n[^1]: And @«c».\n\n    Still the note [@«d»].",
        "- An item\n\n    goes on [@«a»].",
        "![Redrawn from @«a».](depth.png)",
        "Costs rose from $5 [@«a»] to $10 [@«b»].",
        "Raw TeX \\citep{«a»} too.",
        "Added {++later [@«a»]++} and removed {--[@b]--}.",
        "Found at [@«doi:10.1000/x.1»; @«url:https://lab.example/a»].",
        "---\nauthor:\n  twitter: '@ada'\n\nabstract: |\n  We extend @«a».\nnocite: '@«b», @*'\n---\n",
        "| Pond | Source |\n|---|---|\n| Mere | [@«a»] |",
    ],
)
def test_every_form_is_read(marked):
    check_citations(".md", marked)


@pytest.mark.parametrize(
    "text",
    [
        "Write to ada@example.org, {ada,bo}@example.org or <bo@example.org>.",
        "Follow [@pondlab](https://social.example/@pondlab) at https://social.example/@pondlab.",
        "Use `@cached`, or ``a ` @b``.",
        "```python\n@dataclass\n\n@cache\n```",
        "1. Step\n\n   ~~~\n   @x\n\n   @y\n   ~~~",
        "````\n```\n@x\n```\n@y\n````",
        "Text.\n\n    @indented code",
        "<!-- [@a]\n\n[@b] -->",
        "Math $a @b$ and $$c @d$$.",
        "See @fig-depth, @Tbl-counts, [@sec:method] and \\@ref(fig:x), or \\@escaped.",
        "<style>\n\n@media print {}\n</style>",
    ],
)
def test_what_only_looks_like_a_citation_is_not_one(text):
    check_citations(".md", f"{text}\n\nReal [@«real»].")


def test_a_group_keeps_each_prefix_and_locator():
    text = "Ponds shrink [see @a, p. 4; *contra* @b]."
    [group] = markers(".md", text)
    assert (group.span.of(text), group.narrative) == ("[see @a, p. 4; *contra* @b]", False)
    assert [(one.prefix, one.suffix and one.suffix.of(text)) for one in group.citations] == [
        ("see", ", p. 4"),
        ("contra", None),
    ]


def test_markup_is_no_part_of_the_prose():
    text = "# Depth {#sec-depth}\nIt **fell** by $12\\%$ in [most](a.html) ponds [@a].<!-- x -->\n\n- One\n- Two\n"
    assert prose(".md", text) == ["Depth", "It fell by 12% in most ponds.", "One", "Two"]


def test_a_wrapped_year_starts_no_list():
    assert prose(".md", "It dried out in\n2019. Reeds came.") == ["It dried out in 2019. Reeds came."]


def test_headings_make_an_outline():
    headings = read(".md", "Ponds\n=====\n\n## *Deep* ones {#deep}\n\n```\n# comment\n```\n").headings
    assert [(heading.level, heading.title) for heading in headings] == [(1, "Ponds"), (2, "Deep ones")]


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ("{{< include _reeds.qmd >}}", ["_reeds.qmd"]),
        ("```{r, child = c('a.Rmd', \"b.Rmd\")}\n```", ["a.Rmd", "b.Rmd"]),
        ("```{r}\n#| child: a.Rmd\n```", ["a.Rmd"]),
    ],
)
def test_child_documents_are_declared(text, files):
    assert [name for name, _ in declared(read(".Rmd", text), "include")] == files


def test_a_comment_that_never_closes_is_reported_where_it_opens():
    assert read(".md", "<!-- a -->\n\nText <!-- b\n\nmore").unclosed.span.start == 17
    assert read(".md", "<!-- a\n\nb -->").unclosed is None
