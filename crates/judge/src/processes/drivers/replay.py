"""Runs a generator, and records what it draws from `random`.

The arguments are the generator's file and its seed. Standard input may hold a filler and draws to replay.
After those the draws are 0 if the filler is, and otherwise follow from it. A draw of 0 stands for the outcome
nearest to 0.
"""

import os
import random
import sys
import threading

MARK = "\0draws\0"

# A loop that draws until it gets something new would spin on zeros, so only this many are given.
MOST_ZEROS = 30

# The attribute in which a generator keeps the hash of its seed and its draws.
POSITION = "_niblick_position"

Random = random.Random
real_random, real_bits, real_seed, real_range = (
    Random.random,
    Random.getrandbits,
    Random.seed,
    Random.randrange,
)
real_getstate, real_setstate = Random.getstate, Random.setstate


class Tape:
    def __init__(self, words: "list[int]") -> None:
        self.replay = words[1:]
        self.is_replay = bool(words)
        self.zeros = MOST_ZEROS if words[:1] == [0] else 0
        self.filler = Random(words[0] if words else 0)
        self.record: list[int] = []
        # Where 0 lies in the range that is being drawn from.
        self.origin = 0
        # The outcome of each draw, by a hash of the generator's seed and of its draws up to that one.
        self.outcomes: dict[int, int] = {}

    def draw(self, source: Random, kind: str, count: int, fresh: "Callable[[Random], int]") -> int:
        """One of `count` outcomes, which `fresh` would give at random.

        A generator that returns to an earlier state gets the earlier outcomes again.
        """
        origin, self.origin = self.origin, 0
        outcome = fresh(source)
        position = vars(source)[POSITION] = hash((vars(source).get(POSITION, id(source)), kind, count))
        if count > 1 << 64 or position in self.outcomes:
            return self.outcomes.get(position, outcome)
        at = len(self.record) // 2
        if at < len(self.replay) + self.zeros:
            outcome = decode(min(self.replay[at], count - 1) if at < len(self.replay) else 0, origin, count)
        elif self.is_replay:
            outcome = fresh(self.filler)
        self.record += encode(outcome, origin, count), count - 1
        self.outcomes[position] = outcome
        return outcome


def encode(outcome: int, origin: int, count: int) -> int:
    """Numbers the outcomes by their distance from the origin: 0, 1, -1, 2, -2 and so on."""
    reach, offset = min(origin, count - 1 - origin), outcome - origin
    return reach + abs(offset) if abs(offset) > reach else 2 * abs(offset) - (offset > 0)


def decode(code: int, origin: int, count: int) -> int:
    reach = min(origin, count - 1 - origin)
    if code > 2 * reach:
        return origin + (code - reach) * (1 if reach == origin else -1)
    return origin + (code + 1) // 2 * (1 if code % 2 else -1)


def below(source: Random, count: int) -> int:
    """Draws as `random` does, so that a seed gives what it gives from a shell."""
    while True:
        outcome = real_bits(source, count.bit_length())
        if outcome < count:
            return outcome


def hook(tape: Tape, seed: int) -> None:
    def _randbelow(self: Random, count: int) -> int:
        return tape.draw(self, "below", count, lambda source: below(source, count)) if count > 0 else 0

    def getrandbits(self: Random, bits: int) -> int:
        return tape.draw(self, "bits", 1 << bits, lambda source: real_bits(source, bits))

    def fraction(self: Random) -> float:
        steps = 1 << 53
        return tape.draw(self, "fraction", steps, lambda source: int(real_random(source) * steps)) / steps

    def randrange(self: Random, start: int, stop: "int | None" = None, step: int = 1) -> int:
        if stop is not None and step == 1 and start < min(stop, 0):
            tape.origin = int(min(0, stop - 1) - start)
        return real_range(self, start, stop, step)

    def randint(self: Random, a: int, b: int) -> int:
        """Since Python 3.14 the real one does not call `randrange`."""
        return randrange(self, a, b + 1)

    positions: dict[int, int] = {}

    def getstate(self: Random) -> "tuple[Any, ...]":
        state = real_getstate(self)
        positions[hash(state)] = vars(self).get(POSITION, id(self))
        return state

    def setstate(self: Random, state: "tuple[Any, ...]") -> None:
        real_setstate(self, state)
        key = hash(real_getstate(self))
        vars(self)[POSITION] = positions.get(key, key)

    unseeded = iter(range(seed, 1 << 62, 1 << 31))

    def reseed(self: Random, a: "int | None" = None, version: int = 2) -> None:
        """A generator that leaves its seed to chance gets ours, so that its inputs can be had again."""
        real_seed(self, next(unseeded) if a is None else a, version)
        vars(self)[POSITION] = hash(real_getstate(self))

    hooks = {
        "_randbelow": _randbelow,
        "getrandbits": getrandbits,
        "random": fraction,
        "randrange": randrange,
        "randint": randint,
        "getstate": getstate,
        "setstate": setstate,
        "seed": reseed,
    }
    shared = vars(random)["_inst"]
    for name, method in hooks.items():
        setattr(Random, name, method)
        # The module's functions were bound before the change.
        setattr(random, name, getattr(shared, name))
    random.seed()


def main() -> None:
    path = os.path.join(os.path.dirname(os.path.abspath(__file__)), sys.argv[1])
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    tape = Tape([int(word) for word in sys.stdin.read().split()])
    hook(tape, int(sys.argv[2]))
    sys.argv = [path, sys.argv[2]]
    generator = type(sys)("__main__")
    generator.__file__ = path
    sys.modules.update(__main__=generator, niblick_replay=sys.modules["__main__"])
    # The generator may close its own output.
    with open(os.dup(1), "w") as output:
        try:
            exec(code, vars(generator))
        finally:
            for thread in threading.enumerate():
                if thread is not threading.current_thread() and not thread.daemon:
                    thread.join()
            output.write(MARK + " ".join(map(str, tape.record)) + MARK)
            output.flush()
            # This flushes the files that it left open.
            vars(generator).clear()


TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

main()
