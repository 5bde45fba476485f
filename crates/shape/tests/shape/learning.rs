use niblick_shape::Inputs;

use crate::{learn, owned, rows, shape};

fn text(inputs: &Inputs) -> String {
    inputs.shape().map_or("no shape".into(), ToString::to_string)
}

#[test]
fn samples_give_these_shapes() {
    for (samples, expected) in [
        // Three short lists without repeats are not distinct, but long ones are.
        (&["3\n4 9 2\n", "2\n7 5\n", "3\n8 1 6\n"][..], "n=1..3\nlist(n, 1..9)\n"),
        (&["9\n14 3 9 1 12 7 5 10 8\n", "8\n2 13 6 11 4 1 9 7\n"], "n=1..9\ndistinct(n, 1..14)\n"),
        (&["6\n2 3 3 7 10 15\n", "5\n1 4 9 9 20\n"], "n=1..6\nsorted(n, 1..20)\n"),
        (&["5\n1 2 3 4 5\n"], "n=1..5\nlist(n, 1..5)\n"),
        (&["5\n3 1 5 2 4\n", "3\n2 3 1\n"], "n=1..5\npermutation(n)\n"),
        (&["6\n1 1 2 3 3\n", "3\n1 2\n"], "n=2..6\nparents(n)\n"),
        (&["2\n3\n5 -2 7\n1\n4\n"], "t=1..2\nrepeat(t):\n  n=1..3\n  list(n, -2..7)\n"),
        (&["3\n4 8 8\n2\n6 1\n0\n"], "repeat(1..2) until(\"0\"):\n  n=1..3\n  list(n, 1..8)\n"),
        (&["1 7\n30 2\n5 5\n", "4 9\n"], "repeat(1..3):\n  1..30 1..9\n"),
        (
            &["3 4\nS..#\n.#..\n...E\n", "2 2\nSE\n#.\n"],
            "n=1..3 m=1..4\nrepeat(n) once(\"ES\"):\n  word(m, \"#.ES\")\n",
        ),
        (&["..#\n#..\n...\n", "#.#..\n.....\n"], "let w=1..5\nrepeat(1..3):\n  word(w, \"#.\")\n"),
        (&["2 4\n0110\n1011\n", "1 3\n111\n"], "n=1..2 m=1..4\nrepeat(n):\n  word(m, \"01\")\n"),
        (&["2\n4\n0110\n3\n101\n"], "t=1..2\nrepeat(t):\n  n=1..4\n  word(n, \"01\")\n"),
        (&["4\n4\n0110\n3\n101\n1\n0\n6\n110010\n"], "t=1..4\nrepeat(t):\n  n=1..6\n  word(n, \"01\")\n"),
        (&["3\n5\n11010\n1\n1\n3\n100\n"], "t=1..3\nrepeat(t):\n  n=1..5\n  word(n, \"01\")\n"),
        (&["3\n100\n20\n1000\n"], "n=1..3\nrepeat(n):\n  1..1000\n"),
        (&["2 3\n5 1 9\n4 4 2\n"], "n=1..2 m=1..3\nrepeat(n):\n  list(m, 1..9)\n"),
        (&["5\n1 2 10\n3 1 4\n3 4 7\n5 3 1\n"], "n=2..5\ntree(n) 1..10\n"),
        (&["4 4\n1 2\n2 3\n3 1\n1 4\n"], "n=1..4 m=1..4\ngraph(n, m)\n"),
        (
            &["5 3\n9 40 2 7 7\n1 3\n2 2\n4 5\n"],
            "n=1..5 m=1..3\nlist(n, 1..40)\nrepeat(m):\n  a=1..min(n, 4) a..n\n",
        ),
        (
            &["5\npush 30\npop\npush 7\nsum 1 20\npop\n"],
            "n=1..5\nrepeat(n):\n  either:\n    \"pop\"\n    \"push\" 1..30\n    \"sum\" 1 1..20\n",
        ),
        (&["2\n3 2\n1 2\n2 3\n4 1\n4 2\n"], "t=1..2\nrepeat(t):\n  n=1..4 m=1..2\n  graph(n, m)\n"),
        (
            &["2\n3\n10\n20\n15\n\n2\n7\n8\n"],
            "t=1..2\nrepeat(t):\n  n=1..3\n  repeat(n):\n    1..20\n  \"\"\n",
        ),
        (
            &["3\ne4 9:05\nb12 23:59\nh1 0:30\n"],
            "n=1..3\nrepeat(n):\n  join(word(1, \"beh\"), 1..12) join(0..23, \":\", choice(\"05\", \"30\", \"59\"))\n",
        ),
        (&["2\n0.5 -1.25\n3.0 2.75\n"], "n=1..2\nrepeat(n):\n  real(0.5..3, 1) real(-1.25..2.75, 2)\n"),
        (
            &["the quick brown fox\n", "jumps over\n"],
            "word(1..19, \" a-z\", \"jumps over\", \"the quick brown fox\")\n",
        ),
        (&["3\n5 1 9 4 4\n", "2\n7 2 8\n", "1\n6\n"], "n=1..3\nlist(2*n-1, 1..9)\n"),
        (
            &["5 3\n1 2\n2 3\n4 5\n1 3\n2 4\n5 1\n", "4 2\n1 2\n3 4\n4 1\n2 3\n"],
            "n=1..5 m=1..3\ngraph(n, m)\ngraph(n, m)\n",
        ),
        (&["left\n", "straight\n", "right\n", "left\n"], "choice(\"left\", \"right\", \"straight\")\n"),
        (&["5\n2S KH 9D AS 2C\n"], "n=1..5\nlist(n, join(word(1, \"29AK\"), word(1, \"CDHS\")))\n"),
        (
            &["5\nC4 F#3 A4 C#5 G3\n"],
            "n=1..5\nlist(n, join(word(1, \"ACFG\"), word(0..1, \"#\"), word(1, \"345\")))\n",
        ),
        (
            &["6 5\n10 40 20 70 30 90\n1 2 5\n2 3 6\n1 4 6\n2 6 4\n1 1 6\n"],
            "n=1..6 m=1..5\nlist(n, 1..90)\nrepeat(m):\n  either:\n    \"1\" a=1..min(n, 4) b=a..n where a != b\n    \"2\" c=1..n d=1..n where c != d\n",
        ),
        (&["x = 3\n12\nprint x and y\n7 7\nend\n", "5\nlet y be 2\n"], "no shape"),
    ] {
        assert_eq!(text(&learn(samples)), expected, "{samples:?}");
    }
}

#[test]
fn arguments_give_these_shapes() {
    for (samples, expected) in [
        (&["[3, 1, 4]\n20", "[]\n7", "[5, 5]\n0"][..], "[list(0..3, 1..5)]\n0..20\n"),
        (&["[7, 9, 8]\n2", "[4]\n0", "[6, 6, 1, 30]\n1"], "let n=1..4\n[list(n, 1..30)]\n0..min(n-1, 2)\n"),
        (&["[[1, 0], [0, 1], [1, 1]]", "[[0, 0, 1]]"], "let m=1..3\n[list(1..3, [list(m, 0..1)])]\n"),
        (
            &["\"abba\"\n\"baab\"", "\"a\"\n\"b\"", "\"ab\"\n\"ab\""],
            "let n=1..4\nstring(n, \"ab\")\nstring(n, \"ab\")\n",
        ),
        (
            &["[[\"a\", 5], [\"bc\", -2]]\ntrue", "[[\"c\", 1]]\nfalse"],
            "[list(1..2, [string(1..2, \"abc\"), -2..5])]\nchoice(\"true\", \"false\")\n",
        ),
        (&["1\n2", "3"], "no shape"),
    ] {
        assert_eq!(text(&Inputs::learn_arguments(owned(samples), &[])), expected, "{samples:?}");
    }
}

#[test]
fn the_way_samples_are_saved_does_not_matter() {
    let clean = text(&learn(&["2 3\n#..\n.#.\n", "1 2\n##\n"]));
    assert_eq!(text(&learn(&["\u{feff}2 3\r\n#..\r\n.#.\r\n\r\n", "1\t 2 \r##"])), clean);
}

#[test]
fn a_validator_widens_bounds_and_drops_properties() {
    let mut inputs = learn(&["6\n2 3 3 7 10 15\n", "5\n1 4 9 9 20\n"]);
    let truth = shape("n=1..100\nlist(n, -1000..1e9)");
    inputs.widen(&mut |input| truth.fits(input));
    assert_eq!(text(&inputs), truth.to_string());
}

#[test]
fn a_validator_settles_a_coincidence() {
    let samples = ["4 4\n50 90 20 20\n"];
    assert_eq!(text(&learn(&samples)), "n=1..4 1..n\nlist(n, 1..90)\n");
    let mut inputs = learn(&samples);
    let truth = shape("1..10 n=1..10\nlist(n, 1..100)");
    inputs.widen(&mut |input| truth.fits(input));
    assert_eq!(text(&inputs), truth.to_string());
}

#[test]
fn a_tight_shape_keeps_a_fixed_size() {
    let outputs: Vec<String> = shape("n=30\nlist(n, 5..60)").inputs(1).take(50).collect();
    let mut inputs = Inputs::learn(outputs, &[]);
    assert_eq!(text(&inputs), "n=1..30\nlist(n, 1..60)\n");
    inputs.tighten();
    assert_eq!(text(&inputs), "n=30\nlist(n, 5..60)\n");
}

#[test]
fn the_first_inputs_keep_what_may_be_chance() {
    let inputs: Vec<String> = learn(&["3\n4 90 2\n", "2\n7 5\n"]).explore(1).take(300).collect();
    let repeats = |input: &String| rows(input)[1].windows(2).any(|pair| pair[0] == pair[1]);
    assert!(!inputs[..100].iter().any(repeats));
    assert!(inputs[200..].iter().any(repeats));
}

#[test]
fn samples_that_fit_no_shape_change_word_by_word() {
    let samples = ["x = 3\n12\nprint x and y\n7 7\nend\n", "5\nlet y be 2\n"];
    let widths = |input: &str| input.lines().map(|line| line.split(' ').count()).collect::<Vec<_>>();
    let inputs: Vec<String> = learn(&samples).explore(1).take(200).collect();
    assert_eq!(inputs.len(), 200);
    assert!(inputs.iter().all(|input| samples.iter().any(|sample| widths(sample) == widths(input))));
}

#[test]
fn the_shape_of_words_apart_by_tabs_reads_back() {
    let sample = "the\tquick\tbrown\nfox\njumps\tover\n";
    let learned = text(&learn(&[sample]));
    assert!(shape(&learned).fits(sample), "{learned}");
}
