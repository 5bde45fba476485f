//! The part of the table of all armies that a search has looked at.
//!
//! An army that joins its side's list gets a column: a cell for each of the enemy's armies. A cell keeps its
//! battles, so a later question about it costs only the battles that it lacks.

use std::ops::ControlFlow;

use super::armies::Army;
use crate::many::count::Matchup;
use crate::many::pool::Pool;
use crate::{Rules, Side};

/// One side's army against a listed one of the other, each by its index.
#[derive(Clone, Copy)]
pub(super) struct Pairing {
    pub side: Side,
    pub army: usize,
    pub enemy: usize,
}

/// A score, and the variance of its error.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub score: f64,
    pub variance: f64,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// Two for each win against the column's army, and one for each draw or stalemate.
    points: u64,
    /// As many as there are pairs of orders only if the cell is exact.
    battles: u64,
}

pub(super) struct Payoffs<'a> {
    pub rules: &'a Rules,
    armies: [&'a [Army]; 2],
    /// With one roster, the sides share the first list, and a pairing shares a cell with its mirror image.
    is_symmetric: bool,
    lists: [Vec<usize>; 2],
    /// For each side's armies: the column, of one that is listed.
    column_of: [Vec<Option<usize>>; 2],
    columns: Vec<Vec<Cell>>,
}

impl<'a> Payoffs<'a> {
    pub fn new(rules: &'a Rules, armies: [&'a [Army]; 2]) -> Self {
        let column_of = armies.map(|armies| vec![None; armies.len()]);
        Payoffs {
            rules,
            armies,
            is_symmetric: rules.is_symmetric(),
            lists: Default::default(),
            column_of,
            columns: Vec::new(),
        }
    }

    /// The sides that have lists of their own.
    pub fn sides(&self) -> &'static [Side] {
        if self.is_symmetric { &[Side::First] } else { &Side::BOTH }
    }

    fn seat(&self, side: Side) -> usize {
        if self.is_symmetric { 0 } else { side as usize }
    }

    pub fn armies(&self, side: Side) -> &'a [Army] {
        self.armies[side as usize]
    }

    pub fn list(&self, side: Side) -> &[usize] {
        &self.lists[self.seat(side)]
    }

    pub fn is_listed(&self, side: Side, army: usize) -> bool {
        self.column_of[self.seat(side)][army].is_some()
    }

    pub fn add_to_list(&mut self, side: Side, army: usize) {
        let seat = self.seat(side);
        self.lists[seat].push(army);
        self.column_of[seat][army] = Some(self.columns.len());
        self.columns.push(Vec::new());
    }

    /// A pairing's column and row, and the side of the row's army. Of two listed armies the earlier has the
    /// cell, as it did before the other was listed.
    fn locate(&self, Pairing { side, army, enemy }: Pairing) -> (usize, usize, Side) {
        let column = self.column_of[self.seat(side.enemy())][enemy].expect("the enemy is listed");
        match self.column_of[self.seat(side)][army] {
            Some(own) if own < column => (own, enemy, side.enemy()),
            _ => (column, army, side),
        }
    }

    fn cell(&self, pairing: Pairing) -> Cell {
        let (column, row, side) = self.locate(pairing);
        let Cell { points, battles } = self.columns[column].get(row).copied().unwrap_or_default();
        Cell { points: if side == pairing.side { points } else { 2 * battles - points }, battles }
    }

    fn pair(&self, Pairing { side, army, enemy }: Pairing) -> [&'a Army; 2] {
        [&self.armies(side)[army], &self.armies(side.enemy())[enemy]]
    }

    fn orders(&self, pairing: Pairing) -> u64 {
        let [army, enemy] = self.pair(pairing);
        army.orders.saturating_mul(enemy.orders)
    }

    fn is_mirror_match(&self, pairing: Pairing) -> bool {
        self.is_symmetric && pairing.army == pairing.enemy
    }

    /// `None` before the pairing's first battle.
    pub fn estimate(&self, pairing: Pairing) -> Option<Estimate> {
        if self.is_mirror_match(pairing) {
            return Some(Estimate { score: 0.5, variance: 0.0 });
        }
        let cell = Some(self.cell(pairing)).filter(|cell| cell.battles > 0)?;
        let wins = cell.points as f64 / 2.0;
        let battles = cell.battles as f64;
        // Adding a few wins and losses (smoothing) keeps a small sample from having zero variance.
        let cautious = (wins + 4.0) / (battles + 8.0);
        let variance =
            if cell.battles == self.orders(pairing) { 0.0 } else { cautious * (1.0 - cautious) / battles };
        Some(Estimate { score: wins / battles, variance })
    }

    /// Fights until each pairing has at least `wanted` battles or is exact. Breaks if the budget runs out or
    /// the pool is stopped.
    pub fn refine(
        &mut self,
        pairings: impl Iterator<Item = Pairing>,
        wanted: u64,
        pool: &mut Pool,
    ) -> ControlFlow<()> {
        let mut left = pool.plan.budget - pool.fought();
        let mut is_covered = true;
        let mut short = Vec::new();
        let mut matchups = Vec::new();
        for pairing in pairings.filter(|&pairing| !self.is_mirror_match(pairing)) {
            let fought = self.cell(pairing).battles;
            let orders = self.orders(pairing);
            if fought >= wanted.min(orders) {
                continue;
            }
            let needed = if wanted >= orders { orders } else { wanted - fought };
            is_covered &= needed <= left;
            let battles = if needed <= left { needed } else { left.min(orders - fought - 1) };
            if battles > 0 {
                let [army, enemy] = self.pair(pairing);
                matchups.push(Matchup::of(pairing.side, army.wall(), enemy.wall(), battles));
                short.push(pairing);
                left -= battles;
            }
        }
        for ((pairing, matchup), count) in
            short.into_iter().zip(&matchups).zip(pool.count(self.rules, &matchups))
        {
            let (column, row, side) = self.locate(pairing);
            let column = &mut self.columns[column];
            column.resize(column.len().max(row + 1), Cell::default());
            if matchup.is_fair(count) {
                let old = if matchup.is_exact { Cell::default() } else { column[row] };
                column[row] =
                    Cell { points: old.points + count.points(side), battles: old.battles + count.battles() };
            }
        }
        if is_covered && !pool.is_stopped() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
