//! Walls and files of battles.

use niblick_battle::sample::Sampler;
use niblick_battle::{Armies, Batch, Battle, Effort, Error, Reader, Rules, Side};
use niblick_text::{Lines, Stop};

use crate::shared_letters;

/// Each battle, or the line and column of each error. Both readers must agree, on the whole text and when it
/// arrives a line at a time.
fn read(rules: &Rules, text: &str) -> Vec<String> {
    let whole: Vec<_> = rules.battles(text).collect();
    for (quickly, by_line) in [(false, false), (false, true), (true, true)] {
        let found = read_by(rules, text, quickly, by_line);
        let first_difference = found.iter().zip(&whole).find(|(found, whole)| match (found, whole) {
            // The start of a text's last line may be gone by the time that it turns out to end too soon.
            (Err(found), Err(whole)) if by_line => found.message() != whole.message(),
            _ => found != whole,
        });
        let shown = |results: &[_]| format!("{:?}", results.iter().map(shown).collect::<Vec<_>>());
        assert!(
            first_difference.is_none() && found.len() == whole.len(),
            "{text}\n{}\n{}",
            shown(&found),
            shown(&whole)
        );
    }
    whole.iter().map(shown).collect()
}

fn shown(result: &Result<Battle, Error>) -> String {
    result.as_ref().map_or_else(|error| format!("{}:{}", error.line(), error.column()), Battle::to_string)
}

fn read_by(rules: &Rules, text: &str, quickly: bool, by_line: bool) -> Vec<Result<Battle, Error>> {
    let mut reader = Reader::new(rules);
    let mut batch = Batch::default();
    let mut done = 0;
    let mut results = Vec::new();
    for end in text.match_indices('\n').filter(|_| by_line).map(|(at, _)| Some(at + 1)).chain([None]) {
        let mut lines = Lines::part(&text.as_bytes()[done..end.unwrap_or(text.len())], 1, end.is_none());
        loop {
            let before = lines.rest().len();
            let state = reader.clone();
            let battles = if quickly {
                reader.read_batch(&mut lines, &mut batch).map(|()| batch.battles(rules).collect())
            } else {
                reader.read(&mut lines).map(Vec::from_iter)
            };
            match battles {
                Ok(battles) => results.extend(battles.into_iter().map(Ok)),
                Err(Stop::Starved) => break assert_eq!(reader, state),
                Err(bad) => results.push(Err(bad.into())),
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
        "1. MMJ FFE",
        "12) MMJ vs FFE",
        "- MMJ FFE",
        "> * [M,M,J] [F,F,E]",
        "• `MMJ FFE`",
        "`MMJ` vs `FFE`",
        "```MMJ FFE```",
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
        "\tMMJ\n\tFFE",
        "MMJ\t\nFFE\t",
        "- V: MMJ\n- S: FFE",
        "> MMJ\n>\n> FFE",
        "| Saxons | Vikings |\n|---|:-:|\n| FFE | MMJ |",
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
        "Battles\n2024-05-01",
        "Vikings vs Saxons: the tests",
        "Exported from MS Excel",
        "Knights of the realm",
    ] {
        assert_eq!(read(&Rules::classic(), &format!("{title}\nJ E")), ["J E"], "{title}");
        assert!(message(&format!("J E\n{title}\nJ E")).contains('#'), "{title}");
    }
    for line in [
        "Shield Wall",
        "MMX FFE",
        "MM? FFE",
        "MMJFFE",
        "3MvsFFE",
        "Who is this,FFE",
        "MMX,FFX",
        "3X vs 2Y",
        "Jarl, 2 Berserker vs Erl",
        "2 Jarl vs 3 Erl",
        "2 Berserkrs vs 3 Knigts",
        "2 berserkrs against 3 knigts",
        "2 Berserkrs; 3 Knigts",
        "Berserkr and Jarll meet an Erl",
        "2 Trolls vs 3 Elves",
        "MXJ - FXE",
        "2 Berserkrs",
        "mmx\nffx",
        "1,XXX,FFE,won",
        "MC battles here",
        "FFE MMJ",
        "[X,M] [F]",
        "MMX\nFFE",
        "100001M",
        "1 MMJ FFE",
        "1. MMX FFX",
        "Battle 1: MMJ vs FFE!",
        "First, Jarl vs Earl, then more",
        "The next is MXJ/FFE",
        "1,MMJ,FFE,Viking",
        "1,MXJ,FFE,Viking",
        "| 1 | MMJ | FFE | won |",
        r#"- {"vikings": "MMJ", "saxons": "FFE"}"#,
    ] {
        let results = read(&Rules::classic(), &format!("{line}\nJ E"));
        assert!(results.len() == 2 && results[0].starts_with("1:"), "{line}: {results:?}");
    }
    assert!(message("2 Berserkrs vs 3 Knigts").contains("Did you mean `Berserker`?"));
    assert!(message("2 jarls vs 3 knigts").contains("Did you mean `Knight`?"));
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
        ("big dogs cats", "1:1"),
        ("ABX\nBA", "1:3"),
    ] {
        assert_eq!(read(&rules, text), [place], "{text}");
    }
    assert!(rules.battles("AB,BA").next().unwrap().unwrap_err().message().contains("ambiguous"));
}

#[test]
fn tables_are_read_by_their_header() {
    for table in [
        "id,vikings,saxons,notes\n1,MMJ,FFE,\n2,[B],k,\"Odin's \"\"best\"\",\nby far\"\n",
        "Saxons;Vikings\r\nFFE;MMJ\r\n;\r\nK;B",
        "\tvikings\tsaxons\n0\tM, M, J\tFFE\n1\tBerserker\tKnight # a duel",
        "Battle #,day,\"saxons\",\"vikings\"\n1,#2,\"F,F,E\",\"[\"\"M\"\", \"\"M\"\", \"\"J\"\"]\"\n2,3,K,B",
        "| # | **Vikings** | Saxons | Note |\n| --: | --- | --- | --- |\n| 1 | `MMJ` | FFE | a \\| b |\n| 2 | B | K |",
        "> vikings | saxons\n> --- | ---\n> MMJ | FFE\n\nB K",
        "won,lost,vikings,saxons\nvikings,saxons,MMJ,FFE\nsaxons\tvikings\nK\tB",
        "note,vikings,saxons\na,[M,M,J], \"F,F,E\"\n[b,B,K",
        "Vikings, Saxons, and more\nMMJ FFE\n[B],[K]",
    ] {
        assert_eq!(read(&Rules::classic(), table), ["MMJ FFE", "B K"], "{table}");
    }
    assert_eq!(read(&Rules::classic(), "week,vikings,saxons\n1,J,E"), ["J E"]);
    assert_eq!(read(&Rules::classic(), "J E\nB K # won,vikings,saxons\nC K"), ["J E", "B K", "C K"]);
    assert_eq!(read(&shared_letters(), "cats,big dogs\nAB,BA\nbig dogs,cats\nAB,C"), ["AB BA", "C AB"]);
}

#[test]
fn a_bad_row_of_a_table_is_one_error() {
    for (text, expected, why) in [
        ("MMJ\t\n\tKEF\nJ\tE", &["1:4", "J E"][..], "is empty"),
        ("vikings\tsaxons\nMMJ\t\n\tKEF\nJ\tE", &["2:5", "3:1", "J E"], "is empty"),
        ("vikings,saxons\nMMJ,\nKEF,\nJ,E", &["2:5", "3:1", "J E"], "is empty"),
        ("|vikings|saxons|\n|MMJ||\n|J|E|", &["2:6", "J E"], "is empty"),
        ("id,vikings,saxons\n1,MXJ,FFE\n2,J,E", &["2:4", "J E"], "`X` is not"),
        ("id,vikings,saxons\n\"1\n2\",MMJ,FXE\n2,J,E", &["3:9", "J E"], "`X` is not"),
        ("id,vikings,saxons\n1,M,J,E\n2,J,E", &["2:7", "J E"], "expected 3 cells"),
        ("id,vikings,saxons\nMMJ\nFFE\n2,J,E", &["2:4", "3:4", "J E"], "expected 3 cells"),
        ("vikings,saxons,won,lost\nMXJ,FFE,vikings,saxons\nJ,E,,", &["2:2", "J E"], "`X` is not"),
        ("vikings,saxons,vikings\nJ E", &["1:16", "J E"], "one column for each side"),
        ("1,MMJ,FFE,Viking\n2,BJM,KEF,Saxon\nJ E", &["1:1", "2:1", "J E"], "expected a header"),
        ("1 MMJ FFE\n2 BJM KEF\nJ E", &["1:1", "2:1", "J E"], "a list's number"),
    ] {
        assert_eq!(read(&Rules::classic(), text), expected, "{text}");
        assert!(message(text).contains(why), "{text}: {}", message(text));
    }
    // A quote that is never closed hides no row.
    assert_eq!(
        read(&Rules::classic(), "vikings,saxons,note\nJ,E,\"a\nB,K,\"b\"\nC,K,"),
        ["J E", "B K", "C K"]
    );
}

/// One roster for both sides, whose letters spell `Orc` and the name of the unit `K`.
fn orcs(name: &str) -> Rules {
    let units = [("O", "Orc"), ("R", "Rogue"), ("C", "Cleric"), ("S", "Scout"), ("K", name)];
    let units = units
        .map(|(letter, name)| format!("{{ letter = '{letter}', name = '{name}', health = 5, damage = 1 }}"));
    Rules::from_toml(&format!("units = [{}]", units.join(","))).unwrap()
}

#[test]
fn a_name_that_the_letters_spell_is_never_read_as_them_in_silence() {
    let rules = orcs("Knight");
    for (text, expected) in [
        ("Orc", Ok("O")),
        (r#"["Orc"]"#, Ok("O")),
        ("2Orc", Ok("OO")),
        ("Orc, K, Orc", Ok("OKO")),
        ("1 orc", Ok("O")),
        ("ORC", Ok("ORC")),
        ("o,r,c", Ok("ORC")),
        ("ork", Ok("ORK")),
        ("Kkr", Ok("KKR")),
        ("orc", Err("by name as the wall O, and letter by letter as ORC. Write `1 Orc` or `[O,R,C]`")),
        ("2orcs", Err("ambiguous")),
        ("orcs", Err("Did you mean `Orc`?")),
        ("Orcs", Err("Did you mean `Orc`?")),
        ("Ork", Err("Did you mean `Orc`?")),
        ("Orc Orc", Err("not in the roster")),
    ] {
        match (rules.wall(Side::First, text), expected) {
            (Err(error), Err(message)) => assert!(error.message().contains(message), "{text}: {error}"),
            (wall, expected) => assert_eq!(wall.ok().as_deref(), expected.ok(), "{text}"),
        }
    }
    assert!(orcs("ROC").wall(Side::First, "ROC").unwrap_err().message().contains("ambiguous"));
    assert_eq!(orcs("Sock Orc").wall(Side::First, "Sock Orc").unwrap(), "K");
    assert!(Battle::new(&rules, "ORC", "KNIGHT").unwrap_err().message().contains("ambiguous"));

    for (text, expected) in [
        ("Orc vs Knight", "O K"),
        ("Orc Orc", "O O"),
        ("Orc\nKnight", "O K"),
        (r#"{"red": ["Orc"], "blue": "Orc"}"#, "O O"),
        ("red,blue\nOrc,Orc", "O O"),
        ("ORC KKK", "ORC KKK"),
        ("kkk orc", "2:5"),
        ("KNIGHT vs ORC", "2:11"),
        ("Knight\nORC", "3:1"),
        ("red,blue\nKnight,ORC", "3:8"),
        (r#"{"red": "ORC", "blue": "Knight"}"#, "2:9"),
    ] {
        let after = "\nK K".repeat(40);
        assert_eq!(read(&rules, &format!("K K\n{text}{after}"))[1..3], [expected, "K K"], "{text}");
    }
    let table = Armies::read(&rules, "one: Orc\nthree: ORC").unwrap().table(Effort::default()).unwrap();
    assert_eq!(table.scores()[0], [0.5, 0.0]);
}

#[test]
fn a_list_that_may_be_a_battle_is_not_read_as_one_wall() {
    let rules = orcs("Knight");
    for lines in [
        [r#"["KKK","OO"]"#, r#"["CC","R"]"#],
        ["[KKK, OO],", "[CC, R],"],
        ["['3K', '2O']", "['2C', 'R']"],
        [r#"["K","O"]"#, r#"["2 Cleric","Rogue"]"#],
        ["C,KKK,OO", "R,CC,R"],
    ] {
        let results: Vec<_> = rules.battles(&lines.join("\n")).collect();
        assert!(results.iter().all(Result::is_err), "{lines:?}");
        assert!(results[0].as_ref().unwrap_err().message().contains("one wall or a battle"), "{lines:?}");
    }
    let walls = "red: [KKK,OO]\nblue: [CC,R]\n[3K, 2 Orc]\n[C,C,R]\n[KKK,OO] vs [CC,R]";
    assert_eq!(read(&rules, walls), ["KKKOO CCR"; 3]);
}

#[test]
fn an_id_that_starts_with_a_hash_is_read_or_refused() {
    for (text, expected) in [
        ("id,vikings,saxons\n#1,MMJ,FFE\n# 2,M,F\n#3,B,K", &["MMJ FFE", "B K"][..]),
        ("#\tvikings\tsaxons\n#a\tMMJ\tFFE\n#note", &["MMJ FFE"]),
        ("#id;saxons;vikings\n1;FFE;MMJ", &["MMJ FFE"]),
        ("id,vikings,saxons\n#1,MXJ,FFE\n#2,B,K", &["2:5", "B K"]),
        ("id,vikings,saxons\n1,MMJ,FFE\n#2,M,F\n\"#3\",B,K", &["MMJ FFE", "3:1", "B K"]),
        ("id,vikings,saxons\n#1,MMJ,FFE\n2,B,K", &["MMJ FFE", "3:1"]),
        ("vikings,saxons,id\n#MMJ,FFE,1\nB,K,#2", &["B K"]),
        ("#1,MMJ,FFE\n#2: MMJ vs FFE\nB K", &["1:1", "2:1", "B K"]),
        ("Battle #1: MMJ vs FFE\nB K", &["1:1", "B K"]),
        ("Battles #1 to #9\nB K #2 was MMJ", &["B K"]),
        ("#MMJ FFE\n#3M FFE\n#1 is the best\n## vikings,saxons,notes\nB,K", &["B K"]),
    ] {
        assert_eq!(read(&Rules::classic(), text), expected, "{text}");
    }

    let file = "#1 seed: 3K\n- #2nd: 2O # a note: no name\nOrc #3: 3R\n# 4: K\n#Knights: 3K\n#3K\nC #5";
    let table = Armies::read(&orcs("Knight"), file).unwrap().table(Effort::default()).unwrap();
    assert_eq!(table.rows(), ["#1 seed", "#2nd", "Orc #3", "C"]);
    for bad in ["#1 seed: 3X", "#1 3K"] {
        assert!(Armies::read(&orcs("Knight"), bad).unwrap_err().message().contains("a space after"), "{bad}");
    }
}

#[test]
fn the_fast_path_agrees_with_the_general_reader_on_spoilt_files() {
    const FORMS: [&str; 12] = [
        "@ $\n",
        "@ vs $ # a note\n",
        " - @;\t$\r\n",
        "3. `@`, `$`\n\n",
        "V: @\nS: $\nO: ?\n---\n",
        "<\n@\n\n$\n>\n",
        "{\"<\": \"@\", \">\": \"$\"}\n",
        "{\n \">\": \"$\",\n \"id\": 10, \"a\": \"é\", \"b\": null,\n \"<\": \"@\"\n}\n",
        "[{\"<\": [\"@\", \"@\"], \">\": [\"$\"]},\n{\"<\":\"@\",\">\":\"$\"}]\n",
        "id,>,<,note\n1,\"$\",\"@\",a\n2,\"$\",\"@\",\"b\nc\"\n3,\"$\",\"@\",\n<,>\n",
        "| < | > |\n|--|--|\n| @ | `$` |\n| @ | $ |\n",
        "<\t>\n@\t$\n@\t$\n",
    ];
    let slips: Vec<&str> = " |,|;|\t|\n|\r|m|E|@|é|0|2|#|`|[|]|\"|'|:|-|vs|VS |CATS|```|{|}|\\|"
        .split('|')
        .chain(["|"])
        .collect();
    let mut sampler = Sampler::new(9);
    let mut rng = fastrand::Rng::with_seed(9);
    for rules in [Rules::classic(), Rules::classic(), shared_letters(), sampler.rules(20), sampler.rules(20)]
    {
        let mut battles = 0;
        for _ in 0..1200 {
            let mut text = format!("{}\n", sampler.battle_of(&rules, 1, 1));
            for _ in 0..4 {
                let most = [2, 4, 40][rng.usize(..3)];
                let battle = sampler.battle_of(&rules, rng.usize(1..most), rng.usize(1..most));
                let [first, second] = Side::BOTH.map(|side| {
                    let letters: Vec<String> = battle.wall(side).chars().map(String::from).collect();
                    match rng.usize(..9) {
                        0 => letters.concat().to_lowercase(),
                        1 => letters.join(","),
                        2 => format!("[{}]", letters.join(", ")),
                        3 => format!("['{}']", letters.join("','")),
                        4 => letters.join("2"),
                        _ => letters.concat(),
                    }
                });
                let [ours, theirs] = Side::BOTH.map(|side| rules.roster(side).name());
                let form = FORMS[rng.usize(..FORMS.len())].replace('<', ours).replace('>', theirs);
                text += &form.replace('@', &first).replace('$', &second);
            }
            for _ in 0..rng.usize(..4) {
                let at = text.floor_char_boundary(rng.usize(4..text.len()));
                text.replace_range(
                    at..text.floor_char_boundary(at + rng.usize(..2)),
                    slips[rng.usize(..slips.len())],
                );
            }
            battles += read(&rules, &text).iter().filter(|result| result.contains(' ')).count();
        }
        assert!(battles > 5000, "{battles}");
    }
}

#[test]
fn long_runs_of_tidy_lines_read_as_any_others_do() {
    let mut sampler = Sampler::new(10);
    let mut rng = fastrand::Rng::with_seed(10);
    for rules in [Rules::classic(), shared_letters(), orcs("RO"), sampler.rules(20), sampler.rules(20)] {
        let mut text = String::new();
        for turn in 0..1500 {
            let most = [3, 35][turn % 2];
            let mut line = sampler.battle_of(&rules, rng.usize(1..most), rng.usize(1..most)).to_string();
            if turn > 300 && rng.u8(..4) == 0 {
                let at = rng.usize(..line.len());
                line.replace_range(
                    at..=at,
                    ["", " ", ",", "\n", "m", "e", "@", "é", "2", "\0"][rng.usize(..10)],
                );
            }
            if turn / 50 % 3 == 0 {
                line.make_ascii_lowercase();
            }
            text += &line.replacen(' ', [" ", " vs ", "\t", ";", ",", ", "][turn / 20 % 6], 1);
            text += ["\n", "\n", "\r\n"][turn / 7 % 3];
        }
        assert!(read(&rules, &text).iter().filter(|result| result.contains(' ')).count() > 700);
    }
}
