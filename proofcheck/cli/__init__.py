"""The command line. It answers to Ctrl-C before it imports anything that takes time."""

import gc
import signal
import sys

__all__ = ["main"]

_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class _Stopped(BaseException):
    """A signal. It unwinds the stack, so that solvers are killed and temporary files removed."""


def _on_signals(handler: "signal._HANDLER") -> None:
    for each in _SIGNALS:
        signal.signal(each, handler)


def main() -> None:
    received: list[signal.Signals] = []

    def stop(number: int, frame: object) -> None:
        _on_signals(signal.SIG_IGN)  # a second one must not cut the cleaning short
        received.append(signal.Signals(number))
        raise _Stopped

    def stop_again(lost: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception that is raised in a finalizer, and imports run many."""
        if lost.exc_type is not _Stopped:
            sys.__unraisablehook__(lost)
            return
        from _thread import interrupt_main
        from threading import Timer

        _on_signals(stop)
        Timer(0.05, interrupt_main, received[:1]).start()

    try:
        sys.unraisablehook = stop_again
        _on_signals(stop)
        status = _run()
        _on_signals(signal.SIG_IGN)
    except BaseException:  # an extension module turns the signal into an error of its import
        if not received:
            raise
    if received:
        _on_signals(signal.SIG_IGN)
        _say(f"interrupted by {received[0].name}; no file was left half written")
        sys.exit(128 + received[0])
    sys.exit(status)


def _run() -> int | str | None:
    from .streams import spell_out_what_cannot_be_encoded, watch

    output, errors = watch("stdout"), watch("stderr")

    from proofcheck.errors import InputError, Unfinished

    from .application import app
    from .options import Exit

    gc.set_threshold(100_000)  # terms are many and long-lived, so frequent collections find little
    sys.setswitchinterval(0.0005)  # or the solvers idle, while their threads wait for this one
    spell_out_what_cannot_be_encoded()
    status: int | str | None = Exit.AS_EXPECTED
    try:
        app(prog_name="proofcheck")
    except SystemExit as exit:
        status = exit.code
    except InputError as error:
        _say(str(error))
        status = Exit.BAD_INPUT
    except Unfinished as error:
        _say(f"undecided: {error}")
        status = Exit.UNDECIDED
    gc.freeze()  # or Python would walk through every term once more as it exits
    sys.stdout.flush()
    if output:
        _say(f"cannot write to standard output: {output[0].strerror}. The output is incomplete.")
    sys.stderr.flush()
    return Exit.BAD_INPUT if output or errors else status


def _say(message: str) -> None:
    print(f"proofcheck: {message}", file=sys.stderr)


def __getattr__(name: str) -> object:
    if name != "app":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .application import app

    return app
