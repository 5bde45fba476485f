//! `niblick listen`, on a port that the system picks.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Command, Stdio};

use serde_json::json;

use crate::{Desk, NIBLICK};

const EXTENSION: &str = "Host: localhost\r\nOrigin: moz-extension://1234\r\nContent-Type: application/json";

struct Listener {
    process: Child,
    address: String,
    /// It stays open, since the listener reports refusals there.
    _stderr: BufReader<ChildStderr>,
}

impl Listener {
    fn start(desk: &Desk, options: &[&str]) -> Self {
        let mut command = Command::new(NIBLICK);
        command.args(["listen", "saved", "--port", "0"]).args(options).current_dir(desk.path(""));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut stderr, mut line) = (BufReader::new(process.stderr.take().unwrap()), String::new());
        stderr.read_line(&mut line).unwrap();
        let address = line.split(' ').nth(2).unwrap().trim_end_matches('.').to_owned();
        assert!(address.starts_with("127.0.0.1:"), "{line}");
        Self { process, address, _stderr: stderr }
    }

    /// The status of the response to a post.
    fn post(&self, headers: &str, body: &str) -> u16 {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
            .unwrap();
        let mut line = String::new();
        BufReader::new(stream).read_line(&mut line).unwrap();
        line.split(' ').nth(1).unwrap().parse().unwrap()
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn problem(name: &str) -> String {
    json!({
        "name": name,
        "timeLimit": 2500,
        "memoryLimit": 256,
        "tests": [{"input": "1\n", "output": "1\n"}, {"input": "2\n", "output": "2\n"}],
        "input": {"type": "file", "fileName": "cow.in"},
        "customCheckerPath": "decoy.py",
        "batch": {"id": "1", "size": 2},
    })
    .to_string()
}

fn folders(desk: &Desk) -> Vec<String> {
    let entries = walkdir::WalkDir::new(desk.path("saved")).sort_by_file_name().min_depth(1).max_depth(1);
    entries.into_iter().map(|entry| entry.unwrap().file_name().to_string_lossy().into()).collect()
}

#[test]
fn a_contest_is_saved_with_its_tests_and_limits() {
    let desk = Desk::with(&[("a.sh", "cat cow.in")]);
    let mut listener = Listener::start(&desk, &["--once"]);
    assert_eq!(
        ["A. Cows", "B. \u{1b}[2JКоровы"].map(|name| listener.post(EXTENSION, &problem(name))),
        [200; 2]
    );
    let printed = std::io::read_to_string(listener.process.stdout.take().unwrap()).unwrap();
    assert!(listener.process.wait().unwrap().success());
    assert!(
        printed.contains("Saved A. Cows in saved/a-cows: 2 tests, 2.5 s, 256 MiB\n")
            && !printed.contains('\u{1b}'),
        "{printed}"
    );
    assert_eq!(folders(&desk), ["a-cows", "b-2jкоровы"]);
    assert!(desk.niblick("judge saved/a-cows a.sh").ok().contains("2 tests"));
    let rules = desk.read("saved/a-cows/companion.json");
    assert!(rules.contains("2500") && !rules.contains("decoy"), "{rules}");
}

#[test]
fn a_name_is_only_text_and_nothing_is_overwritten() {
    let desk = Desk::with(&[("saved/a/sample-1.in", "mine")]);
    let listener = Listener::start(&desk, &[]);
    for name in ["../a", "A", "..", "road", &"x".repeat(999)] {
        assert_eq!(listener.post(EXTENSION, &problem(name)), 200);
    }
    assert_eq!(folders(&desk), ["a", "a-2", "a-3", "problem", "road-problem", &"x".repeat(48)]);
    assert_eq!(desk.read("saved/a/sample-1.in"), "mine");
}

#[test]
fn web_pages_and_unfit_posts_are_refused() {
    let desk = Desk::new();
    let listener = Listener::start(&desk, &[]);
    for (headers, body, status) in [
        ("Host: localhost\r\nOrigin: https://page.example", &*problem("A"), 403),
        ("Host: localhost\r\nOrigin: null", &problem("A"), 403),
        ("Host: page.example", &problem("A"), 403),
        ("Content-Length: 20000000", "", 413),
        ("Content-Length: 9000000000000000000", "", 413),
        (EXTENSION, "{\"name\": 1", 400),
    ] {
        assert_eq!(listener.post(headers, body), status, "{headers}");
    }
    assert_eq!(listener.post(EXTENSION, &problem("B")), 200);
    assert_eq!(folders(&desk), ["b"]);
}
