use proptest::prelude::*;

use super::*;

#[test]
fn literals_are_read_as_languages_write_them() {
    for (text, value) in [
        ("−12", "-12"),
        ("+.5e-3", ".5e-3"),
        ("-inf", "-Infinity"),
        ("(1,)", "[1]"),
        ("{ {} , (True None) }", "[[], [true, null]]"),
        ("[1 2; 3 4]", "[[1, 2], [3, 4]]"),
        ("[1; 2]", "[1, 2]"),
        (r"'it\'s \d\n\x41\u00e9\ud83d\ude00'", r#""it's \\d\nAé😀""#),
        ("“a, b”", r#""a, b""#),
        ("[0xFF, -0x10, 0b101, 0o17]", "[255, -16, 5, 15]"),
        ("{a: 1, 'b c' => [2], 3 : {:d=>set([4])}}", r#"{"a": 1, "b c": [2], 3: {"d": set([4])}}"#),
        ("[set(), dict()]", "[set([]), dict()]"),
    ] {
        assert_eq!(parse(text).unwrap().to_string(), value);
    }
}

#[test]
fn an_error_has_its_place() {
    let no_value = "expected a number, a quoted string, a boolean or a list";
    for (text, offset, message) in [
        ("[1, 2", 5, "expected a closing `]`"),
        ("[1, 2)", 5, "expected a closing `]`"),
        ("'a", 2, "expected a closing `'`"),
        ("[1,,2]", 3, no_value),
        ("1+1", 0, no_value),
        ("__import__('os')", 0, no_value),
        ("1e99999999999", 0, no_value),
        ("(()())", 3, "expected a comma or a space between values"),
        ("{a: 1, 2}", 8, "expected a colon after the key"),
        ("{a: 1", 5, "expected a closing `}`"),
        ("0x+1", 0, no_value),
        ("1 2", 2, "expected only one value"),
    ] {
        let error = parse(text).unwrap_err();
        assert_eq!((error.offset(), &*error.to_string()), (offset, message), "{text}");
    }
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert!(parse(&nested(MAX_DEPTH)).is_ok());
    assert!(parse(&nested(MAX_DEPTH + 1)).unwrap_err().is_too_deep());
    assert!(parse(&nested(1_000_000)).unwrap_err().is_too_deep());
    for opener in ["{a:", "set(["] {
        assert!(parse(&opener.repeat(100_000)).unwrap_err().is_too_deep());
    }
}

#[test]
fn a_value_is_written_in_each_language() {
    let value = parse(r#"[007, .5, -inf, 9007199254740992, "$a@#{\n\x01", set([true]), {1: None}]"#).unwrap();
    assert_eq!(
        [Syntax::Python, Syntax::JavaScript, Syntax::Ruby, Syntax::Perl].map(|syntax| syntax.write(&value)),
        [
            r#"[7, 0.5, -1e999, 9007199254740992, "$a@#{\n\x01", {True}, {1: None}]"#,
            r#"[7, 0.5, -Infinity, 9007199254740992n, "$a@#{\n\x01", new Set([true]), {"1": null}]"#,
            r#"[7, 0.5, -Float::INFINITY, 9007199254740992, "$a@\#{\n\x01", Set[true], {1 => nil}]"#,
            r#"[7, 0.5, -9**9**9, 9007199254740992, "\$a\@#{\n\x01", [1], {1 => undef}]"#,
        ]
    );
}

#[test]
fn values_have_a_type_in_words() {
    for (values, name) in [
        ("1 2", "integer"),
        ("[] [1] [0.5]", "list of numbers"),
        ("[['a']]", "list of lists of strings"),
        ("[1] null {a: 1}", "dictionary or null or list of integers"),
    ] {
        assert_eq!(Literal::type_name(parse_all(values).unwrap().iter().map(|item| &item.value)), name);
    }
}

#[track_caller]
fn check(comparison: Comparison, expected: &str, right: &[&str], wrong: &[&str]) {
    for output in right {
        assert!(comparison.accepts(expected, output), "{output:?} is right for {expected:?}");
    }
    for output in wrong {
        assert!(!comparison.accepts(expected, output), "{output:?} is wrong for {expected:?}");
    }
}

#[test]
fn a_list_may_be_printed_in_any_style() {
    let plain = Comparison::default();
    check(
        plain,
        "[1, 2]",
        &["(1,2)", "1 2", "1\r\n2\r\n", "1.0, 2n"],
        &["12", "2 1", "[[1, 2]]", "['1', '2']"],
    );
    check(plain, "[[1, 2], [3]]", &["1 2\n3", "[1, 2]\n[3]"], &["1 2 3", "[1, 2, 3]", "1\n2 3"]);
    check(plain, "[[1], [2]]", &["1\n2"], &["[1, 2]"]);
    check(plain, "[5]", &["5"], &["[[5]]", ""]);
    check(plain, "[]", &["", "()"], &["[[]]", "0"]);
    check(plain, "5", &["5.0", " 5"], &["[5]", "", "05", "5 5", "'5'"]);
    check(plain, r#"["a b", "1"]"#, &["a b\n1", "('a b', '1')"], &["a b 1"]);
    check(plain, "[N, E]", &["N E", "['N', 'E']"], &["NE"]);
    check(plain, "True", &["true"], &["1", "false"]);
}

#[test]
fn a_dictionary_may_be_printed_in_any_style_and_order() {
    let plain = Comparison::default();
    let right = ["{'b': [1], 'a': {2: 0}}", "{ a: { '2': 0 }, b: [ 1 ] }", r#"{"a"=>{2=>0}, "b"=>[1]}"#];
    check(
        plain,
        r#"{"a":{"2":0},"b":[1]}"#,
        &right,
        &["{a: {2: 0}}", "{a: {2: 1}, b: [1]}", "{b: {2: 0}, a: [1]}"],
    );
    check(plain.exact(true), "{a:1}", &["{a:1}"], &["{a: 1}"]);
    check(plain, r#""{a:1}""#, &["{a:1}"], &["{a: 1}"]);
}

#[test]
fn text_is_compared_as_text() {
    let plain = Comparison::default();
    check(plain, " a b\nc", &[" a b  \r\nc\n\n"], &["a b\nc", " a  b\nc", " a b c"]);
    check(plain, r#""a\nb""#, &["a\nb", r"'a\nb'"], &["a b"]);
    check(plain, "007", &["007"], &["7"]);
}

#[test]
fn integers_are_exact_and_decimals_are_right_to_their_places() {
    let plain = Comparison::default();
    check(plain, "9007199254740993", &["9007199254740993.0"], &["9007199254740992", "9.007199254740992e15"]);
    check(plain, "1000000000000000000000", &["1e+21"], &["1000000000000000000001"]);
    check(plain, "0", &["-0.0"], &["1e-30"]);
    check(plain, "-3", &["_3", "¯3"], &["3"]);
    check(plain, "0.667", &["0.66666", "0.6674"], &["0.67", "0.668", "0.666", "-0.667", "NaN"]);
    check(plain, "-0.66", &["-0.66666"], &["-0.67", "-0.654"]);
    check(plain, "0.5", &["0.50", "0.49999999999"], &["0.54", "0.4999"]);
    check(plain, "0xFF", &["255", "0xff"], &["FF"]);
    check(plain, "1.5e10", &["15200000000"], &["16000000000"]);
    check(plain, "0.30000000000000004", &["0.3"], &["0.3000000001"]);
    let long = "0.12345678901234567900";
    check(plain, long, &["0.123456789012345678996", "0.123456789012345679009"], &["0.12345678901234568"]);
    check(plain, "2", &[], &["1.9999999999999998"]);
}

#[test]
fn other_outputs_show_what_one_means() {
    let among = |outputs: [&str; 2]| Comparison::default().among(outputs);
    check(among(["2", "1.5"]), "2", &["1.9999999999999998"], &["2.001"]);
    check(among(["0.0", "0.3"]), "0.0", &["0", "1e-17"], &["0.04"]);
    check(among(["0.25", "0.375"]), "0.25", &[], &["0.251"]);
    check(among(["0.25", "0.33"]), "0.25", &["0.251"], &["0.26"]);
    check(among(["0.5", "0.333"]), "0.5", &["0.5004"], &["0.504"]);
    check(among(["98.1", "100.1"]), "98.1", &["98.079"], &["98.2"]);
    check(among(["2", "1 5"]), "2", &["[2]"], &["[[2]]"]);
    check(among(["true", "False"]), "true", &["1"], &["0", "2"]);
    check(among(["()", "()()"]), "()", &["()"], &["[]"]);
}

#[test]
fn options_change_the_comparison() {
    let plain = Comparison::default();
    check(plain.exact(true), "[1, 2]", &["[1, 2]\n"], &["[1,2]", "1 2"]);
    check(plain.tolerance(Some(1e-3)), "[1, 0.5]", &["1.0005 0.5009"], &["1 0.51"]);
    check(plain.tolerance(Some(1e-3)), "area 2", &["area 2.0001"], &["size 2"]);
    check(plain.unordered(true), "[[1, 2], [1.0, 1], 3]", &["[3, [1, 1], [1, 2]]"], &["[3, [1, 1], [2, 1]]"]);
    check(plain.unordered(true), "a b b", &["b a b"], &["a a b"]);
}

#[test]
fn a_returned_value_keeps_its_nesting() {
    let accepts = |expected, value| Comparison::default().accepts_value(expected, &parse(value).unwrap());
    for (expected, value) in [
        ("1 2", "[1, 2]"),
        ("12", "'12'"),
        ("'a '", "'a '"),
        ("ab\ncd", "['ab', 'cd']"),
        ("ab\ncd", "[['a', 'b'], ['c', 'd']]"),
        ("'ab'", "['a', 'b']"),
        ("x, 1", "['x', 1]"),
    ] {
        assert!(accepts(expected, value), "{expected} {value}");
    }
    for (expected, value) in [("[[1, 2]]", "[1, 2]"), ("12", "[1, 2]"), ("[5]", "5"), ("'a '", "'a'")] {
        assert!(!accepts(expected, value), "{expected} {value}");
    }
}

#[test]
fn a_returned_set_has_no_order_among_braces() {
    let accepts = |expected, value| {
        Comparison::default().among([expected]).accepts_value(expected, &parse(value).unwrap())
    };
    assert!(accepts("{1, 2}", "set([2, 1])") && accepts("{{1, 2}, {3}}", "set([set([3]), set([2, 1])])"));
    assert!(accepts("[1, 2]", "set([1, 2])") && accepts("{}", "dict()") && accepts("set([1, 2])", "[2, 1]"));
    assert!(
        !accepts("[1, 2]", "set([2, 1])") && !accepts("{1, 2}", "[2, 1]") && !accepts("{1, 1}", "set([1])")
    );
}

fn literals() -> impl Strategy<Value = Literal> {
    let leaf = prop_oneof![
        Just(Literal::Null),
        any::<bool>().prop_map(Literal::Bool),
        any::<i128>().prop_map(|value| Literal::Number(value.into())),
        any::<f64>().prop_map(|value| Literal::Number(Number::parse(&format!("{value:?}")).unwrap())),
        prop::collection::vec(any::<char>(), 0..4).prop_map(|text| Literal::String(text.iter().collect())),
    ];
    leaf.prop_recursive(4, 20, 4, |inner| {
        let entry = (any::<i128>().prop_map(|key| Literal::Number(key.into())), inner.clone());
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Literal::List),
            prop::collection::vec(inner, 0..4).prop_map(Literal::Set),
            prop::collection::vec(entry, 0..3).prop_map(Literal::Dictionary),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_printed_literal_parses_as_itself(value in literals()) {
        let text = value.to_string();
        prop_assert_eq!(&parse(&text).unwrap(), &value);
        prop_assert!(Comparison::default().unordered(true).accepts_value(&text, &value));
    }

    #[test]
    fn a_rounded_decimal_is_accepted(value in -1e6..1e6f64, places in 4..30usize) {
        let rounded = format!("{value:.places$}");
        let full = format!("{value:.60}");
        prop_assert!(Comparison::default().accepts(&rounded, &full));
        let far = format!("{:.60}", value + 0.3);
        prop_assert!(!Comparison::default().accepts(&rounded, &far));
    }
}
