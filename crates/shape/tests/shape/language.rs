use niblick_shape::Shape;

use crate::{SHAPES, shape};

#[test]
fn shapes_print_as_they_are_written() {
    for text in SHAPES {
        assert_eq!(shape(text).to_string(), text);
    }
}

#[test]
fn the_way_a_shape_is_typed_does_not_matter() {
    let clean = "n=1..2e5 -5..n-1\nrepeat(n):\n  word(1..3, \"#.\")\n";
    for typed in [
        "\u{feff}n=1..200000 -5..n-1\r\nrepeat(n):\r\n\tword(1..3, \"#.\")",
        "```\n  # sizes\n  n = 1 .. 2E5   -5..n - 1  # n first\n\n  REPEAT ( n ) :\n \u{a0} Word(1..3,\".#\")  \n```\n",
        "n=1..0.2e6 -5..(n-1)\rrepeat(n):\r word(1..3, \"..#\")\r",
    ] {
        assert_eq!(shape(typed).to_string(), clean, "{typed:?}");
    }
}

#[test]
fn errors_have_a_place_and_a_cause() {
    let nested = format!("{}1", "(".repeat(100));
    let chained = "1+".repeat(100) + "1";
    for (text, line, column, cause) in [
        ("", 1, 1, "expected a shape"),
        ("n=1..9\nlist(m, 1..9)", 2, 6, "`m` has no value here"),
        ("repeat(2):\n  n=1..9\n1..n", 3, 4, "`n` has no value here"),
        ("either:\n  n=1..9\n  1..n", 3, 6, "`n` has no value here"),
        ("lsit(3, 1..9)", 1, 1, "`lsit(…)` is not known"),
        ("n=9..1", 1, 3, "range is empty"),
        ("n=1..9\n  1..n", 2, 3, "indentation"),
        ("repeat(3):\n1..9", 1, 1, "expected indented lines"),
        ("repeat(3)\n  1..9", 1, 10, "expected `:`"),
        ("list(3 1..9)", 1, 8, "expected `,`"),
        ("0.5..2", 1, 1, "real("),
        ("n=1..9 2n", 1, 9, "2*n"),
        ("1..1e19", 1, 4, "64 bits"),
        ("word(3, \"z-a\")", 1, 9, "backwards"),
        ("word(3, “a-z”)", 1, 9, "straight double quotes"),
        ("word(3, \"a-c\", \"cat\")", 1, 16, "'t' is not in the alphabet"),
        ("real(0..0.125, 2)", 1, 9, "more than 2 decimal places"),
        ("graph(5, 4, cyclic)", 1, 13, "expected connected"),
        ("let n=1..5\n1..n", 2, 4, "must first be the whole length"),
        ("n=1..9\nrepeat(n) sorted(n):\n  1..9", 2, 11, "names from the indented lines"),
        ("1..9 where 1 = 2", 1, 14, "expected one of"),
        (&nested, 1, 62, "nests more than 60"),
        (&chained, 1, 123, "nests more than 60"),
        ("n=1e9..2e9\nlist(n, 1..9)", 2, 1, "256 MiB"),
        ("repeat(1e5):\n  repeat(1e5):\n    1", 1, 1, "256 MiB"),
        ("tree(1e18)", 1, 1, "256 MiB"),
    ] {
        let error = text.parse::<Shape>().expect_err(text);
        assert_eq!((error.line(), error.column()), (line, column), "{text}: {error}");
        assert!(error.message().contains(cause), "{text}: {error}");
    }
}

#[test]
fn an_input_fits_only_if_it_keeps_every_promise() {
    for (text, fitting, broken) in [
        (
            "n=1..9\nlist(n, 0..9)",
            "\u{feff}2 \r\n 0\t 9\r\n\r\n",
            &["2\n1", "2\n1 2 3", "2\n1\n2", "1\n07", "1\n1\n1"][..],
        ),
        ("n=0..9\nlist(n, 0..9)", "0", &["1"]),
        ("permutation(3)", "3 1 2", &["1 1 2", "1 2 4"]),
        ("increasing(2, 1..9)", "1 2", &["2 2"]),
        ("parents(3)", "1 2", &["2 1"]),
        ("tree(4)", "1 2\n4 3\n2 3", &["1 2\n2 3\n3 1", "1 2\n2 3\n4 4"]),
        ("graph(3, 2)", "1 2\n3 2", &["1 2\n2 1", "1 1\n1 2", "0 1\n1 2"]),
        ("graph(4, 3, connected, ordered)", "1 2\n1 3\n3 4", &["1 2\n1 3\n2 3", "2 1\n1 3\n3 4"]),
        ("repeat(2) once(\"S\"):\n word(2, \".S\")", ".S\n..", &["..\n..", "S.\n.S"]),
        ("repeat(0..9) until(\"0\"):\n 0..9", "3\n0", &["3", "3\n0\n0"]),
        ("let n=1..9\nword(n, \"a\")\nword(n, \"b\")", "aa\nbb", &["aa\nb"]),
        ("real(0..1, 2)", "0.25", &["0.255", "1.01", ".5"]),
        ("[list(0..3, 1..9)]", "[1,2 , 3]", &["[1 2]", "[1,]", "[1"]),
    ] {
        assert!(shape(text).fits(fitting), "{text}: {fitting:?}");
        for input in broken {
            assert!(!shape(text).fits(input), "{text}: {input:?}");
        }
    }
}

#[test]
fn rows_that_take_no_text_end() {
    assert!(shape("repeat(0..1e18):\n  list(0, 1)").fits(""));
    assert!(!shape("n=0..1e18\nrepeat(n):\n  list(0, 1)").fits("1000000000000000000"));
}

#[test]
fn a_shape_that_nothing_fits_gives_no_input() {
    for text in ["distinct(3, 1..2)", "a=1..9 where a > 9", "graph(3, 4)", "graph(5, 2, connected)"] {
        assert_eq!(shape(text).inputs(1).next(), None, "{text}");
    }
}

#[test]
fn a_small_shape_gives_each_of_its_inputs_once() {
    assert_eq!(shape("n=1..3\nlist(n, 0..1)").inputs(1).count(), 2 + 4 + 8);
    assert_eq!(shape("permutation(4)").inputs(1).count(), 24);
}

#[test]
fn the_inputs_follow_from_the_seed() {
    let inputs = |seed| {
        Vec::from_iter(shape("n=2..99\ntree(n) word(1..5, \"a-z\") real(0..1, 2)").inputs(seed).take(30))
    };
    assert_eq!(inputs(7), inputs(7));
    assert_ne!(inputs(7), inputs(8));
}
