from pathlib import Path

import pytest

from multilo_ls.editing.guard import guard
from multilo_ls.manuscript.macros import CiteMacro

LIBRARY = {"lee2020", "kim2019", "Lee 2020"}


def check(before, after, loses=None, refuses=None, suffix="md", **options):
    found = guard(Path(f"paper.{suffix}"), before, after, lambda citation: citation.key in LIBRARY, **options)
    for sentences, expected in ((found.losses, loses), (found.refusals, refuses)):
        assert expected in " ".join(sentences) if expected else not sentences


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Frogs, needless to say, sing [@lee2020].", "Frogs sing [@lee2020]."),
        ("Frogs sing [@lee2020] at night.", "At night, as @lee2020 found, frogs sing."),
        ("Frogs sing [@lee2020].\n\nToads walk.", "Frogs sing.\n\nToads walk [@lee2020]."),
        ("Frogs sing [@absent].", "All frogs sing [@absent]."),
        ("Lee (2020) found that frogs sing.", "Frogs sing (Lee, 2020)."),
        ("In 2019 we saw 5 frogs.", "We saw 5 frogs in 2019."),
        ("Pond A had 5. Lake B had 7.", "Lake B had 7. Pond A had 5."),
        ("It rose from 5 to 7.", "It rose to 7 from 5."),
        ("We saw 3 of 1,000, or .3 %.", "We saw three of 1000, or 0.3 percent."),
        ("We saw three frogs at 0.5 m.", "Wir sahen drei Frösche bei 0,5 m."),
        ("We counted 1,363 of the newts, or 2 percent.", "Wir zählten 1.363 Molche, also 2 Prozent."),
        ("Wir zählten 1.363 Molche in den 1990er Jahren.", "We counted 1,363 newts in the 1990s."),
        ("We counted 12,500.5 newts.", "Nous avons compté 12\u202f500,5 tritons."),
        ("Of 90 ponds, 12 dried.", "90个池塘中有12个干涸。"),
        ("It took 3 years, until May 2020.", "The three-year study ended in May 2020."),
        ("It took 3 years, in phase II.", "The 3-year study was in phase 2."),
        ("It is 3 meters deep in March.", "Im März ist er 3 Meter tief."),
        ("The sum $a +\nb$ is big.", "The sum $a + b$ is large."),
        ('A so-called "ring" is there.', "A ring is there."),
        ('It is "a ring of old stones" [@lee2020].', "They call it “a ring of old stones” [@lee2020]."),
        ("We met.", "We met (May 2020), as @fig-ponds shows, for $5."),
        ("We met.", "We scaled it to [0, 1]."),
        ("Frogs sing [@lee2020; @kim2019].", "Frogs sing [@kim2019; @lee2020]."),
        ("Frogs sing [@lee2020]. Toads walk [@kim2019].", "Toads walk [@kim2019], and frogs sing [@lee2020]."),
        ("Unlike @kim2019, @lee2020 found frogs.", "@lee2020 found frogs, unlike @kim2019."),
        ("It cost €5 for ½ of the CO₂.", "Half of the CO2 cost 5 €."),
        ("We gave 5 mg/kg.", "We gave 5 mg per kg."),
        ("See doi:10.5281/zenodo.1 (Park, in press).", "Park's data is at doi:10.5281/zenodo.1 (Park, in press)."),
        ("We met.", "We met [May 2020]."),
        ("Broken **markup here.", "Broken **markup** here."),
    ],
)
def test_harmless_rewrites_pass(before, after):
    check(before, after)


@pytest.mark.parametrize(
    ("before", "after", "loses"),
    [
        ("Frogs sing [@lee2020; @kim2019].", "Frogs sing [@lee2020].", 'citation "kim2019" would be lost'),
        ("Frogs sing [@lee2020].", "Frogs sing [@kim2019].", '"lee2020" would become "kim2019"'),
        ("Frogs sing [@lee2020, p. 4].", "Frogs sing [@lee2020, p. 5].", '"4" would become "5"'),
        ("Frogs sing (Park et al., 2018).", "Frogs sing.", 'citation "Park et al. 2018"'),
        ("Frogs sing [@lee2020].", "<!-- Frogs sing [@lee2020]. -->", '"lee2020"'),
        ("We counted 1,363 newts.", "The tally came to 1.363.", '"1,363" would become "1.363"'),
        ("It has 2 million ponds.", "There are 2 of the pools.", '"2 million"'),
        ("The ratio was 1.125 here.", "Das Verhältnis betrug hier 1125.", '"1.125"'),
        ("The pond is 3 mm deep.", "Der Teich ist 3 cm tief.", '"3 mm"'),
        ("It took 3 years.", "It took 3 months.", '"years" would become "months"'),
        ("We began in March 2020.", "We began in May 2020.", '"March" would become "May"'),
        ("It was a phase II trial.", "It was a phase III trial.", '"II" would become "III"'),
        ("We saw 12 frogs.", "We saw 21 frogs.", 'number "12" would become "21"'),
        ("We saw three frogs.", "We saw four frogs.", '"three" would become "four"'),
        ("It fell by -0.5.", "It fell by 0.5.", '"-0.5"'),
        ("So p < .05 holds.", "So p > .05 holds.", '"< .05"'),
        ("We gave 5 mg.", "We gave 5 g.", '"5 mg"'),
        ("This supports H1.", "This supports H2.", '"H1"'),
        ("We saw 5 frogs and 7 toads.", "We saw 7 frogs and 5 toads.", '"5" and "7" would change places'),
        ("We saw 5 frogs and 7 toads.", "There were 7 frogs, but only 5 toads.", "change places"),
        ("| a | 5 | 7 |\n| b | 1 | 2 |", "| a | 7 | 5 |\n| b | 1 | 2 |", "change places"),
        (
            "The counts were 5, 7, 9, 4, 8, 3, 6, 2, 11, 12, 13.",
            "The counts were 5, 7, 9, 4, 3, 8, 6, 2, 11, 12, 13.",
            "places",
        ),
        ("Frogs sing [@lee2020]. Toads walk [@kim2019].", "Frogs sing [@kim2019]. Toads walk [@lee2020].", "places"),
        ("About ½ of them sing.", "About ¼ of them sing.", '"½" would become "¼"'),
        ("Then CO₂ rose.", "Then CO₃ rose.", '"CO₂"'),
        ("It cost €5.", "It cost £5.", '"€"'),
        ("It is 5 ± 2.", "It is 5 × 2.", '"±"'),
        ("We gave 5 mg/kg.", "We gave 5 mg/g.", '"/kg"'),
        ("The sum $a+b$ is big.", "The sum $a-b$ is big.", 'math "$a+b$"'),
        ("Use `mean(x)` here.", "Use the mean here.", "`mean(x)`"),
        ("```r\nx <- 1\n\ny <- z\n```\n", "```r\nx <- 1\n\ny <- w\n```\n", "code"),
        ("# Ponds {#sec-ponds}\n", "# Ponds\n", "sec-ponds"),
        ("See @fig-ponds now.", "See the figure now.", "fig-ponds"),
        ("Deep. <!-- ask Ada -->", "Deep.", "ask Ada"),
        ("It {++really++} is.", "It really is.", "tracked change"),
        ("See [it](https://example.org/a).", "See it.", "example.org"),
        ('It is "a ring of old stones" [@lee2020].', 'It is "a ring of stones" [@lee2020].', "quotation"),
        (
            "As @lee2020 says:\n\n> Frogs sing all night.\n",
            "As @lee2020 says:\n\n> Frogs sing at night.\n",
            "quotation",
        ),
    ],
)
def test_a_loss_is_named(before, after, loses):
    check(before, after, loses=loses)


@pytest.mark.parametrize(
    ("suffix", "before", "after", "loses"),
    [
        ("tex", r"Frogs sing~\citep[p.~4]{lee2020}.", r"Frogs sing~\citep{lee2020}.", 'number "4"'),
        ("tex", r"See Table~\ref{tab:a}.", "See the table.", "tab:a"),
        ("tex", r"The \acs{WFS} works.", "The method works.", r"\acs"),
        ("tex", "Deep. % ask Ada\n", "Deep.\n", "ask Ada"),
        ("tex", "Deep.\n\\input{methods}\n", "Deep.\n", "methods"),
        ("tex", r"It was 5\% more.", r"It was 5 more.", "number"),
        ("tex", r"It is ``a ring of stones'' \cite{lee2020}.", r"It is ``a stone ring'' \cite{lee2020}.", "quotation"),
        ("tex", r"It is \enquote{a ring} \cite{lee2020}.", r"It is \enquote{a hoop} \cite{lee2020}.", "a ring"),
        ("typ", "Frogs sing @lee2020.", "Frogs sing.", "lee2020"),
        ("typ", "= Ponds <ponds>\n", "= Ponds\n", "<ponds>"),
        ("csv", "pond,depth\na,12\n", "pond,depth\na,13\n", '"12"'),
    ],
)
def test_losses_in_other_formats(suffix, before, after, loses):
    check(before, after, loses=loses, suffix=suffix)


@pytest.mark.parametrize(
    ("suffix", "after", "refuses"),
    [
        ("md", "Frogs sing [@made2021].", 'key "made2021" is not in the library'),
        ("md", "Frogs sing (Made et al., 2021).", 'citation "Made et al. 2021" is not in the library'),
        ("md", "Frogs sing [7].", '"[7]"'),
        ("md", "Frogs sing.\n\n# References\n\n1. Made, A. Frogs.", "can't be verified"),
        ("tex", r"Frogs sing \cite{lee2020,made2021}.", "made2021"),
        ("typ", "Frogs sing @made2021.", "made2021"),
        ("md", "Frogs **sing.", "** **"),
        ("md", "Frogs sing [@lee2020.", "[ ]"),
        ("md", "Frogs sing.\n\n```r\nx", "never end"),
        ("tex", r"Frogs \emph{sing.", "{ }"),
        ("tex", r"Frogs $x sing.", "$"),
        ("tex", r"\begin{itemize} \item Frogs sing.", r"\begin{itemize}"),
        ("typ", "Frogs #emph[sing.", "[ ]"),
        ("tex", "50% of frogs sing.", r"Write \%"),
        ("rst", "Frogs sing (Made, 2021).", "Made 2021"),
        ("mdx", "Frogs sing [@made2021].", "made2021"),
        ("tikz", r"Frogs sing \cite{made2021}.", "made2021"),
    ],
)
def test_a_refusal_is_named(suffix, after, refuses):
    check("Frogs sing.", after, refuses=refuses, suffix=suffix)


@pytest.mark.parametrize(
    "source",
    [
        "(doi:10.1234/made)",
        "[as shown](https://doi.org/10.1234/made)",
        "(arXiv:2101.00001)",
        "[Made, 2021]",
        "\uff08Made, 2021\uff09",
        "(Made, in press)",
        "(Made & Up, n.d.)",
        "(Made et al.)",
        "^[Made, A. (2021). Frogs.]",
    ],
)
def test_a_source_that_is_named_loosely_waits_for_the_writer(source):
    check("Frogs sing.", f"Frogs sing {source}.", loses="is not in the library")
    check("Frogs sing.", f"Frogs sing {source}.", strict=False)


def test_what_only_looks_like_a_citation_or_a_percentage_passes():
    check("x = 1\n", "x = 1\n\n@cache\ndef first(rows):\n    return rows [1]\n", suffix="py")
    check("Frogs sing.", "Frogs sing, 50\\% of them, in pond 5 % ask Ada\n", suffix="tex")


def test_real_sources_may_be_added_and_any_when_not_strict():
    check("Frogs sing.", "Frogs sing [@lee2020], as Lee (2020) says.")
    check("Frogs sing.", "Frogs sing [@made2021].", strict=False)


def test_the_writers_own_cite_macros_count():
    macros = {"see": CiteMacro("cite")}
    check("Frogs sing.", r"Frogs sing \see{made2021}.", refuses="made2021", suffix="tex", macros=macros)


def test_a_run_may_repair_its_own_work():
    check("Frogs sing. We saw 5 [@kim2019].", "Frogs sing. We saw 6 [@lee2020].", original="Frogs sing.")


def test_a_copy_by_the_run_does_not_free_the_writers_number():
    original = "We saw 5 frogs."
    check(f"In short, 5.\n\n{original}", "In short, 5.\n\nWe saw 6 frogs.", loses='"5"', original=original)


def test_a_citation_that_the_run_moved_is_still_the_writers():
    original = "Frogs [@lee2020] sing at night in all of the ponds."
    moved = "Frogs sing at night in all of the ponds [@lee2020]."
    check(moved, "Frogs sing at night in all of the ponds.", loses="lee2020", original=original)


def test_a_sentence_may_be_moved_in_two_edits():
    sentence = "We saw 5 frogs [@lee2020].\n\n"
    rest = "Toads walk about in the long grass beside every one of these ponds.\n\n"
    check(sentence + rest + sentence, rest + sentence, original=sentence + rest)
