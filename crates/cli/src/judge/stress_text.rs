//! The part of a report that says where a stress run's inputs came from, and how far they can be trusted.

use niblick_judge::{Basis, StressReport, Verdict};
use niblick_text::escape_terminal;

use super::fields::labelled;
use super::words::{count, note, wrap_beside_label};

/// The most places of a shape whose values are listed, and the most sentences of a statement.
const MOST_LISTED: usize = 8;

const REMEDY: &str = "give the --statement, a --validator, or a --shape of your own";

pub fn paragraphs(stress: &StressReport, verdict: Verdict) -> Vec<String> {
    let is_pass = verdict == Verdict::Pass;
    let shape = stress.shape.iter().flat_map(|shape| shape.lines()).map(|line| escape_terminal(line).into());
    let unread = stress.unread.iter().take(MOST_LISTED).flat_map(|sentence| wrap_beside_label(sentence));
    let more =
        stress.unread.len().checked_sub(MOST_LISTED + 1).map(|more| format!("… and {} more", more + 1));
    let fields = [
        ("Shape", Vec::from_iter(shape)),
        ("Covered", if is_pass { coverage(stress) } else { Vec::new() }),
        ("Time", growth(stress)),
        ("Unread", unread.chain(more).collect()),
    ];
    let fields = fields.into_iter().filter(|(_, lines)| !lines.is_empty());
    let notices = if is_pass { after_pass(stress) } else { after_failure(stress) };
    vec![fields.map(|(label, lines)| labelled(label, &lines)).collect(), note(&notices.join(" "))]
}

fn size(bytes: u64) -> String {
    match bytes {
        ..10_000 => count(bytes as usize, "byte"),
        10_000..1_000_000 => format!("{} KB", bytes / 1000),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}

fn coverage(stress: &StressReport) -> Vec<String> {
    let coverage = &stress.coverage;
    let extents = coverage.extents.iter().take(MOST_LISTED).map(|extent| format!("{} {extent}", extent.name));
    let all = extents.chain([format!("inputs of up to {}", size(coverage.most_bytes))]);
    wrap_beside_label(&Vec::from_iter(all).join("; "))
}

fn growth(stress: &StressReport) -> Vec<String> {
    let times =
        stress.growth.iter().map(|(bytes, time)| format!("{:.2} s for {}", time.as_secs_f64(), size(*bytes)));
    let law = stress.growth_exponent().map(|power| format!("It grows about as size^{power:.1}."));
    times.chain(law).collect()
}

/// What the shape has from the samples, since the statement does not say it.
fn guesses(stress: &StressReport) -> Option<String> {
    let all = stress.guesses.join(", ");
    (!all.is_empty()).then(|| format!("Not found in the statement, and guessed from the samples: {all}."))
}

fn guess(stress: &StressReport) -> &'static str {
    match stress.shape {
        Some(_) => "The shape is a guess from examples",
        None => "The examples fit no shape and were changed word by word",
    }
}

fn after_pass(stress: &StressReport) -> Vec<String> {
    let coverage = &stress.coverage;
    let notices = [
        (!stress.checks_outputs).then(|| {
            "There is no reference, so a wrong output for a new input would pass. The run looked for crashes, limits \
             and outputs that contradict each other."
                .into()
        }),
        coverage.is_exhaustive.then(|| "Every input of this shape was tried.".into()),
        (coverage.unanswered > 0).then(|| {
            format!(
                "The reference was too slow for {}, of up to {}. There the run looked only for crashes and limits.",
                count(coverage.unanswered, "input"),
                size(coverage.most_unanswered_bytes)
            )
        }),
        (stress.basis == Basis::Examples && !stress.is_checked).then(|| {
            format!("{}, so the problem may allow inputs that were not tried. To reach them, {REMEDY}.", guess(stress))
        }),
        guesses(stress),
    ];
    notices.into_iter().flatten().collect()
}

fn after_failure(stress: &StressReport) -> Vec<String> {
    let excesses =
        Vec::from_iter(stress.excesses.iter().take(MOST_LISTED).map(ToString::to_string)).join("; ");
    let notices = [
        (!excesses.is_empty()).then(|| format!("The smallest input goes beyond the samples: {excesses}.")),
        match stress.basis {
            _ if stress.is_checked => stress.shape.is_none().then(|| format!("{}.", guess(stress))).filter(|_| stress.basis == Basis::Examples),
            Basis::Examples if stress.is_lead => {
                Some(format!("The answer is wrong only if the problem allows that. If it does not, {REMEDY}."))
            }
            Basis::Examples => Some(format!(
                "This input is unchecked. {}, so it may break a promise of the statement. If it does, {REMEDY}.",
                guess(stress)
            )),
            Basis::Statement if !stress.unread.is_empty() => Some(
                "The answer is wrong if this input obeys the unread sentences of the statement. If the input \
                 breaks one, give a --validator, or correct what `niblick shape` prints and give it as the --shape."
                    .into(),
            ),
            _ => None,
        },
        guesses(stress),
    ];
    notices.into_iter().flatten().collect()
}
