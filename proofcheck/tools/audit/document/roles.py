"""Whether a displayed relation is a step, a definition, an assumption or a goal.

The last cue in the words before it decides. In doubt it is a step: that is checked, not believed.
"""

import re
from collections.abc import Sequence

from proofcheck.tools.reading.latex.tokens import Token

from .parts import Block, Genre, Role, Sentence, Tokens
from .rows import RELATIONS
from .stream import spelled
from .vocabulary import commands

MAX_WORDS = 14  # between a cue and its display

_CUES = {
    "goal": r"(?:suffices|enough|sufficient) to \w+|"
    r"(?:want|wish|need|remains|going|aim|is|are) to (?:show|prove|"
    r"verify|check|establish)|(?:will|shall|must) (?:now |first )?(?:show|prove)|we claim|"
    r"false that|not true that|(?:roots|solutions?) (?:of|to)|either|or(?=\W*$)|"
    r"is equivalent to|(?:if and )?only (?:if|when|provided)|iff|to solve|"
    r"problem(?=\W*$)|program(?=\W*$)",
    "naming": r"defin(?:e|es|ed|ing)|denot(?:e|es|ed|ing)|let(?! us|'s)|letting|"
    r"(?<!the )(?<!a )set|setting|choos(?:e|ing)|pick(?:ing)?|consider|introduc(?:e|ing)|"
    r"(?:put|take|taking|where)(?=\W*$|.{0,80}\b(?:as|be|is|and)\W*$)",
    "updating": r"updates?|iterations?|iterates(?=\W*$)|recursion|recurrence|repeat|step ?sizes?",
    "assuming": r"assum(?:e|es|ing)|suppos(?:e|ing)|if(?! we (?!assume|suppose|know|have))|"
    r"provided|whenever|as long as",
    "having": r"such that|(?<!must )satisf(?:y|ies|ying)|obeys?",
    "step": r"then|have|has|gets?|obtain|gives?|yields?|follows that|impl(?:y|ies)|thus|hence|"
    r"therefore|so|holds?|see|find|becomes|shows?|conclude|deduce|note|notice|observe|since|"
    r"because|leads|arrive|means|rewrit(?:e|ten)|written|know|bound(?:ed)?|expan(?:d|ding|sion)",
}
_CUE = re.compile("|".join(rf"\b(?P<{name}>{words})\b" for name, words in _CUES.items()))
_CALLING = re.compile(r"\b(?:we say|is said|are said|is called|are called|we call)\b")
_NEW_SUBJECT = re.compile(r", (?:the|its?|their|any|every|all|there|we)\b")
_USING = re.compile(r"^\w+ing\b|\b(?:by the|from|using|unroll)")
_BACKWARD = re.compile(r"\[ref\]|\b(?:above|before|earlier)\b")
_SETTING = re.compile(r"\b(?:as follows|given by|method|algorithm|descent|rule|objective|model)\b")
_NAMED_THING = re.compile(
    r"(?:^|, |\b(?:with|considering) )(?:the|a|our) (?:following |corresponding |final )?"
    r"(?:(?:loss|cost) function|lagrangian|estimator)(?: x)?(?: is)?\W*$|"
    r"\b(?:functions?|polic(?:y|ies)|polynomials?) of the (?:following )?form\W*$"
)
_GENERATING = re.compile(
    r"\b(?:algorithm|method|iterates|sequence)\b.*\b(?:given|generated) by\W*$"
)
_STATIONARY = re.compile(
    r"\b(?:set|setting|equating)\b.{,60}\b(?:derivative|gradient)s?\b.{,60}\bto (?:zero|0|x)\W*"
    r"(?:and solving(?: for x)?\W*)?(?:(?:gives|yields|leads to|we (?:get|obtain|find|have))"
    r"(?: us| that)?\W*)?$"
)
_OPEN_END = re.compile(r"\b(?:and|that|that is|as|by|be|follows)\W*$")
_DEFINING = {":=", "=:", "≔"}
_DEFINING |= commands("coloneqq coloneq eqqcolon triangleq defeq doteq gets leftarrow")
_NAME = re.compile(
    r"(?:\\?[A-Za-z]+\{\}|\\[A-Za-z]+ ?\\?[A-Za-z]+|\\[A-Za-z]+|[^\W\d]|\{\})"
    r"(?:[_^](?:\{\}|\\[A-Za-z]+|.)|')*(?:(?:\\left)?\(\))?"
)
_PROBLEM = re.compile(r"^(?:min|max)imi[sz]e|subjectto", re.I)
_OPERATIONS = commands("sqrt nabla partial log ln exp max min sup inf Pr")


def lead(before: Sentence | None, block: Block | None, is_last: bool) -> Role:
    """What the words and the block make of a display, which may be the last of its block."""
    genre = block.genre if block else None
    words = "".join(e if isinstance(e, str) else _mark(e) for e in before.parts) if before else ""
    words = "" if words.rstrip().endswith(".") else words.lower().strip()
    cues = list(_CUE.finditer(words))
    if genre == Genre.ASSUMPTION:
        return Role.ASSUMPTION
    if genre == Genre.DEFINITION or _CALLING.search(words):
        is_condition = any(each.lastgroup in ("assuming", "having", "goal") for each in cues)
        return Role.GOAL if is_condition else Role.DEFINITION
    if genre == Genre.ALGORITHM:
        return Role.DEFINITION
    if _STATIONARY.search(words) and genre != Genre.THEOREM:
        return Role.GOAL  # an equation to solve, or its solution
    is_setting = block is None and (_SETTING.search(words) or _NAMED_THING.search(words))
    is_setting = is_setting or (
        genre == Genre.THEOREM and not is_last and _GENERATING.search(words)
    )
    role = _cued(cues, words) if cues else Role.DEFINITION if is_setting else Role.STEP
    if genre == Genre.THEOREM and (role == Role.GOAL or (role == Role.ASSUMPTION and is_last)):
        return Role.STEP  # a theorem that assumed its conclusion would prove itself
    return role


def is_problem(formula: Sequence[Token]) -> bool:
    """It poses an optimisation problem, whose relations are constraints."""
    letters = "".join(each.text for each in formula if each.text.isalpha() or each.text == ".")
    is_extreme = any(each.text in (r"\min", r"\max") for each in formula[:10])
    is_extreme |= bool(re.match(r".{,6}(?:min|max)\.", letters))
    return bool(_PROBLEM.search(letters)) or (is_extreme and "s.t." in letters)


def _cued(cues: list[re.Match[str]], words: str) -> Role:
    *earlier, kind = [each.lastgroup for each in cues]
    rest = words[cues[-1].end() :].strip()
    is_typed = "∈" in rest and not cues[-1][0].startswith(("defin", "consider", "introduc"))
    is_spent = ("=" in rest or is_typed) and not _OPEN_END.search(rest)  # on a formula in the line
    is_far = len(rest.split()) > MAX_WORDS and not _OPEN_END.search(rest)
    if is_spent or is_far or rest.endswith(","):
        return Role.STEP
    if kind == "having":
        is_chosen = "step" not in earlier and {"naming", "assuming"} & {*earlier}
        is_clause = cues[-1][0] != "satisfies" or ("assuming" in earlier and "," not in words)
        is_clause &= not _NEW_SUBJECT.search(words)
        return Role.ASSUMPTION if is_chosen and is_clause else Role.STEP
    if kind == "assuming":
        return Role.STEP if "," in rest[:-1] and not _OPEN_END.search(rest) else Role.ASSUMPTION
    is_rule = "following" in words or not ("step" in earlier or _USING.search(words))
    is_rule |= cues[-1][0] == "repeat" or bool(re.search(r"\bdefined by the [a-z ]+\W*$", words))
    if kind == "naming" or (kind == "updating" and is_rule):
        return Role.STEP if _BACKWARD.search(rest) else Role.DEFINITION
    return Role.GOAL if kind == "goal" else Role.STEP


def _mark(formula: Tokens) -> str:
    """A formula stands as `=` if it is a statement, and as `∈` if that only gives a type."""
    signs = {each.text for each in formula} & {*RELATIONS}
    return "=" if signs - {r"\in", r"\to", r"\rightarrow"} else "∈" if signs else "x"


def role_of(led: Role, left: Tokens, sign: Tokens, is_first: bool, block: Block | None) -> Role:
    """A definition must also look like one."""
    is_signature = spelled(sign) in (r"\to", r"\rightarrow") and any(
        each.text in (":", r"\colon") for each in left
    )
    if spelled(sign) in _DEFINING or is_signature:
        return Role.DEFINITION
    if led != Role.DEFINITION:
        return led
    if is_first and spelled(sign) in ("=", r"\equiv", r"\in") and _is_name(left):
        return Role.DEFINITION
    is_setting = block is not None and block.genre in (Genre.DEFINITION, Genre.ALGORITHM)
    return Role.GOAL if is_setting and is_first else Role.STEP


def _is_name(tokens: Tokens) -> bool:
    """A symbol, perhaps with scripts and arguments."""
    outer, depth = [], 0
    for each in tokens:
        depth -= each.text in ("}", ")")
        if depth == 0:
            outer.append(each.text.strip())
        depth += each.text in ("{", "(")
    text = "".join(outer)
    return len(text) < 60 and bool(_NAME.fullmatch(text)) and outer[0] not in _OPERATIONS
