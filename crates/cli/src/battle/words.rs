//! Figures in words.

/// A number with its thousands apart, and its noun: `1 round`, `180,180 orders`, `2 armies`.
pub fn count(number: u64, noun: &str) -> String {
    let plural = noun.strip_suffix('y').map_or(format!("{noun}s"), |stem| format!("{stem}ies"));
    format!("{} {}", indicatif::HumanCount(number), if number == 1 { noun } else { &plural })
}

/// Never rounds a rare outcome to none, or a likely one to a certainty.
pub fn percent(share: f64) -> String {
    match format!("{:.2}%", 100.0 * share) {
        text if text == "0.00%" && share > 0.0 => "<0.01%".into(),
        text if text == "100.00%" && share < 1.0 => ">99.99%".into(),
        text => text,
    }
}

pub fn between([low, high]: [f64; 2]) -> String {
    format!("{} to {}", percent(low), percent(high))
}

/// Says whether figures are exact or sampled.
pub fn method(battles: u64, seed: Option<u64>) -> String {
    let battles = count(battles, "battle");
    seed.map_or(format!("Exact: {battles}."), |seed| format!("Sampled: {battles}, with --seed {seed}."))
}
