//! Moves under the caller's own names, to the engine's numbers and back.

use niblick_road::Move;
use niblick_road::numbered::UNMET;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::error::{bad_type, bad_value};
use crate::names::{CORNERS, Names, PLAYERS};
use crate::pieces::{key, pair};

type Any<'py> = Bound<'py, PyAny>;
pub type Change = Move<u32, u32>;

/// The players and the corners of one game.
pub struct Cast {
    pub players: Names,
    pub corners: Names,
    /// How many players the game started with. They came from a position, in which `0` and `"0"` are one player.
    pub loaded: usize,
}

impl Cast {
    pub fn new() -> Self {
        Self { players: Names::new("a player", PLAYERS), corners: Names::new("a corner", CORNERS), loaded: 0 }
    }

    #[inline(always)]
    pub fn find_player(&self, player: &Any) -> PyResult<u32> {
        self.players.find(player)?.map_or_else(|| self.find_loaded(player), Ok)
    }

    /// The player's number, which is new if the player is.
    #[inline(always)]
    fn player(&mut self, player: &Any) -> PyResult<u32> {
        match self.find_player(player)? {
            UNMET => self.players.number(player),
            number => Ok(number),
        }
    }

    /// The loaded player whose name JSON writes as it does this one.
    #[cold]
    fn find_loaded(&self, player: &Any) -> PyResult<u32> {
        let wanted = (self.loaded > 0).then(|| key(player)).transpose()?;
        for (number, known) in (0..).zip(self.players.iter(player.py()).take(self.loaded)) {
            if key(known)?.eq(&wanted)? {
                return Ok(number);
            }
        }
        Ok(UNMET)
    }

    #[inline(always)]
    pub fn find_ends(&self, a: &Any, b: &Any) -> PyResult<[u32; 2]> {
        Ok(match [self.corners.find(a)?.unwrap_or(UNMET), self.corners.find(b)?.unwrap_or(UNMET)] {
            [UNMET, UNMET] if !a.eq(b)? => [UNMET, UNMET + 1],
            ends => ends,
        })
    }

    #[inline(always)]
    pub fn on_side(
        &mut self,
        kind: fn(u32, u32, u32) -> Change,
        player: &Any,
        a: &Any,
        b: &Any,
    ) -> PyResult<Change> {
        Ok(kind(self.player(player)?, self.corners.number(a)?, self.corners.number(b)?))
    }

    #[inline(always)]
    pub fn on_corner(
        &mut self,
        kind: fn(u32, u32) -> Change,
        player: &Any,
        corner: &Any,
    ) -> PyResult<Change> {
        Ok(kind(self.player(player)?, self.corners.number(corner)?))
    }

    pub fn sail(&mut self, player: &Any, old: &Any, new: &Any) -> PyResult<[Change; 2]> {
        let ([a, b], [c, d]) = (pair(old)?, pair(new)?);
        Ok([self.on_side(Move::RemoveShip, player, &a, &b)?, self.on_side(Move::BuildShip, player, &c, &d)?])
    }

    /// The changes in moves as [`spell_move`](Self::spell_move) gives them.
    pub fn read(&mut self, moves: &[Any]) -> PyResult<Vec<Change>> {
        let mut changes = Vec::new();
        for played in moves {
            match &items(played)?[..] {
                [method, parts] if method.eq("play")? => {
                    items(parts)?.iter().try_for_each(|part| self.read_one(part, &mut changes))?
                }
                _ => self.read_one(played, &mut changes)?,
            }
        }
        Ok(changes)
    }

    fn read_one(&mut self, played: &Any, changes: &mut Vec<Change>) -> PyResult<()> {
        let items = items(played)?;
        let method = items.first().and_then(|method| method.extract::<&str>().ok());
        let kind = Change::KINDS.iter().position(|&kind| Some(kind) == method);
        let (kind, player, corners) = match (kind, &items[..]) {
            (Some(kind @ ..Change::SIDE_KINDS), [_, player, a, b]) => (kind, player, [a, b]),
            (Some(kind @ Change::SIDE_KINDS..), [_, player, at]) => (kind, player, [at, at]),
            (None, [_, player, old, new]) if method == Some("move_ship") => {
                return self.sail(player, old, new).map(|sailing| changes.extend(sailing));
            }
            _ => {
                let example = "a method's name and its arguments, as in ('build_road', 'red', 1, 2)";
                return Err(bad_value(format!("{} is no move: expected {example}", played.repr()?)));
            }
        };
        let ends = [self.corners.number(corners[0])?, self.corners.number(corners[1])?];
        changes.extend(Move::from_parts(kind, self.player(player)?, ends));
        Ok(())
    }

    /// The changes of one move, as the call that plays it.
    pub fn spell_move<'py>(&self, py: Python<'py>, changes: &[Change]) -> PyResult<Bound<'py, PyTuple>> {
        let side = |a, b| (self.corners.get(py, a), self.corners.get(py, b));
        match *changes {
            [change] => self.spell(py, change),
            [Move::RemoveShip(player, a, b), Move::BuildShip(builder, c, d)] if player == builder => {
                ("move_ship", self.players.get(py, player), side(a, b), side(c, d)).into_pyobject(py)
            }
            _ => ("play", self.spell_each(py, changes.iter().copied())?).into_pyobject(py),
        }
    }

    pub fn spell_each<'py>(
        &self,
        py: Python<'py>,
        changes: impl Iterator<Item = Change>,
    ) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        changes.map(|change| self.spell(py, change)).collect()
    }

    fn spell<'py>(&self, py: Python<'py>, change: Change) -> PyResult<Bound<'py, PyTuple>> {
        let (kind, player, [a, b]) = change.into_parts();
        let method = PyString::intern(py, Change::KINDS[kind]).into_any();
        let items = [&method, self.players.get(py, player), self.corners.get(py, a), self.corners.get(py, b)];
        PyTuple::new(py, &items[..if kind < Change::SIDE_KINDS { 4 } else { 3 }])
    }
}

fn items<'py>(value: &Any<'py>) -> PyResult<Vec<Any<'py>>> {
    if !value.is_instance_of::<PyTuple>() && !value.is_instance_of::<PyList>() {
        return Err(bad_type("each change", "a tuple such as ('build_road', 'red', 1, 2)", value));
    }
    value.extract()
}
