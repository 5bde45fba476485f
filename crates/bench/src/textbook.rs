//! Textbook programs for the three jobs: what a good engineer writes in an hour, one thread.

use std::io::{BufWriter, Write};

type Around = Vec<Vec<(usize, usize)>>;

/// For each cell of the 126-cell board text that is a corner: its (side, far corner) cells.
fn board() -> Around {
    let tiles = [3, 4, 5, 4, 3];
    let bands = [3, 4, 5, 5, 4, 3];
    let mut around = vec![vec![]; 126];
    let mut link = |side: usize, a: usize, b: usize| {
        around[a].push((side, b));
        around[b].push((side, a));
    };
    let mut start = 0;
    for (r, k) in bands.into_iter().enumerate() {
        (0..2 * k).for_each(|x| link(start + 2 * x + 1, start + 2 * x, start + 2 * x + 2));
        if let Some(&t) = tiles.get(r) {
            let uprights = start + 4 * k + 1;
            let below = start + 4 * k + t + 2;
            for j in 0..=t {
                link(uprights + j, start + 2 * (2 * j + k - t), below + 2 * (2 * j + bands[r + 1] - t));
            }
            start = below;
        }
    }
    around
}

fn walk(around: &Around, cells: &[u8], who: u8, at: usize, used: u128) -> u32 {
    if used != 0 && cells[at] != b'_' && cells[at] != who {
        return 0;
    }
    let open = around[at].iter().filter(|(side, _)| cells[*side] == who && used >> side & 1 == 0);
    open.map(|&(side, far)| 1 + walk(around, cells, who, far, used | 1 << side)).max().unwrap_or(0)
}

pub fn road(text: &[u8], out: &mut impl Write) {
    let around = board();
    let cells: Vec<u8> = text.iter().copied().filter(|c| !c.is_ascii_whitespace()).collect();
    for cells in cells.chunks(126) {
        let mut best = [0; 26];
        let mut starts = [0u128; 26];
        for (corner, sides) in around.iter().enumerate() {
            for who in sides.iter().map(|&(side, _)| cells[side]).filter(|&c| c != b'_') {
                let p = (who - b'A') as usize;
                if starts[p] >> corner & 1 == 0 {
                    starts[p] |= 1 << corner;
                    best[p] = best[p].max(walk(&around, cells, who, corner, 0));
                }
            }
        }
        let top = *best.iter().max().unwrap();
        (0..26)
            .filter(|&p| top > 0 && best[p] == top)
            .for_each(|p| out.write_all(&[b'A' + p as u8, b' ']).unwrap());
        writeln!(out, "{top}").unwrap();
    }
}

fn stats(unit: u8) -> (i32, i32) {
    match unit {
        b'J' => (15, 2),
        b'B' => (6, 3),
        b'C' | b'K' => (10, 2),
        b'M' => (8, 1),
        b'S' => (8, 0),
        b'E' => (20, 1),
        b'W' => (8, 2),
        b'F' => (5, 1),
        _ => (15, 0),
    }
}

fn blows(from: &[(u8, i32)], on: &[(u8, i32)], taken: &mut Vec<i32>) {
    let beside = |w: &[(u8, i32)], i: usize, u: u8| {
        (i > 0 && w[i - 1].0 == u) || w.get(i + 1).is_some_and(|x| x.0 == u)
    };
    taken.clear();
    taken.resize(on.len(), 0);
    let shift = (on.len() as i32 - from.len() as i32) / 2;
    let last = on.len() as i32 - 1;
    for (i, &(unit, _)) in from.iter().enumerate() {
        let facing = i as i32 + shift;
        if (-1..=last + 1).contains(&facing) {
            let bonus = (unit != b'S' && beside(from, i, b'S'))
                || (unit == b'W' && (beside(from, i, b'K') || beside(from, i, b'E')));
            taken[facing.clamp(0, last) as usize] += stats(unit).1 + bonus as i32;
        }
    }
    (0..on.len()).for_each(|i| taken[i] = (taken[i] - beside(on, i, b'P') as i32).max(0));
}

pub fn battle(text: &str, out: &mut impl Write) {
    let mut walls = [vec![], vec![]];
    let mut taken = [vec![], vec![]];
    for line in text.lines() {
        for (wall, word) in walls.iter_mut().zip(line.split(' ')) {
            wall.clear();
            wall.extend(word.bytes().map(|u| (u, stats(u).0)));
        }
        let verdict = loop {
            match (walls[0].is_empty(), walls[1].is_empty()) {
                (true, true) => break "Draw.",
                (true, _) => break "Saxon victory.",
                (_, true) => break "Viking victory.",
                _ => {}
            }
            (0..2).for_each(|s| blows(&walls[1 - s], &walls[s], &mut taken[s]));
            if taken.iter().flatten().all(|&d| d == 0) {
                break "Stalemate.";
            }
            for (wall, taken) in walls.iter_mut().zip(&taken) {
                wall.iter_mut().zip(taken).for_each(|(w, d)| w.1 -= d);
                wall.retain(|w| w.1 > 0);
            }
        };
        writeln!(out, "{verdict}").unwrap();
    }
}

fn lightning(depth: usize, count: usize, out: &mut impl Write) {
    let mut state = 0x9E37_79B9_7F4A_7C15_u64;
    let mut below = |n: u64| {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        ((state >> 32) * n) >> 32
    };
    let mut marks = vec![];
    let mut ends = vec![];
    let mut tips = vec![];
    let mut next = vec![];
    for _ in 0..count {
        marks.clear();
        ends.clear();
        tips.clear();
        tips.push(depth);
        for _ in 0..depth {
            next.clear();
            for (i, &x) in tips.iter().enumerate() {
                let last = i + 1 == tips.len() && next.is_empty();
                let go = if next.last() == Some(&(x - 1)) {
                    2 * below(2)
                } else if last {
                    1 + below(3)
                } else {
                    below(4)
                };
                if go & 1 != 0 {
                    next.push(x - 1);
                    marks.push((x - 1, b'/'))
                }
                if go & 2 != 0 {
                    next.push(x + 1);
                    marks.push((x, b'\\'))
                }
            }
            std::mem::swap(&mut tips, &mut next);
            ends.push(marks.len());
        }
        let left = marks.iter().map(|m| m.0).min().unwrap();
        let mut from = 0;
        let mut row = vec![];
        for &end in &ends {
            row.clear();
            for &(x, mark) in &marks[from..end] {
                row.resize(x - left, b' ');
                row.push(mark);
            }
            row.push(b'\n');
            out.write_all(&row).unwrap();
            from = end;
        }
        out.write_all(b"\n").unwrap();
    }
}

/// `road FILE`, `battle FILE` or `lightning DEPTH COUNT`.
pub fn main(args: &[String]) {
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    match args[0].as_str() {
        "road" => road(&std::fs::read(&args[1]).unwrap(), &mut out),
        "battle" => battle(&std::fs::read_to_string(&args[1]).unwrap(), &mut out),
        _ => lightning(args[1].parse().unwrap(), args[2].parse().unwrap(), &mut out),
    }
}
