"""Tries many candidates for a shorter source in one process. golf/screen.rs has the protocol."""

import builtins
import io
import json
import os
import signal
import sys
import time
import warnings
from collections.abc import Callable
from typing import Any

import driver

MARKER, _, MODE = sys.argv[1:]
MOST_ROWS = 3000

Answer = Callable[[Any], str]

# Each test has its input, its output, its seconds, and whether a quick check takes it.
tests: list[tuple[Any, str, float, bool]] = []
observations: dict[int, set[tuple[int | None, ...]]] = {}


class TooSlow(BaseException):
    pass


def on_alarm(*_: object) -> None:
    raise TooSlow


def within(seconds: float, work: Callable[[], Any]) -> Any:
    """The result of some work, or None if it fails or takes too much processor time."""
    try:
        try:
            signal.setitimer(signal.ITIMER_PROF, seconds, 0.01)
            return work()
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except BaseException:
        return None


def load(code: str, is_decision: bool) -> Answer:
    """A function from a test's input to all that counts of its output."""
    compiled = compile(code, "candidate", "exec")

    def run_program(test: tuple[str, list[str]]) -> str:
        sys.stdin = io.TextIOWrapper(io.BytesIO(test[0].encode()))
        sys.stdout = printed = io.StringIO()
        sys.argv = ["candidate", *test[1]]
        status: object = 0
        try:
            exec(compiled, {"__name__": "__main__", "open": lambda *_, **__: sys.stdin})
        except SystemExit as error:
            status = error.code
        except Exception:
            status = 1
        return f"{int(bool(status))}{printed.getvalue().rstrip()}"

    if MODE == "program":
        return run_program
    scope: dict[str, Any] = {"__name__": "answer"}
    exec(compiled, scope)
    function = scope["niblick_answer"]

    def call_function(request: str) -> str:
        sys.stdout = printed = io.StringIO()
        value = driver.answer(function, request)[len(driver.VALUE) :] or "0"
        return f"{value[:1] if is_decision else value} {printed.getvalue().rstrip()}"

    return call_function


def run(code: str, is_decision: bool, inputs: list[Any], seconds: float) -> list[tuple[str | None, float]]:
    answer = load(code, is_decision)
    results = []
    for given in inputs:
        start = time.perf_counter()
        output = within(seconds, lambda: answer(given))  # noqa: B023 (it is called at once)
        results.append((output, time.perf_counter() - start))
    return results


def check(
    code: str, is_decision: bool, first: list[int], later: list[int], is_full: bool, seconds: list[float]
) -> int | None:
    """The index of a test that the code fails, if any."""
    current = first[0]

    def passes(answer: Answer, indices: list[int]) -> bool:
        nonlocal current
        for current in indices:  # noqa: SIM110 (the caller needs the last index)
            if answer(tests[current][0]) != tests[current][1]:
                return False
        return True

    answer = within(seconds[0], lambda: load(code, is_decision))
    if not answer or not within(seconds[0], lambda: passes(answer, first)):
        return current
    rest = later + [index for index, test in enumerate(tests) if is_full or test[3]]
    return None if within(seconds[1], lambda: passes(answer, rest)) else current


def probe(number: int, value: object, *getters: Callable[[], object]) -> object:
    def integer(getter: Callable[[], object]) -> int | None:
        try:
            result = getter()
        except Exception:
            return None
        return int(result) if isinstance(result, int) and abs(result) < 2**31 else None

    rows = observations.setdefault(number, set())
    if len(rows) < MOST_ROWS and (getters or not rows):
        rows.add(tuple(map(integer, (lambda: bool(value), lambda: value, *getters))))
    return value


def observe(code: str, seconds: float) -> dict[int, list[tuple[int | None, ...]]] | None:
    observations.clear()
    answer = within(seconds, lambda: load(code, False))
    within(seconds, lambda: [answer(test[0]) for test in tests])
    return answer and {number: list(rows) for number, rows in observations.items()}


def main() -> None:
    requests = os.fdopen(os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGPROF, on_alarm)
    setattr(builtins, "niblick_probe", probe)  # noqa: B010 (it is no name that the module declares)
    commands: dict[str, Callable[..., object]] = {
        "add": tests.extend,
        "run": run,
        "check": check,
        "observe": observe,
    }
    for request in requests:
        command, *arguments = json.loads(request)
        reply = json.dumps(commands[command](*arguments))
        driver.write(2, f"{MARKER}\n".encode())
        driver.write(1, f"\0{reply}{MARKER}0\n".encode())


main()
