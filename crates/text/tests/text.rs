//! Lines and JSON values as people save them.

use niblick_text::{Error, Json, Lines, Stop};

fn contents(text: &[u8]) -> Vec<(usize, String)> {
    let mut lines = Lines::new(text);
    std::iter::from_fn(|| lines.next_content().unwrap())
        .map(|line| (line.number(), line.chars().map(|(_, c)| c).collect()))
        .collect()
}

fn json_error(text: &str) -> String {
    Error::from(Json::take(&mut Lines::new(text)).unwrap_err()).to_string()
}

#[test]
fn content_is_what_is_left_of_a_line() {
    let text = "\u{feff}a b\r\n```text\r\u{a0}\tc\u{a0}d\u{a0} # e\n\n# f\n~~~\ng";
    assert_eq!(contents(text.as_bytes()), [(1, "a b".into()), (3, "c d".into()), (7, "g".into())]);
    assert_eq!(contents(b"Zo\xeb \n"), [(1, "Zo\u{fffd}".into())]);
}

#[test]
fn a_case_on_the_line_of_a_fence_is_not_part_of_it() {
    for fence in ["```", "````JSON ", "``` text", "```rust,ignore", "~~~js {1,3}", "``` {.python .numbered}"]
    {
        assert_eq!(contents(fence.as_bytes()), []);
    }
    for line in ["```mmj ffe```", "```MMJ FFE", "```3M,F", "```[M,J] [F]", "```{\"roads\": {}}"] {
        assert_eq!(contents(line.as_bytes()), [(1, line.into())]);
    }
}

#[test]
fn columns_count_characters() {
    let line = Lines::new("\u{a0}é x").next_content().unwrap().unwrap();
    assert_eq!(line.column(3), 4);
    assert_eq!(Error::at_offset("a\r\nb\réé", 7, "x").to_string(), "line 3, column 2: x");
}

#[test]
fn a_part_starves_where_a_whole_text_ends() {
    let mut part = Lines::part(b"a\n", 7, false);
    assert_eq!(part.next_line().unwrap().unwrap().number(), 7);
    assert_eq!(part.next_line().unwrap_err(), Stop::Starved);
    assert_eq!(Json::take(&mut Lines::part(b"{\n", 1, false)).unwrap_err(), Stop::Starved);
}

#[test]
fn the_end_is_just_past_the_last_character() {
    for text in ["a\nbc", "a\nbc\n", "a\r\nbc\r\n\r\n", "a\nbc\n\n  "] {
        let mut lines = Lines::new(text);
        while lines.next_line().unwrap().is_some() {}
        assert_eq!(lines.error_at_end("x").to_string(), "line 2, column 3: x", "{text:?}");
    }
}

#[test]
fn json_values_may_share_lines_and_hold_comments() {
    let mut lines = Lines::new("[{\"a\": \"#\\\"}\"}, {\"b\": # c\n\u{a0}1}]");
    assert!(lines.take_mark(b'['));
    assert_eq!(Json::take(&mut lines).unwrap().text(), r##"{"a": "#\"}"}"##);
    assert!(!lines.take_mark(b']') && lines.take_mark(b','));
    let second = Json::take(&mut lines).unwrap();
    assert_eq!(second.text(), "{\"b\": \n 1}");
    assert_eq!(second.error_at(1, "x").to_string(), "line 1, column 18: x");
    assert_eq!(second.parser_error(0, 2, 2, "x at line 2 column 2").to_string(), "line 2, column 2: x");
    assert!(lines.take_mark(b']'));
}

#[test]
fn broken_json_is_noticed_where_it_breaks() {
    assert_eq!(json_error("{\"a\": 1\n{}"), "line 2, column 1: expected `,` or `}`, found `{`");
    assert_eq!(json_error("{\"a\n"), "line 1, column 4: expected `\"` to close the string on this line");
    assert_eq!(json_error("{'a': 1}"), "line 1, column 2: expected a key in double quotes, found `'`");
    assert_eq!(
        json_error("{\"a\": [\n"),
        "line 1, column 8: expected `]`: the text ends inside a JSON value"
    );
    assert_eq!(
        json_error(&"[".repeat(100_000)),
        "line 1, column 65: JSON may be nested at most 64 levels deep"
    );
}
