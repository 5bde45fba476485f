use proptest::prelude::*;

use super::*;

/// The tests as `arguments -> outputs`, apart by semicolons.
fn shown(block: &Block) -> String {
    let show = |test: &Test| {
        let arguments: Vec<_> = test.arguments().iter().map(ToString::to_string).collect();
        let expected = match test.expected() {
            Expected::Truth(truth) => format!("<{truth}>"),
            Expected::Outputs(outputs) => outputs.join(" | "),
        };
        format!("{} -> {expected}", arguments.join(" & "))
    };
    block.tests().iter().map(show).collect::<Vec<_>>().join("; ")
}

fn read(text: &str) -> Result<Block, Refusal> {
    Block::read(text, &Options::default())
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let result = |text| read(text).map_or_else(|refusal| refusal.to_string(), |block| shown(&block));
    let failures: Vec<_> =
        cases.iter().map(|case| (case, result(case.0))).filter(|(case, result)| case.1 != result).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

/// Each block is refused at a line, with a message that has some words.
#[track_caller]
fn refused(cases: &[(&str, usize, &str)]) {
    let is_refused = |&(text, line, words): &(&str, usize, &str)| {
        read(text).is_err_and(|refusal| refusal.error().line() == line && refusal.to_string().contains(words))
    };
    let failures: Vec<_> = cases
        .iter()
        .filter(|case| !is_refused(case))
        .map(|case| (case, read(case.0).map(|block| shown(&block))))
        .collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn every_form_gives_the_same_tests() {
    let blocks = [
        "3 -> 9\n12 => 144",
        "3 --> 9\r\n12→144\r\n",
        "\u{feff}3\u{a0}⇒\u{a0}9\r12 ==> 144",
        "Test cases\n\n```\nn -> f(n)\n---------\n3 -> 9\nand now a larger one\n12 -> 144\n...\n```",
        "- `3` -> `9`\n- `12 -> 144`",
        "1. 3 -> 9\n2. 12 -> 144",
        "# 2 -> 5\n3 -> 9 // 3 -> 3 * 3\n12 -> 144 # a gross",
        "3 -> 9 (three threes)\n12 -> 144",
        "3\t9\n12\t\t144",
        "3 | 9\n12 | 144",
        "3    9\n12   144",
        " 3   9\n12 144",
        "n  square\n3  9   <- odd\n12 144",
        "3 9\n12 144",
        "| n | square |\n|---|---:|\n| 3 | 9 |\n| `12` | 144 |",
        "+----+-----+\n| In | Out |\n+----+-----+\n| 3  | 9   |\n+----+-----+\n| 12 | 144 |\n+----+-----+",
        "| Output | Input | Notes |\n|-|-|-|\n| 9 | 3 | odd |\n| 144 | 12 | |",
        "n,output\n3,9\n12,144",
        "3: 9\n12: 144",
        "f(3) = 9\nf(12) = 144",
        "n = 3 -> 9\nn = 12 -> 144",
        "Input: 3\nOutput: 9\nExplanation: 3 * 3\n\nInput: 12\nOutput: 144\n\nThe shortest code wins.",
        "Example 1\n**Input:**\n\n    3\n\n**Output:**\n\n    9\n\nExample 2\nInput\n```\n12\n```\nOutput\n```\n144\n```",
        "1:\nIn: 3\nOut: 9\n2:\nIn: 12\nOut: 144",
        "Input: 3, Output: 9\nInput: 12. Output: 144",
        "3\n9\n\n12\n144",
        "3\n> 9\n12\n> 144",
        "n = 3\n\nOutput: 9\nn = 12\n\nOutput: 144",
        "a -> result\n3 -> 9\nb -> result\n12 -> 144",
        "Input: 3\nOutput: 9\n---\nInput: 12\nOutput: 144",
        "f(3):\n9\n\nf(12):\n144",
        "3 gives 9\n12 gives 144",
        "\"input\" : \"output\"\n3 : 9\n12 : 144",
        "Input | Output | Binary\n|\n3 | 9 | 11\n12 | 144 | 1100",
        ">>> f(3)\n9\n>>> f(12)\n144",
        "3\n->\n9\n12\n->\n144",
        "3 -> 9\n0 -> (undefined behaviour)\n12 -> 144",
        "3 -> 9\n12 -> 144\n0 -> anything\n1000 -> see the pastebin",
        "Format: n: its square\n3: 9\n12: 144\nhttps://example.com/more",
        "3 ~> 9\n12 ~> 144",
        "Input; Output\n3; 9\n12; 144",
        "n, m\n3, 9\n12, 144",
        "3\t9\n12 144\n...\t...",
        "n output  (hex)\n3      9  9\n12   144  90",
        "3 gives output 9\n12 gives output 144",
        "$ ./square 3\n9\n$ ./square 12\n144",
        "Input 3\nOutput 9\nInput 12\nOutput 144",
        "Given 3\nOutput - 9\n\nGiven 12\nOutput - 144",
        "Input (a number): 3\nOutput (its square): 9\nInput: 12   # 2 * 6\nOutput: 144",
        "Inputs:\n3\n12\nOutputs:\n9\n144",
        "input\noutput\n\n3\n9\n\n12\n144",
        "# n, then its square\n3\n9\n\n12\n144",
        ">>> f(3)\n9\n>>> f(12)\n144\nThanks to all who helped",
        "f(n) = square\nf(3) = 9\nFor the next, where n = 12, we have:\nf(12) = 144",
        "Input | Output | Result in hex\n3 | 9 | 9\n12 | 144 | 90",
        "(0 based indexing)\n3 <-> 9\n12\n  <-> 144",
        "Sample Inputs\n3\n12\nSample Outputs\n9\n144",
        "n = 3:\n9\n\nn = 12:\n144",
        "3 (the least) -> 9 because it is odd\n(a dozen) 12 -> 144",
    ];
    check(&blocks.map(|block| (block, "3 -> 9; 12 -> 144")));
}

#[test]
fn tests_may_take_several_lines() {
    check(&[
        ("1 2\n3 4\n10\n\n5 6\n7 8\n26", "[1, 2] & [3, 4] -> 10; [5, 6] & [7, 8] -> 26"),
        ("ab\ncd\n-> x\n\nef\ngh\n->\ny\nz", "\"ab\\ncd\" -> x; \"ef\\ngh\" -> y\nz"),
        ("n = 1\n#\n\nn = 2\n #\n##", "1 -> #; 2 ->  #\n##"),
        ("a: 1\nb: 2\nResult: 3\n\na: 4\nb: 5\nResult: 9", "1 & 2 -> 3; 4 & 5 -> 9"),
        ("[1, 2]\n3\n[4]\n4", "[1, 2] -> 3; [4] -> 4"),
        ("Input: 2\nOutput:\n  1\n1 0 1", "2 ->   1\n1 0 1"),
    ]);
}

#[test]
fn a_header_is_told_from_a_test() {
    check(&[
        ("input output\na     /||/\nb     |//|", r#""a" -> /||/; "b" -> |//|"#),
        ("Before\tAfter\nab\tba", r#""ab" -> ba"#),
        ("'text' -> 'reversed'\n---\n'ab' -> 'ba'", r#""ab" -> 'ba'"#),
        ("a, b -> (1, N)\no/, -> (2, S)", r#""a, b" -> (1, N); "o/," -> (2, S)"#),
        (
            "[a, b] -> c\n[1, 2] -> 3\n[a, b] -> c\n[2, 2] -> 4\n[3, 2] -> 5",
            "[1, 2] -> 3; [2, 2] -> 4; [3, 2] -> 5",
        ),
    ]);
}

#[test]
fn skipped_lines_are_listed() {
    assert_eq!(
        read("```\nn -> f(n)\n----\n\n1 -> 1\nSome more:\n2 -> 4\n```").unwrap().skipped(),
        [1, 2, 3, 6, 8]
    );
}

#[test]
fn inputs_are_literals_or_text_for_the_whole_block() {
    check(&[
        ("[1, 2], 'a -> b' -> [4, 5]", r#"[1, 2] & "a -> b" -> [4, 5]"#),
        ("007 -> 1\nbond -> 2\n`james bond` -> 3", r#""007" -> 1; "bond" -> 2; "james bond" -> 3"#),
        ("011, 2 -> 1\n10, 3 -> 2", r#""011" & 2 -> 1; "10" & 3 -> 2"#),
        ("1 2 3, 4 -> 1\n1,2 3,4 -> 2", "[1, 2, 3] & 4 -> 1; [1, 2] & [3, 4] -> 2"),
        ("[[1, 2],\n [3, 4]] -> 5", "[[1, 2], [3, 4]] -> 5"),
        ("[N, E] -> 1\n[S, S] -> 2", r#"["N", "E"] -> 1; ["S", "S"] -> 2"#),
        ("() -> 1\n(()) -> 2\n)( -> 3", r#""()" -> 1; "(())" -> 2; ")(" -> 3"#),
        (":( -> :)\n#fff -> white\n(empty) -> x", r##"":(" -> :); "#fff" -> white; "" -> x"##),
        ("a b  sum\n1 2  3\n4 5  9", "1 & 2 -> 3; 4 & 5 -> 9"),
        ("| s | n | result |\n|-|-|-|\n| a\\|b | 2 | x |", r#""a|b" & 2 -> x"#),
        ("Input     Output\nto be     2\n#         0", r##""to be" -> 2; "#" -> 0"##),
        ("Input:\n2\n1 2\nOutput:\n #\n\n###\n\nInput: 1\nOutput: #", "2 & [1, 2] ->  #\n\n###; 1 -> #"),
    ]);
}

#[test]
fn a_program_gets_one_literal_a_line() {
    let input = |text| read(text).unwrap().tests()[0].input().to_owned();
    assert_eq!(input(r#"(1,2), "a \"b\"", 1.50, True -> 0"#), "(1,2)\na \"b\"\n1.50\nTrue\n");
    assert_eq!(input("[1,\n −2] -> 0"), "[1, -2]\n");
    assert_eq!(input("a,  'b' -> 0"), "a,  'b'\n");
}

#[test]
fn the_other_outputs_show_what_is_a_remark_or_a_choice() {
    check(&[
        ("1 -> 1, 2 or 3\n2 -> 4", "1 -> 1 | 2 | 3; 2 -> 4"),
        ("1 -> 'a or b'\n2 -> 'c' (or 'd')", "1 -> 'a or b'; 2 -> 'c' | 'd'"),
        ("1 -> to be or not\n2 -> be", "1 -> to be or not; 2 -> be"),
        ("x or y -> y or x\nz -> z", r#""x or y" -> y or x; "z" -> z"#),
        ("1 -> one (the first)\n2 -> two", "1 -> one; 2 -> two"),
        ("1 -> a (one)\n2 -> b (two)", "1 -> a (one); 2 -> b (two)"),
        ("1 -> 1 (odd)\n2 -> 2 (even)", "1 -> 1 | 1 (odd); 2 -> 2 | 2 (even)"),
        ("1 -> (1, 2) (3, 4)\n2 -> (1, 2)", "1 -> (1, 2) (3, 4); 2 -> (1, 2)"),
        ("1 -> 2 * (1 + 1)\n2 -> 1 + 1\n3 -> 1 * 1", "1 -> 2 * (1 + 1); 2 -> 1 + 1; 3 -> 1 * 1"),
        ("1 -> # # #\n2 -> #", "1 -> # # #; 2 -> #"),
        ("a (big) cat -> A (BIG)\nb -> B", r#""a (big) cat" -> A (BIG); "b" -> B"#),
        ("1 -> 3/4 = 0.75\n2 -> 1", "1 -> 0.75 | 3/4 | 3/4 = 0.75; 2 -> 1"),
        ("1 -> 3.14...\n2 -> 5*\n3 -> 6", "1 -> 3.14; 2 -> 5; 3 -> 6"),
        ("6 -> 2 x 3 (or 3 x 2)\n1 -> 1 x 1", "6 -> 2 x 3 | 3 x 2 | 2 x 3 or 3 x 2; 1 -> 1 x 1"),
        ("1\nyields [2].\n\n2\nyields [3]", "1 -> [2]; 2 -> [3]"),
        ("1 -> a (the first of all)", "1 -> a | a (the first of all)"),
        ("f('a') -> b (one more)\nf('b') -> c", r#""a" -> b; "b" -> c"#),
        ("1 -> 1,024\n2 -> 2048", "1 -> 1,024 | 1024; 2 -> 2048"),
        ("1 -> set([1, 2])", "1 -> [1, 2] | set([1, 2])"),
        ("1 -> empty or a\n2 -> b", "1 ->  | empty | a; 2 -> b"),
        ("In: 4\nOut: 2\n or -2\nIn: 0\nOut: 0", "4 -> 2 | -2; 0 -> 0"),
        ("ab -> a\ncd -> c\ne ->\nThat is all of them.", r#""ab" -> a; "cd" -> c; "e" -> "#),
        ("1 -> 1\n2 -> Does not exist\n3 -> 2", "1 -> 1; 2 -> Does not exist; 3 -> 2"),
        ("4 -> 2\n4 -> -2\n0 -> 0", "4 -> 2 | -2; 0 -> 0"),
        ("1 -> 1\n3 -> Fizz\n4 -> 4", "1 -> 1; 3 -> Fizz; 4 -> 4"),
    ]);
}

#[test]
fn decisions_come_in_groups_or_as_words() {
    let blocks = [
        "Truthy\n1, 2\nFalsy\n3, 4",
        "Valid moves:\n1, 2\nInvalid moves:\n3, 4",
        "1  2  truthy\n3  4  falsy",
        "## True cases:\n```\n1, 2 // small\n```\n**Falsey:**\n\n3, 4",
        "Coprime:\n1, 2\nNot coprime:\n3, 4",
        "Any of the pairs below is truthy here:\n1, 2\nAnd those that follow are all falsy:\n3, 4",
        "1, 2, truthy\n3, 4, falsy",
        "Truthy pairs\n1 2\nFalsy pairs\n3 4",
        "Truthy:\n1, 2 -> truthy\nFalsy:\n3, 4 -> false",
    ];
    check(&blocks.map(|block| (block, "1 & 2 -> <true>; 3 & 4 -> <false>")));
}

#[test]
fn what_could_be_misread_is_refused() {
    refused(&[
        ("", 1, "expected tests"),
        ("Write a program that adds.", 1, "expected tests"),
        ("a -> b => c\nd -> e => f", 1, "`a` gives `b => c`, or `a -> b` gives `c`"),
        ("1 | 2 -> 3\n4 | 5 -> 6", 1, "two ways"),
        ("1 2 3\n4 5 6", 1, "two ways"),
        ("1 | 2 | 3\n4 | 5 | 6", 1, "two ways"),
        ("1 -> 1     1\n2 -> 4     8", 1, "two ways"),
        ("1 -> 1\n2 - > 4\n3 -> 9", 2, "apart by an arrow"),
        ("1 -> 1\n2 ->\n\n3 -> 9", 2, "expected an output"),
        ("[1] -> 1\n[2, 3 -> 5\n[4] -> 4", 2, "expected a closing `]`"),
        ("1 -> [1]\n2 -> [1, 2\n3 -> [3]", 2, "expected a closing `]`"),
        ("1 -> 1\ntwo -> 4\n3 -> 9", 2, "most of the inputs are literals"),
        ("1 -> 1\n2 -> 4 since it is even\n3 -> 9", 2, "a remark starts with"),
        ("1 -> [1, 2, ...]", 1, "cut short"),
        ("10 -> 1\n1,000 -> 3", 2, "one number or several"),
        ("ab -> ba\ncd\nef -> fe", 2, "apart by an arrow"),
        ("Old Word\tNew Word\nab\tba", 1, "a header or a test"),
        ("| input | binary | output |\n|-|-|-|\n| 2 | 10 | 1 |", 1, "`binary`"),
        ("Square\n1 1\n2 2\nOblong\n1 2", 4, "prose or part of a test"),
        ("Input: 1\nOutput:\n1\n2\n...", 5, "cut short"),
        ("Input: 1\nInput: 2\nOutput: 3", 1, "expected `Output:`"),
        ("Input: 1\nBase: 2\nOutput: 3", 2, "as a label"),
        ("Truthy\n1, 2, 3, 5\nFalsy\n4, 6, 8, 9", 2, "one input or many"),
        ("0 -> 1\n1 -> 2\n\n1 -> 1\n2 -> 2", 4, "line 2 gives the input `1` another output"),
        ("a'b = c / d\n1'2 = 3 / 4\n2'3 = 4 / 5\n3'4 = 5 / 6", 1, "a header or a test"),
        ("n  2n  primes\n2  4   3\n3  6   5", 1, "`2n`"),
        (" 7   12 <\n12    7 >\n100  1000 <", 1, "two ways"),
        ("a b -> 1\n<empty> b -> 2", 2, "another text"),
        ("ab -> 1\nc -> 2\nzz (two of them) -> 3", 3, "may be a remark"),
        ("3:05 or 03:05 -> 185", 1, "one input or two"),
        ("1 cat, 2 dogs -> 12\n2 cats, 1 dog -> 12\n3 cats, 0 dogs -> 12", 1, "every input has `cat`"),
        ("1 -> a or aa or ...\n2 -> b", 1, "cut short"),
        ("Input: 3\n(this is an odd number)\nOutput: 9", 2, "part of the value"),
        ("+=\n1\n\n+==\n1\n1\n\n-=\n-1", 1, "expected a test"),
        ("a b    b a\nc d    d c\nAnd so on for all of the others", 3, "prose or a test"),
        ("f(2^3) = 8\nf(3^2) = 9", 1, "every call of `f`"),
        ("2 -> 2 [1, 2]\n3 -> 2 [1, 3]", 1, "the list is a remark"),
        ("in: abc\nout: bca\nalso: cba", 3, "as a label"),
        ("In: a\nOut: b c\nor any other order of them", 3, "part of the value"),
        ("Input\nThe short ones come first:\na\nb\nOutput\nA\nB", 2, "part of the value"),
        ("a -> 1\n(2 spaces) -> 2", 2, "another text"),
        ("'a' + 'b' -> 'ab'\n'' + 'c' -> 'c'", 1, "every input has `+`"),
        ("a -> 1: one letter\nab -> 2: two letters", 1, "the words are a remark"),
        ("a | b", 1, "one line cannot show"),
        ("1 -> 1 2 3 ...\n2 -> 2 4 6 ...", 1, "cut short"),
        ("1 -> 1\n2 -> between 1 and 2\n3 -> 2", 2, "a remark starts with"),
        ("ab\ngives 2 letters\n\nc\ngives 1 letter", 2, "which of these words"),
        ("a -> 1\n(space) -> 2", 2, "another text"),
        ("a\\nb -> 2\nc -> 1", 1, "another text"),
        ("a -> b\nc -> <newline>", 2, "another text"),
        ("[New York, Rome] -> 2\n[Oslo, Bern] -> 2", 1, "quotes around"),
        ("Input: a\nOutput: abc\nThe shortest of all programs wins", 3, "part of the value"),
        ("Input: 2\nOutput:\n1   (1 * 1)\n4   (2 * 2)", 3, "part of the value"),
        ("Input:\n1\n2\n3\nOutput:\n1\n4\n9", 2, "one test or one a line"),
        ("Truthy\n5 -> 2 + 3\nFalsy\n3 -> 1 + 2", 2, "an output or a remark"),
    ]);
    let deep = format!("{}{} -> 1", "[".repeat(100_000), "]".repeat(100_000));
    refused(&[(&deep, 1, "column 101: lists may nest at most 100 deep")]);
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
    assert_eq!(shown(&text), r#""1" -> 1; "2" -> 2; "x" -> 3"#);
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

#[test]
fn labels_over_nothing_are_refused() {
    refused(&[("Input:\n\nOutput:\n", 3, "expected an output")]);
}
