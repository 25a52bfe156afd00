"""The stages of reading a paper, put together."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from proofcheck.tools.reading.latex.tokens import Token, Unread

from . import given
from .chains import Chain, chains_of
from .clauses import tokens_of
from .expansion import Expander
from .novelty import Novelty
from .parts import Block, Display, Document, Genre, Given, Role, Sentence, Step, Tokens
from .posing import is_problem
from .primes import transposing
from .roles import lead, role_of
from .rows import MAX_ROWS, RELATIONS, braces_of, rows_of
from .settings import with_settings
from .sources import Folder, visible
from .stream import FAULT, environment
from .structure import Shown, outline
from .words import acronyms, with_acronyms

_BLANK = (" ", "&", r"\quad", r"\qquad")
_LINKS = {*RELATIONS, "+", "-", r"\cdot", r"\times"}
_ONE_SIDED = "the relation lacks a side."
_SYSTEM = "relations that a bracket holds together are not supported."


def read_document(main: Path, context: Path | None = None) -> Document:
    """`context` is a TOML file. `InputError` only if nothing can be read."""
    folder = Folder(main)
    expander = Expander(folder)
    found = outline(expander.paper(folder.main))
    written = [each for each in found.passages if isinstance(each, Shown)]
    with_transposes = transposing(each.tokens for each in written)
    for each in written:
        each.tokens = with_transposes(each.tokens)
    known = acronyms(each for each in found.passages if isinstance(each, Sentence))
    found.passages = [_with_names(each, known) for each in found.passages]
    wholes = _joined(found.passages)
    listed = list(
        dict.fromkeys(wholes.get(e, e) if isinstance(e, Shown) else e for e in found.passages)
    )
    padded = [None, *listed, None]
    displays = {
        each: _display(each, before, after)
        for before, each, after in zip(padded, padded[1:], padded[2:], strict=False)
        if isinstance(each, Shown)
    }
    passages = [displays[e] if isinstance(e, Shown) else e for e in listed]
    novelty = _novelty(passages)
    settled = with_settings(passages, novelty)
    displays = dict(zip(displays, (e for e in settled if isinstance(e, Display)), strict=True))
    labelled: list[Block | Display] = [*found.blocks, *displays.values()]
    labels = {label: each for each in labelled for label in each.labels}
    document = Document(
        tuple(settled),
        tuple(found.blocks),
        labels,
        novelty,
        (),
        tuple(expander.warnings),
        found.title,
        found.headings,
    )
    scopes, added, warnings = given.Scopes(document), [], expander.warnings
    for comment, shown in found.comments:
        steps = (
            scopes.of(displays[wholes.get(shown, shown)])
            if shown
            else scopes.around(comment.block, comment.section)
        )
        if tokens := given.commented(comment.tokens):
            added.append(Given(tokens, comment.token, steps))
        else:
            warnings.append((comment.token, given.USAGE))

    def expand(formula: str, place: Token) -> Tokens:
        tokens = [replace(place, text=each.text) for each in visible(formula, place.file)]
        return tuple(expander.expanded(tokens))

    if context and settled:
        added += given.from_file(context, main.name, scopes, expand)
    return replace(document, given=tuple(added), warnings=tuple(warnings))


def _novelty(passages: Sequence[Sentence | Display]) -> Novelty:
    """A theorem, or the words before a display, may bring a name in."""
    firsts: dict[Block | None, int] = {}
    formulas, starts = list[Sequence[Tokens]](), list[int]()
    for at, each in enumerate(passages):
        first = firsts.setdefault(each.block, at)
        is_stated = each.block and each.block.genre == Genre.THEOREM
        if isinstance(each, Sentence):
            formulas.append(each.formulas)
            starts.append(first if is_stated else at)
        else:
            formulas.append([step.tokens for step in each.steps])
            starts.append(first if is_stated else at - bool(each.before))
    return Novelty(formulas, starts)


def _with_names(passage: Sentence | Shown, known: set[str]) -> Sentence | Shown:
    if isinstance(passage, Shown):
        passage.tokens = list(with_acronyms(passage.tokens, known))
        return passage
    parts = (e if isinstance(e, str) else with_acronyms(e, known) for e in passage.parts)
    return replace(passage, parts=tuple(parts))


def _joined(passages: Sequence[Sentence | Shown]) -> dict[Shown, Shown]:
    """Two displays with only a relation or an operator between them are rows of one."""
    runs: list[list[Shown]] = []
    for before, each in pairwise([None, *passages]):
        if isinstance(each, Shown):
            is_next = isinstance(before, Shown) and before.block is each.block
            ends = (each.tokens, runs[-1][-1].tokens[::-1]) if is_next else ()
            signs = {next((e.text for e in end if e.text not in _BLANK), "") for end in ends}
            runs += [] if signs & _LINKS else [[]]
            runs[-1].append(each)
    found: dict[Shown, Shown] = {}
    for run in (each for each in runs if each[1:]):
        rows = [e for each in run for e in (replace(each.token, text="\\\\"), *each.tokens)]
        found |= dict.fromkeys(run, replace(run[0], tokens=rows[1:]))
    return found


def _beside(shown: Shown, other: Sentence | Shown | None) -> Sentence | None:
    is_near = other is not None and (other.block, other.section) == (shown.block, shown.section)
    return other if is_near and isinstance(other, Sentence) else None


def _display(
    shown: Shown, before: Sentence | Shown | None, after: Sentence | Shown | None
) -> Display:
    place = Display((), shown.token, shown.block, shown.section)
    place = replace(place, before=_beside(shown, before), after=_beside(shown, after))
    try:
        rows = rows_of(shown.tokens)
        chains = chains_of(rows, environment(shown.token) in ("multline", "dmath"))
    except Unread as error:
        return _unread(place, _fault(shown.tokens) or error.cause)
    if sum(len(each.links) for each in chains) > MAX_ROWS:
        return _unread(place, f"the display is past the limit of {MAX_ROWS} relations.")
    place = replace(place, labels=tuple(label for row in rows for label in row.labels))
    place = replace(place, braces=tuple(braces_of(shown.tokens)))
    is_last = after is None or after.block is not shown.block
    led = lead(place.before, place.after, shown.block, is_last)
    if is_problem(shown.tokens, rows, place.before):
        led = Role.GOAL
    if not chains:
        texts = {each.text for each in shown.tokens}
        is_system = "\\\\" in texts and texts & RELATIONS and any(map(environment, shown.tokens))
        cause = _fault(shown.tokens) or (_SYSTEM if is_system and led == Role.STEP else "")
        return _unread(place, cause) if cause else place
    return replace(place, chains=tuple(tuple(_steps(each, led, shown.block)) for each in chains))


def _unread(display: Display, cause: str) -> Display:
    return replace(display, chains=((Step((), (), (), display.token, fault=cause),),))


def _steps(chain: Chain, led: Role, block: Block | None) -> Iterator[Step]:
    left, previous, unclear = tokens_of(chain.left), None, ""
    ranges = (*chain.ranges, *chain.conditions)
    broken = _fault(token for each in ranges for token in each)
    for link in chain.links:
        right = tokens_of(link.right)
        cause = _fault((*left, *right)) or broken
        cause = (
            cause or chain.fault or link.fault or unclear or ("" if left and right else _ONE_SIDED)
        )
        role = role_of(chain.role or led, left, link.sign, previous is None, block)
        notes = tuple(link.reasons), tuple(link.labels)
        previous = Step(left, link.sign, right, link.sign[0], role, ranges, *notes, previous, cause)
        yield previous
        left, unclear = right, link.fault


def _fault(tokens: Iterable[Token]) -> str:
    return next((e.text.removeprefix(FAULT) for e in tokens if e.text.startswith(FAULT)), "")
