//! `niblick.road.Game`. The comments on its methods are their Python docstrings.

use niblick_road::numbered::Table;
use niblick_road::{DEFAULT_MINIMUM, Move};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

use crate::error::bad_value;
use crate::moves::{Cast, Change};
use crate::pieces::{self, Pieces};
use crate::{argument, wait};

type Any<'py> = Bound<'py, PyAny>;

/// A pickle holds this number, the minimum, the moves, and the pieces and the holder at the start. Version 1 has
/// only the first three. Any other layout takes a new number.
const PICKLE_VERSION: u32 = 2;

/// The lengths and the card of a game in progress, on any map.
///
/// Players and corners are any hashable values of your own. A refused move raises ValueError and changes
/// nothing. Where pieces may be built is your program's business. The card needs a length of `minimum`.
#[pyclass(module = "niblick.road")]
pub struct Game {
    table: Table,
    cast: Cast,
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (minimum = DEFAULT_MINIMUM), text_signature = "(minimum=5)")]
    fn new(#[pyo3(from_py_with = argument::minimum)] minimum: u32) -> Self {
        Self { table: Table::new(minimum), cast: Cast::new() }
    }

    /// Return a game that starts from a position, which cannot be undone.
    ///
    /// `holder` had the card, unless the position says who did, and keeps it while among the leaders.
    #[staticmethod]
    #[pyo3(
        signature = (position, holder = None, *, minimum = DEFAULT_MINIMUM),
        text_signature = "(position, holder=None, *, minimum=5)"
    )]
    fn from_position<'py>(
        position: &Any<'py>,
        holder: Option<Any<'py>>,
        #[pyo3(from_py_with = argument::minimum)] minimum: u32,
    ) -> PyResult<Self> {
        let py = position.py();
        let Some(read) = Pieces::read(position)? else {
            return Self::from_position(
                &pieces::helper(py, "as_pieces")?.call1((position, holder))?,
                None,
                minimum,
            );
        };
        let long = read.is_large();
        let mut cast = Cast { corners: read.corners, ..Cast::new() };
        let numbers =
            read.players.iter().map(|player| cast.players.number(player)).collect::<PyResult<Vec<_>>>()?;
        cast.loaded = cast.players.len();
        let holder = match read.holder.or(holder).filter(|holder| !holder.is_none()) {
            Some(holder) => read.keys.find(&pieces::key(&holder)?)?.map(|index| numbers[index as usize]),
            None => None,
        };
        let pieces = read.layout.pieces().map(|piece| piece.map(|index| numbers[index as usize], |at| at));
        let pieces: Vec<_> = pieces.collect();
        let table = wait::bounded(py, long, move || Table::from_pieces(pieces, holder, minimum))?;
        Ok(Self { table: table.map_err(bad_value)?, cast })
    }

    /// Return the pieces and the holder as a dict, which `from_position` and `solve` take.
    fn position<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        pieces::helper(py, "of_pieces")?
            .call1((self.cast.spell_each(py, self.table.pieces())?, self.holder(py)))
    }

    /// Build a road between two corners.
    fn build_road(&mut self, player: &Any, a: &Any, b: &Any) -> PyResult<()> {
        self.make(|cast| Ok([cast.on_side(Move::BuildRoad, player, a, b)?]))
    }

    /// Build a ship between two corners. It joins a road only at the player's own building.
    fn build_ship(&mut self, player: &Any, a: &Any, b: &Any) -> PyResult<()> {
        self.make(|cast| Ok([cast.on_side(Move::BuildShip, player, a, b)?]))
    }

    /// Take one of the player's roads off the map.
    fn remove_road(&mut self, player: &Any, a: &Any, b: &Any) -> PyResult<()> {
        self.make(|cast| Ok([cast.on_side(Move::RemoveRoad, player, a, b)?]))
    }

    /// Take one of the player's ships off the map. The card may pass: a ship that sails is `move_ship`.
    fn remove_ship(&mut self, player: &Any, a: &Any, b: &Any) -> PyResult<()> {
        self.make(|cast| Ok([cast.on_side(Move::RemoveShip, player, a, b)?]))
    }

    /// Move a ship from one side to another, as one move. A side is a pair of corners.
    fn move_ship(&mut self, player: &Any, old: &Any, new: &Any) -> PyResult<()> {
        self.make(|cast| cast.sail(player, old, new))
    }

    /// Build on a corner that is empty or, for a city, has the player's own building.
    fn build_settlement(&mut self, player: &Any, corner: &Any) -> PyResult<()> {
        self.make(|cast| Ok([cast.on_corner(Move::BuildSettlement, player, corner)?]))
    }

    /// Put a knight on an empty corner. It stops opponents' trails, but not the player's own.
    fn place_knight(&mut self, player: &Any, corner: &Any) -> PyResult<()> {
        self.make(|cast| Ok([cast.on_corner(Move::PlaceKnight, player, corner)?]))
    }

    /// Take the player's knight off a corner.
    fn remove_knight(&mut self, player: &Any, corner: &Any) -> PyResult<()> {
        self.make(|cast| Ok([cast.on_corner(Move::RemoveKnight, player, corner)?]))
    }

    /// Play several changes as one move, all or none. The card is decided after the last.
    ///
    /// Each is a method's name and its arguments: ("remove_knight", "blue", 7).
    fn play(slf: &Bound<Self>, changes: &Any) -> PyResult<()> {
        // A generator may ask the game as it runs, so it must end before the game is borrowed.
        let changes = changes.try_iter()?.collect::<PyResult<Vec<_>>>()?;
        slf.try_borrow_mut()?.make(|cast| cast.read(&changes))
    }

    /// Take back the last move, with the card. Return False if there is none.
    fn undo(&mut self) -> bool {
        let undone = self.table.undo();
        self.cast.players.truncate(self.table.lengths().len());
        undone
    }

    /// Return a player's length, which is 0 for anyone without a road.
    fn length(&self, player: &Any) -> PyResult<u32> {
        Ok(self.table.length(self.cast.find_player(player)?))
    }

    /// Return the length of each player who has had a piece, in the order of their first pieces.
    fn lengths<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let lengths = PyDict::new(py);
        let mut players = self.cast.players.iter(py).zip(self.table.lengths());
        players.try_for_each(|(player, length)| lengths.set_item(player, length))?;
        Ok(lengths)
    }

    /// Return what the player's length would be with one more road. This changes nothing.
    fn length_with_road(&self, player: &Any, a: &Any, b: &Any) -> PyResult<u32> {
        self.table
            .length_with_road(self.cast.find_player(player)?, self.cast.find_ends(a, b)?)
            .map_err(bad_value)
    }

    /// Return the corners of one of the player's longest trails, in order.
    fn path<'py>(&self, player: &Any<'py>) -> PyResult<Bound<'py, PyList>> {
        let py = player.py();
        let path = self.table.path(self.cast.find_player(player)?);
        PyList::new(py, path.into_iter().map(|corner| self.cast.corners.get(py, corner)))
    }

    /// Return the moves so far, each as a method's name and its arguments: ("build_road", "red", 1, 2).
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        self.table.moves().map(|changes| self.cast.spell_move(py, &Vec::from_iter(changes))).collect()
    }

    /// Who has the card, or None.
    #[getter]
    fn holder<'py>(&self, py: Python<'py>) -> Option<Any<'py>> {
        self.table.holder().map(|holder| self.cast.players.get(py, holder).clone())
    }

    /// The length that the card needs.
    #[getter]
    fn minimum(&self) -> u32 {
        self.table.minimum()
    }

    /// Return an independent game with the same moves, which it can undo too.
    fn copy(&self, py: Python) -> Self {
        let cast =
            Cast { players: self.cast.players.copy(py), corners: self.cast.corners.copy(py), ..self.cast };
        Self { table: self.table.clone(), cast }
    }

    fn __copy__(&self, py: Python) -> Self {
        self.copy(py)
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__<'py>(slf: &Bound<'py, Self>, memo: &Any<'py>) -> PyResult<Bound<'py, Self>> {
        let py = slf.py();
        let game = slf.try_borrow()?;
        let memo = memo.cast::<PyDict>().cloned().unwrap_or_else(|_| PyDict::new(py));
        // A player may hold this game, so the copy is known before the names are copied.
        let copy = Bound::new(py, Self::new(game.minimum()))?;
        memo.set_item(slf.as_ptr().addr(), &copy)?;
        let players = game.cast.players.deep_copy(&memo)?;
        let corners = game.cast.corners.deep_copy(&memo)?;
        *copy.try_borrow_mut()? =
            Self { table: game.table.clone(), cast: Cast { players, corners, ..game.cast } };
        Ok(copy)
    }

    /// Games are equal if they have the same minimum, the same start, and the same moves in the same order.
    fn __eq__(&self, other: PyRef<Self>) -> PyResult<bool> {
        self.state(other.py())?.eq(other.state(other.py())?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>(), (), self.state(py)?).into_pyobject(py)
    }

    #[pyo3(signature = (state, /))]
    fn __setstate__(&mut self, state: &Any) -> PyResult<()> {
        let unpack = state.py().import("niblick._pickles")?.getattr("unpack")?;
        let (minimum, moves, pieces, holder): (Any, Vec<Any>, Vec<Any>, Option<Any>) =
            match unpack.call1((state, 1)) {
                Ok(first) => first.extract().map(|(minimum, moves)| (minimum, moves, Vec::new(), None))?,
                Err(_) => unpack.call1((state, PICKLE_VERSION))?.extract()?,
            };
        let mut cast = Cast::new();
        let pieces = cast.read(&pieces)?;
        cast.loaded = cast.players.len();
        let holder = holder.map(|holder| cast.find_player(&holder)).transpose()?;
        let table = Table::from_pieces(pieces, holder, argument::minimum(&minimum)?).map_err(bad_value)?;
        let mut game = Self { table, cast };
        moves.into_iter().try_for_each(|played| game.make(|cast| cast.read(&[played])))?;
        *self = game;
        Ok(())
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let lengths = self.lengths(py)?.repr()?;
        let holder = self.holder(py).into_pyobject(py)?.repr()?;
        Ok(format!("<Game lengths={lengths} holder={holder} moves={}>", self.table.moves().len()))
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        self.cast.players.traverse(&visit)?;
        self.cast.corners.traverse(&visit)
    }

    fn __clear__(&mut self) {
        *self = Self::new(self.minimum());
    }
}

impl Game {
    /// Plays the changes that `number` gives, and forgets any player who came only with a refused move.
    #[inline]
    fn make<T>(&mut self, number: impl FnOnce(&mut Cast) -> PyResult<T>) -> PyResult<()>
    where
        T: IntoIterator<Item = Change>,
    {
        let played = number(&mut self.cast).and_then(|changes| self.table.play(changes).map_err(bad_value));
        self.cast.players.truncate(self.table.lengths().len());
        played
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (pieces, holder) = self.table.start();
        let holder = holder.map(|holder| self.cast.players.get(py, holder));
        (PICKLE_VERSION, self.minimum(), self.moves(py)?, self.cast.spell_each(py, pieces)?, holder)
            .into_pyobject(py)
    }
}
