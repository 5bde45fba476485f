"""Exact, fast engines for three puzzles.

- `niblick.road`: Catan's Longest Road, for single positions and for games in progress.
- `niblick.battle`: Shield Wall, a battle between two lines of warriors.
- `niblick.balance`: matchups, sweeps and drafts, to balance such a game.
- `niblick.lightning`: random ASCII lightning, with exact probabilities.
- `niblick.catanatron`: a fix for Longest Road in the Catanatron simulator.
"""

from niblick import _engine, balance, battle, catanatron, lightning, road
from niblick._errors import InputError

__all__ = ["InputError", "balance", "battle", "catanatron", "lightning", "road"]
__version__: str = _engine.VERSION
