"""Moving a point, one number at a time, until a hypothesis holds. It only proposes."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from proofcheck.kernel.definitions import Defined
from proofcheck.kernel.primitives import RELATIONS, number, op, operation
from proofcheck.kernel.terms import BOOL, INT, REAL, Arrow, Sort, Term, Var, apply, spine
from proofcheck.language.expressions import index_range

from .arithmetic import COMPARISONS, OPPOSITE, Floats, Unknown
from .draws import RandomFunction, Sample
from .evaluate import Evaluator

MOVES = 4  # rounds of them, beyond one for each hypothesis
SLOTS = 4  # numbers that are tried for one move
EFFORT = 5000  # operations; a move can make a sum of any length
LARGEST_RANGE = 64
MARGINS = [Fraction(each) for each in "0 1/1000000 1/1000 1/10 1/2 1 2".split()]
SCALES = [Fraction(2) ** power for size in (1, 3, 6, 10, 20, 40) for power in (size, -size)]


@dataclass(frozen=True)
class _Slot:
    """Where one number of a point is kept."""

    store: dict[Any, Any]
    key: object
    is_whole: bool

    def put(self, value: Fraction) -> None:
        self.store[self.key] = value.numerator if value.denominator == 1 else value


class Repair:
    """It moves only the `free` symbols of the point; of a function, the entries."""

    def __init__(self, point: Sample, free: Sequence[Var], random: Random, floats: Floats) -> None:
        self._point, self._free, self._random, self._floats = point, free, random, floats

    def meets(self, hypotheses: Sequence[Term]) -> bool:
        with suppress(Unknown):
            for _ in range(MOVES + len(hypotheses)):
                if not (broken := [part for each in hypotheses for part in self._broken(each)]):
                    return True
                for relation in broken:
                    self._mend(relation, hypotheses)
        return False

    def _value(self, term: Term) -> Fraction:
        value = Evaluator(self._floats, self._point, EFFORT)(term)
        if isinstance(value, int | Fraction):
            return Fraction(value)
        if value and not 1e-300 < abs(value) < 1e300:
            raise Unknown("the number is too large or too small to steer by")
        return Fraction(f"{float(value):.6g}")

    def _broken(self, formula: Term, wanted: bool = True) -> Iterator[Term]:
        """Relations between numbers that would bring the formula nearer to the wanted value."""
        name, args = operation(formula)
        if name != "forall" and bool(self._value(formula)) == wanted:
            return
        if name in RELATIONS and args[0].sort != BOOL:
            yield op(name if wanted else OPPOSITE[name], *args)
        elif name == "not":
            yield from self._broken(args[0], not wanted)
        elif parts := self._parts(formula):
            needs_all = (name in ("and", "forall", "")) == wanted
            for part, is_positive in parts if needs_all else [self._random.choice(parts)]:
                yield from self._broken(part, wanted == is_positive)
                if name == "and" and wanted and not self._value(part):
                    return  # what follows may be undefined
        elif bool(self._value(formula)) != wanted:
            raise Unknown("there is no number to move")

    def _parts(self, formula: Term) -> list[tuple[Term, bool]]:
        (name, args), (head, arguments) = operation(formula), spine(formula)
        if name in ("and", "or", "implies"):
            return [(args[0], name != "implies"), (args[1], True)]
        if isinstance(head, Defined) and head.itself is None:
            return [(head.at(head.body, arguments), True)]
        if name in ("forall", "exists") and args[0].sort == Arrow(INT, BOOL):
            guarded = operation(apply(args[0], number(0, INT)))[1]
            if guarded and (bounds := index_range(guarded[0])):
                indices = range(min(int(self._value(bounds[1])), LARGEST_RANGE))
                return [(apply(args[0], number(index, INT)), True) for index in indices]
        return []

    def _mend(self, relation: Term, hypotheses: Sequence[Term]) -> None:
        """Of the moves that make it hold, take one that breaks nothing else, if there is one."""
        name, sides = operation(relation)
        gap, fallback = op("-", *sides), None
        movable = [each for each in self._free if each in relation.free]
        slots = [slot for each in movable for slot in _slots(self._point, each, each.sort)]
        self._random.shuffle(slots)
        slots.sort(key=lambda each: each.is_whole)  # sizes move last
        for slot in islice((each for each in slots if self._matters(each, gap)), SLOTS):
            before = slot.store[slot.key]
            for value in self._candidates(slot, gap):
                slot.put(value)
                with suppress(Unknown):
                    if COMPARISONS[name](self._value(gap), 0):
                        fallback = fallback or partial(slot.put, value)
                        if all(map(self._value, hypotheses)):
                            return
            slot.put(before)
        if fallback:
            fallback()

    def _matters(self, slot: _Slot, gap: Term) -> bool:
        """A symbol is mentioned by the gap, but an entry of a vector may not be."""
        if isinstance(slot.key, Var):
            return True
        now, here = slot.store[slot.key], self._value(gap)
        slot.put(now + Fraction(7, 1 if slot.is_whole else 3))
        try:
            return self._value(gap) != here
        finally:
            slot.put(now)

    def _candidates(self, slot: _Slot, gap: Term) -> list[Fraction]:
        """Around the root that the gap would have if it were linear, and then at other scales."""
        now, near = Fraction(slot.store[slot.key]), []
        with suppress(Unknown, ZeroDivisionError):
            here = self._value(gap)
            slot.put(now + 1)
            root = now - here / (self._value(gap) - here)
            unit = abs(root) if 0 < abs(root) < 1 and not slot.is_whole else 1
            near = [root + side * margin * unit for margin in MARGINS for side in (1, -1)]
            self._random.shuffle(near)
        found = [*near, *[side * scale for side in (1, -1) for scale in SCALES]]
        if slot.is_whole:
            found = [Fraction(round(each)) for each in found if each in near or abs(each) < 100]
        return list(dict.fromkeys(found))


def _slots(store: dict[Any, Any], key: object, sort: Sort) -> Iterator[_Slot]:
    if isinstance(value := store[key], RandomFunction):
        for inner in list(value.values):
            yield from _slots(value.values, inner, value.sort.result)
    elif sort in (INT, REAL):
        yield _Slot(store, key, sort == INT)
