"""English that bears on a step without being a fact. What is not listed as harmless is not."""

import re

from ..document.parts import ITEM

PLAIN = frozenset(
    "let be is are an a the and with satisfy satisfies satisfying such that suppose assume if for "
    "all every each any then we have it holds where given fix also now define set write writing "
    "two both under ref in following moreover further furthermore consider hence thus therefore so "
    "finally next first second clearly get obtain gives yields note observe put".split()
)
ANNOUNCING = re.compile(  # as harmless as the plain words, but only in these phrases
    r"\b(?:the following (?:inequalit\w+|bounds?|identity|estimate|relation|equality)"
    r"(?: holds?| is true)?|one has|there holds|"
    r"for (?:all|any|every|each) (?:two )?(?:point|round|iteration|step|time)s?(?= §))"
)
REFERRING = frozenset(  # the words with which a theorem names its assumptions and its algorithm
    "assumption assumptions hold algorithm iterates sequence generated produced by of run".split()
)
WORKING = re.compile(  # a clause that only says what is being computed
    r"(?:(?:we|now|then|first|next|finally|and|thus|hence|so),? )*(?:expand|writ|rewrit|unroll|add|"
    r"multipl|divid|comput|calculat|rearrang|simplif|bound|collect|factor|complet|telescop|subtract|"
    r"a direct|term by term)(?!.*\b(?:is|are|be|has|which|whose|when|if|near|at|only)\b)"
)
BLANKET = re.compile(r"\b(?:all|every|throughout|always|assum\w+|suppos\w+|convention)\b", re.I)
TURNING = re.compile(  # it ends a supposition
    rf"{ITEM}|\b(?:otherwise|conversely|converse|(?<!this )(?<!that )cases?|in general|"
    r"similar\w*|remaining|"
    r"other (?:hand|direction)|contradict\w+|impossible|absurd|"
    r"(?:if|suppose|assume) not|(?<!what )else|opposite|not (?:so|true)|regime|"
    r"(?:this|that|condition|assumption) (?:fails|does not hold|is violated)|"
    r"remains to (?:treat|consider|handle|deal)|for (?:larger|smaller|negative|other)|"
    r"inducti(?:on|ve)|(?:for|treat|to|the) general|cannot be(?=\W*$)|"
    r"(?:assume|suppose) the (?:claim|result|statement)|without (?:that|this)|conclu\w+)\b|"
    r"\(\$\\(?:Leftarrow|impliedby)\$\)|"
    r"\b(?:consider (?:now|next)|(?:now|next),? consider) \$[^$]*(?:[<>]|\\[lg]eq?\b)",
    re.I,
)
LABELLING = re.compile(rf"^{ITEM}\W*\$|\b(?<!this )(?<!that )(?<!which )cases?\b.{{,200}}\$")
SPECIALISING = re.compile(r"\b(?:warm-? ?up|(?:base|special|simplest) case)\b", re.I)
PIECEWISE = re.compile(r"\b(?:extended|outside|elsewhere)\b")
ADDING = re.compile(  # a supposition that leaves the one before as it is
    r"(?:assume|suppose) (?:also|further|in addition|moreover)\b|"
    r"(?:further|furthermore|moreover|in addition),? (?:assume|suppose)\b",
    re.I,
)
TRANSFORMING = re.compile(  # it works on the last display, and so under the same conditions
    r"(?:(?:now|then|finally),? )?(?:by |after )?(?:rearranging|summing|dividing|multiplying|"
    r"telescoping|unrolling|iterating|simplifying|squaring|expanding|cancell?ing|subtracting|"
    r"exponentiating|taking (?:the )?(?:expectation|log|square root))",
    re.I,
)
CONTINUING = re.compile(
    r"(?:hence|thus|therefore|then|so|consequently|it follows|"
    r"this (?:implies|gives|yields|means|shows))\b",
    re.I,
)
WIDENING = re.compile(
    r"\b(?:all|any|every|each|both|either|always|arbitrary|regardless|whole|entire|"
    r"symmetry|remov\w+|drop\w*)\b(?! sides)"
)
_HOLDING = r"(?:(?:which )?(?:holds?(?: true)?|is (?:true|valid|satisfied)),? )?"
_IF = r"(?:for|if|when(?:ever)?|provided|as long as|assuming|under the (?:condition|constraint))\b"
RESTRICTING = re.compile(rf"\W*{_HOLDING}{_IF}")  # a condition on the display before it
RANGING = re.compile(rf"{_HOLDING}for\b")
NARROWING = re.compile(  # it may be such a condition, and so can only weaken the display
    r"\W*(?:which (?=holds|is (?:true|valid)))?"
    r"(?:(?!(?:and|so|then|thus|hence|we|where|which|since|because|by|using|equality|tight)\b)"
    rf"(?:[a-z]+|\$[^$]*\$),? ){{,8}}?(?:{_IF}|under\b)"
)
ELSE = re.compile(r"\W*(?:otherwise|else|if not|in the (?:other|opposite|remaining) case)\b", re.I)
OTHERWISE = re.compile(r"\b(?:otherwise|else|if not)\b", re.I)
EXPLAINING = re.compile(
    rf"{RESTRICTING.pattern}|\W*(where|since|because|as|using|with(?! equality)|by|Where|"
    r"(?:after|upon) (?:setting|choosing|taking|picking)|due to|thanks to|"
    r"which (?:follows|holds|uses|is (?:true|due))|from the fact|"
    r"recalling|noting|given that|"
    r"Here(?=,? (?:we (?:define|write|set|denote) )?\$[^$=]{,40}=)|"
    r"(?:choosing|setting|taking|once we (?:choose|set|take))(?= \$[^$]*\$\.$))\b"
)
_PART = (
    r"the (?:(?:first|second|third|fourth|last|final|above)(?: (?:step|line|(?:in)?equality))?|"
    r"(?:in)?equality)"
)
_LABEL = r"(?:step |inequality )?\(\w{1,3}\)"
JUSTIFYING = re.compile(  # a sentence of its own that gives the reasons for the display before it
    rf"\W*(?:here,? |note that )?(?:(?:{_PART}|{_LABEL}|this) (?:follows|holds|uses|used|comes|"
    r"is (?:due|because|since|by|from|true|obtained|a consequence))|"
    rf"(?:(?:in|for) (?:{_PART}|{_LABEL}),? |(?<=here ))we (?:use|assumed?)|"
    rf"(?:(?:in|for) (?:{_PART}|{_LABEL}),? )?we(?: have)? used)\b",
    re.I,
)
STANDING = re.compile(  # the authors' own assumption, and not one that they report
    r"\W*(?:let|suppose|assume|denote|where|here|"
    r"(?:\w+ ){,3}we (?:assume|consider|suppose|denote))\b",
    re.I,
)
_SOLUTION = r"(?:solution|minimi[sz]er|optimum)"
REDESCRIBING = re.compile(  # the name in one of its groups now stands for something else
    rf"\b(?:{_SOLUTION}|general|arbitrary)(?: (?!of|to|for)\w+){{,2}} §(\d+)|"
    rf"§(\d+) (?:is|be|denotes?) (?:\w+ ){{1,2}}{_SOLUTION}"
)
CHRISTENING = re.compile(
    r"§\d+,? (?:is|are|denotes?|denoting|represents?) (?:the|our|its|called)\b"
)
PRESENTING = re.compile(
    r"\b(?:output|return|compute|form the \w+|introduce(?: the \w+)?) $|"
    r"^the (?:(?!optim|m[ia][nx]im|best|final)[a-z-]+ ){,2}"
    r"(?:risk|loss|error|regret|objective|lagrangian|residual|gap|estimator) (?:is|is given by) $"
)
ALTERNATIVES = re.compile(r"\b(?:one|either|any) of the (?:following|two)\b", re.I)
SOMEWHERE = re.compile(  # what is assumed beside such words is not for all points
    r"\b(?:set|domain|ball|region|neighbou?rhood|local\w*|near|initial\w*|trajectory|iterates?)\b",
    re.I,
)
BORROWING = re.compile(  # a theorem takes over the hypotheses of another
    r"(?:(?P<all>\b(?:under|in|with|assume|suppose|let|consider) (?:that )?(?:all )?the (?:same )?"
    r"(?:assumptions?|conditions|hypothes[ei]s|setting|setup) (?:of|in|as in|from))|"
    r"§\d+ (?:be |are |is )?(?:defined )?as in) (?:\w+ ?)?\(?\[ref\]"
)
ALTERING = re.compile(
    r"\b(?:except|but|replac\w+|instead|without|not|or|fails?|in (?:place|lieu)|modifi\w+|"
    r"relax\w+|drop\w*)\b"
)
EARLIER_RESULT = re.compile(  # as a reason, and not as what is being proved
    r"\b(?:by|from|using|use|apply(?:ing)?|combining|putting|with) "
    r"(?:the|this|these|our) (?:(?:above|previous|preceding|last|two) ){,2}"
    r"(?P<kind>lemma|claim|proposition|theorem|corollary|fact)(?P<plural>s)?\b"
    r"(?! (?:that|of|below))"
)
ONE_ITEM = re.compile(r"\[ref\] ?[.-]?\((?:[a-z]|[ivx]+|\d)\)")
SPANNING = re.compile(r"\[ref\]\)? ?(?:-+|–|to|through) ?(?:\w+ )?\(?\[ref\]")
THIS_PART = re.compile(r"\b(?:this|the) (?:(?:sub)?section|chapter|lecture|proof|example)\b")
PROVING = re.compile(  # it starts a proof that has no environment
    r"\W*(?:to (?:prove|see|show) (?:this|why|it|the (?:claim|theorem|lemma))|proof\b|"
    r"(?:the|its) proof (?:is|goes|follows|proceeds|starts|begins)|(?:we|let us|let's) "
    r"(?:now |will )?prove (?:this|it|the (?:claim|theorem|lemma)))",
    re.I,
)
PROJECTING = re.compile(
    r"non-?expansi|pythagor|projection (?:lemma|theorem|property|inequality)|"
    r"propert\w+ of (?:the )?projection",
    re.I,
)
EXCHANGING = re.compile(
    r"\b(?:(?:ex|inter)chang|swap|switch|revers)\w* (?:the roles?|§\d+(?: and |,| with))|"
    r"\broles? of §\d+(?: and §\d+)? (?:(?:ex|inter)changed|swapped|switched|reversed)"
)
_POINTS = r"\$[a-z](?: ?, ?[a-z])*(?: ?\\in ?\\mathbb ?\{?R\}?(?:\^\{?\w\}?)?)?\$"
FOR_ALL_POINTS = re.compile(rf"for (?:all|any|every) {_POINTS}(?:(?:,| and) {_POINTS})*\.")
WRITING_OUT = re.compile(  # it leads to a function's formula, and singles out no point
    r"^(?!.*\b(?:at|optim(?:um|al)|solution|feasible|such|some|exists?|there|if|when|this|since|on|near)\b)"
    r".*\b(?:(?:re)?written as|expressed as|given by|by definition|becomes|is)[ :,]*$",
    re.I,
)
CONDITIONALLY = re.compile(  # what is derived after such words is not for every round, or point
    r"\b(?:if|when(?:ever)?|otherwise|cases?|with (?:[^.]* )?probability|after the|"
    r"(?:at|on|in) (?:an?|the|each|every|any|such) "
    r"(?:[\w-]+ ){1,2}(?:round|iteration|step|phase)s?|"
    r"on an? mistake|every \$[^$]*\$ (?:steps|rounds|iterations)|(?:each|every) \w+ (?:that|who)|"
    r"(?:chosen|selected|played|picks? an?) (?:arm|coordinate|action|expert|index)|"
    r"(?:at|on|in|for) (?!all |both |two )[a-z-]+ (?:rounds|iterations|steps|phases))\b",
    re.I,
)
WHOLE_WORK = re.compile(r"\b(?:paper|work|notes|course|book|appendix)\b")
ASSUMING_A_LIST = re.compile(
    r"(?:suppose|assume)(?: that)? the following(?: (?:conditions|assumptions))?"
    r"(?: holds?| are satisfied)?[:.]$",
    re.I,
)
DRAWING = re.compile(r"\b(which(?! follows| holds| uses| is true| is due)|so|hence|thus|and we)\b")
REASON = re.compile(
    r"\b(because|since|using|use[sd]?|by|from|follows?|due|thanks|appl\w+|recall\w*|induct\w+|"
    r"plug\w*|substitut\w+|combin\w+|choice|above|previous|assum\w+|definition|know|sum\w+)\b",
    re.I,
)
SOMETIMES = re.compile(  # what such a sentence says of an index is not for all its values
    r"\b(?:some|one|exists?|certain|odd|even|large|small|eventually|infinitely|most|except|many)\b"
    r"(?<!to one)"
)
NOTATION = re.compile(r"\b(?:throughout|denotes?|we (?:use|write)|all|notation|stands)\b", re.I)
OTHER_BASE = re.compile(r"\bbase[- ]\W?(?:2|10|two|ten)\b|\bbinary log", re.I)
INDEFINITE = re.compile(  # a marked inner product may then be negative, or not symmetric
    r"\b(?:indefinite|negative[- ](?:semi-?)?definite|negative eigenvalue|bilinear|skew|"
    r"(?:a|anti-?|non-?)symmetric|lorentz|minkowski (?:sp|inner|metric|form)|kre[iĭ]n|"
    r"pseudo-?(?:euclid|riemann|inner)|(?:any|arbitrary) (?:\w+ )?matri|"
    r"not (?:\w+ ){,3}(?:positive[- ](?:semi-?)?definite|(?:semi-?)?definite|psd|symmetric))",
    re.I,
)
