use base64::Engine;
use proptest::prelude::*;

use super::*;

// These were made with zlib, to the formats in the sites' source code.
const TIO: &str =
    "https://tio.run/##K0gtyjH9X1qcqlBakmZh/V8lXsvWSPnwyv/Whv@NDP8nFqX/yy8oyczPK/6vW/BfN@drXn5yYnJGKgA";
const TIO_NAMED: &str =
    "https://tio.run/#perl5#Ky1OVSgtSbOw/q8Sr2VrpHx45X9rw/9Ghv8Ti9L/5ReUZObnFf/XLfivm/M1Lz85MTkjFQA";
const ATO: &str = "https://ato.pxeger.com/run?1=m72kILUoZ3W0km6Bko6Sbo5S7MrS4lSF0pI0C-ulQFLXYo2Xm0VhQIhnVrlZtu2ypMTiVDOTRdaGBxYsMjKEqAAA";
const ATO_FIRST: &str =
    "https://ato.pxeger.com/run?0=m7mkILUoZ2VpcapCaUmahfVSIKlrsUIlXsvWSPnwSgh3kbUhlGEEZQAA";

fn doubler(language: &str) -> Link {
    Link {
        language: language.into(),
        flags: vec!["-p".into(), "-l".into()],
        header: "use utf8;".into(),
        code: "$_*=2#é".into(),
        footer: ";1".into(),
        input: "21".into(),
        ..Link::default()
    }
}

#[test]
fn links_are_read_in_each_format() {
    let tio = Link { arguments: vec!["arg".into()], ..doubler("perl5") };
    for url in [
        TIO,
        &TIO.replace("##", "#%23").replace('@', "%40"),
        TIO_NAMED,
        &TIO_NAMED.replacen('#', "nexus/", 1),
    ] {
        assert_eq!(Link::parse(url).as_ref(), Ok(&tio));
    }
    assert_eq!(Link::parse(&TIO_NAMED.replace("perl5", "perl")).unwrap().flags, ["arg", "-p", "-l"]);
    assert_eq!(Link::parse(&ATO.replace('?', "?L=ruby&")), Ok(doubler("ruby")));
    assert_eq!(Link::parse(ATO), Ok(doubler("perl")));
    assert_eq!(Link::parse(ATO_FIRST), Ok(Link { flags: Vec::new(), ..doubler("perl") }));
}

#[test]
fn a_bad_link_says_what_is_wrong() {
    for link in [TIO, ATO] {
        for end in 32..link.len() {
            assert_eq!(Link::parse(&link[..end]), Err(LinkError::Damaged), "{}", &link[..end]);
        }
    }
    assert_eq!(Link::parse("https://tio.run/#perl5"), Err(LinkError::Foreign));
    let bomb = miniz_oxide::deflate::compress_to_vec(&vec![b'a'; (16 << 20) + 1], 1);
    let bomb = format!("https://tio.run/##{}", base64::prelude::BASE64_STANDARD.encode(bomb));
    assert_eq!(Link::parse(&bomb), Err(LinkError::TooLarge));
}

#[test]
fn headings_are_read_as_golfers_write_them() {
    for (heading, language, flags, claim) in [
        ("# [Python 3], <s>50</s> ~~45~~ 42 bytes", "Python 3", "", Some(Claim::Bytes(42))),
        ("##Perl 5 `-pl -F,x`, 10 + 1 = 11 bytes", "Perl 5", "-pl -F,x", Some(Claim::Bytes(11))),
        ("# Perl 5, 5 + 1 (-p) = 6 bytes", "Perl 5", "-p", Some(Claim::Bytes(6))),
        ("# Perl, 9 bytes (8 + 1 for `-n`)", "Perl", "-n", Some(Claim::Bytes(9))),
        ("**Ruby (-n) - 7 chars**", "Ruby", "-n", Some(Claim::Characters(7))),
        ("JavaScript (ES6) 1 byte\n===", "JavaScript (ES6)", "", Some(Claim::Bytes(1))),
        ("# [APL](https://a.b), 5 chars / 9 bytes<sup>SBCS</sup>", "APL", "", Some(Claim::Bytes(9))),
        ("# Python 2: 31", "Python 2", "", Some(Claim::Bytes(31))),
        ("# C,12 bytes", "C", "", Some(Claim::Bytes(12))),
        ("# Python 3", "Python 3", "", None),
        ("# Vyxal 2.4 `s` `R`, 3 bytes", "Vyxal 2.4", "sR", Some(Claim::Bytes(3))),
        ("# Nibbles, 4.5 bytes", "Nibbles", "", None),
    ] {
        let read = Post::parse(&format!("{heading}\n\n    x\n")).unwrap().heading;
        assert_eq!(
            (&*read.language, &*read.flags.join(" "), read.claim),
            (language, flags, claim),
            "{heading}"
        );
    }
}

#[test]
fn code_is_kept_byte_for_byte() {
    for block in [
        "```perl\na <&\n\tb \n```",
        "<!-- language: lang-pl -->\n\n    a <&\r\n    \tb \r\n",
        "<pre><code>a &lt;&amp;\n&#9;b&#32;\n</code></pre>",
    ] {
        let post =
            Post::parse(&format!("# Perl, 8 bytes\n\n{block}\n\nIt works so:\n\n    a # why\n")).unwrap();
        assert_eq!(post.code, "a <&\n\tb ", "{block}");
    }
}

#[test]
fn a_link_is_found_however_it_is_written() {
    for link in [
        format!("[Try it online!][TIO-1]\n\n[TIO-1]: {TIO} \"Perl 5 – Try It Online\""),
        format!("[Try it]({TIO})"),
        format!("<a href=\"{TIO}\">Try it</a>"),
        format!("See {TIO}."),
    ] {
        let post = Post::parse(&format!("# [Perl](https://tio.run/#perl5), 8 bytes\n\n{link}")).unwrap();
        assert_eq!((&*post.code, post.heading.flags.len(), post.link), ("$_*=2#é", 2, Link::parse(TIO).ok()));
    }
    let second = format!("# Ruby, 1 byte\n\n    p\n\n# Perl, 8 bytes\n\n{TIO}");
    assert_eq!(Post::parse(&second).unwrap().link, None);
    let damaged = Post::parse(&format!("# Perl\n\nSee [this]({})", &TIO[..40])).unwrap_err();
    assert_eq!(damaged.to_string(), "line 3, column 5: the link is damaged: copy all of it again");
}

#[test]
fn languages_have_plain_names() {
    for (names, plain) in [
        (&["Python 3.8 (pre-release)", "python38pr", "python3"][..], "python"),
        (&["Python 2", "python2-pypy"], "python2"),
        (&["JavaScript (Node.js)", "javascript-node", "node", "ES6"], "javascript"),
        (&["Perl 5", "perl5"], "perl"),
        (&["Perl 6", "perl6"], "raku"),
        (&["C++ (gcc)", "cpp-gcc", "cplusplus_gcc", "C++17"], "c++"),
        (&["C (gcc)", "c_gcc"], "c"),
        (&["05AB1E"], "05ab1e"),
    ] {
        assert!(names.iter().all(|name| language_name(name) == plain), "{names:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_link_that_is_made_reads_back(code in prop::collection::vec(any::<char>(), 0..300)) {
        let link = Link { code: code.into_iter().collect(), ..doubler("perl") };
        prop_assert_eq!(Link::parse(&link.to_attempt_this_online().unwrap()), Ok(link));
    }
}
