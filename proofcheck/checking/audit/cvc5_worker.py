"""A child process that speaks as `worker.py` does. It takes options of cvc5: NAME=VALUE."""

import faulthandler
import json
import re
import sys
from collections.abc import Sequence

import cvc5

OLDEST_TRUSTED = (1, 4, 2)  # earlier versions are known to answer `unsat` wrongly
LONGEST_STEP = 60  # seconds; the parent stops it far sooner, unless the parent is gone


def answer(script: str, options: Sequence[str] = ()) -> dict[str, str]:
    if tuple(map(int, re.findall(r"\d+", cvc5.__version__))) < OLDEST_TRUSTED:
        return {"verdict": "error", "detail": f"cvc5 {cvc5.__version__} is too old"}
    try:
        printed = _run(script, options)
    except RuntimeError as error:
        return {"verdict": "error", "detail": str(error)}
    if printed in ("sat", "unsat"):
        return {"verdict": printed}
    if re.fullmatch(r"unknown( \(\w+\))?", printed):
        return {"verdict": "unknown", "detail": f"cvc5 answered {printed}"}
    return {"verdict": "error", "detail": f"cvc5 printed {printed[:200]!r}"}


def _run(script: str, options: Sequence[str]) -> str:
    """All that the script prints, so that an error cannot hide behind a later `unsat`."""
    solver = cvc5.Solver(cvc5.TermManager())
    for option in options:
        solver.setOption(*option.split("="))
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "step")
    printed = ""
    while not (command := parser.nextCommand()).isNull():
        printed += command.invoke(solver, parser.getSymbolManager())
    return printed.strip()


def main() -> None:
    for line in sys.stdin:
        request = json.loads(line)
        faulthandler.dump_traceback_later(LONGEST_STEP, exit=True)  # where no Python could run
        reply = answer(request["script"], sys.argv[1:])
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps({"id": request["id"], **reply}), flush=True)


if __name__ == "__main__":
    main()
