"""A paper as one list of tokens: its files are put in, and its macros are expanded within limits.

In the list, `\\begin{name}` is one token, and so is a fault where something could not be read.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from proofcheck.errors import InputError
from proofcheck.tools.reading.latex.tokens import Token, Unread, Why

from .loops import LOOPS, written_out
from .macros import DEFINERS, MAX_MADE, NO_VALUE, TRUE, Macro, Made, depth_of
from .sources import END_OF_FILE, Folder, visible
from .stream import Stream, fault, spelled
from .vocabulary import FIXED, PRELUDES, commands

MAX_DEPTH = 200  # calls within calls
MAX_OPEN_FILES = 20
MAX_GROWTH, SPARE_WORK = 5, 500_000  # tokens in all: so many for each byte, and so many more
MAX_WORK = 6 * 10**6

_INPUTS = commands("input include subfile import subimport")
_PACKAGES = commands("usepackage RequirePackage documentclass")
_CONDITIONS = commands(
    "if ifx ifcat ifnum ifdim ifodd ifcase ifmmode ifvmode ifhmode ifinner ifvoid ifdefined "
    "ifcsname iftrue iffalse ifpdf"
)
_TESTS: dict[str, Callable[[str], bool]] = {
    r"\IfBoolean": lambda text: text == TRUE,
    r"\IfNoValue": lambda text: text == NO_VALUE,
    r"\IfValue": lambda text: text != NO_VALUE,
}
_CHOICES = {
    name + ends: (test, ends) for name, test in _TESTS.items() for ends in ("TF", "T", "F")
} | dict.fromkeys(commands("ifblank ifstrempty ifempty"), (lambda text: not text, "TF"))
_OPENS, _CLOSES = ("{", r"\begingroup", r"\bgroup"), ("}", r"\endgroup", r"\egroup")

Meaning = Macro | str  # or the command of LaTeX's own that `\let` gave this name


class Expander:
    def __init__(self, folder: Folder) -> None:
        self.warnings: list[tuple[Token, str]] = []
        self._folder, self._stream = folder, Stream()
        self._meanings: dict[str, Meaning] = {}
        self._hidden: list[dict[str, Meaning | None]] = []  # for each open group
        self._open: list[Path] = []
        self._packages: set[str] = set()
        self._found: list[Token] = []
        self._is_preamble = False
        self._call, self._made = Token(""), 0  # the last call in the source, and what it made
        self._endless: dict[str, str] = {}
        self._handlers: dict[str, Callable[[Token], object]] = {
            **dict.fromkeys(DEFINERS, self._define),
            **dict.fromkeys(_INPUTS, self._input),
            **dict.fromkeys(_PACKAGES, self._package),
            **dict.fromkeys(_CONDITIONS, self._condition),
            **dict.fromkeys(_CHOICES, self._choose),
            **dict.fromkeys(commands("begin end"), self._environment),
            **dict.fromkeys(commands("@ifstar @ifnextchar"), self._look_ahead),
            **dict.fromkeys(LOOPS, self._loop),
            r"\let": self._let,
            r"\global": self._global,
            r"\newif": self._new_condition,
            r"\else": lambda token: self._skip(token, [r"\fi"]),
            r"\fi": lambda _: None,
            r"\expandafter": self._expand_after,
            r"\csname": self._named,
            r"\ifthenelse": self._if_then_else,
            r"\endinput": lambda _: self._stream.before(()),
        }
        self.expanded(visible(PRELUDES[""], ""))

    def paper(self, main: Path) -> list[Token]:
        self._open.append(main)
        found = self.expanded([*self._folder.tokens(main), Token(END_OF_FILE)])
        if self._is_preamble:
            cause = "".join(f" {t.file}:{t.line}: {words}" for t, words in self.warnings[-1:])
            raise InputError(rf"{main.name} has no \begin{{document}} that could be read.{cause}")
        return found

    def expanded(self, tokens: Sequence[Token]) -> list[Token]:
        stream, self._found = self._stream, []
        stream.push(tokens)
        while stream:
            token = stream.pop()
            try:
                if token.text[0] != "\\" or not self._expand(token):
                    self._emit(token)
            except Unread as error:
                self._found.append(fault(error.token, error.cause))
            self._require_room(token)
        return self._found

    def _require_room(self, token: Token) -> None:
        if self._stream.work > (
            limit := min(SPARE_WORK + MAX_GROWTH * self._folder.size, MAX_WORK)
        ):
            raise InputError(
                f"{token.file}:{token.line}: the paper's macros, or its open braces, are past the "
                f"limit of {limit:,} tokens for a paper of its size."
            )

    def _emit(self, token: Token) -> None:
        if token.text == END_OF_FILE:
            self._open.pop()
            return
        if token.text in _OPENS:
            self._hidden.append({})
        elif token.text in _CLOSES:
            self._close_group()
        self._found.append(token)

    def _expand(self, token: Token) -> bool:
        meaning = self._meanings.get(token.text, token.text)
        if isinstance(meaning, Macro):
            self._replace(token, meaning)
        elif handler := self._handlers.get(meaning):
            handler(replace(token, text=meaning))
        elif meaning != token.text:
            self._emit(replace(token, text=meaning))
        else:
            return False
        return True

    def _replace(self, call: Token, macro: Macro) -> None:
        if not depth_of(call):
            self._call, self._made = call, 0
        if self._call.text not in self._endless:
            found = macro.called(self._stream, call)
            self._made += sum(isinstance(each, Made) for each in found)
            if depth_of(call) < MAX_DEPTH and self._made <= MAX_MADE:
                self._stream.push(found)
                return
            self._endless[self._call.text] = (
                f"{self._call.text} expands past the limit of {MAX_DEPTH} levels "
                f"or {MAX_MADE:,} tokens."
            )
            self.warnings += [(self._call, self._endless[self._call.text])] * self._is_own(call)
        raise Unread(Why.LIMIT, self._call, self._endless[self._call.text])

    def _is_own(self, token: Token) -> bool:
        return not token.file.endswith((".sty", ".cls"))

    # Definitions

    def _set(self, name: str, meaning: Meaning, is_global: bool = False) -> None:
        if name in FIXED or name in self._handlers:
            return
        if self._hidden and not (is_global or self._is_preamble):
            self._hidden[-1].setdefault(name, self._meanings.get(name))
        self._meanings[name] = meaning
        self._endless.pop(name, None)

    def _close_group(self) -> None:
        for name, meaning in (self._hidden.pop() if self._hidden else {}).items():
            self._meanings[name] = name if meaning is None else meaning

    def _is_defined(self, name: str) -> bool:
        return self._meanings.get(name, name) != name

    def _global(self, command: Token) -> None:
        self._stream.accept(r"\long")
        if self._stream.accept(r"\def"):
            self._define(replace(command, text=r"\gdef"))

    def _define(self, command: Token) -> None:
        if self._stream.next_visible() == r"\csname":
            self._stream.skip_spaces()
            self._named(self._stream.pop())
        for name, macro in DEFINERS[command.text](self._stream, command):
            if command.text in (r"\edef", r"\xdef"):  # its macros mean what they mean now
                macro = replace(macro, body=[e for token in macro.body for e in self._now(token)])
            if not (command.text.lower().startswith(r"\provide") and self._is_defined(name)):
                self._set(name, macro, is_global=command.text in (r"\gdef", r"\xdef"))

    def _now(self, token: Token) -> Sequence[Token]:
        meaning = self._meanings.get(token.text)
        found = meaning.body if isinstance(meaning, Macro) and not meaning.parameters else [token]
        self._stream.work += len(found)
        self._require_room(token)
        return found

    def _let(self, command: Token) -> None:
        name = self._stream.one(command).text
        self._stream.accept("=")
        other = self._stream.one(command).text
        is_undone = other in (r"\relax", r"\undefined", r"\@undefined")
        self._set(name, name if is_undone else self._meanings.get(other, other))

    def _new_condition(self, command: Token) -> None:
        name = self._stream.one(command).text
        self._set(name, r"\iffalse", is_global=True)
        for value in ("true", "false"):
            body = [Token(each) for each in (r"\let", name, rf"\if{value}")]
            self._set(f"\\{name[3:]}{value}", Macro(body), is_global=True)

    def _expand_after(self, command: Token) -> None:
        held = [self._stream.one(command)]
        while (following := self._stream.one(command)).text == command.text:
            held.append(self._stream.one(command))
        is_expanded = isinstance(self._meanings.get(following.text), Macro)
        if is_expanded or following.text in (r"\csname", r"\else", r"\fi"):
            self._expand(following)
        else:
            held.append(following)
        self._stream.push(held)

    def _named(self, command: Token) -> None:
        name = spelled(
            e for t in self._stream.until([r"\endcsname"], command) for e in self._now(t)
        )
        self._stream.push([replace(command, text=f"\\{name}")])

    def _loop(self, command: Token) -> None:
        """Outside the paper's own preamble it draws or lays out, and defines nothing."""
        if self._is_preamble and self._is_own(command):
            self._stream.push(written_out(self._stream, command))
        else:
            self._found.append(command)

    # Conditions

    def _condition(self, command: Token) -> None:
        """If it cannot be told, the first branch is read, and no formula that it is in."""
        holds = self._holds(command)
        if holds is None:
            self._found.append(fault(command, f"the condition {command.text} is not supported."))
        elif not holds:
            self._skip(command, [r"\else", r"\fi"])

    def _holds(self, command: Token) -> bool | None:
        if command.text in (r"\iftrue", r"\iffalse", r"\ifmmode"):
            return command.text != r"\iffalse"
        if command.text == r"\ifdefined":
            return self._is_defined(self._stream.one(command).text)
        if command.text not in (r"\ifx", r"\if"):
            return None
        texts = [self._stream.one(command).text for _ in range(2)]
        if r"\undefined" in texts or r"\@undefined" in texts:
            return not any(map(self._is_defined, texts))
        if command.text == r"\if":
            texts = [spelled(self._now(Token(each))) or each for each in texts]
            return texts[0] == texts[1] if all(len(each) == 1 for each in texts) else None
        if r"\detokenize" in texts:
            return None
        first, second = (self._meanings.get(each, each) for each in texts)
        if isinstance(first, Macro) and isinstance(second, Macro):
            return spelled(first.body) == spelled(second.body)
        return first == second

    def _skip(self, command: Token, endings: list[str]) -> None:
        depth, skipped = 0, []
        while self._stream.peek() != END_OF_FILE:
            skipped.append(token := self._stream.pop())
            meaning = self._meanings.get(token.text, token.text)
            if depth == 0 and meaning in endings:
                return
            if isinstance(meaning, str):
                depth += meaning in _CONDITIONS or meaning.startswith(r"\if@")
                depth -= meaning == r"\fi"
        self._stream.push(skipped)
        raise Unread(Why.MALFORMED, command, rf"{command.text} lacks its \fi.")

    def _choose(self, command: Token) -> None:
        test, ends = _CHOICES[command.text]
        chosen = "T" if test(spelled(self._stream.argument(command))) else "F"
        self._stream.push({end: self._stream.argument(command) for end in ends}.get(chosen, []))

    def _look_ahead(self, command: Token) -> None:
        wanted = "*" if command.text == r"\@ifstar" else spelled(self._stream.argument(command))
        yes, no = self._stream.argument(command), self._stream.argument(command)
        is_next = self._stream.next_visible() == wanted
        if command.text == r"\@ifstar":
            self._stream.accept("*")
        self._stream.push(yes if is_next else no)

    def _if_then_else(self, command: Token) -> None:
        test = Stream(self._stream.argument(command))
        yes, no = self._stream.argument(command), self._stream.argument(command)
        if test.accept(r"\isempty"):
            self._stream.push(no if spelled(test.argument(command)) else yes)
        elif test.accept(r"\equal"):
            sides = [spelled(e for t in test.argument(command) for e in self._now(t)) for _ in "ab"]
            self._stream.push(yes if sides[0] == sides[1] else no)
        else:
            self._stream.push([fault(command, "this test of \\ifthenelse is not supported."), *yes])

    # Environments and files

    def _environment(self, command: Token) -> None:
        name = spelled(self._stream.argument(command))
        token = replace(command, text=f"{command.text}{{{name}}}")
        if name == "document":
            self._is_preamble = False
            self._found.append(token)
            if command.text == r"\end":
                self._stream.before(())
        elif isinstance(macro := self._meanings.get(token.text), Macro):
            self._replace(token, macro)
        else:
            self._found.append(token)
            if command.text == r"\begin":
                self._hidden.append({})
            else:
                self._close_group()

    def _input(self, command: Token) -> None:
        if self._stream.next_visible() != "{":
            self._stream.skip_spaces()
            parts = [self._stream.before((" ", "}", r"\par", r"\relax"))]
        else:
            parts = [self._stream.argument(command) for _ in range(1 + ("import" in command.text))]
        name = "/".join(spelled(e for t in each for e in self._now(t)) for each in parts).strip('"')
        try:
            path = self._folder.find(name, ".tex", command.file)
        except InputError as error:
            self._missing(command, str(error))
            return
        if path is None:
            self._missing(command, f"{name} was not found in the paper's folder.")
        elif path in self._open or len(self._open) >= MAX_OPEN_FILES:
            self._missing(command, f"{name} is inside itself, or {MAX_OPEN_FILES} files deep.")
        else:
            self._enter(path, command)

    def _missing(self, command: Token, cause: str) -> None:
        if self._is_own(command):
            self.warnings.append((command, cause))
            self._found += [replace(command, text=r"\input"), fault(command, cause)]

    def _enter(self, path: Path, command: Token) -> None:
        try:
            tokens = self._folder.tokens(path)
        except InputError as error:
            if self._folder.is_past_limit:
                raise
            self._missing(command, str(error))
            return
        self._open.append(path)
        self._stream.push([*tokens, Token(END_OF_FILE)])

    def _package(self, command: Token) -> None:
        is_class = command.text == r"\documentclass"
        self._is_preamble |= is_class
        self._found.append(command)
        self._stream.optional(command)
        for name in reversed(spelled(self._stream.argument(command)).replace(" ", "").split(",")):
            if name in self._packages or not name:
                continue
            self._packages.add(name)
            try:
                path = self._folder.find(name, ".cls" if is_class else ".sty")
            except InputError as error:
                self._missing(command, str(error))
                continue
            if path and path not in self._open:
                self._enter(path, command)
            else:
                self._stream.push(visible(PRELUDES.get(name, ""), ""))
