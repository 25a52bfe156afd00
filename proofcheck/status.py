"""What became of a claim, whichever part of the product judged it."""

from enum import StrEnum


class Status(StrEnum):
    PROVED = "proved"
    CERTIFIED = "certified"
    TESTED = "tested"
    CITED = "cited"
    REFUTED = "refuted"
    UNDECIDED = "undecided"
