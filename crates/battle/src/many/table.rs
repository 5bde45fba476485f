//! Which army beats which.

use std::ops::ControlFlow;

use niblick_text::{Line, Lines};

use super::count::{Matchup, Wall, wilson};
use super::effort::{Effort, Plan};
use super::pool::Pool;
use crate::wall::{self, Fault};
use crate::{Error, Progress, Refusal, Rules, Side};

/// Named armies, to be matched against each other in a [`Table`].
///
/// An army is on each side whose roster has its units: on both, where the sides share one.
///
/// ```
/// use niblick_battle::{Armies, Effort, Rules};
///
/// let armies = Armies::read(&Rules::classic(), "raiders: BJM\n3M\nlevy: KEF")?;
/// let table = armies.table(Effort::default())?;
/// assert_eq!((table.rows(), table.columns()), (&["raiders".into(), "3M".into()][..], &["levy".into()][..]));
/// assert_eq!(table.scores()[0], [35.0 / 36.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Armies {
    rules: Rules,
    sides: [Vec<Army>; 2],
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Army {
    name: String,
    wall: String,
}

impl Armies {
    /// The most armies on one side of a table.
    pub const MAX: usize = 1000;

    /// No armies yet.
    pub fn new(rules: &Rules) -> Armies {
        Armies { rules: rules.clone(), sides: Default::default() }
    }

    /// Reads an army a line, as `WALL` or `name: WALL`. Blank lines, `#` comments and a list's bullets or
    /// numbers are skipped. A `#` before a digit in a name, as in `#1 seed: 3K`, starts no comment.
    ///
    /// # Errors
    ///
    /// As for [`add`](Self::add), at the line and column.
    pub fn read(rules: &Rules, text: &str) -> Result<Armies, Error> {
        let mut armies = Armies::new(rules);
        let mut lines = Lines::new(text);
        while let Some(line) = lines.next_line()? {
            let whole = without_comment(&line);
            if whole.trim().is_empty() {
                continue;
            }
            let item = whole.trim_start();
            let item = &item[wall::marker(item.as_bytes())..];
            let (name, wall) = item.rsplit_once(':').unwrap_or(("", item));
            let name = if name.trim().is_empty() { wall } else { name };
            armies.enlist(name.trim(), wall).map_err(|Fault { at, message }| {
                let before = whole[..whole.len() - wall.len() + at].chars().count();
                let hint = match armies.sides.iter().all(Vec::is_empty) {
                    _ if item.starts_with('#') => " (a comment needs a space after its `#`)",
                    true if wall.trim().contains(' ') && !item.contains([':', ',']) => {
                        " (a title or a note must start with `#`)"
                    }
                    _ => "",
                };
                Error::new(line.number(), before + 1, message + hint)
            })?;
        }
        Ok(armies)
    }

    /// Adds an army, whose wall is written in any way that [`Rules::wall`] reads.
    ///
    /// # Errors
    ///
    /// A wall that is neither side's, or more than [`Armies::MAX`] armies on a side.
    pub fn add(&mut self, name: &str, wall: &str) -> Result<(), Error> {
        self.enlist(name, wall).map_err(|fault| Error::at_offset(wall, fault.at, fault.message))
    }

    fn enlist(&mut self, name: &str, text: &str) -> Result<(), Fault> {
        let walls = match Side::BOTH.map(|side| wall::read(&self.rules, side, text)) {
            // Report the error for the side whose roster matches more of the text.
            [Err(first), Err(second)] => return Err(if second.at > first.at { second } else { first }),
            walls => walls.map(Result::ok),
        };
        if walls.iter().zip(&self.sides).any(|(wall, armies)| wall.is_some() && armies.len() == Armies::MAX) {
            return Err(Fault::new(0, "too many armies: the limit is 1,000 on a side of a table"));
        }
        for (wall, armies) in walls.into_iter().zip(&mut self.sides) {
            armies.extend(wall.map(|wall| Army { name: name.into(), wall }));
        }
        Ok(())
    }

    /// Scores each of the first side's armies against each of the second's, with both walls shuffled.
    ///
    /// A score is exact if the budget, which is for each matchup, covers its pairs of distinct orders. By
    /// default the matchups share 20,000,000 battles, but each gets from 1,000 to 5,000,000.
    ///
    /// # Errors
    ///
    /// A side without an army.
    pub fn table(&self, effort: Effort) -> Result<Table, Refusal> {
        Ok(self.table_with(effort, |_| ControlFlow::Continue(()))?.expect("nothing stops the table"))
    }

    /// Like [`table`](Self::table), but every few milliseconds `progress` receives how many battles are done. If
    /// it stops the work, the table has the rows that were finished, or is `None` without any.
    ///
    /// # Errors
    ///
    /// A side without an army.
    pub fn table_with(
        &self,
        effort: Effort,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<Table>, Refusal> {
        if let Some(side) = Side::BOTH.into_iter().find(|&side| self.sides[side as usize].is_empty()) {
            let roster = self.rules.roster(side);
            return Err(Refusal::new(format!(
                "the {} have no army: expected at least one wall of {}",
                roster.name(),
                roster.letters()
            )));
        }
        Ok(self.fight(effort, &mut progress))
    }

    fn fight(&self, effort: Effort, progress: &mut dyn FnMut(Progress) -> ControlFlow<()>) -> Option<Table> {
        let [rows, columns] = self.sides.each_ref().map(|armies| {
            armies.iter().map(|army| Wall::new(army.wall.as_bytes(), true)).collect::<Vec<_>>()
        });
        // With one roster, each score below the diagonal is 1 minus its mirror image.
        let is_mirrored = self.rules.is_symmetric();
        let unknown = |row: usize| &columns[if is_mirrored { row + 1 } else { 0 }..];
        let longest = [&rows, &columns]
            .map(|walls| walls.iter().map(|wall| wall.letters).max_by_key(|wall| wall.len()));
        let plan =
            Plan::new(&self.rules, longest.map(Option::unwrap_or_default), [true; 2], effort, progress)?;
        let plan = plan.for_each_of((0..rows.len()).map(|row| unknown(row).len()).sum::<usize>().max(1));
        let matchups = |row: usize| {
            unknown(row)
                .iter()
                .map(|&column| Matchup::new([rows[row], column], plan.budget))
                .collect::<Vec<_>>()
        };
        let total = (0..rows.len())
            .flat_map(matchups)
            .fold(0, |sum: u64, matchup| sum.saturating_add(matchup.battles));

        let mut pool = Pool::new(plan, total, progress);
        let (mut scores, mut error): (Vec<Vec<f64>>, Option<f64>) = (Vec::new(), None);
        for row in 0..rows.len() {
            let matchups = matchups(row);
            let counts = pool.count(&self.rules, &matchups);
            if matchups.iter().zip(&counts).any(|(matchup, count)| count.battles() < matchup.battles) {
                break;
            }
            let mut line: Vec<f64> = Vec::new();
            if is_mirrored {
                line.extend(scores.iter().map(|above| 1.0 - above[row]).chain([0.5]));
            }
            for (matchup, count) in matchups.iter().zip(counts) {
                let score = count.score(Side::First);
                if !matchup.is_exact {
                    let [low, high] = wilson(score, count.battles());
                    error = Some(error.unwrap_or(0.0).max(score - low).max(high - score));
                }
                line.push(score);
            }
            scores.push(line);
        }
        let names =
            |side: usize, count| self.sides[side].iter().take(count).map(|army| army.name.clone()).collect();
        (!scores.is_empty()).then(|| Table {
            rules: self.rules.clone(),
            names: [names(0, scores.len()), names(1, columns.len())],
            is_complete: scores.len() == rows.len(),
            scores,
            battles: pool.fought(),
            sample: error.map(|error| (plan.seed, error)),
        })
    }
}

/// A line of an armies file up to its comment, with every kind of space as `' '`.
fn without_comment(line: &Line) -> String {
    let text = wall::plain_spaces(line.raw());
    let content = text.trim_start();
    if line.is_blank() && !content.starts_with('#') {
        return String::new();
    }
    let starts_comment = |&at: &usize| {
        let after = text[at + 1..].split('#').next().unwrap_or_default();
        let is_in_name = after.starts_with(|c: char| c.is_ascii_digit()) && after.contains(':');
        !(is_in_name || at + content.len() == text.len() && wall::starts_with_id(content))
    };
    let end = text.match_indices('#').map(|(at, _)| at).find(starts_comment);
    text[..end.unwrap_or(text.len())].trim_end().into()
}

/// The score of each of the first side's armies against each of the second's. Made by [`Armies::table`].
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub(crate) rules: Rules,
    names: [Vec<String>; 2],
    scores: Vec<Vec<f64>>,
    battles: u64,
    is_complete: bool,
    /// The seed and the margin of error.
    sample: Option<(u64, f64)>,
}

impl Table {
    /// The names of the first side's armies.
    pub fn rows(&self) -> &[String] {
        &self.names[0]
    }

    /// The names of the second side's armies.
    pub fn columns(&self) -> &[String] {
        &self.names[1]
    }

    /// For each row, its score against each column: its share of wins, plus half that of draws and stalemates.
    pub fn scores(&self) -> &[Vec<f64>] {
        &self.scores
    }

    /// How many battles were fought.
    pub fn battles(&self) -> u64 {
        self.battles
    }

    /// Whether it has every row. It lacks some only if it was stopped.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Whether every score is exact.
    pub fn is_exact(&self) -> bool {
        self.sample.is_none()
    }

    /// The seed, if some scores are sampled.
    pub fn seed(&self) -> Option<u64> {
        self.sample.map(|(seed, _)| seed)
    }

    /// The furthest that a sampled score's 95% interval reaches from it.
    pub fn margin_of_error(&self) -> Option<f64> {
        self.sample.map(|(_, error)| error)
    }
}
