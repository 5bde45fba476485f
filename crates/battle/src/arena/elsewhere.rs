//! Other processors than x86-64 have no vector kernel.

use super::{Batch, Bout};
use crate::Rules;
use crate::report::Tally;

pub(super) enum Kernel {}

impl Kernel {
    pub fn new(_: &Rules) -> Option<Kernel> {
        None
    }

    pub fn muster(&mut self, _: &Batch, _: &mut dyn FnMut(u8)) {
        match *self {}
    }

    pub fn holds(&self, _: [&[u8]; 2]) -> bool {
        match *self {}
    }

    pub fn take_over<I>(&mut self, _: u8, _: u32, _: impl Fn(usize) -> I) {
        match *self {}
    }

    pub fn fight(&mut self, _: &[Bout], _: &mut Vec<Tally>) {
        match *self {}
    }

    pub fn living(&self, _: u8, _: usize, _: Bout) -> std::iter::Empty<(u8, u32)> {
        match *self {}
    }
}
