//! Walls and files of battles.

use niblick_battle::sample::Sampler;
use niblick_battle::{Arena, Outcome, Reader, Rules, Side};
use niblick_text::{Lines, Stop};

use crate::shared_letters;

/// Each battle, or the line and column of each error.
fn read(rules: &Rules, text: &str) -> Vec<String> {
    let shown = |error: niblick_battle::Error| format!("{}:{}", error.line(), error.column());
    let whole: Vec<_> =
        rules.battles(text).map(|battle| battle.map_or_else(shown, |battle| battle.to_string())).collect();
    assert_eq!(whole.len(), count_line_by_line(rules, text), "{text}");
    whole
}

/// The number of results when the text arrives a line at a time.
fn count_line_by_line(rules: &Rules, text: &str) -> usize {
    let (mut reader, mut done, mut results) = (Reader::new(rules), 0, 0);
    for end in text.match_indices('\n').map(|(at, _)| at + 1).map(Some).chain([None]) {
        let mut lines = Lines::part(&text.as_bytes()[done..end.unwrap_or(text.len())], 1, end.is_none());
        loop {
            let (before, state) = (lines.rest().len(), reader.clone());
            match reader.read(&mut lines) {
                Err(Stop::Starved) => break assert_eq!(reader, state),
                result => results += usize::from(!matches!(result, Ok(None))),
            }
            done += before - lines.rest().len();
            if before == 0 {
                break;
            }
        }
    }
    results
}

fn message(text: &str) -> String {
    Rules::classic().battles(text).find_map(Result::err).unwrap().message().into()
}

#[test]
fn every_way_of_writing_a_wall_reads_the_same() {
    for text in [
        "MMMJB",
        "[M,M,M,J,B]",
        "M,M,M,J,B",
        r#"["M", "M", "M", "J", "B"]"#,
        "3MJB",
        " m m mjb ",
        "[3M, 'J', B,]",
    ] {
        assert_eq!(Rules::classic().wall(Side::First, text).unwrap(), "MMMJB");
    }
    assert_eq!(Rules::classic().wall(Side::First, "99999MJ").unwrap().len(), 100_000);
}

#[test]
fn a_bad_wall_gets_an_error_at_its_place() {
    for (text, column, message) in [
        ("", 1, "is empty"),
        ("[]", 1, "is empty"),
        ("MMX", 3, "`X` is not in the roster"),
        ("MFM", 2, "`F` is from the other side's roster"),
        ("[S,S,S,...,S]", 8, "give a count, as in `100S`"),
        ("M3", 3, "a letter after the count"),
        ("0M", 1, "at least 1"),
        ("M,,J", 3, "found `,`"),
        ("[M,J", 5, "expected `]`"),
        ("[M][J]", 4, "to end at `]`"),
        ("100000MJ", 8, "the limit is 100,000"),
        ("99999999999999999999999M", 1, "the limit is 100,000"),
        (&"[".repeat(100_000), 4, "found `[`"),
    ] {
        let error = Rules::classic().wall(Side::First, text).unwrap_err();
        assert!(error.column() == column && error.message().contains(message), "{text}: {error}");
    }
}

#[test]
fn every_form_of_a_battle_reads_the_same() {
    let lines = [
        "MMJ FFE",
        "  mmj\u{a0}\u{a0}ffe  # a note",
        "MMJ\tFFE",
        "MMJ vs FFE",
        "MMJ VS. FFE",
        "MMJ;FFE",
        "MMJ,FFE",
        "MMJ, FFE,",
        "2MJ 2FE",
        "M,M,J F,F,E",
        "M, M, J  F, F, E",
        "M M J vs F F E",
        "[M, M, J] [F, F, E]",
        "[M,M,J],[F,F,E]",
        "[M,M,J]vs[F,F,E]",
        r#""MMJ","FFE""#,
        r#""M,M,J";"F,F,E""#,
        r#"["M", "M", "J"] ["F", "F", "E"]"#,
    ];
    let blocks = [
        "V: [M,M,J]\nS: [F,F,E]\nO: Viking victory.\n------",
        "v:MMJ\n\ns:FFE",
        "Vikings\n[M,M,J]\n[F,F,E]\nSaxons",
        "Vikings:\nMMJ\nvs\nSaxons:\nFFE",
        "vikings: MMJ\nsaxons: FFE",
        "MMJ\nFFE",
        "M,M,J\n# a note\nF,F,E",
        "vikings,saxons\n,\nMMJ,FFE",
        "Vikings vs Saxons\n```\nMMJ FFE\n```",
        r#"{"vikings": "MMJ", "saxons": ["F", "F", "E"]}"#,
        "{\n  \"saxons\": \"[F,F,E]\",\n  \"note\": {},\n  \"vikings\": [\n    \"2M\",\n    \"\\u004a\"\n  ]\n}",
        "[\n{\"vikings\": \"MMJ\", \"saxons\": \"FFE\"}\n]",
    ];
    let forms: Vec<&str> = lines.into_iter().chain(blocks).collect();
    for form in &forms {
        assert_eq!(read(&Rules::classic(), form), ["MMJ FFE"], "{form}");
    }
    assert_eq!(read(&Rules::classic(), &forms.join("\n")), vec!["MMJ FFE"; forms.len()]);
    assert_eq!(read(&Rules::classic(), "M,J\nF,E\nM,F"), ["MJ FE", "M F"]);
}

#[test]
fn a_title_is_skipped_only_where_it_cannot_be_a_mistyped_battle() {
    for title in [
        "Battles",
        "Battles 2024",
        "My first battles",
        "Anna's battles, draft",
        "Größte Schlacht: 1066",
        "Report\nby A. B. C.",
    ] {
        assert_eq!(read(&Rules::classic(), &format!("{title}\nJ E")), ["J E"], "{title}");
        assert!(message(&format!("J E\n{title}\nJ E")).contains('#'), "{title}");
    }
    for line in [
        "Shield Wall",
        "MMX FFE",
        "MM? FFE",
        "Who is this,FFE",
        "MMX,FFX",
        "3X vs 2Y",
        "MC battles here",
        "FFE MMJ",
        "[X,M] [F]",
        "MMX\nFFE",
        "100001M",
    ] {
        let results = read(&Rules::classic(), &format!("{line}\nJ E"));
        assert!(results.len() == 2 && results[0].starts_with("1:"), "{line}: {results:?}");
    }
    assert!(message("Shield Wall\nJ E").contains('#'));
    assert!(message("[S,S,S,...,S]\n[P,P,P,...,P]").contains("count"));
}

#[test]
fn a_bad_battle_is_one_error_and_reading_resumes_at_the_next() {
    for (bad, place) in [
        ("MMX FFE", "2:3"),
        ("MMJ FFE KK", "2:9"),
        ("MMJ vs", "2:5"),
        ("MMJ", "2:4"),
        ("MMJ\nFFX", "3:3"),
        ("MMX\nFFE", "2:3"),
        ("V: [M,X]\nS: [F]\nO: Draw.", "2:7"),
        ("V: [M]\nS: [F,J]", "3:7"),
        ("V: [M]", "2:7"),
        ("S: [F]", "2:1"),
        ("vikings FFE", "2:1"),
        ("saxons vikings", "2:1"),
        (r#"{"vikings": "MX", "saxons": "F"}"#, "2:15"),
        (r#"{"vikings": "M"}"#, "2:1"),
        (r#"{"vikings": 3, "saxons": "F"}"#, "2:13"),
        (r#"{"vikings": "M", "vikings": "J", "saxons": "F"}"#, "2:31"),
        ("{\n\"vikings\": \"M\" ?\n\"saxons\": \"F\"\n}", "3:16"),
    ] {
        for next in ["B K", "V: B\nS: K", r#"{"vikings": "B", "saxons": "K"}"#] {
            assert_eq!(
                read(&Rules::classic(), &format!("J E\n{bad}\n{next}\n")),
                ["J E", place, "B K"],
                "{bad}"
            );
        }
    }
    assert_eq!(read(&Rules::classic(), "MX F\nMY F\nM\nJ\nE"), ["1:2", "2:2", "4:1", "J E"]);
    assert_eq!(read(&Rules::classic(), r#"[{"vikings": "B", "saxons": "K"},"#), ["B K", "1:34"]);
}

#[test]
fn where_rosters_share_letters_nothing_is_guessed() {
    let rules = shared_letters();
    assert_eq!(
        read(&rules, "CATS\tBIG DOGS\nAB VS BA\n[A,B],[B]\ncats\nA,B,C\n[B,A]\nbig dogs"),
        ["AB BA", "AB B", "ABC BA"]
    );
    for (text, place) in [
        ("AB,BA", "1:3"),
        ("A, B", "1:2"),
        ("AB\nB,A", "2:2"),
        ("CATS AB", "1:1"),
        ("big dogs,cats", "1:1"),
        ("ABX\nBA", "1:3"),
    ] {
        assert_eq!(read(&rules, text), [place], "{text}");
    }
    assert!(rules.battles("AB,BA").next().unwrap().unwrap_err().message().contains("ambiguous"));
}

/// The results of a text with and without the quick way through tidy lines, and how many lines took it.
fn outcomes(rules: &Rules, text: &str, mut arena: Option<Arena>) -> (Vec<Result<Outcome, Stop>>, usize) {
    let (mut reader, mut lines, mut results, mut tidy) =
        (Reader::new(rules), Lines::new(text), Vec::new(), 0);
    while !lines.rest().is_empty() {
        match arena
            .as_mut()
            .map_or(0, |arena| reader.fight_tidy(&mut lines, arena, |outcome| results.push(Ok(outcome))))
        {
            0 => results
                .extend(reader.read(&mut lines).transpose().map(|battle| Ok(battle?.fight().outcome()))),
            more => tidy += more,
        }
    }
    (results, tidy)
}

#[test]
fn tidy_lines_read_as_any_others_do_on_both_paths() {
    let (mut sampler, mut rng) = (Sampler::new(9), fastrand::Rng::with_seed(9));
    for rules in [Rules::classic(), shared_letters(), sampler.rules(20), sampler.rules(20)] {
        let mut text = String::from("CATS AB\nVS AB\nAB VS\n");
        for turn in 0..2000 {
            let most = [3, 33, 70][turn % 3];
            let mut line = sampler.battle_of(&rules, rng.usize(1..most), rng.usize(1..most)).to_string();
            if turn > 300 && rng.u8(..5) == 0 {
                let at = rng.usize(..line.len());
                line.replace_range(
                    at..=at,
                    ["", " ", ",", ";", "\t", "\n", "\r ", "m", "@", "Z", "é", "2", "#"][rng.usize(..13)],
                );
            }
            text += &(line.replacen(' ', [" ", " ", "\t", ";", ","][turn % 5], 1) + "\n");
        }
        // No line with a trailing space is tidy.
        let (expected, _) = outcomes(&rules, &text.replace('\n', " \n"), None);
        assert!(outcomes(&rules, &text, None).0 == expected);
        for arena in [Arena::new(&rules), Arena::portable(&rules)] {
            let (found, tidy) = outcomes(&rules, &text, Some(arena));
            assert!(found == expected && tidy > 1000, "{tidy}");
        }
    }
}
