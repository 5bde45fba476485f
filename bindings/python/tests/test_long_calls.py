"""Long calls release the interpreter lock and obey Ctrl-C."""

import json
import signal
import sys
import threading
from collections.abc import Callable, Iterator

import numpy as np
import pytest

from niblick import battle, lightning, road

WALLS = "20M20B20C20S", "20F20W20K20P"
SLOW = battle.Rules().with_changes("reach=100", "M.health=10000", "F.health=9999", "close_ranks=false")
GRID = [[x, x + 1] for x in range(48)] + [[x, x + 11] for x in range(0, 36, 2)]


def crowded_map() -> str:
    roads = (f'"{p}": {[[a + 99 * p, b + 99 * p] for a, b in GRID]}' for p in range(3000))
    return '{"roads": {' + ",".join(roads) + "}}"


@pytest.fixture(autouse=True)
def no_switching() -> Iterator[None]:
    """Another thread runs only if this one lets go of the lock."""
    interval = sys.getswitchinterval()
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.setswitchinterval(1000)
    yield
    sys.setswitchinterval(interval)
    signal.signal(signal.SIGINT, handler)


# Seeds are given because drawing one lets go of the lock too. The first two calls would take years.
@pytest.mark.parametrize(
    "call",
    [
        lambda: battle.arrange(*WALLS, budget=10**15, seed=1),
        lambda: battle.odds(*WALLS, budget=10**15, seed=1, threads=1),
        lambda: battle.fight("100000M", "E", SLOW),
        lambda: lightning.bolt(100_000, seed=1),
        lambda: lightning.check("/\n\\\n" * 50_000),
        lambda: road.lengths(crowded_map()),
        lambda: road.lengths(json.loads(crowded_map())),
        lambda: road.Map(GRID).lengths(*(np.broadcast_to(0, (10**6, size)) for size in (len(GRID), 49))),
    ],
    ids=["arrange", "odds", "fight", "bolt", "check", "lengths", "dict", "arrays"],
)
def test_another_thread_can_interrupt(call: Callable[[], object]) -> None:
    calling, done = threading.Event(), threading.Event()

    def press_ctrl_c() -> None:
        calling.wait()
        if not done.is_set():
            signal.raise_signal(signal.SIGINT)

    def run() -> None:
        calling.set()
        try:
            for _ in range(50):  # On a busy machine the other thread may miss the first.
                call()
        finally:
            done.set()

    thread = threading.Thread(target=press_ctrl_c)
    thread.start()
    with pytest.raises(KeyboardInterrupt):
        run()
    thread.join()
