"""Output that cannot be written, and Ctrl-C before a command has begun."""

import os
import shlex
import subprocess
import sys

import pytest

PROGRAM = f"{shlex.quote(sys.executable)} -m proofcheck"
needs_full = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
COMMANDS = ["--help", "--version", "prove '1 < 2' --json", "prove '2 < 1'", "check sum.positive"]


def shell(line, **options):
    return subprocess.run(line, shell=True, stderr=subprocess.PIPE, text=True, **options)


def assert_one_message(done):
    [message] = done.stderr.splitlines()
    assert done.returncode == 2 and "cannot write to standard output" in message


@pytest.mark.slow
@needs_full
@pytest.mark.parametrize("command", COMMANDS)
def test_a_full_disk(command):
    assert_one_message(shell(f"{PROGRAM} {command} >/dev/full"))


@pytest.mark.parametrize("command", COMMANDS[::2])
def test_a_closed_pipe(command):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        assert_one_message(shell(f"{PROGRAM} {command}", stdout=pipe))


@pytest.mark.parametrize("command", ["--help", "prove 'x^2 >= 0'"])
def test_closed_output(command):
    assert_one_message(shell(f"{PROGRAM} {command} >&-"))


@pytest.mark.slow
@needs_full
@pytest.mark.parametrize(
    "line", ["prove 'x <' 2>/dev/full", "nonsense 2>&-", "--help >/dev/full 2>&1"]
)
def test_nowhere_to_say_it(line):
    assert shell(f"{PROGRAM} {line}").returncode == 2


INTERRUPTING = """
import signal, sys, time

def interrupt():
    signal.raise_signal(signal.SIGINT)

def as_another_error():
    try:
        interrupt()
    except BaseException:
        raise ImportError from None

def in_a_finalizer():
    type("Dropped", (), {"__del__": lambda self: interrupt()})()
    for _ in range(6000):
        time.sleep(0.01)

class Finder:
    def find_spec(self, name, *_):
        if name == "typer":
            globals()[sys.argv[1]]()

sys.meta_path.insert(0, Finder())
from proofcheck.cli import main
main()
"""


@pytest.mark.parametrize("how", ["interrupt", "as_another_error", "in_a_finalizer"])
def test_ctrl_c_during_the_imports(how):
    done = shell(shlex.join([sys.executable, "-c", INTERRUPTING, how]))
    assert done.returncode == 130
    assert done.stderr == "proofcheck: interrupted by SIGINT; no file was left half written\n"
