use proptest::prelude::*;

use super::*;

/// The tests as `arguments -> outputs`, one a line.
fn shown(block: &Block) -> String {
    let show = |test: &Test| {
        let arguments: Vec<_> = test.arguments().iter().map(ToString::to_string).collect();
        let expected = match test.expected() {
            Expected::Truth(truth) => format!("<{truth}>"),
            Expected::Outputs(outputs) => outputs.join(" | ").replace('\n', "⏎"),
        };
        format!("{} -> {expected}", arguments.join(" & "))
    };
    block.tests().iter().map(show).collect::<Vec<_>>().join("\n")
}

fn read(text: &str) -> Result<Block, Refusal> {
    Block::read(text, &Options::default())
}

#[test]
fn the_corpus_is_read_rightly() {
    let (_, corpus) = include_str!("corpus.txt").split_once("\n==== ").unwrap();
    let mut failures = Vec::new();
    for case in corpus
        .split("\n==== ")
        .flat_map(|section| section.split_once('\n').unwrap().1.split_terminator("\n---->8"))
    {
        let Some((block, reading)) = case.trim_start_matches('\n').split_once("\n----8<\n") else {
            assert_eq!(case, "\n");
            continue;
        };
        let refusal = reading.strip_prefix("refused at ").and_then(|rest| rest.split_once(": "));
        let is_right = match (read(block), refusal) {
            (Err(own), Some((line, words))) => {
                own.error().line().to_string() == line && own.to_string().contains(words)
            }
            (result, _) => result.is_ok_and(|block| {
                shown(&block).lines().map(str::trim_end).eq(reading.lines().map(str::trim_end))
            }),
        };
        if !is_right {
            let result = read(block).map_or_else(|refusal| refusal.to_string(), |block| shown(&block));
            failures.push(format!("{block:?}\n  expected {reading:?}\n  found {result:?}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn line_ends_and_odd_spaces_do_not_matter() {
    for text in ["3 --> 9\r\n12→144\r\n", "\u{feff}3\u{a0}⇒\u{a0}9\r12 ==> 144"] {
        assert_eq!(shown(&read(text).unwrap()), "3 -> 9\n12 -> 144");
    }
}

#[test]
fn nothing_and_deep_lists_are_refused() {
    let deep = format!("{}{} -> 1", "[".repeat(100_000), "]".repeat(100_000));
    for (text, words) in [
        ("", "expected tests"),
        ("Input: 1\nOutput:\n", "expected an output"),
        (&deep, "column 101: lists may nest at most 100 deep"),
    ] {
        assert!(read(text).is_err_and(|refusal| refusal.to_string().contains(words)), "{words}");
    }
}

#[test]
fn two_opposite_outputs_are_a_decision() {
    for (yes, no) in
        [("true", "False"), ("Yes", "No"), ("'prime'", "'not prime'"), ("It is odd.", "It is not odd.")]
    {
        let block = read(&format!("3 -> {yes}\n4 -> {no}")).unwrap();
        assert_eq!(
            [yes, no, "yes", "maybe"].map(|word| block.truth(word)),
            [Some(true), Some(false), Some(true), None]
        );
    }
    assert!(!read("3 -> odd\n4 -> even").unwrap().is_decision());
}

#[test]
fn skipped_lines_are_listed() {
    assert_eq!(
        read("```\nn -> f(n)\n----\n\n1 -> 1\nSome more:\n2 -> 4\n```").unwrap().skipped(),
        [1, 2, 3, 6, 8]
    );
}

#[test]
fn a_program_gets_one_literal_a_line() {
    let input = |text| read(text).unwrap().tests()[0].input().to_owned();
    assert_eq!(input(r#"(1,2), "a \"b\"", 1.50, True -> 0"#), "(1,2)\na \"b\"\n1.50\nTrue\n");
    assert_eq!(input("[1,\n −2] -> 0"), "[1, -2]\n");
    assert_eq!(input("a,  'b' -> 0"), "a,  'b'\n");
}

#[test]
fn options_settle_a_block() {
    let with = |separator: &str, text| {
        shown(&Block::read(text, &Options { separator: Some(separator.into()), text: false }).unwrap())
    };
    assert_eq!(with("=>", "a -> b => c"), r#""a -> b" -> c"#);
    assert_eq!(with("->", "a -> b => c"), r#""a" -> b => c"#);
    assert_eq!(with(" ", "1 2 3"), "1 & 2 -> 3");
    assert_eq!(with("|", "| 1 | 2 | 3 |"), "1 & 2 -> 3");
    let text = Block::read("1 -> 1\n2 -> 2\nx -> 3", &Options { separator: None, text: true }).unwrap();
    assert_eq!(shown(&text), "\"1\" -> 1\n\"2\" -> 2\n\"x\" -> 3");
}

#[test]
fn a_hundred_thousand_tests_are_read_in_every_form() {
    let forms: [fn(usize) -> String; 3] = [
        |n| format!("{n} -> [{n}] // why\n"),
        |n| format!("{n:<9}[{n}]\n"),
        |n| format!("Input: {n}\nOutput: [{n}]\n"),
    ];
    for form in forms {
        let block = read(&(0..100_000).map(form).collect::<String>()).unwrap();
        assert_eq!(block.tests()[99_999].expected().outputs(), ["[99999]"]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5_000, failure_persistence: None, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_is_read_or_refused_at_one_of_its_lines(
        pieces in prop::collection::vec(prop::sample::select(&[
            "\n", "\n", "\n", "\n", " ", " ", "  ", "\t", "\u{2003}", "1", "07", "é", "word", "Input", "Output", "Truthy", "In", ":",
            " -> ", "→", "=", " = ", "|", ",", "[", "]", "(", ")", "\"", "`", "```", "\\", "---", " // ", "# ", " or ", "(or ", "- ",
        ][..]), 0..24),
        separator in prop::option::weighted(0.2, prop::sample::select(&["|", " ", "é", "\t"][..])),
    ) {
        let text = pieces.concat();
        match Block::read(&text, &Options { separator: separator.map(Into::into), text: false }) {
            Ok(block) => prop_assert!(!block.tests().is_empty()),
            Err(refusal) => prop_assert!(refusal.error().line() <= text.lines().count().max(1)),
        }
    }
}
