"""The words with which a paper turns away from what it said."""

import re

from .slots import LIST

_LACKING = (
    r"\b(?:non[- ]?|(?:not|no longer|without|beyond|drop\w*|remov\w+|relax\w*) (?:\S+ ){,4}?)"
)
_WEAKLY = r"\b(?:weak(?:ly)?|quasi|star|pseudo|geodesic(?:ally)?)[- ]?convex"
_NEEDLESS = r"\w* (?:\w+ )?(?:can be|is) (?:removed|dropped|relaxed|weakened|not needed)"
GIVING_UP = {  # the words after which a property is no longer taken for granted
    what: re.compile(rf"{_LACKING}{stem}|{stem}{_NEEDLESS}|{weaker}", re.I)
    for what, stem, weaker in [
        ("convex", r"(?<!strongly )(?<!strong )(?<!strictly )convex", _WEAKLY),
        (
            "strongly convex",
            r"(?:strong(?:ly)?[- ])?convex",
            rf"{_WEAKLY}|\b(?:merely|only|just|the) convex(?: case|\b(?! \w))",
        ),
        ("concave", "concav", r"\bquasi-?concav"),
        ("smooth", "smooth", r"\bh\S{1,4}lder[- ](?:contin|smooth)|\brelative(?:ly)?[- ]smooth"),
        ("lipschitz", "lipschitz", r"\bh\S{1,4}lder[- ]contin"),
        ("symmetric", "symmetr", r"\basymmetric"),
    ]
}
PROPERTY = re.compile(r"convex|concav|smooth|lipschitz|symmetr", re.I)
KEEPING_ONLY = re.compile(
    r"\b(?:only assumed? |we (?:now )?(?:only (?:use|need)|assume only) )", re.I
)
_INEXACT = r"(?:stochastic|noisy|inexact|approximate|estimat\w+|sampled|mini-?batch)"
_IN_PLACE = r"(?:instead|in (?:lieu|place) of|rather than|replac\w+|substitut\w+|only)"
INEXACT_GRADIENT = re.compile(
    rf"^(?=.*\b{_INEXACT})(?=.*\b{_IN_PLACE}\b).*(?:gradient|nabla)", re.I
)
INEXACT_METHOD = re.compile(rf"\b(?:{_INEXACT}\b.*gradient|sgd\b)", re.I)
METHOD = re.compile(  # with no group, it is the plain one
    r"\b(?:(?P<projected>projected)|(?P<proximal>proximal)|(?P<mirror>mirror)|"
    r"(?P<momentum>momentum|heavy[- ]ball|accelerat\w+|nesterov)|(?P<newton>newton)|"
    r"(?P<conjugate>conjugate gradient)|(?P<coordinate>coordinate descent)|"
    r"(?P<conditional>frank-+wolfe|conditional gradient)|(?P<adaptive>adagrad|adam|rmsprop)|"
    r"(?P<clipped>clipp(?:ed|ing))|(?P<signed>sign(?:ed)? (?:gradient|descent))|"
    r"(?P<scaled>normali[sz]ed gradient|natural gradient|preconditioned)|"
    r"(?P<decaying>weight decay)|(?P<extra>extra-?gradient|optimistic gradient)|"
    r"gradient (?:descent|method))",
    re.I,
)
MODIFYING = re.compile(
    r"\bwe now (?:add|clip|modify|project|normali[sz]e|replace)\b|\bfollowed by a projection", re.I
)
CONTRASTING = re.compile(r"\W*(?:while|whereas)\b", re.I)
RETUNING = re.compile(
    r"\b(?:doubl|halv|increas|decreas|chang)e the (?:step[- ]?size|learning rate)|"
    r"\bstep[- ]?size exceeds",
    re.I,
)
SWITCHING = re.compile(r"\bswitch(?:es)? to\b|\bnow \w+ the [\w-]+ (?:loss|objective)\b", re.I)
OF_A_FUNCTION = re.compile(r"(?<!the) (?:loss(?:es)?|objectives?)$", re.I)  # in a heading
_NOT_YET = (
    r"^(?!.*\b(?:later|future|below|will|can|could|(?<!this )(?:section|appendix|chapter)) (?!now))"
)
_TURNING_TO = (
    r"\b(?:turn|move|pass|proceed|extend|generali[sz]e|allow|consider|treat|handle|study)s?"
    r"(?: \w+){,6}? "
)
_GENERAL = r"(?:general|arbitrary)\b"
GENERALISING = re.compile(
    rf"{_NOT_YET}(?=.*\b(?:now|next|finally|this section)\b).*{_TURNING_TO}(?<!in ){_GENERAL}", re.I
)
GENERAL_HEADING = re.compile(rf"(?:^|\b(?:the|to|for|of|with) ){_GENERAL}", re.I)
UNBOUNDING = re.compile(
    rf"{_NOT_YET}.*(?:(?:{_TURNING_TO}|(?:possibly|may (?:now )?be|are now) )unbounded|"
    r"\b(?:no longer|not necessarily|need not be|without|drop\w*|remov\w+) (?:\w+ ){,4}?bounded)",
    re.I,
)
UNBOUNDED_HEADING = re.compile(r"\bunbounded|\bheavy[- ]tail|\bwithout (?:\w+ ){,2}bounded", re.I)
DROPPING = re.compile(
    rf"{_NOT_YET}.*\b(?:we|us|now|next) (?:drop|remove|relax|lift|dispense with|"
    r"no longer (?:make|impose|require|need)) (?:\S+ ){,3}?(?:assum|restrict|condition|hypothes)|"
    r"\bwe no longer (?:assume|suppose)",
    re.I,
)
ANEW = re.compile(r"\b(?:now|instead|henceforth|hereafter|in what follows|redefin\w+)\b")
CHANGING = re.compile(
    r"\b(?:instead|from (?:now|here) on|henceforth|hereafter|in what follows|switch\w*|"
    r"chang(?:e|ing)|now (?:use|run)|in (?:this|the rest of the) (?:sub)?section)\b"
)
DESCRIBING = re.compile(
    rf"\b(?:write|use) ({LIST}) (?:for|to denote)\b|\bdenote by ({LIST})|"
    rf"({LIST}) (?:now )?(?:denotes?|stands? for|be(?= (?:the|an?|any|arbitrary|general)\b))"
)
CHOOSING = re.compile(r"\bwe (?:take|choose|pick|set|use)\b")
FREEING = re.compile(
    r"\b(?:any|arbitrary) (?:[\w-]+ ){1,3}§\d+|§\d+ is (?:a free|chosen by|arbitrary)\b"
)
CALLING = re.compile(r"§\d+ is the\b")
WIDE = re.compile(r"\b(?:be|denotes?) (?:an? )?(?:any|arbitrary|general)\b")
RECALLING = re.compile(r"\[ref\]|\b(?:above|before|recall|again|defined|generated|produced)\b")
