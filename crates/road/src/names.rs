//! Numbers from 0 for the caller's own names.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};

#[derive(Clone, Debug)]
pub struct Names<T, S> {
    pub numbers: HashMap<T, u32, S>,
    pub names: Vec<T>,
}

impl<T: Clone + Eq + Hash, S: BuildHasher + Default> Names<T, S> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            numbers: HashMap::with_capacity_and_hasher(capacity, S::default()),
            names: Vec::with_capacity(capacity),
        }
    }

    #[inline]
    pub fn get(&self, name: &T) -> Option<u32> {
        self.numbers.get(name).copied()
    }

    /// The name's number, which is new if the name is.
    #[inline]
    pub fn number(&mut self, name: T) -> u32 {
        *self.numbers.entry(name).or_insert_with_key(|name| {
            self.names.push(name.clone());
            self.names.len() as u32 - 1
        })
    }

    /// Forgets all but the first `count` names.
    pub fn truncate(&mut self, count: usize) {
        self.names.drain(count..).for_each(|name| _ = self.numbers.remove(&name));
    }
}
