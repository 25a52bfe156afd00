"""The answers to a file of claims, as a LaTeX table that can break across pages and columns."""

import re
from collections.abc import Iterator, Sequence

from proofcheck.numbers import Bounds
from proofcheck.tools.prove.cases import Reply
from proofcheck.tools.prove.goals import Point
from proofcheck.tools.prove.result import said
from proofcheck.tools.reading.printing import latex, text
from proofcheck.tools.reading.tree import Call, Chain, Condition, Name, Node, parts

from ..typesetting.prose import escaped
from .document import NEEDS, STANDALONE, as_files

LONGEST_PIECE = 24  # characters that TeX cannot break; a formula with more is set as text

_RELATIONS = {"<=": r"\leq", ">=": r"\geq", "!=": r"\neq"}
_METHODS = {"kernel": "kernel", "arb": "Arb"}
_MACROS = r"""\providecommand{\pfcclaimrule}[1]{\par\nobreak\vskip3pt
  \hrule height#1 width\linewidth\nobreak\vskip3pt}
% A row: its number, its verdict, and its text.
\providecommand{\pfcclaimrow}[3]{{\par\parskip=0pt \leftskip=2em \rightskip=7.5em plus 1fil
  \relpenalty=300 \binoppenalty=600 \lineskip=2pt \lineskiplimit=1pt \interlinepenalty=500
  \noindent\llap{\hbox to2em{#1\hss}}\rlap{\hbox to\dimexpr\linewidth-2em{\hss#2}}%
  \strut#3\strut\par}}
\providecommand{\pfcclaimnote}[1]{{\par\nobreak\parskip=1pt \leftskip=2em \rightskip=0pt plus 1fil
  \relpenalty=300 \binoppenalty=600 \lineskip=2pt \interlinepenalty=500 \noindent#1\par}}"""
_LEGEND = (
    "Each claim is for all real values of its variables that satisfy its hypotheses, unless an "
    "integer is named. A proof is a derivation in the kernel of proofcheck, whose steps z3 closes, "
    "or an argument outside it, from the enclosures of Arb and from calculus. Each witness is "
    "confirmed in exact arithmetic or by Arb. Undecided means neither true nor false."
)


def render(answers: Sequence[Reply]) -> dict[str, str]:
    """The text of each file, by its name."""
    body = [NEEDS, _MACROS, r"\begingroup\small", r"\par\addvspace{\medskipamount}"]
    body += [r"\pfcclaimrule{.08em}\nobreak", r"\pfcclaimrow{}{Verdict}{Claim}"]
    for number, answer in enumerate(answers, 1):
        body.append(r"\pfcclaimrule{.05em}\nobreak" if number == 1 else r"\medskip")
        body += _row(number, answer)
    body += [r"\pfcclaimrule{.08em}\nobreak", rf"{{\raggedright\noindent {_LEGEND}\par}}\endgroup"]
    return as_files({"appendix.tex": body, "standalone.tex": [STANDALONE]})


def _row(number: int, answer: Reply) -> Iterator[str]:
    statement, found = answer.statement, answer.decision
    verdict = answer.status
    if found and found.status == "proved":
        verdict += f" ({_METHODS[found.method or '']})"
    claim = _condition(statement.claim) if statement else _typewritten(answer.typed)
    title = rf"\emph{{{escaped(answer.title)}}}\newline " if answer.title.strip() else ""
    yield rf"\pfcclaimrow{{{number}}}{{{verdict}}}{{{title}{claim}}}"
    notes = []
    if statement:
        lets = [_condition(Chain((Name(n), v), ("=",))) for n, v in statement.lets.items()]
        given = [*map(_condition, statement.given)]
        given += [f"integer {_expression(Name(name))}" for name in statement.ints]
        notes += [f"Let {', '.join(lets)}."] if lets else []
        notes += [f"Given {', '.join(given)}."] if given else []
    if found is None:
        notes.append(_sentence(answer.error.splitlines()[0]))
    elif found.status == "refuted":
        values = [
            f"{_expression(side)} is {_value(value)}"
            for link, *both, _ in found._failures
            for side, value in zip(link.sides, both, strict=True)
            if value is None or text(side) != value.lower
        ]
        differences = [each.difference for each in found._failures if each.difference]
        values += [f"left minus right is {_value(each)}" for each in differences]
        start = f"At {_point(found._point)}, " if found._point else "Here " if values else ""
        notes.append(f"{start}{', and '.join(values) or 'It is false'}.")
    elif found.status == "undecided":
        notes.append(_sentence(found.explanation))
    if answer.expected and not answer.is_as_expected:
        notes.append(rf"\textbf{{Expected: {answer.expected}.}}")
    yield from (rf"\pfcclaimnote{{{each}}}" for each in notes)


def _sentence(words: str) -> str:
    return escaped(
        words[:1].upper() + words[1:] if words.startswith(("the", "no ", "in ")) else words
    )


def _typewritten(words: str) -> str:
    return rf"\texttt{{{escaped(words)}}}"


def _point(point: Point) -> str:
    return ", ".join(_condition(Chain(pair, ("=",))) for pair in point.items())


def _value(value: Bounds | None) -> str:
    def typeset(number: re.Match[str]) -> str:
        digits, _, power = number[0].partition("e")
        return rf"${digits} \cdot 10^{{{int(power)}}}$" if power else f"${digits}$"

    return re.sub(r"-?[0-9][-+0-9./e]*", typeset, said(value))


def _is_breakable(node: Node) -> bool:
    def piece(part: Node) -> str:
        if isinstance(part, Call):
            return text(part.args[-1]) if part.function in ("sqrt", "^") else ""
        return text(part)

    return all(len(piece(part)) <= LONGEST_PIECE for part in parts(node))


def _math(node: Node) -> str:
    return re.sub(r"(,|(?<=[a-z}])\()", r"\1\\penalty900 ", latex(node))


def _expression(node: Node) -> str:
    return f"${_math(node)}$" if _is_breakable(node) else _typewritten(text(node))


def _condition(condition: Condition) -> str:
    if not isinstance(condition, Chain):
        inner = [
            _condition(part) if isinstance(part, Chain) else f"({_condition(part)})"
            for part in condition.parts
        ]
        return f" {condition.word} ".join(inner)
    first, *others = condition.sides
    signs = [_RELATIONS.get(each, each) for each in condition.relations]
    if all(map(_is_breakable, condition.sides)):
        rest = (f" {sign} {_math(side)}" for sign, side in zip(signs, others, strict=True))
        return f"${_math(first)}{''.join(rest)}$"
    rest = (f" ${sign}$ {_expression(side)}" for sign, side in zip(signs, others, strict=True))
    return _expression(first) + "".join(rest)
