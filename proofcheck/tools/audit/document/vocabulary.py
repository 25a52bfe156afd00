"""The commands and environments that give a paper its structure."""

from .parts import Genre


def commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{each}" for each in names.split())


HEADINGS = commands("part chapter section subsection subsubsection")
REFERENCES = commands("ref eqref cref Cref autoref Autoref vref labelcref nameref pageref")
CITATIONS = commands("cite citep citet citealp citealt citeauthor parencite textcite autocite")
TEXTS = commands("text textrm mbox hbox textnormal textup textit textsf textbf emph textsc")
ASIDES = commands(  # each with an argument that is no part of the running text
    "footnote footnotetext thanks author date vspace hspace includegraphics bibliography "
    "bibliographystyle index todo marginpar color textcolor pagestyle thispagestyle theoremstyle "
    "setlength setcounter addtocounter addcontentsline hypersetup paragraph subparagraph"
)
SIZES = commands("tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge")
DISPLAYS = frozenset(
    "equation align alignat flalign gather multline eqnarray displaymath IEEEeqnarray dmath".split()
)
PICTURES = frozenset("tikzpicture picture pspicture tikzcd thebibliography".split())
_GENRES = {
    Genre.THEOREM: "theorem thm theo lemma lem proposition prop corollary cor coro claim fact "
    "observation obs property",
    Genre.PROOF: "proof pf ieeeproof solution",
    Genre.DEFINITION: "definition defn def defi dfn notation",
    Genre.ASSUMPTION: "assumption assump assum asm ass hypothesis condition",
    Genre.ALGORITHM: "algorithm algorithmic",
    Genre.REMARK: "remark rem example exercise conjecture problem question figure table",
}
GENRES = {name: genre for genre, names in _GENRES.items() for name in names.split()}

# Styles redefine these for their look, which leaves their meaning as it is.
FIXED = HEADINGS | REFERENCES | CITATIONS | TEXTS | SIZES | (ASIDES - commands("index date"))
FIXED |= commands(
    "begin end left right label tag item par title maketitle caption input include usepackage "
    "newtheorem \\ proof endproof intertext nonumber notag qed qedhere"
)
FIXED |= {rf"\{end}{{{name}}}" for end in ("begin", "end") for name in (*DISPLAYS, "proof")}

# What LaTeX and some packages define, in so far as it bears on the meaning.
PRELUDES = {
    "": r"""
        \def\xspace{} \def\relax{} \def\protect{} \def\delimsize{} \def\middle{}
        \def\long{} \def\mathchoice#1#2#3#4{#1} \def\texorpdfstring#1#2{#1} \def\unskip{}
        \def\ignorespaces{} \def\AtBeginDocument#1{#1} \def\@firstoftwo#1#2{#1}
        \def\@secondoftwo#1#2{#2} \def\@gobble#1{} \def\hyperref[#1]#2{\ref{#1}}
        \def\mathopen#1{#1} \def\mathclose#1{#1} \def\footnotemark{}
        \def\mathpalette#1#2{#1\displaystyle{#2}} \def\mathord#1{#1}
        \def\cancel#1{#1} \def\bcancel#1{#1} \def\xcancel#1{#1} \def\cancelto#1#2{#2}
        \newcommand\xlongequal[2][]{\overset{#2#1}{=}} \def\textmd{\textrm} \def\textsl{\textit}
        \def\varGamma{\Gamma} \def\varDelta{\Delta} \def\varLambda{\Lambda} \def\varPhi{\Phi}
        \def\varPsi{\Psi} \def\varSigma{\Sigma} \def\varTheta{\Theta} \def\varPi{\Pi}
        \def\noexpand{} \def\m@th{} \def\mathpunct#1{#1} \def\mathnormal#1{#1} \def\vcenter#1{#1}
        \def\colorbox#1#2{\mbox{#2}} \def\mathpzc{\mathcal} \def\mathsfit{\mathsf} \def\sc{}
    """,
    "physics": r"""
        \DeclarePairedDelimiter\norm\lVert\rVert \DeclarePairedDelimiter\abs\lvert\rvert
        \DeclareMathOperator\tr{tr} \DeclareMathOperator\Tr{tr} \def\qty{}
        \DeclarePairedDelimiter\pqty() \DeclarePairedDelimiter\bqty[]
        \def\grad{\nabla} \def\vdot{\cdot}
        \NewDocumentCommand\vb{s m}{\mathbf{#2}} \def\flatfrac{\frac}
        \NewDocumentCommand\innerproduct{s m m}{\langle #2, #3 \rangle} \let\ip\innerproduct
    """,
    "braket": r"\def\braket#1{\langle #1 \rangle} \def\Braket{\braket} \def\set#1{\{ #1 \}}",
    "breqn": r"\def\hiderel#1{#1}",
    "commath": r"""
        \DeclarePairedDelimiter\norm\lVert\rVert \DeclarePairedDelimiter\abs\lvert\rvert
        \DeclarePairedDelimiter\del() \DeclarePairedDelimiter\sbr[] \DeclarePairedDelimiter\cbr\{\}
        \let\enVert\norm \let\envert\abs \let\set\cbr
    """,
}
