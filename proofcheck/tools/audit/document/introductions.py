"""Whether an equation gives a name its value, though no word such as "define" leads to it.

A name that is new has no value to derive.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from proofcheck.tools.reading.latex.names import GREEK

from .novelty import stem, texts_of
from .parts import Display, Genre, Sentence, Step, Tokens
from .roles import is_concluding, is_deriving, is_name, is_working_out, leading_words
from .stream import spelled
from .vocabulary import TEXTS, commands

# Of the words around it
_METHOD = re.compile(
    r"\b(?:method|algorithm|[ad]e?scent|updat\w+|step|iterat\w+|rule|scheme|search|sgd)s?\b"
)
_APPOSITION = re.compile(
    r"\b(?:the|an?|our|this) (?:[\w'-]+ ){,4}(?:function(?:al)?|matri(?:x|ces)|vector|set|sequence|"
    r"operator|estimator|loss|objective|risk|average|quantity|polynomial|lagrangian|potential|"
    r"model|map(?:ping)?|approximation|surrogate|predictor|classifier|network|kernel|notation|"
    r"action|point|choices)s?(?: x)?(?: of the (?:following )?form)?\W*$"
)
_LOSS = re.compile(
    r"\b(?:the|its|our|whose) (?:[\w-]+ ){,3}(?:loss|likelihood|lagrangian|objective)"
    r"(?: function)?(?: x)? is(?: given by)?[ :]*$"
)
_EXAMPLE = re.compile(r"\b(?:example|instance|problem|objective|function)\b")
_NAMING = re.compile(r"\b(?:let|write|where|define|denote by) $", re.I)
_WRITING = re.compile(r"(?:^|, |\band |\bwe (?:will |shall )?)write(?: also)?\W*$")
_PREDICATE = re.compile(r"(?:is|are|be|has|denotes?)\b")

# Of its left side
_OPERATORS = {*TEXTS, *commands("operatorname mathop mathbb"), "P", "E"}
_CHANCE = re.compile(
    r"(?:\\(?:mathop|mathbb|operatorname|ensuremath)[ {]*)+[EP]r?(?![a-z])|[EP](?:\\left)?\[|\\Pr"
)
_NEXT_MEMBER = re.compile(r"[_^]\{\(?[a-z]\+1\)?\}|\([a-z]\+1\)")
_OF_VARIABLES = re.compile(r"[a-zA-Z](?:_\{?\w\}?)?\((?:(?:[xyzw]|\\theta)(?:_\{?\w\}?)?[, ]*)+\)")

# Of its right side
_ORDER = re.compile(r"(?:\\[a-z]+[ {]*){,2}(?:O|o|\\Theta|\\Omega)\}*(?:\\[a-zB]+)?\(")
_OPTIMISER = re.compile(r"(?:\\[a-z]+\*?[ {]*){,4}\\?arg(?:\\.|[ }])*\\?(?:min|max)")
_SPACE = re.compile(r"\\mathbb ?\{?[RC]\}?(?:\^.*)?")
_SET = re.compile(r"(?:\\left|\\[bB]igg?l?)?(?:\\\{|\\lbrace)(?!\\begin).*(?:[:|]|\\mid|\\colon)")
_DATUM = re.compile(  # a list, cases, or a table of numerals
    r"(?:\\left)?(?:\\\{|\\lbrace)(?!\\begin)|\\begin\{cases\}|"
    r"(?:\\\w+[(\[] ?)?\\begin\{\w*(?:matrix|array\}\{\w*)\}[-\d.,&\\ ]*"
    r"end\{\w+\} ?(?:\\\w+[)\]])?$"
)


def is_named(step: Step) -> bool:
    return spelled(step.sign) in ("=", r"\equiv") and is_name(step.left)


def is_quantity(step: Step) -> bool:
    """It gives a mean, a probability or an order of growth. Those are worked out."""
    return bool(_CHANCE.match(spelled(step.left)) or _ORDER.match(spelled(step.right)))


def is_given_in_theorem(step: Step, display: Display) -> bool:
    is_given = _is_subject(display) or _is_spelled_out(step.left, display.before)
    return is_named(step) and is_given and not is_quantity(step)


def is_introduced(chain: Sequence[Step], display: Display, is_new: bool) -> bool:
    first, words = chain[0], leading_words(display.before)
    left, right = spelled(first.left), spelled(first.right)
    if first.reasons or not (is_name(first.left) and texts_of(first.left)):
        return False
    if is_concluding(words) or is_quantity(first):
        return False
    if spelled(first.sign) == r"\in":
        return bool(_OPTIMISER.match(right) or (_SPACE.fullmatch(right) and not is_deriving(words)))
    if not is_named(first):
        return False
    is_free = is_new or display.genre != Genre.PROOF
    is_set = is_free and _SET.match(right) and not (chain[1:] or "^" in left)
    if (
        is_set
        or (is_free and _OPTIMISER.match(right))
        or _is_spelled_out(first.left, display.before)
    ):
        return True
    if _is_known(first.left):
        return False
    if _is_subject(display) or (_APPOSITION.search(words) and (is_new or not is_deriving(words))):
        return True
    is_own = " ".join(stem(first.left)) + " " in " ".join(texts_of(first.right)) + " "
    if display.genre == Genre.PROOF:
        return is_new and not (is_own or chain[1:]) and bool(_WRITING.search(words))
    is_again = any(stem(e[0].left) == stem(first.left) for e in display.chains if e is not chain)
    if is_new and not (is_again or is_own):
        return not (chain[1:] and is_deriving(words))
    return not (chain[1:] or is_deriving(words)) and _is_set_anew(left, right, words, is_own)


def _is_set_anew(left: str, right: str, words: str, is_own: bool) -> bool:
    """A letter that is in use gets a rule, data, or an example's formula."""
    is_rule = _NEXT_MEMBER.search(left) and _METHOD.search(words) and not is_working_out(words)
    is_datum = _DATUM.match(right) and "^" not in left
    is_example = _EXAMPLE.search(words) and _OF_VARIABLES.fullmatch(left)
    is_loss = _LOSS.search(words) and "(" in left
    is_formula = (is_example or is_loss or _WRITING.search(words)) and not is_own
    return bool(is_rule or is_datum or is_formula)


def _is_known(name: Tokens) -> bool:
    """It has a meaning of its own, as a variance, a derivative or a conjugate has."""
    texts = texts_of(name)
    is_applied = texts[0].lstrip("\\") in GREEK and bool(stem(name)[1:])
    is_applied |= len(stem(name)) > 2 and all(map(str.isalpha, stem(name)))
    is_spectral = texts[0] in (r"\lambda", r"\sigma") and texts[1:2] == ("_",) and "(" in texts
    is_transformed = "(" in texts and (
        "'" in texts or (texts[0] in "fgh" and texts[1:3] == ("^", "*"))
    )
    return texts[0] in _OPERATORS or is_applied or is_spectral or is_transformed


def _is_subject(display: Display) -> bool:
    """As in "the function ... is convex"."""
    goes_on = display.after and _PREDICATE.match(display.after.text)
    return bool(goes_on and _APPOSITION.search(leading_words(display.before)))


def _is_spelled_out(name: Tokens, before: Sentence | None) -> bool:
    """As after "let m be the mean, that is"."""
    return not re.search(r"\b(?:then|we have)\b", leading_words(before)) and any(
        isinstance(words, str)
        and not isinstance(formula, str)
        and _NAMING.search(words)
        and is_name(formula)
        and stem(formula) == stem(name)
        for words, formula in pairwise(before.parts if before else ())
    )
