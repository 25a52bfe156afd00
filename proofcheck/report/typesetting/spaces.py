"""The set that a symbol ranges over, such as `R^{d x n}`."""

from proofcheck.kernel.terms import BOOL, INT, Arrow, Sort, Term
from proofcheck.language.notation import Shape, Size, arguments_of
from proofcheck.language.printing.templates import Level

from .formulas import Writer
from .ranges import simplified
from .sizes import unsized


def value_sort(sort: Sort) -> Sort:
    return value_sort(sort.result) if isinstance(sort, Arrow) else sort


def size_of(size: Term, writer: Writer, least: Level = Level.MODULO) -> str:
    return writer.printer.flat.print(writer.indexing.translated(simplified(size)), least)


def array(base: Sort, sizes: Shape, writer: Writer) -> str:
    least = Level.PRODUCT if len(sizes) > 1 else Level.MODULO
    axes = r" \times ".join(size_of(e, writer, least) for e in sizes if isinstance(e, Term))
    return writer.printer.dialect.sort(base) + (f"^{{{axes}}}" if axes else "")


def sized_axes(shape: Shape) -> int:
    """How many of the last arguments are indices with a size."""
    return next((n for n, each in enumerate(shape[::-1]) if not isinstance(each, Term)), len(shape))


def space(sort: Sort, size: Size, writer: Writer) -> str:
    if not isinstance(sort, Arrow):
        return f"[{size_of(size, writer)}]" if isinstance(size, Term) else array(sort, (), writer)
    shape = size if isinstance(size, tuple) else unsized(sort)
    if all(each is None for each in shape):
        return writer.printer.dialect.sort(sort)
    domain, values = mapping(sort, shape, writer)
    return rf"({domain} \to {values})" if domain else values


def mapping(sort: Sort, shape: Shape, writer: Writer) -> tuple[str, str]:
    """A function's domain and the space of its values. A sized array has no domain."""
    count = len(shape) - sized_axes(shape)
    factors = [
        space(*pair, writer) for pair in zip(arguments_of(sort)[:count], shape, strict=False)
    ]
    return r" \times ".join(factors), array(value_sort(sort), shape[count:], writer)


def is_array(sort: Sort) -> bool:
    return isinstance(sort, Arrow) and all(each == INT for each in arguments_of(sort))


def is_set(sort: Sort) -> bool:
    takes_functions = all(isinstance(each, Arrow) for each in arguments_of(sort))
    return isinstance(sort, Arrow) and takes_functions and value_sort(sort) == BOOL
