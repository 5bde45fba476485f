//! Numbers from 0 for the caller's own hashable objects, which are told apart as the keys of a dict are.

use hashbrown::HashTable;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyString, PyTuple};
use pyo3::{PyTraverseError, PyVisit, intern};

use crate::error::bad_type;

type Any<'py> = Bound<'py, PyAny>;

/// A table has room for this many names at first, and so for a whole game's corners.
pub const CORNERS: usize = 56;
pub const PLAYERS: usize = 6;

pub struct Names {
    /// "a player" or "a corner".
    what: &'static str,
    entries: Vec<Entry>,
    numbers: HashTable<u32>,
    /// A cache from an object's address to its number. Programs mostly pass the same objects again, and the cache
    /// avoids hashing them, which for an enum is a call to Python.
    hints: [u8; 256],
}

struct Entry {
    /// The object under which the name first came.
    object: Py<PyAny>,
    /// The int that it stands for, if it is none itself.
    int: Option<Py<PyAny>>,
    hash: u64,
}

/// A name that has no number yet.
struct Stranger<'py> {
    int: Option<Any<'py>>,
    hash: u64,
}

impl Names {
    pub fn new(what: &'static str, capacity: usize) -> Self {
        Self {
            what,
            entries: Vec::with_capacity(capacity),
            numbers: HashTable::with_capacity(capacity),
            hints: [0; _],
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn get<'py>(&self, py: Python<'py>, number: u32) -> &Any<'py> {
        self.entries[number as usize].object.bind(py)
    }

    pub fn iter<'a, 'py: 'a>(&'a self, py: Python<'py>) -> impl Iterator<Item = &'a Any<'py>> {
        self.entries.iter().map(move |entry| entry.object.bind(py))
    }

    /// The number of this very object, if its hint is right.
    #[inline(always)]
    fn glance(&self, name: &Any) -> Option<u32> {
        let number = self.hints[hint(name)];
        self.entries.get(usize::from(number))?.object.is(name).then_some(number.into())
    }

    /// The name's number, which is new if the name is.
    #[inline(always)]
    pub fn number(&mut self, name: &Any) -> PyResult<u32> {
        self.glance(name).map_or_else(|| self.number_by_hash(name), Ok)
    }

    /// The name's number, if it has one.
    #[inline(always)]
    pub fn find(&self, name: &Any) -> PyResult<Option<u32>> {
        self.glance(name).map_or_else(|| Ok(self.find_by_hash(name)?.ok()), |number| Ok(Some(number)))
    }

    fn number_by_hash(&mut self, name: &Any) -> PyResult<u32> {
        Ok(self.find_by_hash(name)?.unwrap_or_else(|stranger| self.push(name, stranger)))
    }

    fn find_by_hash<'py>(&self, name: &Any<'py>) -> PyResult<Result<u32, Stranger<'py>>> {
        let is_plain = name.is_exact_instance_of::<PyInt>()
            || name.is_exact_instance_of::<PyString>()
            || name.is_exact_instance_of::<PyTuple>();
        if !is_plain {
            return self.find_other(name);
        }
        let hash = hash(name)?;
        Ok(self.look_up(name, hash)?.ok_or(Stranger { int: None, hash }))
    }

    fn find_other<'py>(&self, name: &Any<'py>) -> PyResult<Result<u32, Stranger<'py>>> {
        if name.is_none() {
            return Err(bad_type(self.what, "a name", name));
        }
        let own_hash = hash(name);
        if let Ok(hash) = own_hash
            && let Some(number) = self.look_up(name, hash)?
        {
            return Ok(Ok(number));
        }
        match (as_int(name)?, own_hash) {
            (Some(int), _) => {
                let hash = hash(&int)?;
                Ok(self.look_up(&int, hash)?.ok_or(Stranger { int: Some(int), hash }))
            }
            (None, Ok(hash)) => Ok(Err(Stranger { int: None, hash })),
            (None, Err(_)) if name.getattr(intern!(name.py(), "__hash__"))?.is_none() => {
                Err(bad_type(self.what, "hashable", name))
            }
            (None, Err(error)) => Err(error),
        }
    }

    #[inline]
    fn look_up(&self, key: &Any, hash: u64) -> PyResult<Option<u32>> {
        for &number in self.numbers.iter_hash(hash) {
            let entry = &self.entries[number as usize];
            let known = entry.int.as_ref().unwrap_or(&entry.object);
            if known.is(key) || entry.hash == hash && key.eq(known)? {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }

    fn push(&mut self, name: &Any, Stranger { int, hash }: Stranger) -> u32 {
        let number = self.entries.len() as u32;
        self.entries.push(Entry { object: name.clone().unbind(), int: int.map(Bound::unbind), hash });
        self.hints[hint(name)] = number as u8;
        self.numbers.insert_unique(hash, number, |&number| self.entries[number as usize].hash);
        number
    }

    /// Forgets all but the first `count` names.
    #[inline]
    pub fn truncate(&mut self, count: usize) {
        while self.entries.len() > count
            && let Some(entry) = self.entries.pop()
        {
            let found = self.numbers.find_entry(entry.hash, |&number| number as usize == self.entries.len());
            let _ = found.map(|found| found.remove());
        }
    }

    pub fn copy(&self, py: Python) -> Self {
        let copy = |entry: &Entry| Entry {
            object: entry.object.clone_ref(py),
            int: entry.int.as_ref().map(|int| int.clone_ref(py)),
            hash: entry.hash,
        };
        Self {
            what: self.what,
            entries: self.entries.iter().map(copy).collect(),
            numbers: self.numbers.clone(),
            hints: self.hints,
        }
    }

    /// The same numbers for the names' own deep copies.
    pub fn deep_copy(&self, memo: &Bound<PyDict>) -> PyResult<Self> {
        let py = memo.py();
        let is_atom =
            |name: &Any| name.is_exact_instance_of::<PyInt>() || name.is_exact_instance_of::<PyString>();
        if self.iter(py).all(is_atom) {
            return Ok(self.copy(py));
        }
        let deepcopy = py.import("copy")?.getattr("deepcopy")?;
        let mut copy = Self::new(self.what, self.len());
        for name in self.iter(py) {
            let name = deepcopy.call1((name, memo))?;
            let int = as_int(&name)?;
            copy.push(&name, Stranger { hash: hash(int.as_ref().unwrap_or(&name))?, int });
        }
        Ok(copy)
    }

    pub fn traverse(&self, visit: &PyVisit) -> Result<(), PyTraverseError> {
        self.entries.iter().try_for_each(|entry| visit.call(&entry.object))
    }
}

/// Python's small ints lie 32 bytes apart, so each has a hint of its own.
#[inline(always)]
fn hint(name: &Any) -> usize {
    name.as_ptr().addr() / 32 % 256
}

/// Python's hash, which for an int is the int itself, spread over all bits.
#[inline]
fn hash(name: &Any) -> PyResult<u64> {
    Ok((name.hash()? as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26))
}

/// The int that an object stands for, as NumPy's integers do.
fn as_int<'py>(name: &Any<'py>) -> PyResult<Option<Any<'py>>> {
    let index = name.getattr_opt(intern!(name.py(), "__index__"))?;
    // An array has the method too, but only one of a single integer stands for an int.
    Ok(index.and_then(|index| index.call0().ok()).filter(|int| int.is_instance_of::<PyInt>()))
}
