import pytest

from tests.manuscript.checks import check_citations, declared, markers, prose, read


@pytest.mark.parametrize(
    "marked",
    [
        r"\citep[see][p.~4]{«a», «b»} \Citet*{«c»} \citeauthor{«d»} \nocite{«e»} \nocite{*}",
        "\\cite{«a»,% not,this\n  «2015A&C....10..121R»}",
        r"\parencites(see)(more)[4]{«a»}[also][5]{«b»} {not a key}",
        r"\volcite[see]{3}[45]{«a»} \textcquote[7]{«b»}{quoted words} \citeA<e.g.,>{«c»}",
        r"\cite[\href{https://lab.example}{\color{red}{[the]} site}][]{«a»}",
        r"Fell by 12\% \cite{«a»}.\\[2pt] \footnote{And \cite{«b»}.} \caption{From \cite{«c»}}",
        r"\newcommand{\see}[2][cf.]{(#1 \citep{#2})} \see{«a»} \see[but]{«b»}",
        r"\def\at#1#2{\cite[p.~#1]{#2}} \at{4}{«a»} \newcommand\deep[1]{\at{1}{#1}} \deep{«b»}",
        r"\let\cp\citep \cp[4]{«a»} \NewDocumentCommand{\mine}{O{} m}{\textcite[#1]{#2}} \mine{«b»}",
        r"\newcommand{\astropy}{Astropy \citep{«a»}}",
        r"\replaced{new \cite{«a»}}{old \cite{b}} \deleted{\cite{c}}",
        r"\url{https://lab.example/a%20b} \cite{«a»}",
    ],
)
def test_every_form_is_read(marked):
    check_citations(".tex", marked)


@pytest.mark.parametrize(
    "text",
    [
        "% \\cite{a}",
        r"\verb|\cite{a}| \lstinline{\cite}",
        "\\begin{lstlisting}\n\n\\cite{a}\n\\end{lstlisting}",
        "\\iffalse\n\n\\cite{a}\n\\fi",
        r"\let\ifdraft\iffalse",
        "\\begin{comment}\\cite{a}\\end{comment}",
        r"\setcitestyle{round} \citestyle{nature} \excite{a} \ref{a} \label{b}",
        r"$\cite{a}$",
    ],
)
def test_what_only_looks_like_a_citation_is_not_one(text):
    check_citations(".tex", f"{text}\n\nReal \\cite{{«real»}}.\n\\end{{document}}\n\n\\cite{{after}}")


def test_commands_say_how_they_cite():
    found = markers(".tex", r"\textcite{a} shows it \cite{b}, \cite{c}. Also \fullcite{d}")
    assert [(len(one.citations), one.narrative, one.silent) for one in found] == [
        (1, True, False),
        (2, False, False),
        (1, False, True),
    ]


def test_markup_is_no_part_of_the_prose():
    text = '\\section{Depth}\\label{s}\nIn \\emph{M\\"{u}ritz}, 10--12\\% of \\ac{WFS} fell ($p<0.05$)~\\cite{a}. % x'
    assert prose(".tex", text) == ["Depth", "In Müritz, 10–12% of WFS fell (p<0.05)."]


def test_files_are_declared():
    manuscript = read(".tex", "\\input{a} \\input b.tex \\subimport{c/}{d}\n\\bibliography{long,%  |\n my refs}")
    assert [name for name, _ in declared(manuscript, "include")] == ["a", "b.tex"]
    assert [name for name, _ in declared(manuscript, "import")] == ["c//d"]
    assert [name for name, _ in declared(manuscript, "bibliography")] == ["long", "my refs"]
