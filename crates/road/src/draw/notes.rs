//! What a sketch writes on the island besides the pieces: the numbers of cells, and advice.

use std::collections::BTreeMap;

use super::scene::Scene;
use crate::advice::Advice;
use crate::corner::Corner;

/// Text for some cells, by their offsets in the island's text. Each is at most four characters wide.
#[derive(Default)]
pub struct Notes {
    /// Whether cells are named by line and column.
    pub has_lines: bool,
    /// The number of each corner, if all have short ones.
    pub numbers: BTreeMap<usize, String>,
    pub advice: BTreeMap<usize, String>,
    /// The lines of the key that explain these notes.
    pub key: Vec<&'static str>,
}

impl Notes {
    /// The numbers by which the position names its corners.
    pub fn numbers(scene: &Scene) -> Self {
        let number = |(at, corner): &(usize, Corner)| match corner {
            Corner::Cell(cell) => Some((*at, cell.column().to_string())),
            Corner::Number(number @ -99..=999) => Some((*at, number.to_string())),
            _ => None,
        };
        let Some(numbers) = scene.corners.iter().map(number).collect() else { return Self::default() };
        let has_lines = matches!(scene.corners[..], [(_, Corner::Cell(_)), ..]);
        let key = vec![if has_lines { " 3   column in its line" } else { " 3   number of a corner" }];
        Self { has_lines, numbers, key, ..Self::default() }
    }

    pub fn with_advice(mut self, scene: &Scene, advice: &Advice) -> Self {
        let corner = |name: &Corner| scene.corners.iter().find(|(_, other)| other == name).map(|&(at, _)| at);
        let side = |[a, b]: &[Corner; 2]| scene.chart.side_between(corner(a)?, corner(b)?);
        let steps = advice.to_award().into_iter().flat_map(|run| run.corners()).zip(1..);
        self.add("<1>  roads to the card", steps.map(|(ends, step)| (side(ends), format!("<{step}>"))));
        let gain = |length: u32| format!("+{}", length - advice.length());
        let builds = advice.builds().iter().map(|build| (side(build.corners()), gain(build.length())));
        self.add("+1   legal road, and its gain", builds);
        let cuts = advice.cuts().iter().map(|cut| (corner(cut.corner()), "<!>".into()));
        self.add("<!>  settlement that cuts", cuts);
        self
    }

    /// Adds marks to the cells that have none yet, and their line of the key if any shows.
    fn add(&mut self, key: &'static str, marks: impl Iterator<Item = (Option<usize>, String)>) {
        let before = self.advice.len();
        for (at, mark) in marks.filter_map(|(at, mark)| Some((at?, mark))) {
            self.advice.entry(at).or_insert(mark);
        }
        self.key.extend((self.advice.len() > before).then_some(key));
    }
}
