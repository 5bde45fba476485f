//! What a statement says outside its input section: its limits, and which outputs are right.

use std::time::Duration;

pub(super) fn time_limit(legend: &str) -> Option<Duration> {
    let found = regex!(r"(?i)time limit[^0-9]{0,20}(\d+(?:\.\d+)?) ?(m?)(?:illi)?s").captures(legend)?;
    let seconds = found[1].parse::<f64>().ok()? / if found[2].is_empty() { 1.0 } else { 1000.0 };
    Duration::try_from_secs_f64(seconds).ok().filter(|time| (0.05..=600.0).contains(&time.as_secs_f64()))
}

pub(super) fn megabytes(legend: &str) -> Option<u64> {
    let found = regex!(r"(?i)memory limit[^0-9]{0,20}(\d{1,9}) ?([kmg])").captures(legend)?;
    let amount: u64 = found[1].parse().ok()?;
    let megabytes = match &*found[2].to_lowercase() {
        "k" => amount >> 10,
        "m" => amount,
        _ => amount << 10,
    };
    Some(megabytes).filter(|&megabytes| megabytes > 0)
}

pub(super) fn tolerance(sentence: &str) -> Option<f64> {
    if !regex!(r"(?i)error|precis|accura|differ|within|accepted").is_match(sentence) {
        return None;
    }
    let exponent = regex!(r"(?:10\^?|1[eE]) ?[({]? ?- ?(\d{1,2})|\b(\d{1,2}) (?:decimal|digits? after)")
        .captures(sentence);
    let written = match exponent {
        Some(found) => format!("1e-{}", found.get(1).or(found.get(2))?.as_str()),
        None => regex!(r"\b0\.0+\d\b").find(sentence)?.as_str().into(),
    };
    written.parse().ok().filter(|&tolerance| tolerance < 1.0)
}

pub(super) fn ignores_case(sentence: &str) -> bool {
    regex!(r"(?i)\b(letters?|answers?|print|output|word)\b.* in (any|arbitrary|either) (letter )?(case|register)|case.insensitive")
        .is_match(sentence)
}

pub(super) fn allows_several(sentence: &str) -> bool {
    let invites = regex!(concat!(
        r"(?i)\b(print|output|return|find|write|display|describe)( out)? (any\b|an arbitrary|one of (them|the possible|possible))",
        r"|\b(print|output|return|list)\w*\b.* (any|arbitrary) order",
        r"|\b(several|multiple|many|more than one|not unique)\b.*\b(print|output|return|choose|accept)\w*\b.*\bany\b",
        r"|\bany\b.{0,40} (will be|is|are) (accepted|considered correct)",
    ));
    invites.is_match(sentence) && !ignores_case(sentence) && tolerance(sentence).is_none()
}

pub(super) fn is_promise(sentence: &str) -> bool {
    regex!(r"(?i)(is|are|'s|we) guarantee|(can|may) (safely )?assume|will (always )?be such that")
        .is_match(sentence)
}
