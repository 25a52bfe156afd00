"""Which result uses which, in LaTeX's own picture environment.

Each result has a row. One that others use sends a lane down the left side, with a dot in the row of
each user. Only level and upright lines occur, so a page can end inside a long figure.
"""

from proofcheck.checking.results import Result

from ..outline import Outline
from .claims import status
from .prose import escaped

ROW, LANE, LETTER = 9, 6, 3.8  # points
ROWS_ON_A_PAGE = 45


def figure(outline: Outline) -> list[str]:
    uses = {result: _uses(result, outline) for result in outline.results}
    used = {each for inner in uses.values() for each in inner}
    ordered = [each for top in outline.results for each in [*top.underlying(), top]]
    rows = [each for each in dict.fromkeys(ordered) if each in used or uses.get(each)]
    if not rows:
        return []
    last = {each: position for position, row in enumerate(rows) for each in uses[row]}
    lanes: dict[Result, int] = {}
    for position, row in enumerate(rows):
        if row in last:
            busy = {lane for each, lane in lanes.items() if last[each] >= position}
            lanes[row] = min(set(range(len(busy) + 1)) - busy)

    penalty = 10000 if len(rows) <= ROWS_ON_A_PAGE else 0
    edge = LANE * (max(lanes.values()) + 2)
    names = round(LETTER * max(len(row.id) for row in rows)) + 22
    total = edge + names + (42 if all(row.ok for row in rows) else 100)
    lines = [
        r"{\pfctext{\interlinepenalty=10000 A line runs down "
        r"from each result ($\circ$) to those whose proofs use it ($\bullet$), directly or through "
        r"helper lemmas. A star marks a result that assumes textbook theorems.}}\nobreak\vskip6pt",
        r"{\fontsize{7}{9}\selectfont\setlength{\unitlength}{1pt}\thinlines",
    ]
    for position, row in enumerate(rows):
        marks, touched = [], [edge - 2]
        for each, lane in lanes.items():
            x, start = edge - LANE * (lane + 1) - 3, rows.index(each)
            if start == position:
                marks += [rf"\put({x},4.5){{\circle{{3}}}}", rf"\put({x},0){{\line(0,1){{3}}}}"]
            elif start < position <= last[each]:
                length = ROW / 2 if position == last[each] else ROW
                marks.append(rf"\put({x},{ROW}){{\line(0,-1){{{length:g}}}}}")
            if each in uses[row]:
                marks.append(rf"\put({x},4.5){{\circle*{{3}}}}")
            touched += [x] if each is row or each in uses[row] else []
        left = min(touched) + 1.5
        marks += [
            rf"{{\linethickness{{.1pt}}\put({left:g},4.5){{\line(1,0){{{edge - left:g}}}}}}}",
            rf"\put({edge + 11},2){{\llap{{{outline.number(row.claim)}}}}}",
            rf"\put({edge + 15},2){{\texttt{{{escaped(row.id)}}}}}",
            rf"\put({edge + names},2){{{status(row)}{'*' * bool(row.assumes)}}}",
        ]
        picture = rf"\begin{{picture}}({total},{ROW}){''.join(marks)}\end{{picture}}"
        lines.append(
            rf"\nointerlineskip\penalty{penalty}\hbox to\linewidth{{\hss\pfcfit{{{picture}}}\hss}}"
        )
    return [*lines, r"}\medskip"]


def _uses(result: Result, outline: Outline) -> list[Result]:
    """The listed results that it rests on, with no other listed result between."""
    found: dict[Result, None] = {}
    stack, seen = list(result.uses), set()
    while stack:
        if (used := stack.pop()) in outline.results:
            found[used] = None
        elif used not in seen:
            seen.add(used)
            stack += used.uses
    return list(found)
