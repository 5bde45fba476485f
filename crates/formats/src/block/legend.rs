//! Detects prose that changes the meaning of the tests, such as "these outputs are invalid".

use super::candidate::{Candidate, Refusal, Remedy};
use super::text::mask;
use super::words::{is_among, mentions, truth_word, words};
use super::{Block, Options, groups};

pub(super) fn check(candidate: &Candidate, block: &Block, options: &Options) -> Result<(), Refusal> {
    const REVERSED: &str = "the outputs may stand before the inputs: head the columns `output` and `input`";
    let tests = block.tests();
    let first = &candidate.entries[0];
    let commas =
        |test: &super::Test| test.expected().outputs().first().map_or(0, |it| mask(it).matches(',').count());
    let has_lists = tests.iter().any(|test| commas(test) != commas(&tests[0]));
    let has_text = !options.text && tests[0].input.is_text;
    let is_row = first.inputs[0].line() == first.output.line();
    let is_reversed = is_row && first.inputs[0].column() > first.output.column();
    let has_headings = |truth| {
        candidate
            .skipped
            .iter()
            .any(|line| groups::heading(line) == Some(truth) && !mentions(line, "valid invalid"))
    };

    if is_row
        && !block.is_decision()
        && tests.iter().all(|test| truth_word(test.written()).is_some())
        && !options.text
        && tests[0].arguments().len() == 1
        && !mentions(&first.output, "true false")
    {
        return Err(Refusal::with(first.inputs[0].error(0, REVERSED), Remedy::Text));
    }
    if has_text
        && !block.is_decision()
        && is_row
        && tests.iter().all(|test| test.written().contains(" = "))
        && tests.len() > 1
    {
        let error = first.inputs[0].error(0, "every input has `=`, which may separate it from the output");
        return Err(Refusal::with(error, Remedy::Text));
    }
    if !block.is_decision() && has_headings(true) && has_headings(false) {
        return Err(first
            .output
            .error(0, "this may be an output or a remark: a remark starts with `//`")
            .into());
    }
    for line in candidate.skipped.iter().filter(|line| {
        line.line() <= tests[tests.len() - 1].line() && !candidate.marked.contains(&line.line())
    }) {
        let words = words(line);
        let place = |list| words.iter().position(|word| is_among(word, list));
        let has_pair = |first, second| {
            words.windows(2).any(|pair| is_among(&pair[0], first) && is_among(&pair[1], second))
        };
        let outputs = "output outputs answer answers result results solution solutions";
        let names_output_first = place(outputs).zip(place("input inputs")).is_some_and(|(output, input)| {
            output < input && (input - output < 4 || place("column").is_some())
        });
        let message = if is_row
            && !is_reversed
            && names_output_first
            && (words.len() < 4 || place("column left before followed format").is_some())
        {
            REVERSED
        } else if !block.is_decision() && has_pair("invalid incorrect wrong bad", outputs) {
            "this speaks of wrong outputs: remove those, and this line"
        } else if has_lists
            && (has_pair("possible valid acceptable allowed", outputs) || has_pair("any one", "of"))
        {
            "the commas may separate outputs of which any one is right: write `or` for them, or remove this line"
        } else if has_text
            && (place("means denotes").is_some()
                || place("repeated").is_some() && place("times").is_some()
                || has_pair("stands stand", "for"))
        {
            let message =
                "this says that some text may stand for another: write the inputs out as quoted strings";
            return Err(Refusal::with(line.error(line.indent(), message), Remedy::Text));
        } else {
            continue;
        };
        return Err(line.error(line.indent(), message).into());
    }
    Ok(())
}
