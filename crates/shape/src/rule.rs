//! What a shape is made of: rules, which describe lines, and items, which describe the parts of a line.

use super::expr::{Condition, Expr, Name, Range};

/// The most bytes in an input.
pub(super) const MOST_BYTES: i64 = 256 << 20;

/// Describes an input as its problem statement does, a line for a line.
///
/// ```
/// use niblick_shape::Shape;
///
/// let shape: Shape = "n=1..2e5\nsorted(n, -1e9..1e9)".parse()?;
/// assert!(shape.fits("3\n-5 0 0\n"));
/// assert!(!shape.fits("3\n2 1 0\n"));
/// assert!(shape.inputs(7).take(100).all(|input| shape.fits(&input)));
/// # Ok::<(), niblick_text::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shape {
    pub(super) rules: Vec<Rule>,
    pub(super) names: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Rule {
    Line(Line),
    /// A length that the input does not state, but that several lists or words share.
    Let(Name, Range),
    Repeat(Repeat),
    Either(Vec<Rule>),
    Graph(Graph),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub items: Vec<Item>,
    pub conditions: Vec<Condition>,
}

#[derive(Clone, Debug)]
pub(super) struct Repeat {
    pub count: Range,
    /// No two rows agree in all these names or, if there are none, in their first line.
    pub distinct: Option<Vec<Name>>,
    pub sorted: Option<Name>,
    /// Values of a row, each with the most that its sum over all the rows may be.
    pub sums: Vec<(Expr, i64)>,
    /// Letters that occur exactly once in all the rows, which are then single words.
    pub once: Vec<char>,
    /// The line after the last row.
    pub until: Option<String>,
    pub body: Vec<Rule>,
}

impl Repeat {
    pub fn new(count: Range, body: Vec<Rule>) -> Self {
        Self { count, distinct: None, sorted: None, sums: Vec::new(), once: Vec::new(), until: None, body }
    }

    /// The word that each row consists of, if this is a grid.
    pub fn grid_row(&self) -> Option<&Word> {
        match &self.body[..] {
            [Rule::Line(Line { items, .. })] => match &items[..] {
                [Item::Word(word)] if !word.quoted && !word.has_spaces() => Some(word),
                _ => None,
            },
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Graph {
    pub vertices: Range,
    /// A tree has one fewer than it has vertices.
    pub edges: Option<Range>,
    pub options: Vec<GraphOption>,
    /// What follows the two ends on each line.
    pub rest: Line,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GraphOption {
    Connected,
    /// The smaller end comes first, so that a directed graph has no cycle.
    Ordered,
    /// An edge differs from its reverse.
    Directed,
    /// An edge may occur more than once.
    Multi,
    Loops,
}

impl GraphOption {
    pub const ALL: [(&str, Self); 5] = [
        ("connected", Self::Connected),
        ("ordered", Self::Ordered),
        ("directed", Self::Directed),
        ("multi", Self::Multi),
        ("loops", Self::Loops),
    ];
}

impl Graph {
    pub fn has(&self, option: GraphOption) -> bool {
        self.options.contains(&option) || option == GraphOption::Connected && self.edges.is_none()
    }

    pub fn edge_count(&self) -> Range {
        self.edges.clone().unwrap_or_else(|| Range::exactly(self.vertices.size().plus(-1)))
    }
}

#[derive(Clone, Debug)]
pub(super) enum Item {
    Integer(Option<Name>, Range),
    Real(Real),
    /// One of these texts. A keyword is a choice of one.
    Choice(Vec<String>),
    Word(Word),
    List(List),
    /// Items with nothing between them.
    Join(Vec<Item>),
    /// A list as a literal: items in brackets, with commas between them.
    Brackets(Vec<Item>),
}

/// The bounds are in units of the last place.
#[derive(Clone, Debug)]
pub(super) struct Real {
    pub low: i64,
    pub high: i64,
    /// The fewest and the most decimal places.
    pub places: (u32, u32),
}

#[derive(Clone, Debug)]
pub(super) struct Word {
    pub length: Range,
    /// In order, without repeats.
    pub alphabet: Vec<char>,
    /// Words that are used, whole and in pieces, far more often than chance would give them.
    pub favourites: Vec<String>,
    /// Whether it is a string literal.
    pub quoted: bool,
}

impl Word {
    /// Whether it is a text that takes the rest of its line, and neither starts nor ends with a space.
    pub fn has_spaces(&self) -> bool {
        !self.quoted && self.alphabet.contains(&' ')
    }
}

#[derive(Clone, Debug)]
pub(super) struct List {
    pub order: Order,
    pub length: Range,
    pub item: Box<Item>,
    /// What each item meets.
    pub conditions: Vec<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Any,
    Sorted,
    Increasing,
    /// Sorted, with the largest first.
    Reversed,
    Decreasing,
    Distinct,
    Permutation,
    /// The parent of each vertex but the first, which is an earlier vertex.
    Parents,
}

impl Order {
    pub const ALL: [(&str, Self); 8] = [
        ("list", Self::Any),
        ("sorted", Self::Sorted),
        ("increasing", Self::Increasing),
        ("reversed", Self::Reversed),
        ("decreasing", Self::Decreasing),
        ("distinct", Self::Distinct),
        ("permutation", Self::Permutation),
        ("parents", Self::Parents),
    ];

    /// Whether it compares the values with each other, which only integers allow.
    pub fn is_monotonic(self) -> bool {
        matches!(self, Self::Sorted | Self::Increasing | Self::Reversed | Self::Decreasing)
    }

    /// Whether integers that start at `low` are in this order.
    pub fn holds(self, values: &[i64], low: i64) -> bool {
        match self {
            Self::Any => true,
            Self::Sorted => values.is_sorted(),
            Self::Increasing => values.is_sorted_by(|a, b| a < b),
            Self::Reversed => values.is_sorted_by(|a, b| a >= b),
            Self::Decreasing => values.is_sorted_by(|a, b| a > b),
            Self::Distinct | Self::Permutation => all_distinct(values),
            Self::Parents => values.iter().zip(0..).all(|(&parent, at)| parent <= low.saturating_add(at)),
        }
    }
}

impl List {
    pub fn new(order: Order, length: Range, item: Item) -> Self {
        Self { order, length, item: item.into(), conditions: Vec::new() }
    }

    /// A permutation of the vertices, or their parents.
    pub fn of_vertices(order: Order, vertices: Range) -> Self {
        let length = Range::exactly(vertices.size().plus(-i64::from(order == Order::Parents)));
        Self::new(order, length, Item::Integer(None, vertices))
    }
}

pub(super) fn all_distinct<T: Ord>(values: impl IntoIterator<Item = T>) -> bool {
    let mut values: Vec<T> = values.into_iter().collect();
    values.sort_unstable();
    values.is_sorted_by(|a, b| a < b)
}

/// A rule or an item, for code that goes through all of a shape.
pub(super) enum Part<'a> {
    Rule(&'a mut Rule),
    Item(&'a mut Item),
}

impl<'a> Part<'a> {
    /// Shows this part and then all that it holds, in the order in which they are written.
    fn walk(self, visit: &mut dyn FnMut(Part)) {
        match self {
            Self::Rule(rule) => {
                visit(Part::Rule(rule));
                match rule {
                    Rule::Line(line) | Rule::Graph(Graph { rest: line, .. }) => {
                        line.items.iter_mut().for_each(|item| Part::Item(item).walk(visit));
                    }
                    Rule::Repeat(Repeat { body: rules, .. }) | Rule::Either(rules) => {
                        rules.iter_mut().for_each(|rule| Part::Rule(rule).walk(visit));
                    }
                    Rule::Let(..) => {}
                }
            }
            Self::Item(item) => {
                visit(Part::Item(item));
                match item {
                    Item::List(list) => Part::Item(&mut list.item).walk(visit),
                    Item::Join(items) | Item::Brackets(items) => {
                        items.iter_mut().for_each(|item| Part::Item(item).walk(visit));
                    }
                    _ => {}
                }
            }
        }
    }

    /// The range that says how long it is.
    pub fn length_mut(self) -> Option<&'a mut Range> {
        match self {
            Self::Rule(Rule::Let(_, length) | Rule::Repeat(Repeat { count: length, .. }))
            | Self::Item(Item::Word(Word { length, .. }) | Item::List(List { length, .. })) => Some(length),
            Self::Rule(Rule::Graph(graph)) => graph.edges.as_mut(),
            _ => None,
        }
    }
}

impl Shape {
    pub(super) fn walk(&mut self, visit: &mut dyn FnMut(Part)) {
        self.rules.iter_mut().for_each(|rule| Part::Rule(rule).walk(visit));
    }

    /// For each name, how often it is used.
    pub(super) fn uses(&self) -> Vec<usize> {
        let mut uses = vec![0; self.names.len()];
        let mut note = |name: Name| uses[name] += 1;
        self.clone().walk(&mut |part| {
            match &part {
                Part::Item(Item::Integer(_, range)) => range.each_name(&mut note),
                Part::Rule(Rule::Graph(graph)) => graph.vertices.each_name(&mut note),
                Part::Rule(Rule::Repeat(repeat)) => {
                    repeat.distinct.iter().flatten().chain(&repeat.sorted).for_each(|&name| note(name));
                    repeat.sums.iter().for_each(|(term, _)| term.each_name(&mut note));
                }
                _ => {}
            }
            if let Part::Rule(
                Rule::Line(Line { conditions, .. })
                | Rule::Graph(Graph { rest: Line { conditions, .. }, .. }),
            )
            | Part::Item(Item::List(List { conditions, .. })) = &part
            {
                let sides = conditions.iter().flat_map(|condition| [&condition.left, &condition.right]);
                sides.for_each(|side| side.each_name(&mut note));
            }
            part.length_mut().inspect(|length| length.each_name(&mut note));
        });
        uses
    }

    /// For each name, what its value does to the size of the input.
    pub(super) fn effects(&self) -> Vec<Effect> {
        let mut effects = vec![Effect::None; self.names.len()];
        let mut floors: Vec<(Name, Expr)> = Vec::new();
        let mut note =
            |range: &Range, effect| range.each_name(&mut |name| effects[name] = effects[name].max(effect));
        self.clone().walk(&mut |part| {
            match &part {
                Part::Item(Item::Integer(Some(name), range)) => floors.push((*name, range.low.clone())),
                Part::Rule(Rule::Graph(graph)) => note(&graph.vertices, Effect::Length),
                Part::Rule(Rule::Repeat(repeat)) if repeat.body.len() > 1 || !repeat.sums.is_empty() => {
                    note(&repeat.count, Effect::Tests);
                }
                _ => {}
            }
            part.length_mut().inspect(|length| note(length, Effect::Length));
        });
        for (name, floor) in floors.iter().rev() {
            if effects[*name] != Effect::None {
                floor.each_name(&mut |below| effects[below] = effects[below].max(Effect::Length));
            }
        }
        effects
    }
}

/// What a large value of a name does to the size of an input.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effect {
    None,
    /// It makes a list, a word or a series of rows long.
    Length,
    /// It makes many parts that have sizes of their own.
    Tests,
}
