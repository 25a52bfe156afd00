"""A script that is neither an index nor a label is an argument, as in x_{S_j} and f_{θ'}(x).

The name becomes a function of it, of which nothing is known. That holds whatever the script means.
"""

from dataclasses import replace

from ...reading.latex.atoms import CLOSING
from ...reading.latex.names import GREEK, SLOT, Name
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import is_word, label_of, split
from .iterates import is_round
from .letters import ARMS, COUNTERS, DISTANCES, EXTREMES, FACTOR_LETTERS, FUNCTION_LETTERS, ITERATES

_POINTS = (*map(Name, "uwxyz"),)  # at which a divergence is centred, as in V_x(y)
_ARMS = (*map(Name, ARMS),)


def with_parameters(syntax: Syntax) -> Syntax:
    found = _raised_after(syntax) or _applied(syntax) or syntax
    found = found.with_parts(*map(with_parameters, found.parts))
    return (found.kind == "gradient" and _sloped(found.parts[0])) or found


def _sloped(value: Syntax) -> Syntax | None:
    """∇f_ξ(x) is a function of its own, and no gradient in its first argument, which ξ now is."""
    if value.kind in ("sup", "transposed"):
        inner = _sloped(value.parts[0])
        return inner and value.with_parts(inner, *value.parts[1:])
    head = value.parts[0] if value.kind == "call" else value
    if head is value or head.name.form[:1] not in ("_", "^"):
        return None
    name = head.name._replace(letter="∇" + GREEK.get(head.name.letter, head.name.letter))
    return value.with_parts(replace(head, name=name), value.parts[1])


def _raised_after(call: Syntax) -> Syntax | None:
    """λ_max^2(A) and d^2(x, y) are squares, but Q^2(s, a) may be a second Q."""
    if call.kind != "call" or (head := call.parts[0]).kind != "sup" or head.parts[1].names():
        return None
    is_power = head.parts[0].kind == "sub" and head.parts[0].parts[1].name.letter in EXTREMES
    letter, brackets = _letter(head.parts[0]), call.parts[1]
    is_measure = letter in DISTANCES or (letter not in GREEK and len(letter) > 1)
    is_value = brackets.parts[1:] or (letter == "sigma" and _is_symbol(brackets.parts[0]))
    is_power |= head.parts[1].text == "2" and is_measure and bool(is_value)
    value = call.with_parts(head.parts[0], call.parts[1])
    return head.with_parts(value, head.parts[1]) if is_power else None


def _applied(syntax: Syntax) -> Syntax | None:
    head, brackets = syntax.parts if syntax.kind == "call" else (syntax, None)
    above = _above(head, brackets)
    lower = head.parts[0] if above else head
    base, *below = lower.parts if lower.kind == "sub" else (lower,)
    if base.kind != "name" or base.name.form or base.name.letter in ("E", "O"):
        return None
    is_nested = brackets and brackets.text == "(" and any(map(_is_compound, brackets.parts))
    if base.name.letter == "I" and not is_nested:  # an identity or an indicator
        return None
    is_mixed = below[1:] and any(map(_is_greek, below))
    is_centred = brackets and base.name.letter in "BDV" and below[:1] and below[0].name in _POINTS
    parameters = (e for e in below if _is_parameter(e) and not _is_arm(base, e))
    if not (above or is_nested or is_mixed or is_centred or any(parameters)):
        return None
    if brackets and not _is_arguments(base.name, brackets):
        return None  # the name alone is the function
    written = [
        ("_{", below, "}"),
        ("^{", above, "}"),
        ("(", brackets.parts if brackets else (), ")"),
    ]
    slots = [[_slots(e, start != "(") for e in parts] for start, parts, _ in written]
    if above and _is_abbreviation(lower, above[0]):
        slots[1] = [(label_of(above), [])]
    form = "".join(
        start + ", ".join(shown for shown, _ in own) + end
        for (start, _, end), own in zip(written, slots, strict=True)
        if own
    )
    arguments = tuple(each for own in slots for _, parts in own for each in parts)
    function = replace(base, name=base.name._replace(form=form))
    listed = Syntax("brackets", syntax.token, "(", arguments)
    return Syntax("call", syntax.token, "", (function, listed)) if arguments else function


def _slots(part: Syntax, is_script: bool) -> tuple[str, list[Syntax]]:
    """How it is written, and the arguments in it."""
    if part.kind == "brackets" and part.text in CLOSING:
        inner = [_slots(each, is_script) for each in part.parts]
        listed = part.text + ", ".join(shown for shown, _ in inner) + CLOSING[part.text]
        return listed, [each for _, own in inner for each in own]
    if _is_composition(part):
        return " ∘ ".join(SLOT * len(part.parts)), [each.parts[0] for each in part.parts]
    if part.kind == "span":
        return f"{SLOT}:{SLOT}", list(part.parts)
    is_latin = all(e == Name(e.letter) and e.letter not in GREEK for e in part.names())
    if is_script and is_latin and is_word(part):
        return "".join(each.name.letter for each in split([part])), []
    return SLOT, [part]


def _is_arm(base: Syntax, script: Syntax) -> bool:
    """As I_t is in μ_{I_t}: an index, as i is in μ_i."""
    is_played = script.kind == "sub" and script.parts[0].name in _ARMS
    return is_played and base.name.letter in ("mu", "Delta", "ell", "l", "r")


def _is_compound(argument: Syntax) -> bool:
    is_tuple = argument.kind == "brackets" and argument.text == "(" and argument.parts[1:]
    return bool(is_tuple) or _is_composition(argument)


def _is_composition(syntax: Syntax) -> bool:
    return syntax.kind == "product" and all(each.text == "∘" for each in syntax.parts[1:])


def _is_arguments(name: Name, brackets: Syntax) -> bool:
    """As opposed to a factor. If in doubt they are, as a product is a function too."""
    is_factor = name.font == "bf" or name.letter in FACTOR_LETTERS - {"L"}
    return not (is_factor and brackets.parts[0].kind == "sum" and not brackets.parts[1:])


def _above(head: Syntax, brackets: Syntax | None) -> tuple[Syntax, ...]:
    """The superscript, if it is no power, no transpose and no index of a sequence."""
    if head.kind != "sup":
        return ()
    base, script = head.parts
    if base.name == Name("e") or script.name == Name("T"):
        return ()
    if script.kind == "brackets" and script.text == "(":
        inside = script.parts[0]
        is_named = inside.kind in ("name", "sub", "call") and not _is_counted(inside)
        return (script,) if script.parts[1:] or is_named else ()
    points = brackets.parts if brackets and brackets.text == "(" else ()
    if _letter(base).isupper():  # as in V^k(s^k), but a rate stands before (g^k)^2 too
        points = tuple(
            e.parts[0] if e.kind == "sup" and is_round(e.parts[1]) else e for e in points
        )
    is_lone = points and all(map(_is_symbol, points))
    is_label = script.kind == "name" and is_word(script)
    is_label |= is_word(script) and all(e.letter.isupper() for e in script.names())
    is_label |= base.kind in ("name", "sub") and _is_abbreviation(base, script)
    is_own = brackets and base in [each for part in brackets.parts for each in part.walk()]
    is_numbered = script.kind == "number" and _letter(base) not in ("A", "C", "M")
    is_head = is_lone and not is_own and (script.names() or is_numbered or _may_be_function(base))
    is_of_several = brackets and brackets.parts[1:]
    return (script,) if is_label or is_head or is_of_several or _is_odd_round(base, script) else ()


def _may_be_function(base: Syntax) -> bool:
    """As in f^2(x) and J_F^{-1}(x), but not in A^{-1}(x)."""
    return _letter(base) in (*FUNCTION_LETTERS, "J")


def _letter(base: Syntax) -> str:
    return (base.parts[0] if base.kind == "sub" else base).name.letter


def _is_abbreviation(base: Syntax, script: Syntax) -> bool:
    """As in w^e and x_t^{ag}."""
    letters = [each.name.letter for each in split([script])]
    is_run = letters[1:] and all(len(each) == 1 for each in letters)
    is_product = {*letters} <= {*COUNTERS, *"pq"} or {*letters} <= {*"abc"}
    return script.name == Name("e") or bool(is_run and not is_product and _letter(base) in ITERATES)


def _is_odd_round(base: Syntax, script: Syntax) -> bool:
    """As in x^{k + 1/2} and x^{k_j}."""
    first = script.parts[0].parts[0] if script.kind == "sum" else script
    is_picked = first.kind == "sub" and first.parts[0].name.letter in ("k", "t")
    is_between = _is_counted(first) and _is_parameter(script)
    return base.name.letter in ITERATES and (is_picked or is_between)


def _is_symbol(syntax: Syntax) -> bool:
    return (syntax.parts[0] if syntax.kind == "sub" else syntax).kind == "name"


def _is_counted(script: Syntax) -> bool:
    return script.kind == "name" and script.name.letter in COUNTERS and not script.name.font


def _is_greek(script: Syntax) -> bool:
    return any(each.letter in GREEK and each.letter not in COUNTERS for each in script.names())


def _is_parameter(script: Syntax) -> bool:
    if script.kind == "name":
        name = script.name
        is_marked = (name.accent or name.marks) and (name.font or name.letter not in COUNTERS)
        return bool(is_marked) or name.font not in ("", "cal")
    if script.kind == "sub":
        return not _is_counted(script.parts[0])
    if script.kind == "sum" and (script.parts[0].text == "-" or not script.names()):
        return True
    if script.kind in ("sum", "term", "product", "factor"):
        is_quotient = script.text == "/"
        inner = [e for each in script.parts for e in (each.parts if each.text == "(" else [each])]
        return is_quotient or _is_greek(script) or any(map(_is_parameter, inner))
    return script.kind in ("sup", "call", "fraction", "root", "brackets", "span")
