//! Columns that only spaces keep apart.

use std::ops::Range;

use super::draft::Refusal;
use super::prose::{find_remark, has_word};
use super::separator::{Separator, gaps, two_readings};
use super::text::{Text, is_literals, mask};
use super::truth;

/// A run of spaces in a line, in bytes and in characters.
#[derive(Clone)]
struct Gap {
    bytes: Range<usize>,
    columns: Range<usize>,
}

/// The gaps of a line that could end a column: those outside values, and before any remark.
fn gaps_of(line: &Text) -> Vec<Gap> {
    let first = Separator::Spaces.find(line).first().map_or(0, |gap| gap.end);
    let remark = find_remark(&line[first..]).map(|(at, mark)| (first + at, mark));
    let end = remark
        .filter(|&(at, mark)| {
            has_word(&line[at..]) || mark == "//" && line[at..].contains(char::is_alphanumeric)
        })
        .map_or(line.len(), |(at, _)| at);
    let masked = mask(line);
    let mut byte = 0;
    let mut column = line.column();
    let gap = |bytes: Range<usize>| {
        column += line[byte..bytes.start].chars().count();
        byte = bytes.start;
        Gap { columns: column..column + bytes.len(), bytes }
    };
    gaps(&masked[..end]).map(gap).collect()
}

/// The ranges of characters that are blank all the way down.
fn gutters(lines: &[Vec<Gap>]) -> Vec<Range<usize>> {
    let mut common: Vec<_> = lines[0].iter().map(|gap| gap.columns.clone()).collect();
    for line in lines {
        let mut overlaps = Vec::new();
        for gap in line.iter().map(|gap| &gap.columns) {
            let from = common.partition_point(|gutter| gutter.end <= gap.start);
            let crossed = common[from..].iter().take_while(|gutter| gutter.start < gap.end);
            overlaps.extend(crossed.map(|gutter| gutter.start.max(gap.start)..gutter.end.min(gap.end)));
        }
        common = overlaps;
    }
    common
}

fn gap_at<'a>(gaps: &'a [Gap], gutter: &Range<usize>) -> &'a Range<usize> {
    &gaps[gaps.partition_point(|gap| gap.columns.end <= gutter.start)].bytes
}

/// Where to cut each line, given where the header's names start. A line that cannot be cut has no places.
pub(super) fn places(lines: &[&Text], header: &[usize]) -> Result<Vec<Vec<Range<usize>>>, Refusal> {
    let named = Some(header.len()).filter(|&count| count > 0);
    let gaps: Vec<_> = lines.iter().map(|line| gaps_of(line)).collect();
    let gapped: Vec<_> = gaps.iter().filter(|gaps| !gaps.is_empty()).cloned().collect();
    let Some(first) = gaps.iter().position(|gaps| !gaps.is_empty()) else {
        return Ok(vec![Vec::new(); lines.len()]);
    };
    let rows = || lines.iter().zip(&gaps).filter(|(_, gaps)| !gaps.is_empty());

    let mut all = gutters(&gapped);
    all.retain(|gutter| !rows().all(|(line, gaps)| line[..gap_at(gaps, gutter).start].ends_with(',')));
    // Two gutters that share a gap in some line are one, and the wider is the true one.
    all.dedup_by(|right, left| {
        let are_one = gapped.iter().any(|gaps| gap_at(gaps, left) == gap_at(gaps, right));
        if are_one && right.len() >= left.len() {
            *left = right.clone();
        }
        are_one
    });
    let widths =
        |gutter: &Range<usize>| gapped.iter().map(|gaps| gap_at(gaps, gutter).len()).collect::<Vec<_>>();
    let wide: Vec<_> =
        all.iter().filter(|gutter| widths(gutter).iter().any(|&width| width > 1)).cloned().collect();
    let is_clear = |gutter| all.len() == 1 || widths(gutter).iter().all(|&width| width > 1);

    let chosen = match (named, &wide[..]) {
        (Some(count), _) if count > 2 && count == all.len() + 1 => &all[..],
        (Some(count), _) if count == wide.len() + 1 => &wide[..],
        (None, [only]) if is_clear(only) => &wide[..],
        (_, []) => {
            let is_aligned = all.len() == 1 && gapped.len() > 1;
            return lines
                .iter()
                .zip(&gaps)
                .map(|(line, gaps)| lone_gap(line, gaps, named, is_aligned))
                .collect();
        }
        _ if all.len() == 1 => &all[..],
        (None, _)
            if rows().all(|(line, gaps)| truth::word(&line[gaps[gaps.len() - 1].bytes.end..]).is_some())
                && wide.len() == all.len() =>
        {
            &all[..]
        }
        (Some(2), [.., last]) if last.start <= header[1] && header[1] <= last.end + 2 => {
            &wide[wide.len() - 1..]
        }
        _ => {
            let last = if wide.len() > 1 { &wide } else { &all };
            let [left, right] = [&last[0], &last[last.len() - 1]].map(|gutter| gap_at(&gaps[first], gutter));
            return Err(two_readings(lines[first], left, right));
        }
    };
    let cut = |gaps: &Vec<Gap>| {
        chosen.iter().filter(|_| !gaps.is_empty()).map(|gutter| gap_at(gaps, gutter).clone()).collect()
    };
    Ok(gaps.iter().map(cut).collect())
}

/// Where nothing lines up, a line must show by itself where it divides.
fn lone_gap(
    line: &Text,
    gaps: &[Gap],
    named: Option<usize>,
    is_aligned: bool,
) -> Result<Vec<Range<usize>>, Refusal> {
    let all: Vec<_> =
        gaps.iter().map(|gap| gap.bytes.clone()).filter(|gap| !line[..gap.start].ends_with(',')).collect();
    let wide: Vec<_> = all.iter().filter(|gap| gap.len() > 1).cloned().collect();
    match (&wide[..], &all[..]) {
        _ if named == Some(all.len() + 1) => Ok(all),
        ([_], _) => Ok(wide),
        ([], [_]) if is_aligned || is_literals(&line[all[0].end..]) => Ok(all),
        ([first, .., last], _) => Err(two_readings(line, first, last)),
        ([], [first, .., last]) if is_literals(line) => Err(two_readings(line, first, last)),
        ([], [.., last]) if named == Some(2) && ends_in_its_only_literal(line) => Ok(vec![last.clone()]),
        _ => Ok(Vec::new()),
    }
}

fn ends_in_its_only_literal(line: &str) -> bool {
    line.split_whitespace().position(is_literals) == Some(line.split_whitespace().count() - 1)
}
