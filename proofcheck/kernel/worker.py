"""A child process: reads one JSON request a line, and writes one JSON answer a line."""

import json
import os
import sys
import threading
from functools import cache
from queue import SimpleQueue

import z3

OLDEST_TRUSTED = (5, 5)  # earlier versions are known to answer `unsat` wrongly
LONGEST_VALUE = 1000  # characters; a model is only a guess, so longer values are left out
GLANCE = 100  # a first look at a step gets one part in so many of the effort


def answer(script: str, effort: int) -> dict[str, object]:
    if z3.get_version()[:2] < OLDEST_TRUSTED:
        return {"verdict": "error", "detail": f"z3 {z3.get_version_string()} is too old"}
    try:
        if _is_linearly_unsat(script, max(1, effort // GLANCE)):
            return {"verdict": "unsat"}
        _linear_solver.cache_clear()  # a context takes 30 MB, so one is kept at a time
        # A context of its own makes the answer and the model independent of the steps before.
        solver = z3.Solver(ctx=z3.Context())
        solver.set("rlimit", effort)
        solver.from_string(script)
        verdict = str(solver.check())
        if verdict == "unknown":
            return {"verdict": verdict, "detail": solver.reason_unknown()}
        return {"verdict": verdict, "model": _constants(solver.model()) if verdict == "sat" else {}}
    except z3.Z3Exception as error:
        return {"verdict": "error", "detail": str(error)}


def _is_linearly_unsat(script: str, effort: int) -> bool:
    """Most steps need no law of products, and take far less time than a new context does."""
    solver = _linear_solver(effort)
    assertions = z3.parse_smt2_string(script, ctx=solver.ctx)
    context = solver.ctx.ref()
    solver.push()
    try:
        for position in range(len(assertions)):  # `solver.add` would take longer than solving
            assertion = z3.Z3_ast_vector_get(context, assertions.vector, position)
            z3.Z3_solver_assert(context, solver.solver, assertion)
        return bool(solver.check() == z3.unsat)
    finally:
        solver.pop()


@cache
def _linear_solver(effort: int) -> z3.Solver:
    """Linear arithmetic is decidable, so earlier steps change only how long an answer takes."""
    solver = z3.SimpleSolver(ctx=z3.Context())
    solver.set("rlimit", effort, "arith.solver", 2, "arith.nl", False)
    return solver


def _constants(model: z3.ModelRef) -> dict[str, str]:
    values = {each.name(): model[each] for each in model.decls() if each.arity() == 0}
    written = {
        name: value.as_string()
        for name, value in values.items()
        if z3.is_int_value(value) or z3.is_rational_value(value)
    }
    return {name: value for name, value in written.items() if len(value) <= LONGEST_VALUE}


def main() -> None:
    requests: SimpleQueue[str] = SimpleQueue()

    def listen() -> None:
        for line in sys.stdin:
            requests.put(line)
        os._exit(0)  # the parent is gone, so stop even in the middle of a step

    threading.Thread(target=listen, daemon=True).start()
    while True:
        request = json.loads(requests.get())
        reply = answer(request["script"], request["effort"])
        print(json.dumps({"id": request.get("id"), **reply}), flush=True)


if __name__ == "__main__":
    main()
