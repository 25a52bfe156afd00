"""Whether the words beside a formula let it stand as it is written.

English has few ways to lead into a plain statement or out of one, and many ways to deny it. So the
few are listed, and a formula among other words gives no fact.
"""

import re

_DENYING = re.compile(
    r"\b(?:not|no(?! (?:more|less|loss))|none|neither|nor|never|cannot|without(?! (?:any )?loss)|"
    r"fail\w*|false|wrong|violat\w+|den(?:y|ies)|negation|opposite|contrary|impossible|except\w*|"
    r"exclud\w+|drop\w*|remov\w+|regardless|irrespective|unlike|rather|even (?:if|when)|"
    r"one of|some of|most of|may(?! (?:as well |wlog |also )?(?:assume|suppose))|"
    r"might|could|should|perhaps|maybe|often|sometimes|seldom|"
    r"typical\w*|usual\w*|possibl\w+|probabl\w+|ideally|roughly|approximately|in practice|say|"
    r"lack\w*|call|event|indicator|(?:set|number|fraction|collection|class|family) of"
    r"(?! (?:iterations|rounds|steps|samples|epochs|arms|experts)(?:,| be| is| and)))\b|"
    r"n['’]t\b"
)
_LEADING = re.compile(
    r"(?:^|[,;:(•]|\b(?:let\w*|suppos\w+|assum\w+|that|if|when|whenever|case|with|and|where|"
    r"satisf\w+|obeys?|given|provided|for|all|any|every|each|fix|set\w*|defin\w+|put|tak\w+|"
    r"choos\w+|pick|consider|writ\w+|denot\w+|as|by|is|be|have|also|further\w*|now|both|which|"
    r"condition|hypothesis|constraint|rule|update|recursion|recurrence|bound|inequality|i\.e\.|"
    r"namely|throughout|induction|generality))$"
)
_NO_NOUN = re.compile(r"(?:\b(?:of|to|from|than|about|against|versus|but)|[a-z]{3}ly)$")
_EQUATION = re.compile(
    r"\b(?:equation|constraint|condition|identity|relation|system|solv\w+|root|solution|point|"
    r"curve|surface|(?:hyper)?plane|line|boundary|level|set|case|equality)s?$"
)
_SOLVING = re.compile(
    r"(?:solves?|(?:be|is) (?:a|the) (?:unique )?solution (?:of|to))"
    r"(?: the (?:\w+ )?(?:equations?|system))?"
)
_FOLLOWING = re.compile(
    r"(?:(?:holds?|is true|is satisfied) ?)?"
    r"(?:$|[,.;:()\[•]|(?:in|on|at)(?:$| \[| each| every| all)|in(?:to)? \(|"
    r"in(?:to)? (?:the (?:\w+ )?(?:step|line|(?:in)?equality|equation|bound|above)|conjunction)\b|"
    r"(?:into|again|twice|therefore|hence|thus|moreover|together|combined|using|due|thanks|"
    r"according|always holds|follows from|given by \[ref)\b|"
    r"(?:and|with(?! \w* ?prob)|for(?! all but| most| almost)|where|which|such|so|then|we|it|its|"
    r"the|there|this|that|as|by|from|to|since|because|let|be|denotes?|satisf\w+|has|have|gives?|"
    r"yields?|if|when|whenever|provided|one|are|is (?:an?|the|by|given|fixed|positive))\b)"
)
_KNOWN = re.compile(
    r"\b(?:the (?:fact|assumption|hypothesis|bound|identity|definition|update(?: rule)?)(?: that)?|"
    r"(?:combined|together) with)$"
)
_CONDITION = re.compile(r"\b(?:if|when|whenever|provided|as long as|in case|impl(?:y|ies))\b")
_EXCEPTION = re.compile(r"\W*(?:unless|except|save|only)\b")
_NEW_CLAUSE = re.compile(r"\b(?:and|then|but|so|we)\b|[;:]")


def is_denied(before: str) -> bool:
    """By words before it. They reach to the end of their clause."""
    return bool(_DENYING.search(before))


def is_led_plainly(before: str, is_simple: bool) -> bool:
    """A simple formula, which bounds or defines one name, may follow a noun, as in "a radius r"."""
    words = before.strip()
    return bool(_LEADING.search(words)) or (is_simple and not _NO_NOUN.search(words))


def is_solved(before: str) -> bool:
    """By what the words before have just introduced."""
    return bool(_SOLVING.fullmatch(before.strip()))


def is_an_equation(before: str) -> bool:
    """As opposed to the definition of a function."""
    return bool(_EQUATION.search(before.strip()))


def is_a_reason(before: str, after: str) -> bool:
    """As in "the bound a ≤ b implies". With no such words, it may be a mere condition."""
    return bool(_KNOWN.search(before.strip()) and re.match(r" ?impl(?:y|ies)\b", after))


def is_left_plainly(after: str, is_introduced: bool) -> bool:
    """What "let" introduces may be followed by any verb."""
    words = after.strip()
    clause = re.split(r"[,.;:(]|\b(?:and|then|with|such|where|which|that|but)\b", words)[0]
    if is_denied(clause) or _EXCEPTION.match(words):
        return False
    return is_introduced or bool(_FOLLOWING.match(words))


def is_conditional(after: str, has_consequence: bool) -> bool:
    """Of an assumption, as in "let x > 0 if y > 0". After a comma, "if" may start another."""
    if not (found := _CONDITION.search(after)):
        return False
    between = after[: found.start()]
    return not (_NEW_CLAUSE.search(between) or ("," in between and has_consequence))
