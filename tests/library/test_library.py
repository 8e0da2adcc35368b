import unicodedata

from multilo_ls.manuscript.citation import AuthorYear
from tests.library.reading import BIBTEX, library_of

LIBRARY = library_of(r"""
@article{lee2020, author={Lee, A and Kim, B and Ode, C}, title={Pond depth}, year=2020, doi={10.1000/A}, ids={old}}
@article{lee2020b, author={Lee, A and Kim, B}, title={Pond depth in dry years}, year=2020, pmid={123}}
@article{copy, author={A. Lee and B. Kim and C. Ode}, title={Pond Depth.}, year=2020}
@misc{müller2021, author={M\"uller, U}, title={Reeds}, year=2021, eprint={2101.00001v2}, url={https://www.x.org/a/}}
@article{ode2019a, author={Ode, C}, title={Editorial}, year=2019, doi={10.1000/e1}}
@article{ode2019b, author={Ode, C}, title={Editorial}, year=2019, doi={10.1000/e2}}
""")


def key(reference):
    return reference and reference.key


def test_keys_keep_their_case_but_not_the_form_of_their_accents():
    assert key(LIBRARY.get(unicodedata.normalize("NFD", "müller2021"))) == "müller2021"
    assert key(LIBRARY.get("old")) == "lee2020"
    assert not LIBRARY.knows("Lee2020")


def test_similar_keys():
    assert LIBRARY.similar_keys("Lee2002")[0] == "lee2020"
    assert LIBRARY.similar_keys("muller") == ["müller2021"]
    assert LIBRARY.similar_keys("nothing") == []


def test_completion_prefers_keys_then_authors_then_titles():
    assert [one.key for one in LIBRARY.matching("ode", 3)] == ["ode2019a", "ode2019b", "copy"]
    assert [one.key for one in LIBRARY.matching("kim dry", 9)] == ["lee2020b"]
    assert [one.key for one in LIBRARY.matching("MULL", 9)] == ["müller2021"]


def test_identifiers():
    cited = ["doi:10.1000/a", "pmid:123", "arxiv:2101.00001v1", "url:http://x.org/a", "doi:10.1000/b", "lee2020"]
    assert [key(LIBRARY.by_identifier(one)) for one in cited] == [
        "lee2020",
        "lee2020b",
        *["müller2021"] * 2,
        None,
        None,
    ]


def test_a_typed_citation_resolves_only_when_certain():
    def resolved(*cited):
        return key(LIBRARY.by_author_year(AuthorYear(*cited)))

    assert resolved(("Lee",), True, 2020) == "lee2020"
    assert resolved(("Lee", "Kim"), False, 2020) == "lee2020b"
    assert resolved(("Muller",), False, 2021) == "müller2021"
    assert resolved(("Ode",), False, 2019, "b") == "ode2019b"
    assert resolved(("Lee",), False, 2020) is None
    assert resolved(("Ode",), False, 2019) is None


def test_a_line_of_a_typed_list_resolves_only_when_certain():
    assert key(LIBRARY.by_entry_text("Lee, A., & Kim, B. (2020). Pond depth in dry years. Ponds, 1.")) == "lee2020b"
    assert key(LIBRARY.by_entry_text("A. Lee et al., “Pond depth,” Ponds, 2020.")) == "lee2020"
    assert key(LIBRARY.by_entry_text("Anon. https://doi.org/10.1000/e2.")) == "ode2019b"
    assert LIBRARY.by_entry_text("Lee, A. (2020). Pond depth and frogs.") is None
    assert LIBRARY.by_entry_text("Ode, C. (2019). Editorial.") is None


def test_one_work_under_two_keys():
    assert LIBRARY.same_work("lee2020") == ("copy",)
    assert LIBRARY.same_work("ode2019a") == ()


def test_a_duplicate_key_is_kept_and_flagged():
    library = library_of(BIBTEX.replace("birch2020", "alder2019"))
    assert [(one.code, one.span) for one in library.findings] == [("duplicate-key", library.references[1].span)]
    assert library.get("alder2019") is library.references[0]


async def test_macros_and_parents_carry_across_files(project):
    child = "@inbook{part, title={Silt}, crossref={whole}, xdata={press}, series=ps}"
    library = await project.open(
        {
            "a.bib": "@string{ps = {Pond Series}} @xdata{press, publisher={Reed Press}}",
            "b.bib": child,
            "c.bib": "@book{whole, title={Wetlands}, date={2019-06}, doi={10.1000/w}}",
        }
    )
    part = library.get("part")
    assert (part.container, part.year, part.doi) == ("Wetlands", 2019, "")
    assert part.details == {"publisher": "Reed Press", "collection-title": "Pond Series"}
    assert [mention.span.of(child) for mention in library.mentions_of("whole")] == ["whole"]
    assert [reference.key for reference in library.references] == ["part", "whole"]


async def test_an_unchanged_library_is_the_same_object_and_a_buffer_wins(project):
    library = await project.open({"refs.bib": BIBTEX})
    assert await project.open({"refs.bib": BIBTEX}) is library
    project.buffers[project.root / "refs.bib"] = BIBTEX.replace("birch", "cedar")
    assert (await project.open()).knows("cedar2020")
    assert project.worker.jobs == 0


async def test_a_missing_bibliography_makes_the_library_incomplete(project):
    library = await project.librarian.load([project.root / "gone.bib"])
    assert not library.complete
    assert [finding.message for finding in library.findings] == ["gone.bib does not exist."]


async def test_a_large_bibliography_comes_from_the_cache_even_after_damage(project, empty_cache):
    text = "".join(BIBTEX.replace("20,", f"20x{n},").replace("r2019", f"r{n}") for n in range(1100)) + "@book{cut,"
    expected = library_of(text, project.root / "refs.bib")
    for jobs, damage in ((1, False), (0, True), (1, False)):
        project.restart()
        library = await project.open({"refs.bib": text})
        assert (library.references, library.findings, project.worker.jobs) == (
            expected.references,
            expected.findings,
            jobs,
        )
        for path in empty_cache.rglob("*.jsonl") if damage else ():
            path.write_bytes(path.read_bytes()[:5000])
