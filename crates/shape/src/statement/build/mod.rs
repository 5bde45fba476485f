//! Makes a shape from a layout and from those of the claims that the samples bear out.

mod items;

use std::collections::BTreeSet;

use niblick_text::clip;

use super::Described;
use super::bounds::{Bounds, HIGH, LOW, names_of};
use super::claims::{Claim, Claims, Fact};
use super::layout::{Aspect, Content, Layout, Part, Placed, Slot, Structure};
use super::sentence::Sentence;
use crate::expr::{Condition, Expr, Name, Range};
use crate::rule::{Graph, GraphOption, Item, Line, Order, Repeat, Rule, Shape};

/// What a reading costs for each point of its layout, for each sentence that it contradicts, and for each guess.
const LAYOUT_COST: u32 = 2;
const MISFIT_COST: u32 = 8;
const GUESS_COST: u32 = 3;

/// The reading with this layout, and how unlikely it is.
pub(super) fn best(layout: &Layout, sentences: &[Sentence], samples: &[&str]) -> Option<(u32, Described)> {
    layout.slots().first()?;
    let claims = Claims::of(layout, sentences);
    let attempt = |facts: &[&Fact]| {
        Builder::build(layout, &claims, facts).filter(|it| samples.iter().all(|sample| it.shape.fits(sample)))
    };
    let mut kept = Vec::from_iter(&claims.facts);
    let mut misfits = BTreeSet::new();
    let built = attempt(&kept).or_else(|| {
        kept.clear();
        for fact in &claims.facts {
            kept.push(fact);
            if attempt(&kept).is_none() {
                misfits.extend(kept.pop().and_then(|fact| fact.sentence));
            }
        }
        attempt(&kept)
    })?;
    let unused = kept
        .iter()
        .zip(&built.is_used)
        .filter(|(_, is_used)| !**is_used)
        .filter_map(|(fact, _)| fact.sentence);
    let has_graph = kept
        .iter()
        .zip(&built.is_used)
        .any(|(fact, is_used)| *is_used && matches!(fact.claim, Claim::Graph(..)));
    let is_unkept = |index: &usize| !(has_graph && claims.on_graph.contains(index));
    let unread = BTreeSet::from_iter(
        unused.chain(misfits.iter().copied()).chain(claims.unread.iter().copied().filter(is_unkept)),
    );
    let cost = LAYOUT_COST * layout.cost
        + MISFIT_COST * misfits.len() as u32
        + GUESS_COST * built.guesses.len() as u32;

    let printed = built.shape.to_string();
    let width =
        printed.lines().map(|line| line.chars().count()).filter(|&width| width <= 48).max().unwrap_or(0);
    let line = |(line, comment): (&str, &String)| {
        if comment.is_empty() { format!("{line}\n") } else { format!("{line:width$}  # {comment}\n") }
    };
    let text = printed.lines().zip(&built.comments).map(line).collect();
    let unread = unread.into_iter().map(|index| sentences[index].text.clone()).collect();
    Some((cost, Described { shape: built.shape, text, unread, guesses: built.guesses, notes: Vec::new() }))
}

struct Built {
    shape: Shape,
    /// For each line of the shape, where its bounds are from.
    comments: Vec<String>,
    guesses: Vec<String>,
    /// For each fact, whether the shape obeys it.
    is_used: Vec<bool>,
}

struct Builder<'a> {
    layout: &'a Layout,
    slots: Vec<Placed<'a>>,
    facts: &'a [&'a Fact],
    bounds: Bounds,
    /// The lengths that others depend on, which a `let` must name.
    shared: BTreeSet<Name>,
    names: Vec<String>,
    comments: Vec<String>,
    /// Each with its field.
    guesses: Vec<(usize, String)>,
    is_used: Vec<bool>,
}

impl<'a> Builder<'a> {
    fn build(layout: &'a Layout, claims: &Claims, facts: &'a [&'a Fact]) -> Option<Built> {
        let slots = layout.slots();
        let stated = slots.iter().filter_map(|placed| match &placed.slot.form {
            Structure::Word(length) => Some(Condition {
                left: Expr::Name(Aspect::Letters.of(placed.slot.field)),
                sign: "==",
                right: length.clone(),
            }),
            _ => None,
        });
        let stated = Vec::from_iter(stated);
        let claimed = facts
            .iter()
            .filter_map(|fact| if let Claim::Compare(it) = &fact.claim { Some(it) } else { None });
        let comparisons = Vec::from_iter(claimed.chain(&stated));
        let count = Aspect::COUNT * layout.fields.len();
        let mut builder = Self {
            layout,
            slots,
            facts,
            bounds: Bounds::new(count, &comparisons),
            shared: claims.aliases.iter().map(|(_, length)| *length).collect(),
            names: vec![String::new(); count],
            comments: Vec::new(),
            guesses: Vec::new(),
            is_used: vec![false; facts.len()],
        };
        for names in comparisons.iter().map(|comparison| names_of(comparison)) {
            let last = builder.last(&names);
            builder
                .shared
                .extend(names.into_iter().filter(|&name| Some(name) != last && !Aspect::is_value(name)));
        }
        for fact in facts {
            if let Claim::Sum(term, _) = &fact.claim {
                term.each_name(&mut |name| builder.shared.extend((!Aspect::is_value(name)).then_some(name)));
            }
        }
        builder.spell(&claims.aliases);
        let rules = builder.block(&layout.parts)?;
        let Self { names, comments, guesses, is_used, .. } = builder;
        let mut shape = Shape { rules, names };
        let uses = shape.uses();
        shape.walk(&mut |part| {
            if let crate::rule::Part::Item(Item::Integer(name, _)) = part {
                name.take_if(|name| uses[*name] == 0 && layout.fields[*name / Aspect::COUNT].name.is_empty());
            }
        });
        let guesses = guesses.into_iter().map(|(_, guess)| guess).collect();
        // What is printed must be what is used.
        Some(Built { shape: shape.to_string().parse().ok()?, comments, guesses, is_used })
    }

    /// Gives each name the statement's own spelling, as far as a shape allows.
    fn spell(&mut self, aliases: &[(String, Name)]) {
        for placed in &self.slots {
            let field = &self.layout.fields[placed.slot.field];
            let own = if field.is_indexed || placed.is_list() { &field.base } else { &field.name };
            let own: String = own.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '_').collect();
            let own = if own.is_empty() || ["let", "either", "where", "and"].contains(&&*own.to_lowercase()) {
                "x".into()
            } else {
                own
            };
            for (aspect, suffix) in [
                (Aspect::Value, ""),
                (Aspect::Letters, "_length"),
                (Aspect::Items, "_count"),
                (Aspect::InnerItems, "_width"),
            ] {
                let name = aspect.of(placed.slot.field);
                let alias = aliases
                    .iter()
                    .find(|(_, length)| *length == name)
                    .map(|(alias, _)| alias.replace(['{', '}', ','], ""));
                let wanted = alias.unwrap_or_else(|| format!("{own}{suffix}"));
                let is_taken = |spelling: &String| {
                    (0..self.names.len())
                        .any(|other| self.names[other] == *spelling && self.is_visible(other, name))
                };
                let mut spellings =
                    [wanted.clone()].into_iter().chain((2..).map(|number| format!("{wanted}{number}")));
                self.names[name] = spellings.find(|spelling| !is_taken(spelling)).unwrap_or_default();
            }
        }
    }

    /// Where a name gets its value: its slot's index, and its turn within that slot.
    fn turn(&self, name: Name) -> Option<(usize, usize)> {
        let index = self.slots.iter().position(|it| it.slot.field == name / Aspect::COUNT)?;
        Some((index, [3, 2, 0, 1][name % Aspect::COUNT]))
    }

    fn last(&self, names: &[Name]) -> Option<Name> {
        names.iter().copied().max_by_key(|&name| self.turn(name))
    }

    /// Whether one name has its value when another gets its own.
    fn is_visible(&self, name: Name, from: Name) -> bool {
        let Some((turn, later)) = self.turn(name).zip(self.turn(from)) else { return false };
        let (placed, field) = (&self.slots[turn.0], name / Aspect::COUNT);
        let is_opaque =
            |fact: &&Fact| matches!(&fact.claim, Claim::OneOf(it, _) | Claim::Digits(it, _) if *it == field);
        let has_value = !Aspect::is_value(name)
            || !placed.is_list() && self.layout.content(placed.slot) == Content::Integer;
        turn < later
            && self.slots[later.0].scope.starts_with(&placed.scope)
            && has_value
            && !self.facts.iter().any(is_opaque)
    }

    /// Marks the facts that `take` wants as used, and gives what it makes of them.
    fn take<T>(&mut self, take: impl Fn(&'a Claim) -> Option<T>) -> Vec<T> {
        let taken = self
            .facts
            .iter()
            .zip(&mut self.is_used)
            .filter_map(|(fact, is_used)| take(&fact.claim).inspect(|_| *is_used = true));
        taken.collect()
    }

    fn guess(&mut self, field: usize, what: &str) {
        let name = &self.layout.fields[field].name;
        let line = self.slots.iter().position(|it| it.slot.field == field).unwrap_or(0);
        let name = if name.is_empty() { format!("value {}", line + 1) } else { name.clone() };
        self.guesses.push((field, format!("{what} {name}")));
    }

    /// The range of a name. Where the statement has no bound, the values in the samples give one.
    fn range(&mut self, name: Name, seen: impl Iterator<Item = i64> + Clone) -> Range {
        let (field, is_length) = (name / Aspect::COUNT, !Aspect::is_value(name));
        let mut sides =
            [LOW, HIGH].map(|side| self.bounds.side(name, side, &|other| self.is_visible(other, name)));
        for side in [LOW, HIGH].into_iter().filter(|&side| sides[side].is_none()).collect::<Vec<_>>() {
            let floor = self.bounds.number(name, LOW).unwrap_or(i64::MIN);
            let number = if side == LOW {
                seen.clone().min().unwrap_or(1).min(1)
            } else {
                seen.clone().max().unwrap_or(1).max(floor)
            };
            self.bounds.assume(name, side, number);
            sides[side] = Some(Expr::Number(number));
            if side == HIGH || !is_length {
                self.guess(
                    field,
                    ["the lower bound of", "the upper bound of", "the length of"]
                        [side + usize::from(is_length)],
                );
            }
        }
        let [low, high] = sides.map(|side| side.unwrap_or(Expr::Number(0)));
        let equal = self
            .own_comparisons(name)
            .into_iter()
            .find_map(|(_, it)| self.bounds.solve(it, name).filter(|sides| sides.len() == 2));
        equal.map_or(Range { low, high }, |mut sides| Range::exactly(sides.swap_remove(0).1))
    }

    /// The comparisons that can be checked once a name has its value, and no sooner. Each has the index of its fact.
    fn own_comparisons(&self, name: Name) -> Vec<(usize, &'a Condition)> {
        let own = |(index, fact): (usize, &&'a Fact)| {
            let Claim::Compare(comparison) = &fact.claim else { return None };
            let names = names_of(comparison);
            (names.contains(&name)
                && names.iter().all(|&other| other == name || self.is_visible(other, name)))
            .then_some((index, comparison))
        };
        self.facts.iter().enumerate().filter_map(own).collect()
    }

    /// The comparisons on a name that its range does not hold. Only a value can have them.
    fn conditions(&mut self, name: Name) -> Vec<Condition> {
        let mut conditions = Vec::new();
        for (index, comparison) in self.own_comparisons(name) {
            let is_in_range = self.bounds.solve(comparison, name).is_some();
            self.is_used[index] |= is_in_range || Aspect::is_value(name);
            conditions.extend(Some(comparison.clone()).filter(|it| !is_in_range && !conditions.contains(it)));
        }
        conditions
    }

    /// Starts a line of the shape, and gives its index.
    fn begin_line(&mut self) -> usize {
        self.comments.push(String::new());
        self.comments.len() - 1
    }

    /// Says where the bounds of some fields are from.
    fn comment(&mut self, line: usize, fields: &[usize], is_of_rows: bool) {
        let mut sources: Vec<String> = Vec::new();
        for (fact, _) in self.facts.iter().zip(&self.is_used).filter(|(_, is_used)| **is_used) {
            let is_about_rows = matches!(fact.claim, Claim::Sum(..) | Claim::DistinctRows(_));
            let source = clip(&fact.source.split_whitespace().collect::<Vec<_>>().join(" "), 70);
            let last =
                fact.claim.fields().into_iter().max_by_key(|field| self.turn(Aspect::Value.of(*field)));
            if is_about_rows == is_of_rows
                && last.is_some_and(|field| fields.contains(&field))
                && !sources.contains(&source)
            {
                sources.push(source);
            }
        }
        let guesses = self.guesses.iter().filter(|(field, _)| fields.contains(field) && !is_of_rows);
        sources.extend(guesses.map(|(_, guess)| format!("{guess} is from the samples")));
        self.comments[line] = sources.join("; ");
    }

    fn block(&mut self, parts: &'a [Part]) -> Option<Vec<Rule>> {
        let mut rules = Vec::new();
        for part in parts {
            match part {
                Part::Line(slots) => {
                    let line = self.line(slots, None, &mut rules);
                    rules.push(Rule::Line(line));
                }
                Part::Either(branches) => {
                    self.begin_line();
                    let lines = branches
                        .iter()
                        .map(|(key, slots)| Rule::Line(self.line(slots, Some(key), &mut Vec::new())));
                    rules.push(Rule::Either(lines.collect()));
                }
                Part::Repeat(count, body) => rules.push(self.repeat(count.as_ref(), body)?),
            }
        }
        Some(rules)
    }

    /// `lets` gets the rules that must come before the line.
    fn line(&mut self, slots: &[Slot], key: Option<&String>, lets: &mut Vec<Rule>) -> Line {
        let mut line = Line {
            items: Vec::from_iter(key.map(|key| Item::Choice(vec![key.clone()]))),
            conditions: Vec::new(),
        };
        for slot in slots {
            let (item, conditions) = self.item(slot, lets);
            line.items.push(item);
            line.conditions.extend(conditions);
        }
        let index = self.begin_line();
        self.comment(index, &Vec::from_iter(slots.iter().map(|slot| slot.field)), false);
        line
    }

    fn repeat(&mut self, count: Option<&Expr>, body: &'a [Part]) -> Option<Rule> {
        let header = self.begin_line();
        let first = self.slots.iter().position(|it| Some(it.slot.field) == first_field(body))?;
        let depth = self.slots[first].scope.len() - depth_of_first(body);
        let scope = self.slots[first].scope[..depth].to_vec();
        let fields = Vec::from_iter(self.slots.iter().filter(|it| it.scope == scope).map(|it| it.slot.field));
        let field = self.slots[first].slot.field;
        let count = match count {
            Some(count) => Range::exactly(count.clone()),
            None => self.range(
                Aspect::InnerItems.of(field),
                self.layout.columns[field].lengths[1].iter().map(|&rows| rows as i64),
            ),
        };
        let mut repeat = Repeat::new(count, self.block(body)?);
        repeat.sums = self.take(|claim| match claim {
            Claim::Sum(term, most) if claim.fields().iter().all(|field| fields.contains(field)) => {
                Some((term.clone(), *most))
            }
            _ => None,
        });
        if let ([Part::Line(slots)], [Rule::Line(line)]) = (body, &repeat.body[..]) {
            if let Some(graph) = self.graph(&repeat.count, slots, line) {
                self.comments.truncate(header + 1);
                self.comment(header, &fields, false);
                return Some(Rule::Graph(graph));
            }
            let line = line.clone();
            self.order_rows(&mut repeat, slots, &line);
        }
        self.comment(header, &fields, true);
        Some(Rule::Repeat(repeat))
    }

    fn order_rows(&mut self, repeat: &mut Repeat, slots: &[Slot], line: &Line) {
        let name = |field: &usize| match line.items[slots.iter().position(|slot| slot.field == *field)?] {
            Item::Integer(name, _) => name,
            _ => None,
        };
        // A repeat has one order and one key, so the first claim of each is taken.
        for (fact, is_used) in self.facts.iter().zip(&mut self.is_used) {
            let (sorted, distinct) = match &fact.claim {
                Claim::Order(field, Order::Sorted) => (Some(field), None),
                Claim::Order(field, Order::Increasing) => (Some(field), Some(vec![*field])),
                Claim::Order(field, Order::Distinct | Order::Permutation) => (None, Some(vec![*field])),
                Claim::DistinctRows(fields) => (None, Some(fields.clone())),
                _ => continue,
            };
            let is_whole_row = |fields: &[usize]| {
                fields.iter().copied().eq(slots.iter().map(|slot| slot.field))
                    && slots[0].form == Structure::Value
            };
            let key = distinct.map(|fields| {
                fields.iter().map(name).collect::<Option<Vec<_>>>().or(is_whole_row(&fields).then(Vec::new))
            });
            let sorted = sorted.map(name);
            if sorted.is_none_or(|it| it.is_some() && repeat.sorted.is_none_or(|own| Some(own) == it))
                && key
                    .as_ref()
                    .is_none_or(|it| it.is_some() && (repeat.distinct.is_none() || repeat.distinct == *it))
            {
                repeat.sorted = repeat.sorted.or(sorted.flatten());
                repeat.distinct = repeat.distinct.take().or(key.flatten());
                *is_used = true;
            }
        }
    }

    /// The rows as the last graph that is claimed for them, if their first two values have the range of vertices.
    fn graph(&mut self, count: &Range, slots: &[Slot], line: &Line) -> Option<Graph> {
        let [Item::Integer(Some(from), first), Item::Integer(Some(to), second), rest @ ..] = &line.items[..]
        else {
            return None;
        };
        let is_ordered = second.low == Expr::Name(*from).plus(1);
        let vertices = Range { low: first.low.clone(), high: second.high.clone() };
        let mut depends = false;
        let mut note = |name| depends |= name == *from || name == *to;
        vertices.each_name(&mut note);
        for item in rest {
            let Item::Integer(_, range) = item else { continue };
            range.each_name(&mut note);
        }
        let is_about_ends = |condition: &Condition| {
            condition.sign == "!=" && names_of(condition).iter().all(|name| [from, to].contains(&name))
        };
        let has_vertices =
            matches!(vertices.low, Expr::Number(0 | 1)) && !matches!(vertices.high, Expr::Number(_));
        (has_vertices
            && (is_ordered || first == second)
            && !depends
            && line.conditions.iter().all(is_about_ends))
        .then_some(())?;
        let options = self
            .take(|claim| {
                if let Claim::Graph(field, options) = claim {
                    (*field == slots[0].field).then_some(options)
                } else {
                    None
                }
            })
            .pop()?;
        self.take(|claim| matches!(claim, Claim::DistinctRows(fields) if fields.iter().all(|it| slots[..2].iter().any(|slot| slot.field == *it))).then_some(()));
        let edges = options.as_ref().map(|_| count.clone());
        let allowed = options
            .iter()
            .flatten()
            .copied()
            .filter(|option| *option != GraphOption::Loops || line.conditions.is_empty());
        let options = allowed.chain(is_ordered.then_some(GraphOption::Ordered)).collect();
        Some(Graph { vertices, edges, options, rest: Line { items: rest.to_vec(), conditions: Vec::new() } })
    }
}

fn first_field(parts: &[Part]) -> Option<usize> {
    match parts.first()? {
        Part::Line(slots) => Some(slots.first()?.field),
        Part::Repeat(_, body) => first_field(body),
        Part::Either(branches) => Some(branches.first()?.1.first()?.field),
    }
}

/// How many repeats and alternatives of some parts lie around their first field.
fn depth_of_first(parts: &[Part]) -> usize {
    match parts.first() {
        Some(Part::Repeat(_, body)) => 1 + depth_of_first(body),
        Some(Part::Either(_)) => 1,
        _ => 0,
    }
}
