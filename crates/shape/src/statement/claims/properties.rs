//! Claims on whole lists and rows: order, distinctness, parity, permutations and graphs.

use super::{Claim, Fact, Reader, is_permission};
use crate::expr::{Condition, Expr, Operator};
use crate::rule::{GraphOption, Order};
use crate::statement::layout::{Aspect, Content, Structure};
use crate::statement::sentence::Origin;

impl Reader<'_> {
    pub(super) fn properties(&mut self) {
        let sentence = self.sentence();
        if is_permission(sentence) || sentence.is(0, "if otherwise") {
            return;
        }
        let all = 0..sentence.tokens.len();
        let is_strict = sentence.has(all.clone(), "strictly");
        // An inequality in the sentence says exactly what differs.
        let has_inequality = sentence.chains.iter().any(|chain| chain.signs == ["!="]);
        for at in all.clone() {
            let is_about_order =
                sentence.has(all.clone(), "order sorted sequence array strictly given listed");
            let order = match &*sentence.tokens[at].word {
                _ if self.read[self.index][at] || sentence.follows(at, 2, "not necessarily") => continue,
                "increasing" | "ascending" if is_about_order && is_strict => Order::Increasing,
                "increasing" | "ascending" | "non-decreasing" | "nondecreasing" | "chronological"
                    if is_about_order =>
                {
                    Order::Sorted
                }
                "decreasing" | "descending" if is_about_order && is_strict => Order::Decreasing,
                "decreasing" | "descending" | "non-increasing" | "nonincreasing" if is_about_order => {
                    Order::Reversed
                }
                "sorted" if !regex!("creasing|scending|chronolog").is_match(&sentence.text) => Order::Sorted,
                "permutation" => Order::Permutation,
                "once" if sentence.has(all.clone(), "each every") => Order::Distinct,
                "distinct" | "different" | "unique"
                    if !sentence.follows(at, 2, "of most two") && !has_inequality =>
                {
                    Order::Distinct
                }
                "two"
                    if sentence.follows(at, 1, "no")
                        && sentence.has(at..all.end, "same equal coincide identical share") =>
                {
                    Order::Distinct
                }
                "one"
                    if sentence.follows(at, 1, "most")
                        && sentence.has(at..all.end, "point position coordinate cell") =>
                {
                    Order::Distinct
                }
                "odd" | "even" => {
                    self.parity(at);
                    continue;
                }
                _ => continue,
            };
            if self.order(at, order) {
                let said = "no two same equal exactly most once sorted strictly";
                // A second `no` starts another promise.
                let end =
                    (at..all.end).find(|&at| sentence.phrase(at, "and no").is_some()).unwrap_or(all.end);
                (0..end).filter(|&at| sentence.is(at, said)).for_each(|at| self.mark(at..at + 1));
            }
        }
    }

    /// The legend often is the only place that calls a list a permutation.
    pub(super) fn legend_properties(&mut self) {
        let sentence = self.sentence();
        let lists = self.introduced(&|field| self.placed(field).is_list());
        let is_known = self.claims.facts.iter().any(|fact| matches!(fact.claim, Claim::Order(..)));
        if let Some(at) = (0..sentence.tokens.len()).find(|&at| sentence.is(at, "permutation"))
            && let [field] = lists[..]
            && !is_known
        {
            self.add(Claim::Order(field, Order::Permutation), at..at + 1);
        }
    }

    fn order(&mut self, at: usize, order: Order) -> bool {
        let sentence = self.sentence();
        let is_series = |field: usize| {
            self.placed(field).is_series()
                && (order == Order::Distinct || self.content(field) == Content::Integer)
        };
        let is_single =
            |field: usize| self.content(field) == Content::Integer && !self.placed(field).is_list();
        let mut fields = self.named(at, &is_series);
        let singles = self.named(at, &is_single);
        // `two distinct integers` differ from each other, even if there are many rows of them.
        let are_of_one_row = sentence.is(at + 1, "integers integer numbers positive space-separated")
            || singles.iter().all(|&it| !is_series(it));
        if order == Order::Distinct
            && singles.len() > 1
            && are_of_one_row
            && !fields.iter().any(|&it| self.placed(it).is_list())
        {
            for (one, other) in singles.iter().flat_map(|one| {
                singles.iter().filter(move |other| one < *other).map(move |other| (one, other))
            }) {
                let [left, right] = [one, other].map(|&field| Expr::Name(Aspect::Value.of(field)));
                self.add(Claim::Compare(Condition { left, sign: "!=", right }), at..at + 1);
            }
            return true;
        }
        if fields.is_empty() {
            // Words that name no field are about the latest series. In rows, its first field is the likeliest.
            let Some(last) = self.introduced(&is_series).pop() else { return false };
            let line = self.placed(last).line;
            let is_point = line
                .get(1)
                .is_some_and(|slot| ["", "y", "Y"].contains(&&*self.layout.fields[slot.field].base));
            let is_place = regex!(r"(?i)pair|segment|cell|square").is_match(&sentence.text)
                || is_point
                    && regex!(r"(?i)point|position|coordinate|place|location").is_match(&sentence.text);
            let row = self.placed(last).line.iter().map(|slot| slot.field).filter(|&field| is_series(field));
            fields = if self.placed(last).is_list() {
                vec![last]
            } else {
                row.take(1 + usize::from(is_place && order == Order::Distinct)).collect()
            };
        }
        let (lists, columns): (Vec<usize>, Vec<usize>) =
            fields.iter().partition(|&&field| self.placed(field).is_list());
        if order == Order::Distinct && !columns.is_empty() {
            self.add(Claim::DistinctRows(columns), at..at + 1);
            lists.into_iter().for_each(|field| self.add(Claim::Order(field, order), at..at + 1));
        } else {
            fields.into_iter().for_each(|field| self.add(Claim::Order(field, order), at..at + 1));
        }
        true
    }

    fn parity(&mut self, at: usize) {
        let sentence = self.sentence();
        if !sentence.follows(at, 2, "is are be")
            && !sentence.is(at + 1, "integer integers number numbers positive")
        {
            return;
        }
        let is_integer = |field: usize| self.content(field) == Content::Integer;
        // In `(1 <= n <= 99, n is odd)` and in `an odd integer n`, the field is named next to the word.
        for field in self.named(at, &is_integer) {
            let left = Expr::Name(Aspect::Value.of(field)).with(Operator::Remainder, Expr::Number(2));
            let right = Expr::Number(sentence.is(at, "odd").into());
            self.add(Claim::Compare(Condition { left, sign: "==", right }), at..at + 1);
        }
    }

    /// Proposes graphs for rows that start with two integers, the loosest first. A simple graph is valid wherever any
    /// graph is. So it has loops or repeated edges only if the samples have them, or the statement allows them or says
    /// nothing that could forbid them.
    pub(super) fn graphs(&mut self) {
        use GraphOption::{Connected, Directed, Loops, Multi};
        let about = regex!(
            r"(?i)\b(graph|trees?|edges?|roads?|connect\w*|links?|friends\w*|pipes?|loops?|bridges?|flights?|no pair|each other)\b"
        );
        let on_graph = || self.sentences.iter().filter(|it| about.is_match(&it.text));
        let Some(mention) =
            on_graph().filter(|it| it.origin != Origin::Legend).find_map(|it| about.find(&it.text))
        else {
            return;
        };
        let allows = |topic: &regex_lite::Regex| {
            self.sentences.iter().filter(|it| topic.is_match(&it.text)).all(is_permission)
        };
        let multi = allows(regex!(r"(?i)multiple [^t]|parallel|duplicate|(most|than|only|exactly) one|no two|once|twice|distinct|different|simple")).then_some(Multi);
        let loops = allows(regex!(r"(?i)loops?\b|(it|him|them)sel|distinct|different|simple|pairs? of"))
            .then_some(Loops);
        let connected = regex!(
            r"(?i)\bis connected\b|\bconnected (\w+ )?graph|(reach|get|travel|path|way)\w*\b.*\b(any|every|each|all) other|between (any|every|each) (two|pair)"
        );
        let is_connected = self.sentences.iter().any(|it| {
            connected.is_match(&it.text) && !regex!(r"(?i)(most|than) one|necessarily").is_match(&it.text)
        });
        let is_directed = on_graph().any(|it| {
            regex!(r"(?i)\b(directed|one-way|oriented|unidirectional)|going from").is_match(&it.text)
        });
        for placed in self
            .slots
            .iter()
            .filter(|it| it.rows.is_some() && it.line.len() >= 2 && it.line[0].field == it.slot.field)
        {
            if placed.line[..2]
                .iter()
                .any(|slot| slot.form != Structure::Value || self.layout.content(slot) != Content::Integer)
            {
                continue;
            }
            let mut kinds: Vec<Option<Vec<GraphOption>>> = Vec::new();
            for needed in [&[Directed, Multi, Loops][..], &[Directed, Multi], &[Directed], &[]] {
                for connected in [None, Some(Connected)].into_iter().take(1 + usize::from(is_connected)) {
                    let allowed = [multi, loops, connected, is_directed.then_some(Directed)]
                        .into_iter()
                        .flatten()
                        .filter(|option| !needed.contains(option));
                    kinds.push(Some(needed.iter().copied().chain(allowed).collect()));
                }
            }
            let is_one_fewer = matches!(placed.rows, Some(Some(Expr::Binary(Operator::Subtract, _, one))) if **one == Expr::Number(1));
            kinds.extend(is_one_fewer.then_some(None));
            let fact = |kind| Fact {
                claim: Claim::Graph(placed.slot.field, kind),
                sentence: None,
                source: mention.as_str().into(),
            };
            self.claims.facts.extend(kinds.into_iter().map(fact));
        }
        let promise = regex!(
            r"(?i)\btree\b|loops?\b|itself|(multiple|most one|more than one|no two) (\w+ )?(edge|road|link)|no pair|is connected|(reach|get) .*(any|every) other"
        );
        self.claims.on_graph = (0..self.sentences.len())
            .filter(|&index| promise.is_match(&self.sentences[index].text))
            .collect();
    }
}
