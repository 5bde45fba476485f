//! Reads a dict of pieces directly, without JSON.

use niblick_road::Move;
use niblick_road::numbered::Layout;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyInt, PyList, PyString, PyTuple};

use crate::error::{bad_type, bad_value};
use crate::names::{CORNERS, Names, PLAYERS};

type Any<'py> = Bound<'py, PyAny>;
type Piece = Move<u32, u32>;

/// The keys of a position, in the order in which they are read.
const KEYS: [&str; 7] = ["map", "roads", "ships", "buildings", "knights", "holder", "integer_players"];

pub struct Pieces<'py> {
    pub layout: Layout,
    /// Each player as results name them: see [`key`].
    pub keys: Names,
    /// Each player as the dict names them.
    pub players: Vec<Any<'py>>,
    pub corners: Names,
    pub holder: Option<Any<'py>>,
    count: usize,
}

impl<'py> Pieces<'py> {
    /// Gives `None` for text, and for a dict of another form.
    pub fn read(position: &Any<'py>) -> PyResult<Option<Self>> {
        if position.is_instance_of::<PyString>() {
            return Ok(None);
        }
        let py = position.py();
        Self::read_dict(position).map_err(|error| {
            if !error.is_instance_of::<PyValueError>(py) && !error.is_instance_of::<PyTypeError>(py) {
                return error;
            }
            // The JSON reader gives the same error message and position as the command line.
            helper(py, "check").and_then(|check| check.call1((position,))).err().unwrap_or(error)
        })
    }

    /// One player's roads take milliseconds at the worst, so only those of many players take long.
    pub fn is_large(&self) -> bool {
        self.count > 400
    }

    fn read_dict(position: &Any<'py>) -> PyResult<Option<Self>> {
        let mut values = [const { None }; KEYS.len()];
        for (key, value) in dict(position)? {
            let key = key.cast::<PyString>().ok().and_then(|key| key.to_str().ok());
            let Some(index) = KEYS.iter().position(|&known| Some(known) == key) else { return Ok(None) };
            values[index] = Some(value);
        }
        let [map, roads, ships, buildings, knights, holder, integer_players] = values;
        let mut pieces = Self {
            layout: Layout::new(),
            keys: Names::new("a player", PLAYERS),
            players: Vec::with_capacity(PLAYERS),
            corners: Names::new("a corner", CORNERS),
            holder,
            count: 0,
        };
        if let Some(map) = map.filter(|map| !map.is_none()) {
            pieces.layout.start_map();
            for_each(&map, |side| {
                let ends = pieces.ends(side)?;
                pieces.layout.add_side(ends).map_err(bad_value)
            })?;
        }
        pieces.place(roads, Self::ends, |player, [a, b]| Move::BuildRoad(player, a, b))?;
        pieces.place(ships, Self::ends, |player, [a, b]| Move::BuildShip(player, a, b))?;
        pieces.place(buildings, Self::corner, Move::BuildSettlement)?;
        pieces.place(knights, Self::corner, Move::PlaceKnight)?;
        pieces.check_spelling(position.py())?;
        if let Some(integers) = integer_players.filter(|all| !all.is_none()) {
            for_each(&integers, |integer| pieces.restore_integer(integer))?;
        }
        Ok(Some(pieces))
    }

    /// Places each player's pieces of one kind.
    fn place<T>(
        &mut self,
        by_player: Option<Any<'py>>,
        find: impl Fn(&mut Self, &Any<'py>) -> PyResult<T>,
        piece: impl Fn(u32, T) -> Piece,
    ) -> PyResult<()> {
        let Some(by_player) = by_player.filter(|all| !all.is_none()) else { return Ok(()) };
        for (player, places) in dict(&by_player)? {
            // A player without a piece gets no number.
            let mut known = None;
            for_each(&places, |place| {
                let number = *known.insert(known.map_or_else(|| self.player(&player), Ok)?);
                let piece = piece(number, find(self, place)?);
                self.count += 1;
                self.layout.place(piece).map_err(bad_value)
            })?;
        }
        Ok(())
    }

    fn player(&mut self, player: &Any<'py>) -> PyResult<u32> {
        if let Some(number) = self.players.iter().take(PLAYERS).position(|known| known.is(player)) {
            return Ok(number as u32);
        }
        let number = self.keys.number(&key(player)?)?;
        self.players.extend((number as usize == self.players.len()).then(|| player.clone()));
        Ok(number)
    }

    /// Names a player by the integer that JSON has turned into a string.
    fn restore_integer(&mut self, integer: &Any<'py>) -> PyResult<()> {
        if !integer.is_exact_instance_of::<PyInt>() {
            return Err(bad_type("each of integer_players", "an int", integer));
        }
        if let Some(number) = self.keys.find(&key(integer)?)?
            && self.players[number as usize].is_exact_instance_of::<PyString>()
        {
            self.players[number as usize] = integer.clone();
        }
        Ok(())
    }

    #[inline]
    fn ends(&mut self, side: &Any<'py>) -> PyResult<[u32; 2]> {
        let [a, b] = pair(side)?;
        Ok([self.corner(&a)?, self.corner(&b)?])
    }

    #[inline]
    fn corner(&mut self, corner: &Any<'py>) -> PyResult<u32> {
        match corner.cast_exact::<PyList>() {
            Ok(list) => self.corners.number(&list.to_tuple()),
            Err(_) => self
                .corners
                .number(corner)
                .or_else(|_| self.corners.number(&helper(corner.py(), "as_corner")?.call1((corner,))?)),
        }
    }

    /// Refuses a corner that is spelt both `2` and `"2"`.
    fn check_spelling(&self, py: Python) -> PyResult<()> {
        for text in self.corners.iter(py).filter_map(|corner| corner.cast_exact::<PyString>().ok()) {
            let Ok(text) = text.to_str() else { continue };
            let Some(number) = text.parse::<i128>().ok().filter(|number| number.to_string() == text) else {
                continue;
            };
            if self.corners.find(number.into_pyobject(py)?.as_any())?.is_some() {
                return Err(bad_value(format!(
                    "one corner is spelt both {number} and {text:?}: keep to one"
                )));
            }
        }
        Ok(())
    }
}

/// A player as results name them. That is the object itself, unless JSON would make a string of it as a key.
pub fn key<'py>(player: &Any<'py>) -> PyResult<Any<'py>> {
    if player.is_instance_of::<PyString>() {
        return Ok(player.clone());
    }
    if player.is_instance_of::<PyInt>()
        && !player.is_instance_of::<PyBool>()
        && let Ok(number) = player.extract::<i64>()
    {
        return Ok(PyString::new(player.py(), &number.to_string()).into_any());
    }
    helper(player.py(), "key")?.call1((player,))
}

/// A function of the package's Python half.
pub fn helper<'py>(py: Python<'py>, name: &str) -> PyResult<Any<'py>> {
    static MODULE: pyo3::sync::PyOnceLock<Py<PyModule>> = pyo3::sync::PyOnceLock::new();
    MODULE.get_or_try_init(py, || py.import("niblick._positions").map(Bound::unbind))?.bind(py).getattr(name)
}

/// A copy of a mapping, which a name's own `__hash__` cannot change meanwhile.
fn dict<'py>(mapping: &Any<'py>) -> PyResult<Bound<'py, PyDict>> {
    match mapping.cast::<PyDict>() {
        Ok(dict) => dict.copy(),
        Err(_) => Ok(helper(mapping.py(), "as_dict")?.call1((mapping,))?.cast_into()?),
    }
}

#[inline]
fn for_each<'py>(items: &Any<'py>, mut each: impl FnMut(&Any<'py>) -> PyResult<()>) -> PyResult<()> {
    as_list(items)?.iter().try_for_each(|item| each(&item))
}

#[inline]
fn as_list<'py>(items: &Any<'py>) -> PyResult<Bound<'py, PyList>> {
    match (items.cast::<PyList>(), items.cast_exact::<PyTuple>()) {
        (Ok(list), _) => Ok(list.clone()),
        (_, Ok(tuple)) => Ok(tuple.to_list()),
        _ => Ok(helper(items.py(), "as_list")?.call1((items,))?.cast_into()?),
    }
}

/// The two corners of a side.
#[inline]
pub fn pair<'py>(side: &Any<'py>) -> PyResult<[Any<'py>; 2]> {
    if let Ok(tuple) = side.cast_exact::<PyTuple>()
        && tuple.len() == 2
    {
        return Ok([tuple.get_item(0)?, tuple.get_item(1)?]);
    }
    let list = as_list(side).map_err(|_| bad_type("a side", "a pair of corners", side))?;
    match list.len() {
        2 => Ok([list.get_item(0)?, list.get_item(1)?]),
        count => Err(bad_value(format!("a side must be a pair of corners, not {count} of them"))),
    }
}
