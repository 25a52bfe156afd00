"""The appendix and the files beside it."""

from proofcheck.kernel.terms import INT, REAL

from ..outline import Outline
from ..typesetting.definitions import (
    usual_sorts,
    with_definitions,
)
from ..typesetting.formulas import BULLET, Line, Writer
from ..typesetting.legend import conventions, ranges
from ..typesetting.prose import escaped
from .body import Body, bare_file
from .document import (
    STANDALONE,
    as_files,
    macros,
    paragraph,
    typeset,
)
from .overview import limits, not_confirmed, opening, textbook
from .tables import (
    number_macros,
)

MAIN_FILES = ("appendix.tex", "standalone.tex", "numbers.tex")


def render(outline: Outline) -> dict[str, str]:
    """The text of each file, by its name."""
    body = Body(outline)
    texts = [
        macros() + appendix_lines(outline, body),
        [STANDALONE],
        number_macros(outline.certified),
    ]
    return as_files(dict(zip(MAIN_FILES, texts, strict=True)) | body.own_files)


def file_names(outline: Outline) -> list[str]:
    """Those that `render` would give. It fails as `render` would on a faulty configuration."""
    Body(outline)
    bare = [bare_file(each) for each in outline.exhibits if each.kind == "table"]
    return [*MAIN_FILES, *[each.file for each in outline.exhibits], *bare]


def appendix_lines(outline: Outline, body: Body) -> list[str]:
    paper, config, writer = outline.paper, outline.config, body.writer
    lines = [r"\begingroup\emergencystretch=10em\hbadness=10000\hyphenpenalty=3000"]
    if _has_headings(outline):
        lines.append(rf"\section{{{escaped(config.title)}}}\label{{{config.prefix}:appendix}}")
    title, stop = writer.prose(paper.title), "" if paper.title.endswith("?") else "."
    source = rf"These checks accompany \emph{{{title}}}{stop} " if title else ""
    lines += paragraph((source + writer.prose(paper.provenance)).strip())
    lines += opening(outline) if "summary" in config.parts else not_confirmed(outline)
    lines += [line for each in outline.comparisons for line in body.exhibit(each, writer)]

    main, introductions = [], {each.key: each.introduction for each in outline.sections}
    for topic in outline.main:
        found = body.section(topic.content, topic)
        found = _introduced(outline, writer.prose(introductions.get(topic.key, "")), found)
        main += _titled(outline, writer.prose(topic.title), found, label=outline.label_of(topic))
    main += _limits(outline, writer)
    record = _record(outline, body)  # in any preset, since it gives its tables their files
    gathered = [line for each in outline.exhibits for line in body.gathered.get(each.file, [])]
    if config.is_short:
        record = _titled(outline, "Textbook theorems that are assumed", textbook(outline, writer))
    lines += [*_notation(outline, body, main), *main, *_titled(outline, "Tables", gathered)]
    return [*lines, *record, r"\par\endgroup"]


def _has_headings(outline: Outline) -> bool:
    return outline.config.parts != ("tables",)


def _titled(
    outline: Outline, title: str, lines: list[str], level: str = "subsection", label: str = ""
) -> list[str]:
    heading = rf"\{level}{{{title}}}" + (rf"\label{{{label}}}" if label else "")
    return ["", heading, *lines] if lines and _has_headings(outline) else lines


def _introduced(outline: Outline, introduction: str, lines: list[str]) -> list[str]:
    return paragraph(introduction) + lines if lines and _has_headings(outline) else lines


def _notation(outline: Outline, body: Body, main: list[str]) -> list[str]:
    """Before a record, which has it all, only as much as the main part needs."""
    sorts, text = body.sorts, None
    if outline.is_written:
        used = usual_sorts(with_definitions(body.main_terms, outline.usual)[0], [])
        sorts = {name: sort for name, sort in sorts.items() if name in used and sort in (INT, REAL)}
        text = "\n".join(main)
    words = " ".join([conventions(body.writer, text), *ranges(sorts, body.writer)])
    return paragraph(rf"\small\textbf{{Notation.}} {words}") * ("notation" in outline.config.parts)


def _limits(outline: Outline, writer: Writer) -> list[str]:
    parts = outline.config.parts
    refuted = limits(outline, writer) if "statements" in parts else []
    unchecked = outline.paper.not_checked if "not_checked" in parts else ()
    items = typeset([Line(writer.prose(each), 1, BULLET) for each in unchecked])
    if not refuted:
        return _titled(outline, "What is not checked", items)
    between = [r"\pfcgap\pfctext{The following is not checked.}\nobreak"] * bool(items)
    return _titled(outline, "Where the claims stop", [*refuted, *between, *items])


def _record(outline: Outline, body: Body) -> list[str]:
    """All that is not in the main part, in smaller type."""
    writer, parts = body.writer, outline.config.parts
    sections = [("What was checked", body.summary() if "summary" in parts else [])]
    if outline.is_written:
        legend = " ".join([conventions(writer), *ranges(body.sorts, writer)])
        found = paragraph(legend) * ("notation" in parts) + body.usual_in_full()
        sections.append(("Notation", found))
    for section in outline.record:
        found = body.section(section.claims)
        found = _introduced(outline, writer.prose(section.introduction), found)
        sections.append((writer.prose(section.title), found))
    studies = [line for each in outline.studies for line in body.exhibit(each, writer)]
    cited = body.section([each.claim for each in outline.cited]) if "cited" in parts else []
    sections += [
        ("Convergence", studies),
        ("Which result uses which", body.figure() if "figure" in parts else []),
        ("Cited textbook theorems", cited),
    ]
    lines = [line for each in sections for line in _titled(outline, *each, "subsubsection")]
    smaller = [r"\begingroup\small", *lines, r"\par\endgroup"] if lines else []
    return _titled(outline, "The full record", smaller)
