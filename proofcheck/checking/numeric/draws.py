"""Seeded values of any sort."""

from fractions import Fraction
from random import Random

from proofcheck.kernel.terms import BOOL, INT, REAL, Arrow, Sort, Term, Var

from .arithmetic import Unknown
from .evaluate import Value

Sample = dict[Var, Term | Value]

# Few values, so that ties, zeros and boundaries come up often.
_ROUND_VALUES = [Fraction(each) for each in "0 0 1 1 -1 2 -2 3 1/2 -1/2 1/4 1/10 10 -5".split()]
_SMALL_INTEGERS = [-1, 0, 0, 1, 1, 2, 2, 2, 3, 3, 4]


class RandomFunction:
    """A function whose values are drawn when first asked for."""

    PROBES = 6  # a vector as argument is known by this many coordinates

    def __init__(self, sort: Arrow, seed: int) -> None:
        self.sort, self._seed = sort, seed
        self.values: dict[object, Value] = {}

    def __call__(self, argument: Value) -> Value:
        key = self._key(argument, self.sort.argument)
        if key not in self.values:
            self.values[key] = draw(self.sort.result, Random(f"{self._seed} {key}"))
        return self.values[key]

    def _key(self, argument: Value, sort: Sort) -> object:
        if isinstance(sort, Arrow):
            if sort.argument not in (INT, REAL):
                raise Unknown("a random function takes numbers and functions of numbers only")
            return tuple(self._key(argument(index), sort.result) for index in range(self.PROBES))
        if not isinstance(argument, int | Fraction):
            raise Unknown("a random function is defined at exact arguments only")
        return argument.numerator if argument.denominator == 1 else argument


def draw(sort: Sort, random: Random) -> Value:
    if isinstance(sort, Arrow):
        return RandomFunction(sort, random.getrandbits(64))
    if sort == BOOL:
        return random.random() < 1 / 2
    if sort == INT:
        return random.choice(_SMALL_INTEGERS)
    if random.random() < 1 / 2:
        return random.choice(_ROUND_VALUES)
    return Fraction(random.randint(-3000, 3000), 1000)
