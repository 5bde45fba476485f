//! `niblick.road.Game`. The comments on its methods are their Python docstrings.

use niblick_road::{DEFAULT_MINIMUM, Move};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::argument;
use crate::error::bad_value;
use crate::name::Name;

type Any<'py> = Bound<'py, PyAny>;

/// A pickle holds this number, the minimum and the moves. Any other layout takes a new number.
const PICKLE_VERSION: u32 = 1;

/// The lengths and the card of a game in progress, on any map.
///
/// Players and corners are your own ints or strings. A refused move raises ValueError and changes
/// nothing. Where pieces may be built is your program's business. The card needs a length of `minimum`.
#[pyclass(module = "niblick.road", eq)]
pub struct Game {
    /// It knows a player by their index in `players`.
    game: niblick_road::Game<usize, Name>,
    /// Everyone who has moved, with the caller's own object, to recognise at a glance and to give back.
    players: Vec<(Name, Py<PyAny>)>,
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (minimum = DEFAULT_MINIMUM), text_signature = "(minimum=5)")]
    fn new(#[pyo3(from_py_with = argument::minimum)] minimum: u32) -> Self {
        Self { game: niblick_road::Game::with_minimum(minimum), players: Vec::new() }
    }

    /// Build a road between two corners.
    fn build_road(&mut self, player: &Any, a: &Any, b: &Any) -> PyResult<()> {
        self.play(player, Move::BuildRoad(self.index(player)?, corner(a)?, corner(b)?))
    }

    /// Build a ship between two corners. It joins a road only at the player's own building.
    fn build_ship(&mut self, player: &Any, a: &Any, b: &Any) -> PyResult<()> {
        self.play(player, Move::BuildShip(self.index(player)?, corner(a)?, corner(b)?))
    }

    /// Take one of the player's ships off the map. It is a move, after which the card may pass.
    fn remove_ship(&mut self, player: &Any, a: &Any, b: &Any) -> PyResult<()> {
        self.play(player, Move::RemoveShip(self.index(player)?, corner(a)?, corner(b)?))
    }

    /// Build on a corner that is empty or, for a city, the player's own.
    fn build_settlement(&mut self, player: &Any, corner: &Any) -> PyResult<()> {
        self.play(player, Move::BuildSettlement(self.index(player)?, self::corner(corner)?))
    }

    /// Take back the last move, with the card. Return False if there is none.
    fn undo(&mut self) -> bool {
        let undone = self.game.undo();
        self.players.truncate(self.game.lengths().len());
        undone
    }

    /// Return a player's length, which is 0 for anyone without a road.
    fn length(&self, player: &Any) -> PyResult<u32> {
        Ok(self.game.length(self.index(player)?))
    }

    /// Return the length of each player who has moved, in the order of their first moves.
    fn lengths<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let lengths = PyDict::new(py);
        self.game
            .lengths()
            .try_for_each(|(&index, length)| lengths.set_item(self.player(py, index), length))?;
        Ok(lengths)
    }

    /// Return what the player's length would be with one more road. This changes nothing.
    fn length_with_road(&self, player: &Any, a: &Any, b: &Any) -> PyResult<u32> {
        self.game.length_with_road(self.index(player)?, corner(a)?, corner(b)?).map_err(bad_value)
    }

    /// Return the corners of one of the player's longest trails, in order.
    fn path<'py>(&self, player: &Any<'py>) -> PyResult<Vec<Any<'py>>> {
        self.game.path(self.index(player)?).iter().map(|corner| corner.to_python(player.py())).collect()
    }

    /// Return the moves so far, each as a method's name and its arguments: ("build_road", "red", 1, 2).
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let spell = |played| {
            let (method, &index, corners): (_, _, &[&Name]) = match played {
                Move::BuildRoad(player, a, b) => ("build_road", player, &[a, b]),
                Move::BuildShip(player, a, b) => ("build_ship", player, &[a, b]),
                Move::RemoveShip(player, a, b) => ("remove_ship", player, &[a, b]),
                Move::BuildSettlement(player, at) => ("build_settlement", player, &[at]),
                _ => return Err(bad_value("this kind of move has no name in Python")),
            };
            let mut items = vec![PyString::intern(py, method).into_any(), self.player(py, index).clone()];
            for corner in corners {
                items.push(corner.to_python(py)?);
            }
            PyTuple::new(py, items)
        };
        self.game.moves().map(spell).collect()
    }

    /// Who has the card, or None.
    #[getter]
    fn holder<'py>(&self, py: Python<'py>) -> Option<Any<'py>> {
        self.game.holder().map(|&index| self.player(py, index).clone())
    }

    /// The length that the card needs.
    #[getter]
    fn minimum(&self) -> u32 {
        self.game.minimum()
    }

    /// Return an independent game with the same moves, which it can undo too.
    fn copy(&self, py: Python) -> Self {
        let players = self.players.iter().map(|(name, object)| (name.clone(), object.clone_ref(py)));
        Self { game: self.game.clone(), players: players.collect() }
    }

    fn __copy__(&self, py: Python) -> Self {
        self.copy(py)
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__(&self, memo: &Any) -> Self {
        self.copy(memo.py())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>(), (), (PICKLE_VERSION, self.minimum(), self.moves(py)?)).into_pyobject(py)
    }

    #[pyo3(signature = (state, /))]
    fn __setstate__(&mut self, state: &Any) -> PyResult<()> {
        let unpack = state.py().import("niblick._pickles")?.getattr("unpack")?;
        let (minimum, moves): (Any, Vec<Vec<Any>>) = unpack.call1((state, PICKLE_VERSION))?.extract()?;
        let mut game = Self::new(argument::minimum(&minimum)?);
        moves.iter().try_for_each(|played| game.replay(played))?;
        *self = game;
        Ok(())
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let (lengths, holder) = (self.lengths(py)?.repr()?, self.holder(py).into_pyobject(py)?.repr()?);
        Ok(format!("<Game lengths={lengths} holder={holder} moves={}>", self.game.moves().len()))
    }
}

impl Game {
    /// A newcomer gets the next free index.
    #[inline]
    fn index(&self, player: &Any) -> PyResult<usize> {
        if let Some(index) = self.players.iter().position(|(_, object)| object.is(player)) {
            return Ok(index);
        }
        let name = Name::new("a player", player)?;
        Ok(self.players.iter().position(|(known, _)| *known == name).unwrap_or(self.players.len()))
    }

    fn player<'py>(&self, py: Python<'py>, index: usize) -> &Any<'py> {
        self.players[index].1.bind(py)
    }

    #[inline]
    fn play(&mut self, player: &Any, played: Move<usize, Name>) -> PyResult<()> {
        self.game.play(played).map_err(bad_value)?;
        if self.game.lengths().len() > self.players.len() {
            let name = Name::new("a player", player).inspect_err(|_| _ = self.game.undo())?;
            self.players.push((name, player.clone().unbind()));
        }
        Ok(())
    }

    /// Plays a move as [`moves`](Self::moves) spells it.
    fn replay(&mut self, played: &[Any]) -> PyResult<()> {
        let method: Option<&str> = played.first().map(|method| method.extract()).transpose()?;
        match (method, played) {
            (Some("build_road"), [_, player, a, b]) => self.build_road(player, a, b),
            (Some("build_ship"), [_, player, a, b]) => self.build_ship(player, a, b),
            (Some("remove_ship"), [_, player, a, b]) => self.remove_ship(player, a, b),
            (Some("build_settlement"), [_, player, corner]) => self.build_settlement(player, corner),
            _ => Err(bad_value("this pickle of a Game holds something that is no move")),
        }
    }
}

/// Games are equal if they have the same minimum and the same moves in the same order.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.minimum() == other.minimum()
            && self.players.iter().map(|(name, _)| name).eq(other.players.iter().map(|(name, _)| name))
            && self.game.moves().eq(other.game.moves())
    }
}

#[inline]
fn corner(value: &Any) -> PyResult<Name> {
    Name::new("a corner", value)
}
