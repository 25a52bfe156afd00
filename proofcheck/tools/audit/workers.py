"""Processes that judge steps, one on each core. A step that breaks one costs only itself."""

import gc
import io
import multiprocessing
import os
import pickle
import signal
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, Self

from proofcheck.kernel.pool import MOST_WORKERS
from proofcheck.limits import OUT_OF_TIME, Deadline

from ..prove.formal import Solver
from .context.scopes import Scopes
from .document.parts import Step
from .findings import Finding, Verdict
from .judgements import Judgement
from .judging import judge
from .listing import sentence

STEP_SECONDS = 20.0  # on a machine that does nothing else
GRACE = 10.0  # seconds past its limit after which a step's process is stopped

Job = tuple[Step, Collection[Step]]  # a step, and the proved steps that it may use


class _Line:
    """One end of a pipe. Both ends have the paper, so a step travels as its number."""

    def __init__(self, connection: Connection, steps: Sequence[Step]) -> None:
        self.connection, self._steps = connection, steps
        self._numbers = {each: at for at, each in enumerate(steps)}

    def send(self, message: object) -> None:
        numbers = self._numbers

        class Pickler(pickle.Pickler):
            def persistent_id(self, value: object) -> int | None:
                return numbers[value] if isinstance(value, Step) else None

        Pickler(written := io.BytesIO()).dump(message)
        self.connection.send_bytes(written.getvalue())

    def receive(self) -> Any:
        steps = self._steps

        class Unpickler(pickle.Unpickler):
            def persistent_load(self, number: int) -> Step:
                return steps[number]

        return Unpickler(io.BytesIO(self.connection.recv_bytes())).load()


@dataclass
class _Worker:
    process: BaseProcess
    line: _Line
    step: Step | None = None
    due: float = 0

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.line.connection.close()


class Workers:
    """Use it in a `with` block, whose end kills every child."""

    def __init__(self, scopes: Scopes) -> None:
        self._scopes = scopes
        self._workers: list[_Worker] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for each in self._workers:
            each.stop()

    def judged(self, jobs: Sequence[Job], deadline: Deadline) -> Iterator[Judgement]:
        """As they are finished, until the time is up."""
        waiting = list(reversed(jobs))
        while deadline.seconds_left() != 0:
            while waiting and (worker := self._idle()):
                (step, proved), crowding = waiting.pop(), _crowding()
                worker.step = step
                worker.due = time.monotonic() + (STEP_SECONDS + GRACE) * crowding
                with suppress(OSError):  # a process that died is noticed below
                    worker.line.send((step, proved, STEP_SECONDS * crowding))
            if not (busy := [each for each in self._workers if each.step]):
                return
            ready = wait([each.line.connection for each in busy], deadline.within(1).seconds_left())
            for each in busy:
                if each.step and (each.line.connection in ready or time.monotonic() > each.due):
                    yield self._answer(each, each.step, each.line.connection in ready)

    def _answer(self, worker: _Worker, step: Step, is_ready: bool) -> Judgement:
        worker.step = None
        with suppress(EOFError, OSError):
            if is_ready:
                found: Judgement = worker.line.receive()
                return found
        worker.stop()
        self._workers.remove(worker)
        return unfinished(
            step, "the process that judged it broke down" if is_ready else OUT_OF_TIME
        )

    def _idle(self) -> _Worker | None:
        if idle := [each for each in self._workers if each.step is None]:
            return idle[0]
        if len(self._workers) >= min(os.cpu_count() or 1, MOST_WORKERS):
            return None
        ours, theirs = multiprocessing.Pipe()
        others = [ours, *[each.line.connection for each in self._workers]]
        process = multiprocessing.Process(
            target=_serve, args=(self._scopes, theirs, others), daemon=True
        )
        process.start()
        theirs.close()
        self._workers.append(_Worker(process, _Line(ours, self._scopes.document.steps)))
        return self._workers[-1]


def _crowding() -> float:
    """How much longer work takes now. A step gets that much more time, and so the same verdict."""
    load = os.getloadavg()[0] if hasattr(os, "getloadavg") else 0
    return max(1, load / (os.cpu_count() or 1))


def unfinished(step: Step, why: str) -> Judgement:
    return Judgement(Finding(step, Verdict.UNDECIDED, reason=sentence(why)))


def _serve(scopes: Scopes, own: Connection, others: list[Connection]) -> None:
    """It ends when its pipe does, so it holds no other end open."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(100_000)  # or a fifth of its time goes to walking through the paper's terms
    for each in others:
        each.close()
    line = _Line(own, scopes.document.steps)
    with Solver() as solver, suppress(EOFError, OSError):
        while True:
            step, proved, seconds = line.receive()
            try:
                found = judge(scopes, step, proved, solver, Deadline(seconds))
            except Exception as error:  # a fault of ours must not cost the other steps
                found = unfinished(
                    step, f"proofcheck failed on it ({type(error).__name__}: {error})"
                )
            line.send(found)
