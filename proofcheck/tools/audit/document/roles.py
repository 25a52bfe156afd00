"""Whether a displayed relation is a step, a definition, an assumption or a goal.

The last cue in the words before it decides. In doubt it is a step: that is checked, not believed.
"""

import re

from .parts import Block, Genre, Role, Sentence, Tokens, source
from .rows import RELATIONS
from .stream import spelled
from .vocabulary import commands

MAX_WORDS = 14  # between a cue and its display

_CUES = {
    "goal": r"(?:suffices|enough|sufficient) to \w+|"
    r"(?:want|wish|need|remains|going|aim|is|are|be) to (?:show|prove|"
    r"verify|check|establish)|(?:will|shall|must) (?:now |first )?(?:show|prove)|we claim|"
    r"(?:first|next|now),? (?:we|let us) (?:show|prove)|we (?:first|next|now) (?:show|prove)|"
    r"false that|not true that|(?:roots|solutions?) (?:of|to)|either|or(?=\W*$)|"
    r"is equivalent to|(?:if and )?only (?:if|when|provided)|if and only|iff|to solve|"
    r"problem(?=\W*$)|program(?=\W*$)",
    "naming": r"defin(?:e|es|ed|ing)|denot(?:e|es|ed|ing)|let(?! us|'s)|letting|"
    r"(?<!the )(?<!a )set|(?<!the )(?<!this )setting|"
    r"choos(?:e|ing)|pick(?:ing)?|consider|introduc(?:e|ing)|"
    r"^(?:for|with)(?=[ :]*$)|"
    r"(?:put|take|taking|where|in which)(?=\W*$|.{0,80}\b(?:as|be|is|and)\W*$)",
    "updating": r"updates?|iterations?|iterates(?=\W*$)|recursion|recurrence|repeat|step ?sizes?",
    "assuming": r"assum(?:e|es)|(?<!by )assuming|"
    r"suppos(?:e|ing)|if(?! we (?!assume|suppose|know|have))|"
    r"provided(?= that|\W*$| [=∈x])|whenever|as long as",
    "having": r"such that|(?<![,=] )for which|(?<!must )satisf(?:y|ies|ying)|obeys?",
    "step": r"then|have|has|gets?|obtain|gives?|yields?|follows that|impl(?:y|ies)|thus|hence|"
    r"therefore|so|holds?|see|find|becomes|shows?|conclude|deduce|note|notice|observe|since|"
    r"compute that|show(?:ed|n)|proved|derived?|verify|notic(?:es|ing)|noting|can write|"
    r"because|leads|arrive|means|rewrit(?:e|ten)|written|know|bound(?:ed)?|expan(?:ds?|ding|sion)|"
    r"reveals?|decomposes|simplifies|in which case|recall(?:ing)? that",
}
_CUE = re.compile("|".join(rf"\b(?P<{name}>{words})\b" for name, words in _CUES.items()))
_CALLING = re.compile(r"\b(?:we say|is said|are said|is called|are called|we call)\b")
_NEW_SUBJECT = re.compile(r", (?:the|its?|their|any|every|all|there|we)\b")
_USING = re.compile(r"^\w+ing\b|\b(?:by the|(?<!starts )from|using|unroll)")
_BY_THE_RULE = re.compile(r"^we .*\b(?:by|using) the (?:iteration|update(?: rule)?|recursion)\W*$")
_AHEAD = re.compile(r"\b(?:the following(?: [\w-]+){,4}|as follows)\.$")
_SHOWING = "claim|show|prove"
_MEANS = ("introducing", "setting", "choosing", "picking")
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
_OPEN_END = re.compile(r"\b(?:and|that|that is|i\.e|as|by|be|follows)\W*$|^[^=]*, with[ :]*$")
_POINTING = re.compile(r"\b(?:as|by|follows|be|the following(?: [\w-]+){,3}),$")
_RANGE_AT_END = re.compile(
    r"\b(that|if|rule|by|as|as follows)[:,]? for (?:all |any |each |every )?(?:[x=∈, :]|and|in)*$"
)
_CLAUSE_START = re.compile(
    r"(?:^|[^\w =∈]|\b(?:that|and|but|so|then|thus|hence|therefore|now|otherwise|even|or|because|"
    r"since|as|also|however|indeed|particular|example|instance|hand|while|where|case))\s*$"
)
_MAIN_CLAUSE = re.compile(r"(?:\S+ ){3}(?:it|we|one) (?:may|can|will|must)\b")
_DEFINING = {":=", "=:", "≔"}
_DEFINING |= commands("coloneqq coloneq eqqcolon triangleq defeq doteq gets leftarrow")
_ARROWS = commands("to rightarrow longrightarrow mapsto")
_NAME = re.compile(
    r"(?:\\?[A-Za-z]+\{\}|\\[A-Za-z]+ ?\\?[A-Za-z]+|\\[A-Za-z]+|[A-Z][a-z]{3,}|[^\W\d]|\{\})"
    r"(?:[_^](?:\{\}|\\[A-Za-z]+|.)|')*(?:(?:\\left)?(?:\(\)|\[\]))?"
)
_CLAIMING = re.compile(r"\b(?:that|have|get|obtain|rewritten as|becomes|i\.e\.|that is)\W*$")
_DRAWN = (
    r"get|obtain\w*|giv(?:es?|ing)|yield\w*|impl\w+|thus|hence|therefore|follows? (?:that|from)|"
    r"lead\w*|deduc\w+|conclu\w+|deriv(?:e[sd]?|ing)|simplif\w+|show\w*|prov(?:e[sdn]?|ing)|"
    r"becomes?|re-?writ\w+|equivalent\w*|reduces?|substitut\w+|plug\w*|combin\w+|rearrang\w+|"
    r"reveals?|decomposes|in which case|"
    r"arriv\w+|evaluat\w+|ensur\w+|guarantees|we (?:now )?(?:estimate|compute|bound)"
)
_DRAWING = re.compile(
    rf"\b(?:{_DRAWN})\b|\b(?:(?<!given )(?<!formed )by|from|using|use|applying|verify|setting) "
)
_DERIVING = re.compile(
    rf"^(?:[a-z]+ing|with)\b|\b(?:{_DRAWN}|then|so|have|has|holds?|see|find|"
    r"not(?:e|ice)|observ\w+|since|because|know|"
    r"from|using|appl\w+|comput\w+|calculat\w+|expan\w+|express\w*|written|bound\w*|solv\w+|"
    r"solution|satisf\w+|means|verif\w+|check|equals?|indeed|in particular|moreover|"
    r"further\w*|similarly|optim(?:al|um)|m(?:in|ax)imi[sz]er|(?<!given )(?<!defined )by)\b|\[ref\]"
)
_CONCLUDING = re.compile(
    rf"\b(?:{_DRAWN}|so|since|because|indeed|holds?|see|find|know|not(?:e|ice)|observ\w+|check|"
    r"can be (?:written|described|expressed)|reformulat\w+|moreover|"
    r"equals|equal to|expan\w+|solving|solutions?|optimum|"
    r"m(?:in|ax)imi[sz]er|closed.form|satisf\w+)\b|"
    r"^\W*(?:by|from|using|applying)\b|\b(?:have|that|then)\b[^a-wyz]*$|\[ref\]"
)
_WORKED_OUT = re.compile(
    r"\b(?:gives|giving|yield\w+|leads?|leading|get|obtain|arrive|becomes?|re-?writ\w+|simplif\w+|"
    r"substitut\w+|plug\w*|decomposes|expands|"
    r"reduces?|equivalent\w*|closed.form|unroll\w*|indeed|prove|establish\w*|fact|related|"
    r"for this (?:function|problem|loss|example)|in (?:this|our) (?:case|problem|example))\b"
)
_SUPPOSED = re.compile(
    r"(?:[^,]{,20}, )?(?:we |let us |let's )?(?:\w+ )?(?:assume|suppose) (?:(?:that )?we have|"
    r"(?:(?!\b(?:then|we|so|hence|thus)\b)[^,;])*the (?:following|\w+ constraints)[\w ]* holds?)"
    r"[ :]*$"
)
_SOLVING = re.compile(r"\b(?:solves?|by solving)[ :]*$")
_CONDITIONS = re.compile(
    r"\b(?:constraints?|conditions?|system(?: of (?:\w+ ){,2}\w+)?|subproblems?|problem|"
    r"program(?:me)?|formulation|criteri(?:on|a)|events?|"
    r"restrictions?|requirements?|set of (?:in)?equalities"
    r"(?: and \w+)?)(?: x| \(.{,40}\))?(?: (?:of|for) (?:\w+ ){,2}(?:x|\[ref\]|problem))?"
    r"(?: (?:is|are|reads?)(?: given by)?| can be (?:written|stated|formulated|posed|expressed) as|"
    r" of the form(?: of)?)?(?: the following| as follows| follows)?[ :,]*$"
)
_LISTING = re.compile(r"\b(?:conditions|constraints|set of (?:in)?equalities)\b[^.]*$")
_WANTED = re.compile(
    r"(?:^|, |\b(?:now|so|then|and) )we (?:\w+ )?(?:want|need|would like)"
    r"(?: that| to have)?[ :,]*$|"
    r"\b(?:must|should) (?:solve|verify|check)[ :]*$|\bwe (?:\w+ )?solve[ :]*$|"
    r"\b(?:stop|terminate|halt|complete)s? (?:\w+ ){,2}when[ :,]*$|"
    r"\b(?:only when|equality (?:\w+ ){,3}when|subject to)(?: the(?: \w+){,2})?[ :,]*$|"
    r"\b(?:when|if) the following (?:\w+ ){,2}(?:conditions?|inequalit\w+) \w+[^.]*\W*$|"
    r"\b(?:until|"
    r"solv(?:e|ing) the (?:\w+ ){,2}(?:equations?|system)|"
    r"(?:need|want|have) to (?:show|prove|verify|check)\b.*\bi\.e\.,?(?: show)?(?: that)?)[ :,]*$"
)
_REQUIRED = re.compile(r"\bwe (?:\w+ )?(?:require|impose|demand|insist)(?: that)?[ :,]*$")
_UNDER = re.compile(  # a claim that only mentions conditions, or says that they are met
    r"\b(?:given|with(?:out)?|of) (?:\w+ ){,3}(?:conditions?|constraints|problem)\W*$|"
    r"\b(?:under|satisf(?:y|ies)|we have|achieves|dual|(?:optimality|order) condition)\b|\bthen\W*$"
)
_DEFINED = re.compile(
    r"\b(?:defined(?: for [x=∈])?|define (?:(?!we |then |and )[^ ,]+ ){1,10})"
    r"\s?(?:as|by|to be)(?: follows)?[ :,]*$"
)
_RULE = re.compile(
    r"\b(?:updates?|update rule|choices)(?: for [\w ]+)? (?:is|are)(?: given by)?[ :]*$"
)
_LEAST = re.compile(r"\bthe (?:smallest|largest|first|last) [^,]{,40} such that[ :]*$")
_WHEN = re.compile(r"\bwhen(?:ever)?[ :,]*$")
_OPEN_IF = re.compile(r"\b(?:if|suppose|assume)\b(?!.*\b(?:then|we)\b)")
_OPERATIONS = commands("sqrt nabla partial log ln exp max min sup inf Pr frac sum prod int lim det")


def lead(
    before: Sentence | None, after: Sentence | None, block: Block | None, is_last: bool
) -> Role:
    """What the words and the block make of a display, which may be the last of its block."""
    genre = block.genre if block else None
    words, following = leading_words(before), after.text if after else ""
    words = "" if words.endswith(".") else words
    words = _RANGE_AT_END.sub(r"\1", words)
    cues = list(_CUE.finditer(words))
    if genre == Genre.ASSUMPTION:
        return Role.ASSUMPTION
    if genre == Genre.DEFINITION or _CALLING.search(words):
        is_condition = any(each.lastgroup in ("assuming", "having", "goal") for each in cues)
        is_condition |= bool(_SOLVING.search(words))
        return Role.GOAL if is_condition and not is_defining(words) else Role.DEFINITION
    if genre == Genre.ALGORITHM:
        return Role.DEFINITION
    if _STATIONARY.search(words) and genre != Genre.THEOREM:
        return Role.GOAL  # an equation to solve, or its solution
    is_setting = _is_setting(words, block, is_last)
    role = _cued(cues, words) if cues else Role.DEFINITION if is_setting else Role.STEP
    if role == Role.ASSUMPTION and _is_criterion(cues, words, following):
        role = Role.GOAL if genre != Genre.THEOREM else role
    if role == Role.STEP and _SUPPOSED.match(words):
        role = Role.ASSUMPTION
    if role == Role.STEP:
        role = _described(words, following, genre == Genre.THEOREM)
    if genre == Genre.THEOREM and (role == Role.GOAL or (role == Role.ASSUMPTION and is_last)):
        return Role.STEP  # a theorem that assumed its conclusion would prove itself
    return role


def _is_setting(words: str, block: Block | None, is_last: bool) -> bool:
    if block:
        return block.genre == Genre.THEOREM and not is_last and bool(_GENERATING.search(words))
    is_presented = _SETTING.search(words) or _NAMED_THING.search(words)
    return bool(is_presented and not is_working_out(words))


def _is_criterion(cues: list[re.Match[str]], words: str, following: str) -> bool:
    """As in "the bound holds if ...", which does not suppose it."""
    cue = [each for each in cues if each.lastgroup != "having"][-1]
    is_condition, main = (
        cue[0] in ("if", "provided", "whenever", "as long as"),
        words[: cue.start()],
    )
    is_late = not _CLAUSE_START.search(main)
    return bool(is_condition and is_late and not re.match(r"\W*(?:then|we)\b", following))


def leading_words(before: Sentence | None) -> str:
    """A sentence that points ahead leads to the display, even if it ends in a full stop."""
    parts = before.parts if before else ()
    words = "".join(e if isinstance(e, str) else _mark(e) for e in parts).lower().strip()
    return words.rstrip(".") if _AHEAD.search(words) else words


def is_deriving(words: str) -> bool:
    """They say that what follows is drawn from something, or may be."""
    return bool(_DERIVING.search(words))


def is_concluding(words: str) -> bool:
    """They say so plainly."""
    return bool(_CONCLUDING.search(words))


def is_working_out(words: str) -> bool:
    """They draw a rule from another, or apply it to a case."""
    return bool(_WORKED_OUT.search(words))


def is_claiming(words: str) -> bool:
    """They end as a claim starts."""
    return bool(_CLAIMING.search(words))


def is_listing_conditions(words: str) -> bool:
    is_claimed = any(each.search(words) for each in (_DRAWING, _CLAIMING, _UNDER))
    return bool(_LISTING.search(words)) and not is_claimed


def is_defining(words: str) -> bool:
    """In so many words, whatever stands on the left."""
    is_rule = _RULE.search(words) and not (is_deriving(words) or is_working_out(words))
    return bool(is_rule or _DEFINED.search(words))


def _described(words: str, following: str, is_stated: bool) -> Role:
    """By what the words call it, or by how its sentence goes on."""
    if _OPEN_IF.search(words) and re.match(r"\W*then\b", following):
        return Role.ASSUMPTION
    if is_stated:
        return Role.ASSUMPTION if _WHEN.search(words) and following[:1].islower() else Role.STEP
    if _WANTED.search(words):
        return Role.GOAL
    is_called = words.endswith("such that") and _CALLING.match(following)
    is_named = _CONDITIONS.search(words) and not (_DRAWING.search(words) or _UNDER.search(words))
    if is_called or is_named:
        return Role.GOAL
    return Role.CONDITION if _REQUIRED.search(words) or _LEAST.search(words) else Role.STEP


def _cued(cues: list[re.Match[str]], words: str) -> Role:
    *earlier, kind = [each.lastgroup for each in cues]
    rest = words[cues[-1].end() :].strip()
    is_typed = "∈" in rest and not cues[-1][0].startswith(("defin", "consider", "introduc"))
    is_spent = ("=" in rest or is_typed) and not _OPEN_END.search(rest)  # on a formula in the line
    is_far = len(rest.split()) > MAX_WORDS and not _OPEN_END.search(rest)
    if kind == "goal" and re.search(_SHOWING, cues[-1][0]) and rest.startswith("that"):
        return Role.GOAL
    is_pointing = _POINTING.search(rest) or (kind == "updating" and len(rest.split()) <= 1)
    if is_spent or is_far or ";" in rest or (rest.endswith(",") and not is_pointing):
        return Role.STEP
    if kind == "having" and earlier[-1:] == ["goal"] and re.search(_SHOWING, cues[-2][0]):
        return Role.GOAL
    if kind == "having":
        is_chosen = "step" not in earlier and {"naming", "assuming"} & {*earlier}
        is_clause = cues[-1][0] != "satisfies" or ("assuming" in earlier and "," not in words)
        is_clause &= not _NEW_SUBJECT.search(words)
        return Role.ASSUMPTION if is_chosen and is_clause else Role.STEP
    if kind == "assuming":
        is_over = bool(_NEW_SUBJECT.search(rest) or _MAIN_CLAUSE.search(rest))
        is_over = is_over or ("," in rest[:-1] and not _OPEN_END.search(rest))
        return Role.STEP if is_over else Role.ASSUMPTION
    is_rule = "following" in words or not ("step" in earlier or _USING.search(words))
    is_rule |= cues[-1][0] == "repeat" or bool(re.search(r"\bdefined by the [a-z ]+\W*$", words))
    is_rule |= "step" not in earlier and bool(_BY_THE_RULE.search(words))
    is_rule |= earlier[-1:] == ["naming"] and cues[-1][0].startswith("step")
    is_rule &= not is_working_out(words)
    is_means = cues[-1][0] in _MEANS and rest.strip(":") and not _OPEN_END.search(rest)
    if kind == "naming" and (is_means or re.search(r"\w+ing that\W*$", rest)):
        return Role.STEP  # as in "introducing signs changes nothing:"
    if kind == "naming" or (kind == "updating" and is_rule):
        return Role.STEP if _BACKWARD.search(rest) else Role.DEFINITION
    return Role.GOAL if kind == "goal" else Role.STEP


def _mark(formula: Tokens) -> str:
    """A formula stands as `=` if it is a statement, and as `∈` if that only gives a type."""
    signs = {each.text for each in formula} & {*RELATIONS}
    return "=" if signs - {r"\in", r"\to", r"\rightarrow"} else "∈" if signs else "x"


def role_of(led: Role, left: Tokens, sign: Tokens, is_first: bool, block: Block | None) -> Role:
    """A definition must also look like one."""
    is_signature = spelled(sign) in _ARROWS and any(each.text in (":", r"\colon") for each in left)
    if spelled(sign) in _DEFINING or is_signature:
        return Role.DEFINITION
    if led == Role.CONDITION and not is_first and spelled(sign) == "=":
        return Role.STEP  # it works the condition out
    if led != Role.DEFINITION:
        return led
    if is_first and spelled(sign) in ("=", r"\equiv", r"\in", r"\sim") and is_name(left):
        return Role.DEFINITION
    is_setting = block is not None and block.genre in (Genre.DEFINITION, Genre.ALGORITHM)
    return Role.GOAL if is_setting and is_first else Role.STEP


def is_name(tokens: Tokens) -> bool:
    """A symbol, perhaps with scripts and arguments."""
    outer, depth = [], 0
    for each in tokens:
        depth -= each.text in ("}", ")", "]")
        if depth == 0:
            outer.append(each)
        depth += each.text in ("{", "(", "[")
    text = source(tuple(each for each in outer if each.text != " "))
    return len(text) < 60 and bool(_NAME.fullmatch(text)) and outer[0].text not in _OPERATIONS
