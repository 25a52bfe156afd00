"""A claim's statement, as the lines of LaTeX that a report would have for it."""

import re

from proofcheck.report.config import Config
from proofcheck.report.typesetting.definitions import usual_sorts, with_definitions
from proofcheck.report.typesetting.formulas import Writer
from proofcheck.report.typesetting.statements import statement


def writer_of(claim, first_index=0):
    terms, constants = with_definitions([claim.statement])
    return Writer.of(terms, Config(first_index=first_index), usual_sorts(terms, constants))


def said(claim, first_index=0, written_out=()):
    lines = statement(claim, writer_of(claim, first_index), written_out)
    whole = "\n".join(f"{'  ' * each.depth}{each.mark}{each.text}" for each in lines)
    return re.sub(r"\\penalty\d+ ", "", whole)
