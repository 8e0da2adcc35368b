from pathlib import Path

import pytest


def paper(body, preamble="", end=r"\bibliography{refs}"):
    return f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\n{end}\n\\end{{document}}\n"


FORMS = {
    "apacite": r"\citeA<see>[p.~3]{«alder2019»}, \citeNP{«birch2020»}, \fullciteauthor{«cedar2021»}, \nocitemeta{⟦x⟧}",
    "conference styles": r"\newcite{«alder2019»}, \citeposs{«birch2020»}, \yrcite{«cedar2021»}, \upcite{⟦x⟧}",
    "harvard": r"\possessivecite{«alder2019»} and \citeaffixed{«birch2020»}{see}",
    "abntex": r"\citeonline{«alder2019»} e \citeauthoronline{«birch2020»}",
    "revtex notes": r"\cite{[See ]«alder2019», *[{Also, }][ and its references]«birch2020»}",
    "fields": r"\citefield{«alder2019»}{title}, \citelist{«birch2020»}{publisher}",
    "csquotes": "\\foreigntextcquote{german}[3]{«alder2019»}{Teich}\n\\begin{displaycquote}[4]{«birch2020»}\nPonds.\n"
    "\\end{displaycquote}",
    "glossaries": r"\gls{pond}, \acrshort{dna}, \ac{wfs} \citetext{priv.\ comm.; \citealp{«alder2019»}}",
    "nested ifs": "\\iffalse \\ifx\\a\\b \\cite{x}\n\n\\else $a \\iff b$ \\fi \\cite{y} \\fi \\cite{«alder2019»}",
    "if zero": "\\if0\n\\cite{x}\n\\fi\n\\cite{«alder2019»}",
    "a commented fi": "\\iffalse\n% \\fi\n\\cite{x}\n\\else \\cite{«alder2019»} \\fi",
    "shown as code": r"\mintinline[style=bw]{latex}{\cite{x}} \mint{tex}|\cite{y}| \Verb!\cite{z}! \string\cite{w}",
    "a quoted end": "|\\end{document}| \\begin{shown}\n\\end{document}\n\\end{shown} \\cite{«alder2019»}",
    "in a caption": r"\caption[Short \cite{«alder2019»}]{Long \protect\cite{«birch2020»}.}",
    "in a title of a theorem": r"\begin{theorem}[{\cite[Thm.~2]{«alder2019»}}] So. \end{theorem}",
}
DEFINITIONS = {
    "a macro that drops its text": (r"\newcommand{\ignore}[1]{}", "\\ignore{\\cite{x} {a}\n\n\\cite{y}} \\cite{⟦z⟧}"),
    "a listing of one's own": (
        r"\lstnewenvironment{code}{}{} \DefineVerbatimEnvironment{shown}{Verbatim}{} \excludecomment{old}",
        "\\begin{code}\\cite{x}\\end{code} \\begin{shown}\\cite{y}\\end{shown}\n\\begin{old}\n\\cite{z}\n\\end{old}",
    ),
    "biblatex's": (
        r"\DeclareCiteCommand{\citejournal}[\mkbibparens]{}{\usebibmacro{journal}}{}{}"
        r"\DeclareMultiCiteCommand{\brackets}{\cite}{;}",
        r"\citejournal[3]{«alder2019»} \brackets{«birch2020»}{«cedar2021»}",
    ),
    "a copy": (r"\NewCommandCopy{\oldcite}{\cite} \LetLtxMacro\was\citep", r"\oldcite{«alder2019»} \was{«birch2020»}"),
    "a page after the key": (r"\newcommand\cp[2]{\citep[p.~#2]{#1}}", r"\cp{«alder2019»}{12}"),
    "a page before the key": (r"\renewcommand{\citep}[2]{\cite[#1]{#2}}", r"\citep{12}{«alder2019»}"),
    "none to be seen": ("", r"\needcite{a survey} \journalcite{«alder2019»}"),
    "dropped in one version only": (r"\iflong\def\more#1{#1}\else\def\more#1{}\fi", r"\more{\cite{«alder2019»}}"),
    "a wrapper of cite itself": (r"\let\was\cite \renewcommand{\cite}[1]{\mbox{\was{#1}}}", r"\cite{«alder2019»}"),
    "cite silenced for a draft": (r"\ifdraft\renewcommand{\cite}[1]{}\fi", r"\cite{«alder2019»}"),
}


@pytest.mark.parametrize("name", FORMS)
def test_forms(folder, name):
    folder.check({"main.tex": paper(FORMS[name]), "refs.bib": ...})


@pytest.mark.parametrize("name", DEFINITIONS)
def test_definitions(folder, name):
    preamble, body = DEFINITIONS[name]
    folder.check({"main.tex": paper(body, preamble), "refs.bib": ...})


def test_every_way_to_include_a_file(folder):
    folder.check(
        {
            "main.tex": paper(
                "\\input a \\include{parts/b.tex} \\subfile{parts/c} \\import{parts/}{d} \\input{\\dir/f}",
                r"\def\dir{parts}\newcommand{\see}[1]{\cite{#1}}",
            ),
            "a.tex": "\\see{«alder2019»}\n\\endinput\n\\cite{x}",
            "parts/b.tex": r"\see{⟦other2000⟧} \input{main}",
            "parts/c.tex": r"\documentclass[../main]{subfiles}\begin{document}\see{«birch2020»}\end{document}",
            "parts/d.tex": r"\input{e}",
            "parts/e.tex": r"\see{«cedar2021»}",
            "parts/f.tex": r"\see{⟦other2000⟧}",
            "refs.bib": ...,
            "old/unused.bib": "@book{other2000, title={Other}}",
        }
    )


def test_a_chapter_that_a_loop_includes_shares_the_macros_and_the_entries(folder):
    listed = r"\begin{thebibliography}{9}\bibitem{lee} A. Lee, Ponds, 2001.\end{thebibliography}"
    folder.check(
        {
            "main.tex": paper(r"\foreach \n in {1}{\input{ch\n}}", r"\newcommand{\see}[1]{\cite{#1}}", listed),
            "ch1.tex": r"\see{«lee»} \cite{⟦x⟧}",
            "unused.bib": ...,
        }
    )


@pytest.mark.parametrize("name", ["thesis.cls", "mine.sty", "setup.def"])
def test_a_class_or_package_holds_macros_and_the_bibliography(folder, name):
    main = r"\documentclass{thesis}\usepackage{url,mine}\input{setup.def}\see{«alder2019», ⟦other2000⟧}"
    style = r"\RequirePackage{biblatex}\addbibresource{refs.bib}\newcommand\see[1]{\autocite{#1}}"
    folder.check({"main.tex": main, name: style, "refs.bib": ..., "unused.bib": "@book{other2000, title={Other}}"})


def test_a_class_that_is_told_its_bibliography(folder):
    style = "\\newcommand{\\works}[1]{\n\n\\bibliography{#1}\\bibitem{#1}}\\addbibresource{\\@works}"
    folder.check({"main.tex": r"\documentclass{thesis}\cite{«alder2019», ⟦x⟧}", "thesis.cls": style, "refs.bib": ...})


def test_bibtex_ignores_the_case_of_a_key_and_biber_does_not(folder):
    folder.check({"main.tex": paper(r"\cite{«Alder2019»}"), "refs.bib": ...})
    folder.check({"main.tex": paper(r"\cite{⟦Alder2019⟧}", r"\usepackage{biblatex}\bibliography{refs}", "")})
    folder.check({"main.tex": paper(r"\cite{⟦Alder2019⟧}", r"\addbibresource{refs.bib}", "")})
    folder.check({"main.tex": paper(r"\cite{⟦Alder2019⟧}", r"\usepackage{biblatex}", "")})
    folder.check({"main.tex": paper(r"\cite{⟦Lee⟧}", end=r"\bibitem{lee} Ponds.")})


def test_the_abbreviations_that_come_with_tex_are_not_missing(folder):
    folder.check({"main.tex": paper(r"\cite{«alder2019», ⟦x⟧}", end=r"\bibliography{IEEEabrv,refs}"), "refs.bib": ...})


@pytest.mark.parametrize(
    "declared",
    [
        r"\begin{refsection}[own.bib]\nocite{«mine»}\end{refsection}",
        r"\newrefsection[own]\nocite{«mine»}",
        r"\begin{bibunit}\cite{«mine»}\putbib[own]\end{bibunit}",
        r"\newcites{pub,web}{Mine,Sites}\citeppub{«mine»}\bibliographystylepub{plain}\bibliographypub{own}",
        r"\newcommand{\last}{\nocite{*}{\small\bibliography{own}}}\cite{«mine»}",
        r"\thesisbibliography{own}\cite{«mine»}",
        r"\addbibresource[label=me]{own.bib}\begin{refsection}[me]\nocite{«mine»}\end{refsection}",
        r"\addbibresource[glob]{o*.bib}\cite{«mine»}",
    ],
)
def test_a_second_list_of_references(folder, declared):
    folder.check({"main.tex": paper(declared + r"\cite{⟦x⟧}"), "refs.bib": ..., "own.bib": "@book{mine, title={Mine}}"})


BBL = {
    "natbib": "\\begin{thebibliography}{1}\n\\providecommand{\\natexlab}[1]{#1}\n\n"
    "\\bibitem[{Lee et~al.(2001)Lee, Kim, and Wu}]{lee}\nA.~Lee.\n\\newblock Pond depth.\n\n\\end{thebibliography}",
    "revtex": "\\bibitem [{\\citenamefont {Lee}(2001)" + "\\citenamefont {Kim}, " * 200 + "}]{lee}%\n  Pond depth.",
    "harvard": r"\harvarditem[Lee et~al.]{Lee, Kim \harvardand\ Wu}{2001}{lee} Pond depth.",
    "amsrefs": "\\begin{biblist}\\bib{lee}{article}{author={Lee, A.},\n title={Pond depth}}\\end{biblist}",
    "biblatex": "\\refsection{0}\n  \\entry{lee}{article}{}\n    \\field{title}{Pond depth}\n  \\endentry\n",
}


@pytest.mark.parametrize("style", BBL)
def test_a_submission_with_only_its_compiled_list(folder, style):
    files = {"main.tex": paper(r"\cite{«lee», «x»}"), "main.bbl": BBL[style]}
    folder.check(files, findings=["missing-bibliography"])
    assert "Pond depth" in folder.library()["lee"]["title"]
    folder.check({"main.tex": paper(r"\cite{«lee», ⟦x⟧}", end=r"\input{main.bbl}")})


def test_a_stale_compiled_list_does_not_hide_a_removed_entry(folder):
    folder.check({"main.tex": paper(r"\cite{⟦lee⟧}"), "main.bbl": BBL["natbib"], "refs.bib": ...})


def test_a_bibliography_written_out_by_the_manuscript(folder):
    contents = "\\begin{filecontents*}[force]{\\jobname.bib}\n@book{a, title={A}}\n\n@book{b, title={B}}\n"
    main = contents + "\\end{filecontents*}\n" + paper(r"\cite{«a», «b», ⟦x⟧}", end=r"\bibliography{\jobname}")
    folder.check({"main.tex": main})


def test_a_file_is_read_once_where_the_disk_ignores_case(folder, monkeypatch):
    stat, open_ = Path.stat, Path.open

    def on_disk(path):
        return path.with_name("intro.tex") if path.name == "Intro.tex" else path

    monkeypatch.setattr(Path, "stat", lambda path, **options: stat(on_disk(path), **options))
    monkeypatch.setattr(Path, "open", lambda path, *mode, **options: open_(on_disk(path), *mode, **options))
    main = "\\documentclass{article}\n\\input{Intro}\n\\bibliography{refs}\n"
    folder.check({"main.tex": main, "intro.tex": "Deep \\cite{«alder2019»}.\n", "refs.bib": ...})
