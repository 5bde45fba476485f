//! One input of a stress run.

use std::sync::Arc;

use niblick_base::Data;

#[derive(Clone)]
pub(crate) struct Case {
    /// The input as shapes and validators see it. It is empty until a generator has run.
    pub text: Data,
    pub provenance: Provenance,
}

#[derive(Clone)]
pub(crate) enum Provenance {
    /// The sample at this place.
    Sample(usize),
    /// A shape, or a change to a sample or to another case.
    Made,
    /// A generator, which has still to run.
    Order(Order),
    /// A generator, with its seed and what it drew.
    Generated(u32, Arc<[Draw]>),
}

/// What a generator is to do.
#[derive(Clone)]
pub(crate) struct Order {
    pub seed: u32,
    /// The draws to start with.
    pub replay: Vec<u64>,
    /// What the draws after those follow from. With 0 they are as plain as can be.
    pub filler: u32,
    /// The bytes and the draws of the input that this one must be simpler than.
    pub rival: Option<(u64, Arc<[Draw]>)>,
}

/// One random choice of a generator. 0 stands for the plainest outcome.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Draw {
    pub value: u64,
    /// The greatest value that it could have had.
    pub most: u64,
}

impl Case {
    pub fn made(text: String) -> Self {
        Self { text: text.into(), provenance: Provenance::Made }
    }

    pub fn ordered(order: Order) -> Self {
        Self { text: Data::default(), provenance: Provenance::Order(order) }
    }
}
