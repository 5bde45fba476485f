//! Small problems of different shapes, each with a wrong answer that passes its samples.

use std::collections::BTreeSet;

use niblick_shape::Inputs;

use crate::{learn, owned, rows, shrink};

/// Finds an input on which two answers differ, from the samples alone, and shrinks it.
fn counterexample<T: PartialEq>(
    inputs: &Inputs,
    samples: &[&str],
    answer: impl Fn(&str, bool) -> T,
) -> String {
    let fails = |input: &str| answer(input, true) != answer(input, false);
    assert!(!samples.iter().any(|sample| fails(sample)), "the wrong answer must pass the samples");
    let found = inputs.explore(1).take(1000).find(|input| fails(input));
    shrink(inputs, &found.unwrap_or_else(|| panic!("not caught with:\n{}", inputs.shape().unwrap())), fails).0
}

/// `answer` is right or wrong as its second argument says.
fn stress<T: PartialEq>(samples: &[&str], answer: impl Fn(&str, bool) -> T) -> String {
    counterexample(&learn(samples), samples, answer)
}

/// For inputs of integers only.
fn stress_rows<T: PartialEq>(samples: &[&str], answer: impl Fn(&[Vec<i64>], bool) -> T) -> String {
    stress(samples, |input, right| answer(&rows(input), right))
}

fn sorted(values: &[i64]) -> Vec<i64> {
    let mut values = values.to_vec();
    values.sort_unstable();
    values
}

/// The distances from a vertex, after so many rounds of relaxing each edge both ways.
fn distances(vertices: i64, edges: &[Vec<i64>], from: i64, rounds: i64) -> Vec<i64> {
    let mut distances = vec![999; vertices as usize + 1];
    distances[from as usize] = 0;
    for edge in (0..rounds).flat_map(|_| edges) {
        for (from, to) in [(edge[0], edge[1]), (edge[1], edge[0])] {
            distances[to as usize] =
                distances[to as usize].min(distances[from as usize] + edge.get(2).unwrap_or(&1));
        }
    }
    distances
}

#[test]
fn a_single_number() {
    let is_prime = |rows: &[Vec<i64>], right| {
        let n = rows[0][0];
        n > 1 && (2..n).take_while(|d| d * d < n + i64::from(right)).all(|d| n % d != 0)
    };
    assert_eq!(stress_rows(&["97\n", "12\n"], is_prime), "4\n");
}

#[test]
fn two_numbers_on_a_line() {
    let buses = |rows: &[Vec<i64>], right| (rows[0][0] - i64::from(right)) / rows[0][1] + 1;
    assert_eq!(stress_rows(&["100 30\n", "7 9\n"], buses), "2 1\n");
}

#[test]
fn a_sum_that_overflows() {
    let sum = |rows: &[Vec<i64>], right| {
        let sum: i64 = rows[1].iter().sum();
        if right { sum } else { i64::from(sum as i32) }
    };
    assert_eq!(stress_rows(&["4\n1000000000 5 7 5\n"], sum), "3\n147483650 999999999 999999999\n");
}

#[test]
fn a_list_with_negative_numbers() {
    let best_run = |rows: &[Vec<i64>], right| {
        let ending = rows[1].iter().scan(0, |sum: &mut i64, value| {
            *sum = value + (*sum).max(0);
            Some(*sum)
        });
        ending.max().unwrap().max(if right { i64::MIN } else { 0 })
    };
    assert_eq!(stress_rows(&["5\n2 -8 3 -1 4\n", "2\n6 -3\n"], best_run), "1\n-1\n");
}

#[test]
fn a_list_with_a_tie() {
    let winner = |rows: &[Vec<i64>], right| {
        let is_best = |value: &i64| Some(value) == rows[1].iter().max();
        if right { rows[1].iter().position(is_best) } else { rows[1].iter().rposition(is_best) }
    };
    assert_eq!(stress_rows(&["3\n40 90 20\n", "2\n70 50\n", "3\n8 1 6\n"], winner), "2\n1 1\n");
}

#[test]
fn a_sorted_list() {
    let smallest_gap = |rows: &[Vec<i64>], right| {
        assert!(rows[1].is_sorted());
        rows[1].windows(2).take(if right { 99 } else { 3 }).map(|pair| pair[1] - pair[0]).min()
    };
    assert_eq!(stress_rows(&["6\n2 3 3 7 10 15\n", "5\n1 4 9 9 20\n"], smallest_gap), "5\n1 2 3 4 4\n");
}

#[test]
fn a_permutation() {
    let swaps = |rows: &[Vec<i64>], right| {
        let mut order = rows[1].clone();
        assert!(sorted(&order).into_iter().eq(1..=rows[0][0]));
        let misplaced = order.iter().zip(1..).filter(|(value, at)| *value != at).count();
        let mut swaps = 0;
        while let Some(at) = (0..order.len()).find(|&at| order[at] != at as i64 + 1) {
            let home = order[at] as usize - 1;
            order.swap(at, home);
            swaps += 1;
        }
        if right { swaps } else { misplaced.saturating_sub(1) }
    };
    assert_eq!(stress_rows(&["5\n3 1 5 2 4\n", "3\n2 3 1\n"], swaps), "4\n2 1 4 3\n");
}

#[test]
fn a_value_bounded_by_the_count() {
    let kth = |rows: &[Vec<i64>], right: bool| {
        let mut values = sorted(&rows[1]);
        if !right && rows[0][1] == rows[0][0] {
            values.reverse();
        }
        values[rows[0][1] as usize - 1]
    };
    assert_eq!(stress_rows(&["5 2\n30 10 50 20 20\n", "4 3\n9 7 7 80\n"], kth), "2 2\n1 2\n");
}

#[test]
fn two_lists_of_one_length() {
    let best = |rows: &[Vec<i64>], right| {
        let gains = rows[1].iter().zip(&rows[2]).map(|(price, worth)| (worth - price, *worth));
        if right { gains.max() } else { gains.max_by_key(|(_, worth)| *worth) }.map(|(gain, _)| gain)
    };
    assert_eq!(stress_rows(&["3\n10 20 15\n12 90 30\n", "1\n8\n9\n"], best), "2\n1 3\n1 2\n");
}

#[test]
fn several_tests_in_a_file() {
    let maxima = |rows: &[Vec<i64>], right| {
        let mut best = 0;
        let test = |test: &[Vec<i64>]| {
            best = test[1].iter().copied().fold(if right { 0 } else { best }, i64::max);
            best
        };
        rows[1..].chunks(2).map(test).collect::<Vec<_>>()
    };
    assert_eq!(stress_rows(&["3\n2\n4 1\n4\n7 2 2 5\n1\n9\n"], maxima), "2\n1\n2\n1\n1\n");
}

#[test]
fn a_closing_sentinel() {
    let medians = |rows: &[Vec<i64>], right| {
        assert_eq!(rows.last().unwrap(), &[0]);
        let median = |test: &[Vec<i64>]| sorted(&test[1])[(test[1].len() - usize::from(right)) / 2];
        rows.chunks_exact(2).map(median).collect::<Vec<_>>()
    };
    assert_eq!(stress_rows(&["3\n8 2 5\n5\n9 1 7 7 3\n0\n"], medians), "2\n1 2\n0\n");
}

#[test]
fn lines_until_the_end() {
    let gaps = |rows: &[Vec<i64>], right| {
        rows.iter()
            .map(|row| if right { (row[1] - row[0]).abs() } else { row[1] - row[0] })
            .collect::<Vec<_>>()
    };
    assert_eq!(stress_rows(&["10 12\n71 293\n1 5\n", "4 90\n"], gaps), "2 1\n");
}

#[test]
fn a_matrix() {
    let border = |rows: &[Vec<i64>], right| {
        let height = rows[0][0] as usize;
        let width = rows[0][1] as usize;
        let edge_rows = if right && height == 1 { vec![1] } else { vec![1, height] };
        let sides = (2..height).map(|row| rows[row][0] + rows[row][width - 1]);
        edge_rows.iter().flat_map(|&row| rows[row].clone()).chain(sides).sum::<i64>()
    };
    assert_eq!(stress_rows(&["3 4\n5 1 9 2\n4 4 2 8\n7 3 6 1\n"], border), "1 1\n1\n");
}

#[test]
fn a_grid() {
    let lonely = |input: &str, right| {
        let grid: Vec<&[u8]> = input.lines().skip(1).map(str::as_bytes).collect();
        let cells = (0..grid.len()).flat_map(|row| (0..grid[0].len()).map(move |column| (row, column)));
        let land: Vec<_> = cells.filter(|&(row, column)| grid[row][column] == b'#').collect();
        let touch = |a: &(usize, usize), b: &(usize, usize)| {
            let down = a.0.abs_diff(b.0);
            let across = a.1.abs_diff(b.1);
            1 == if right { down + across } else { down.max(across) }
        };
        land.iter().filter(|a| !land.iter().any(|b| touch(a, b))).count()
    };
    assert_eq!(stress(&["3 4\n##..\n....\n.#.#\n"], lonely), "2 2\n#.\n.#\n");
}

#[test]
fn a_maze_with_one_start_and_one_goal() {
    let rows_apart = |input: &str, right| {
        assert_eq!((input.matches('S').count(), input.matches('E').count()), (1, 1));
        let [start, goal] = ['S', 'E'].map(|mark| input.lines().position(|row| row.contains(mark)).unwrap());
        if right { goal.abs_diff(start) } else { goal.saturating_sub(start) }
    };
    assert_eq!(stress(&["3 4\nS..#\n.#..\n...E\n", "2 2\nSE\n#.\n"], rows_apart), "2 1\nE\nS\n");
}

#[test]
fn a_word_of_brackets() {
    let balanced = |input: &str, right: bool| {
        let depths = input.trim().chars().scan(0, |depth, c| {
            *depth += if c == '(' { 1 } else { -1 };
            Some(*depth)
        });
        depths.clone().last() == Some(0) && (!right || depths.min() >= Some(0))
    };
    assert_eq!(stress(&["(()())\n", "(()\n"], balanced), ")(\n");
}

#[test]
fn a_word_of_a_stated_length() {
    let longest_run = |input: &str, right: bool| {
        let runs: Vec<&[u8]> = input.lines().nth(1).unwrap().as_bytes().chunk_by(|a, b| a == b).collect();
        runs[..runs.len() - usize::from(!right)].iter().map(|run| run.len()).max().unwrap_or(1)
    };
    assert_eq!(stress(&["7\nATTCGGA\n", "4\nCCCA\n"], longest_run), "2\nAA\n");
}

#[test]
fn a_text_with_spaces() {
    let words =
        |input: &str, right| if right { input.split_whitespace().count() } else { input.split(' ').count() };
    assert_eq!(stress(&["the quick brown fox\n", "jumps over\n"], words), "a  a\n");
}

#[test]
fn a_word_that_only_the_reference_knows() {
    let samples = ["thequickbrownfox\n", "lazy\n"];
    let hisses = |input: &str, right| if right { input.contains("hiss") } else { input.starts_with("hiss") };
    assert_eq!(
        counterexample(&Inputs::learn(owned(&samples), &owned(&["hiss"])), &samples, hisses),
        "ahiss\n"
    );
}

#[test]
fn a_tree() {
    let diameter = |rows: &[Vec<i64>], right| {
        let n = rows[0][0];
        let furthest = |from| distances(n, &rows[1..], from, n)[1..].iter().copied().max().unwrap();
        assert!(furthest(1) < 999);
        (1..=if right { n } else { 1 }).map(furthest).max()
    };
    assert_eq!(stress_rows(&["5\n1 2\n3 2\n3 4\n5 3\n", "2\n2 1\n"], diameter), "3\n1 2\n1 3\n");
}

#[test]
fn a_tree_by_its_parents() {
    let leaves = |rows: &[Vec<i64>], right| {
        assert!(rows[1].iter().zip(1..).all(|(parent, most)| *parent <= most));
        let mut parents = rows[1].clone();
        parents.dedup();
        rows[0][0] as usize - if right { BTreeSet::from_iter(parents).len() } else { parents.len() }
    };
    assert_eq!(stress_rows(&["6\n1 1 2 3 3\n", "3\n1 2\n"], leaves), "4\n1 2 1\n");
}

#[test]
fn a_weighted_graph() {
    let shortest = |rows: &[Vec<i64>], right| {
        let n = rows[0][0];
        distances(n, &rows[1..], 1, if right { n } else { 1 })[n as usize]
    };
    assert_eq!(
        stress_rows(&["4 5\n1 2 10\n1 3 40\n3 2 5\n2 4 70\n3 4 20\n"], shortest),
        "3 2\n2 3 1\n1 2 1\n"
    );
}

#[test]
fn a_graph_whose_sizes_are_equal_by_chance() {
    let has_cycle = |rows: &[Vec<i64>], right| {
        let n = rows[0][0];
        let parts = BTreeSet::from_iter(
            (1..=n).map(|from| distances(n, &rows[1..], from, n).iter().position(|&d| d < 999)),
        );
        rows[0][1] > n - if right { parts.len() as i64 } else { 1 }
    };
    assert_eq!(stress_rows(&["5 5\n1 2\n2 3\n3 1\n1 4\n5 4\n"], has_cycle), "4 3\n1 2\n1 3\n2 3\n");
}

#[test]
fn intervals_of_a_list() {
    let maxima = |rows: &[Vec<i64>], right| {
        let maximum = |query: &Vec<i64>| {
            let range = &rows[1][query[0] as usize - 1..query[1] as usize];
            if right { *range.iter().max().unwrap() } else { range[0].max(range[range.len() - 1]) }
        };
        rows[2..].iter().map(maximum).collect::<Vec<_>>()
    };
    assert_eq!(stress_rows(&["5 3\n90 40 2 7 7\n1 3\n2 2\n4 5\n"], maxima), "3 1\n1 2 1\n1 3\n");
}

#[test]
fn commands_with_keywords() {
    let sizes = |input: &str, right: bool| {
        let mut bag = Vec::new();
        let mut sizes = Vec::new();
        for line in input.lines().skip(1) {
            match line.split_once(' ') {
                Some(("add", item)) if right || !bag.contains(&item) => bag.push(item),
                Some(_) => {}
                None => sizes.push(bag.len()),
            }
        }
        sizes
    };
    assert_eq!(stress(&["5\nadd 30\nsize\nadd 7\nadd 12\nsize\n"], sizes), "3\nadd 1\nadd 1\nsize\n");
}

#[test]
fn rows_with_a_count_of_their_own() {
    let spreads = |rows: &[Vec<i64>], right| {
        let spread = |row: &Vec<i64>| {
            assert_eq!(row[0] as usize, row.len() - 1);
            row[1..].iter().max().unwrap() - if right { *row[1..].iter().min().unwrap() } else { row[1] }
        };
        rows[1..].iter().map(spread).collect::<Vec<_>>()
    };
    assert_eq!(stress_rows(&["3\n2 10 40\n4 5 90 5 70\n1 30\n"], spreads), "1\n2 2 1\n");
}

#[test]
fn real_numbers() {
    let rounded = |input: &str, right| {
        let round =
            |line: &str| line.parse::<f64>().map(|x| if right { x.round() } else { x.round_ties_even() });
        input.lines().skip(1).map(round).collect::<Vec<_>>()
    };
    assert_eq!(stress(&["3\n0.25\n7.75\n3.10\n"], rounded), "1\n0.50\n");
}

#[test]
fn codes_with_several_parts() {
    let later = |input: &str, right| {
        let times: Vec<&str> = input.split_whitespace().collect();
        let minutes = |time: &str| time.replace(':', "").parse::<i64>().unwrap();
        if right { minutes(times[0]) > minutes(times[1]) } else { times[0] > times[1] }
    };
    assert_eq!(stress(&["9:05 7:30\n", "11:45 23:00\n", "2:10 3:15\n"], later), "10:05 1:00\n");
}

#[test]
fn a_function_of_a_list_and_a_string() {
    let samples = ["[3, 1, 4]\n\"ab\"", "[]\n\"b\"", "[5, 9]\n\"abba\""];
    let answer = |input: &str, right: bool| right && input.matches('7').count() > 1 && input.contains("ba");
    let inputs = Inputs::learn_arguments(owned(&samples), &[]);
    assert_eq!(counterexample(&inputs, &samples, answer), "[7, 7]\n\"ba\"\n");
}
