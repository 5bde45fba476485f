//! Turns an outline into a shape, with the bounds and the properties of its columns and rows.

use super::column::{Cell, Learner, Role, SIZES, TESTS, extremes, integers};
use super::evidence::{self, Property, Stance};
use super::layout::{Field, Layout, Plan, Tail};
use super::outline::{Count, Place, Relation, Row, Text, Times, Visit};
use crate::edges::{Components, Edge};
use crate::expr::{Expr, Operator, Range};
use crate::rule::{Graph, GraphOption, Item, Line, Repeat, Rule, Shape, all_distinct};

/// `None` if the outline says no more than that there are some lines.
pub(super) fn shape(text: &Text, plans: &[Plan], stance: Stance, words: &[String]) -> Option<Shape> {
    let mut describer =
        Describer { text, learner: Learner::new(stance, words), places: Vec::new(), slots: 0 };
    if plans.iter().any(|plan| describer.is_vague(plan, false)) {
        return None;
    }
    let rules = describer.block(plans)?;
    Some(describer.learner.finish(rules))
}

struct Describer<'a> {
    text: &'a Text<'a>,
    learner: Learner<'a>,
    /// Where each of the learner's variables is.
    places: Vec<Place>,
    slots: usize,
}

impl<'a> Describer<'a> {
    fn row(&self, visit: &Visit) -> &'a Row<'a> {
        &self.text.rows[visit.scope.latest()]
    }

    /// Whether it lumps unlike lines together, which hides a structure that was not found.
    fn is_vague(&self, plan: &Plan, is_uncounted: bool) -> bool {
        let (layout, visits) = match plan {
            Plan::Line(layout, visits) => (layout, visits),
            Plan::Repeat(times, _, body) => {
                return body.iter().any(|plan| self.is_vague(plan, *times == Times::ToEnd));
            }
        };
        let rows = || visits.iter().map(|visit| self.row(visit));
        let is_mixed = rows().any(|row| row.words_end == 0 && row.numbers_end > 0)
            && rows().any(|row| row.words_end > 0);
        let is_ragged = rows().any(|row| row.words.len() != self.row(&visits[0]).words.len());
        match layout {
            Layout::Text => is_mixed,
            Layout::Fields(_, Some(Tail::Free)) => is_uncounted && is_ragged,
            Layout::Fields(..) => is_uncounted && is_mixed,
            Layout::Keyed(_) => false,
        }
    }

    fn block(&mut self, plans: &[Plan]) -> Option<Vec<Rule>> {
        let mut rules = Vec::new();
        for (at, plan) in plans.iter().enumerate() {
            match plan {
                Plan::Line(layout, visits) => {
                    let counts: Vec<Count> = plans[at..].iter().flat_map(Plan::counts).collect();
                    self.learner.line += 1;
                    rules.push(self.line(layout, visits, &counts, false)?);
                    self.slots += 1;
                }
                Plan::Repeat(times, visits, body) => self.repeat(*times, visits, body, &mut rules)?,
            }
        }
        Some(rules)
    }

    fn variable(&self, place: Place) -> Option<usize> {
        self.places.iter().position(|other| *other == place)
    }

    fn length(&self, count: Count) -> Option<Range> {
        let name = |place| Some(Expr::Name(self.learner.variables[self.variable(place)?].name));
        let value = name(count.place)?;
        Some(Range::exactly(match count.form {
            Relation::Plus(amount) => value.plus(amount),
            Relation::Double(amount) => Expr::Number(2).with(Operator::Multiply, value).plus(amount),
            Relation::Times(other) => value.with(Operator::Multiply, name(other)?),
            Relation::Sum(other) => value.with(Operator::Add, name(other)?),
        }))
    }

    /// `counts` are those of this line and of all that can see it.
    fn line(&mut self, layout: &Layout, visits: &[Visit], counts: &[Count], has_key: bool) -> Option<Rule> {
        let (fields, tail) = match layout {
            Layout::Fields(fields, tail) => (fields, tail),
            Layout::Text => {
                let texts: Vec<&str> = visits.iter().map(|visit| self.row(visit).text).collect();
                let mut word = self.learner.letters(&texts, None);
                // Only a word with a space in its alphabet takes in a tab.
                if word.alphabet.contains(&'\t')
                    && let Err(at) = word.alphabet.binary_search(&' ')
                {
                    word.alphabet.insert(at, ' ');
                }
                let items = vec![Item::Word(word)];
                return Some(Rule::Line(Line { items, conditions: Vec::new() }));
            }
            Layout::Keyed(branches) => {
                let outer = self.places.len();
                let branch = |(layout, visits): &(Layout, Vec<Visit>)| {
                    let rule = self.line(layout, visits, &layout.counts(), true);
                    self.places.truncate(outer);
                    self.learner.variables.truncate(outer);
                    rule
                };
                return branches.iter().map(branch).collect::<Option<_>>().map(Rule::Either);
            }
        };
        let slot = self.slots;
        let own = (usize::from(has_key)..fields.len()).filter(|&column| fields[column] == Field::Integer);
        let places: Vec<Place> =
            self.places.iter().copied().chain(own.map(|column| Place { slot, column })).collect();
        let known =
            |visit: &Visit| places.iter().map(|&place| self.text.integer(&visit.scope, place)).collect();
        let known: Vec<Vec<i64>> = visits.iter().map(known).collect::<Option<_>>()?;
        let rows: Vec<(&[&str], &[i64])> = visits
            .iter()
            .zip(&known)
            .map(|(visit, known)| (&self.row(visit).words[..], &known[..]))
            .collect();
        let mut line = Line::default();
        for (column, field) in fields.iter().enumerate() {
            let cells: Vec<Cell> =
                rows.iter().map(|&(words, known)| Cell { text: words[column], known }).collect();
            let place = Place { slot, column };
            line.items.push(match *field {
                _ if has_key && column == 0 => Item::Choice(vec![cells[0].text.into()]),
                Field::Integer => {
                    let uses = counts.iter().filter(|count| count.places().any(|used| used == place));
                    let least = uses.map(|count| 1 + i64::from(count.form == Relation::Plus(-1))).max();
                    let (item, conditions) = self.learner.variable(
                        &cells,
                        &integers(&cells)?,
                        least.map_or(Role::Field, Role::Count),
                    );
                    self.places.push(place);
                    line.conditions.extend(conditions);
                    item
                }
                Field::Measured(count) => {
                    let texts: Vec<&str> = cells.iter().map(|cell| cell.text).collect();
                    Item::Word(self.learner.letters(&texts, Some(self.length(count)?)))
                }
                Field::Other => self.learner.item(&cells),
            });
        }
        if let Some(tail) = tail {
            let cells = |&(words, known): &(&[&'a str], _)| {
                words[fields.len()..].iter().map(|&text| Cell { text, known }).collect()
            };
            let lists: Vec<Vec<Cell>> = rows.iter().map(cells).collect();
            line.items.push(self.tail(*tail, &lists)?);
        }
        if line.items.is_empty() {
            line.items.push(Item::Choice(vec![String::new()]));
        }
        Some(Rule::Line(line))
    }

    fn tail(&mut self, tail: Tail, lists: &[Vec<Cell>]) -> Option<Item> {
        let (shortest, longest) = extremes(lists.iter().map(|list| list.len() as i64));
        let length = match tail {
            Tail::Counted(count) => self.length(count)?,
            Tail::Free if shortest == longest && lists.len() > 1 => Range::between(shortest, longest),
            Tail::Free if longest == 1 && integers(&lists.concat()).is_none() => {
                let texts: Vec<&str> =
                    lists.iter().map(|list| list.first().map_or("", |cell| cell.text)).collect();
                return Some(Item::Word(self.learner.letters(&texts, None)));
            }
            Tail::Free => self.learner.free_length(lists.iter().map(Vec::len)),
        };
        Some(Item::List(self.learner.list(length, lists, Learner::item)))
    }

    fn repeat(&mut self, times: Times, visits: &[Visit], body: &[Plan], rules: &mut Vec<Rule>) -> Option<()> {
        let count = match times {
            Times::Count(count) => self.length(count)?,
            Times::Fixed(count) => Range::between(count, count),
            Times::ToEnd | Times::ToSentinel => {
                self.learner.free_length(visits.iter().map(|visit| visit.run))
            }
        };
        // The only number of the first line counts tests if a test has a size of its own.
        let is_tests = body.len() > 1 && self.places.len() == 1 && self.learner.depth == 0;
        if is_tests && matches!(times, Times::Count(_)) {
            self.learner.variables[0].counts_tests = true;
            self.learner.spellings[self.learner.variables[0].name] = TESTS;
        }
        let slots = self.slots;
        let places = self.places.len();
        let outer = self.learner.enter(&count);
        let mut repeat = Repeat::new(count, self.block(body)?);
        self.slots = slots;
        self.places.truncate(places);
        let ends = self
            .learner
            .variables
            .get(places..places + 2)
            .map(|ends| [0, 1].map(|end| ends[end].points_into));
        self.learner.leave(outer);
        if times == Times::ToSentinel {
            repeat.until = Some(self.text.rows[self.text.starts[0].end - 1].words.join(" "));
        }
        if let [Plan::Line(Layout::Fields(fields, None), rows)] = body {
            let runs: Vec<&[Visit]> = rows.chunk_by(|one, other| one.run == other.run).collect();
            if fields.starts_with(&[Field::Integer; 2])
                && let Some(graph) = self.graph(&repeat, times, visits, &runs, ends?)
            {
                rules.push(Rule::Graph(graph));
                return Some(());
            }
            self.order_rows(&mut repeat, &runs);
            rules.extend(self.describe_grid(&mut repeat, &runs));
        }
        rules.push(Rule::Repeat(repeat));
        Some(())
    }

    fn column(&self, run: &[Visit], column: usize) -> Vec<i64> {
        run.iter()
            .filter_map(|visit| self.text.integer(&visit.scope, Place { slot: self.slots, column }))
            .collect()
    }

    /// The rows as a tree or a graph, if they are. `ends` are the variables that their first columns count up to.
    fn graph(
        &mut self,
        repeat: &Repeat,
        times: Times,
        visits: &[Visit],
        runs: &[&[Visit]],
        ends: [Option<usize>; 2],
    ) -> Option<Graph> {
        let Times::Count(count) = times else { return None };
        let may_be_tree = count.form == Relation::Plus(-1);
        let size =
            if may_be_tree { self.variable(count.place) } else { ends[0].into_iter().chain(ends[1]).min() }?;
        let sizes = |scope| self.text.integer(scope, self.places[size]).unwrap_or(0);
        let graphs: Vec<(i64, Vec<Edge>)> = runs
            .iter()
            .map(|run| {
                (sizes(&run[0].scope), self.column(run, 0).into_iter().zip(self.column(run, 1)).collect())
            })
            .collect();
        let edges = || graphs.iter().flat_map(|(_, edges)| edges.iter().copied());
        let first = edges().map(|(from, to)| from.min(to)).min()?.clamp(0, 1);
        let is_edge =
            |size: i64, (from, to): Edge| from != to && from.min(to) >= first && from.max(to) - first < size;
        if !graphs.iter().all(|(size, edges)| edges.iter().all(|&edge| is_edge(*size, edge))) {
            return None;
        }
        let is_connected = visits.iter().all(|visit| visit.run > 0 || sizes(&visit.scope) == 1)
            && graphs.iter().all(|(size, edges)| {
                let mut components = Components::default();
                edges.iter().for_each(|&edge| _ = components.join(edge));
                components.joins == size - 1
            });
        let is_tree = may_be_tree && is_connected;
        let is_ordered = edges().all(|(from, to)| from < to);
        let variable = &self.learner.variables[size];
        // Pairs in order that point into a list are its intervals.
        if !is_tree && (may_be_tree || is_ordered && variable.is_count && !is_connected) {
            return None;
        }
        let stance = self.learner.stance;
        let all_differ =
            |key: fn(&Edge) -> Edge| graphs.iter().all(|(_, edges)| all_distinct(edges.iter().map(key)));
        let sizes = Vec::from_iter(graphs.iter().map(|(size, edges)| (*size, edges.len())));
        let options = [
            (GraphOption::Ordered, is_ordered && stance.believes(Property::Ordered(edges().count()))),
            (
                GraphOption::Connected,
                !is_tree && is_connected && stance.believes(Property::Connected(&sizes)),
            ),
            (GraphOption::Directed, !all_differ(|&(from, to)| (from.min(to), from.max(to)))),
            (GraphOption::Multi, !all_differ(|&edge| edge)),
        ];
        let [Rule::Line(line)] = &repeat.body[..] else { return None };
        let rest = Line { items: without_ends(line)?, conditions: Vec::new() };
        self.learner.spellings[variable.name] = SIZES;
        Some(Graph {
            vertices: Range { low: Expr::Number(first), high: Expr::Name(variable.name).plus(first - 1) },
            edges: (!is_tree).then(|| repeat.count.clone()),
            options: options.into_iter().filter(|(_, holds)| *holds).map(|(option, _)| option).collect(),
            rest,
        })
    }

    /// Finds a column that is sorted, and first columns that never repeat.
    fn order_rows(&self, repeat: &mut Repeat, runs: &[&[Visit]]) {
        let [Rule::Line(line)] = &repeat.body[..] else { return };
        if runs.iter().all(|run| run.len() < 2) {
            return;
        }
        let stance = self.learner.stance;
        let mut keys = Vec::new();
        let mut values = 1.0;
        for (at, item) in line.items.iter().enumerate() {
            let Item::Integer(Some(name), _) = item else { continue };
            let columns: Vec<Vec<i64>> = runs.iter().map(|run| self.column(run, at)).collect();
            let telling = Vec::from_iter(
                columns.iter().filter(|column| !evidence::is_filler(column) || line.items.len() > 1).cloned(),
            );
            let sorted = if at == 0 { Property::Sorted } else { Property::LaterColumnSorted };
            if columns.iter().all(|column| column.is_sorted())
                && telling.iter().any(|column| column.first() != column.last())
                && stance.believes(sorted(&telling))
            {
                repeat.sorted.get_or_insert(*name);
            }
            if keys.len() == at && at < 3 && repeat.distinct.is_none() {
                keys.push(*name);
                values *= evidence::spread(columns.iter().flatten().copied());
                let differ = runs
                    .iter()
                    .all(|run| all_distinct(run.iter().map(|visit| &self.row(visit).words[..=at])));
                let lengths = Vec::from_iter(runs.iter().map(|run| run.len()));
                repeat.distinct =
                    (differ && stance.believes(Property::Distinct(&lengths, values))).then(|| keys.clone());
            }
        }
    }

    /// Finds letters such as a maze's start and goal, and gives a `let` for a width that the input leaves out.
    fn describe_grid(&mut self, repeat: &mut Repeat, runs: &[&[Visit]]) -> Option<Rule> {
        let word = repeat.grid_row()?;
        let grids: Vec<Vec<&str>> =
            runs.iter().map(|run| run.iter().map(|row| self.row(row).text).collect()).collect();
        let widths = |grid: &Vec<&str>| extremes(grid.iter().map(|row| row.chars().count() as i64));
        let cells: usize = grids.iter().flatten().map(|row| row.len()).sum();
        if grids.iter().map(widths).any(|(least, most)| least < most) || cells < 6 || word.alphabet.len() > 12
        {
            return None;
        }
        let is_once = |letter: &char| grids.iter().all(|grid| grid.concat().matches(*letter).count() == 1);
        let marks: Vec<char> = word.alphabet.iter().copied().filter(is_once).collect();
        let is_unstated = word.length.exact().is_none() && grids.iter().any(|grid| grid.len() > 2);
        let width = word.length.clone();
        if marks.len() < word.alphabet.len() && cells >= 3 * marks.len() * grids.len() {
            repeat.once = marks;
        }
        let [Rule::Line(line)] = &mut repeat.body[..] else { return None };
        let [Item::Word(word)] = &mut line.items[..] else { return None };
        let name = self.learner.spellings.len();
        is_unstated.then(|| {
            self.learner.spellings.push("w");
            word.length = Range::exactly(Expr::Name(name));
            Rule::Let(name, width)
        })
    }
}

/// The items after the two ends of an edge, unless they depend on those.
fn without_ends(line: &Line) -> Option<Vec<Item>> {
    let [Item::Integer(from, _), Item::Integer(to, _), rest @ ..] = &line.items[..] else { return None };
    let mut depends = false;
    for item in rest {
        if let Item::Integer(_, range) = item {
            range.each_name(&mut |name| depends |= [from, to].contains(&&Some(name)));
        }
    }
    (!depends).then(|| rest.to_vec())
}
