"""All about one result: the lemmas, the definitions and the predicates that it rests on."""

import re
from dataclasses import asdict, dataclass, replace

from proofcheck.checking.likeness import kept_apart
from proofcheck.checking.results import Result
from proofcheck.kernel.definitions import Defined, Opaque, definitions_in
from proofcheck.kernel.primitives import TRUE
from proofcheck.kernel.terms import Term, apply, subterms
from proofcheck.language.expressions import Expr
from proofcheck.language.notation import about
from proofcheck.language.printing import TEXT
from proofcheck.language.printing.dialects import Text
from proofcheck.language.printing.printer import Printer
from proofcheck.status import Status

from . import records


@dataclass(frozen=True)
class Definition:
    """A predicate that only its meaning explains has no body."""

    written: str
    body: str | None
    domain: str | None
    meaning: str
    sorts: str


def record(result: Result) -> records.Record:
    return {
        **records.details(result),
        **records.located(result.claim.location),
        "remark": prose(result.claim.remark),
        "definitions": [asdict(each) for each in definitions_of(result)],
        "underlying": [{"id": each.id, "status": each.status} for each in lemmas_under(result)],
        "cited": records.assumed([result]),
    }


def lemmas_under(result: Result) -> list[Result]:
    return [each for each in result.underlying() if each.status != Status.CITED]


def _stated(result: Result) -> list[Term]:
    claim = result.claim
    variants = [*claim.checks.instances, *claim.checks.near_misses]
    quoted = [claim, *claim.instead, *result.assumes, *variants]
    points = [value for each in quoted for value in (each.counterexample or {}).values()]
    terms = [value.term for value in points if isinstance(value, Expr)]
    return [*[each.statement for each in quoted], *terms]


def printer_for(result: Result) -> Printer:
    """Another claim beside it may have a definition of its own under the same name."""
    steps = [each.step.goal for each in result.outcomes if each.step]
    return replace(TEXT, renamed=kept_apart(*_stated(result), *steps))


def definitions_of(result: Result) -> list[Definition]:
    return definitions_under(printer_for(result), *_stated(result))


def definitions_under(printer: Printer, *terms: Term) -> list[Definition]:
    defined = definitions_in(*terms)
    parts = [
        part
        for term in [*terms, *[t for each in defined for t in (each.body, each.domain)]]
        for part in subterms(term)
    ]
    opaque = dict.fromkeys(part for part in parts if isinstance(part, Opaque))
    constants: list[Defined | Opaque] = [*opaque, *defined]
    return [_definition(each, printer) for each in constants if not about(each).standard]


def prose(sentence: str) -> str:
    return re.sub(r"\$([^$]*)\$", lambda found: Text().name(found[1]), sentence)


def _definition(constant: Defined | Opaque, printer: Printer) -> Definition:
    text, sorts = printer.print, "; ".join(printer.declarations(constant.parameters))
    written, meaning = text(apply(constant, *constant.parameters)), prose(about(constant).meaning)
    if isinstance(constant, Opaque):
        return Definition(written, None, None, meaning, sorts)
    body = text(constant.at(constant.body, constant.parameters))
    is_restricted = about(constant).stated_domain and constant.domain != TRUE
    domain = text(constant.domain) if is_restricted else None
    if unwritten := ", ".join(map(text, constant.parameters[: about(constant).implicit])):
        meaning = f"{meaning} It depends on {unwritten}.".lstrip()
    return Definition(written, body, domain, meaning, sorts)
