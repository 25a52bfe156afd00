"""The definitions and the predicates that a statement rests on."""

import re
from dataclasses import dataclass

from proofcheck.kernel.definitions import Defined, Opaque, definitions_in
from proofcheck.kernel.primitives import TRUE
from proofcheck.kernel.terms import Term, apply, subterms
from proofcheck.language.notation import about
from proofcheck.language.printing.dialects import Text
from proofcheck.language.printing.printer import Printer


@dataclass(frozen=True)
class Definition:
    """A predicate that only its meaning explains has no body."""

    written: str
    body: str | None
    domain: str | None
    meaning: str
    sorts: str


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
