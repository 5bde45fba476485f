//! Whole processes, from the start of the program to its last byte of output.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use niblick_battle::{Rules, sample::Sampler};

use crate::games;
use crate::timing::fastest;

const JOBS: [(&str, usize); 3] = [("road", 200_000), ("battle", 200_000), ("lightning", 1_000_000)];

/// A command line for each program, and the input file that they name.
struct Job {
    textbook: Vec<String>,
    niblick: Vec<String>,
    file: tempfile::NamedTempFile,
}

impl Job {
    fn new(name: &str, cases: usize) -> Self {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        let count = cases.to_string();
        let text: String = match name {
            "road" => {
                let boards = games::late_boards();
                let mut rng = fastrand::Rng::with_seed(1);
                (0..cases).flat_map(|_| [rng.choice(&boards).unwrap(), "\n\n"]).collect()
            }
            "battle" => {
                let rules = Rules::classic();
                let mut sampler = Sampler::new(1);
                (0..cases).map(|_| format!("{}\n", sampler.battle(&rules))).collect()
            }
            _ => String::new(),
        };
        file.write_all(text.as_bytes()).unwrap();
        let this = std::env::current_exe().unwrap();
        let path = file.path().to_str().unwrap();
        let line = |program: &Path, args: &[&str]| {
            [&[program.to_str().unwrap()], args].concat().into_iter().map(String::from).collect()
        };
        let niblick = this.with_file_name("niblick");
        let (textbook, niblick) = match name {
            "lightning" => (
                line(&this, &["textbook", name, "15", &count]),
                line(&niblick, &[name, "15", "--count", &count]),
            ),
            _ => (line(&this, &["textbook", name, path]), line(&niblick, &[name, path])),
        };
        Self { textbook, niblick, file }
    }

    /// Random bolts cannot be compared, so both programs' are checked to be legal and as many.
    fn check(&mut self, name: &str, cases: usize) {
        let outputs = [&self.textbook, &self.niblick].map(|line| command(line).output().unwrap().stdout);
        if name != "lightning" {
            assert!(outputs[0] == outputs[1] && !outputs[0].is_empty(), "{name}: the answers differ");
            return;
        }
        for bolts in &outputs {
            std::fs::write(self.file.path(), bolts).unwrap();
            let check =
                Command::new(&self.niblick[0]).args([name, "check"]).arg(self.file.path()).output().unwrap();
            assert!(
                check.status.success() && check.stdout.iter().filter(|&&byte| byte == b'\n').count() >= cases
            );
        }
    }
}

fn command(line: &[impl AsRef<std::ffi::OsStr>]) -> Command {
    let mut command = Command::new(&line[0]);
    command.args(&line[1..]);
    command
}

pub fn run(command: &mut Command) {
    assert!(command.stdout(Stdio::null()).status().unwrap().success(), "{command:?}");
}

pub fn race() {
    println!("ns a case   textbook  one thread    all threads    its bytes");
    for (name, cases) in JOBS {
        let mut job = Job::new(name, cases);
        job.check(name, cases);
        let [textbook, one, all, bytes] = fastest(
            7,
            [
                &mut || run(&mut command(&job.textbook)),
                &mut || run(command(&job.niblick).args(["--threads", "1"])),
                &mut || run(&mut command(&job.niblick)),
                &mut || run(Command::new("cat").arg(job.file.path())),
            ],
        )
        .map(|seconds| seconds / cases as f64 * 1e9);
        println!(
            "{name:10} {textbook:9.0} {one:4.0} {:5.1}x {all:7.0} {:5.1}x {bytes:12.0}",
            textbook / one,
            textbook / all
        );
    }
    for (name, _) in JOBS {
        let job = Job::new(name, 1);
        let [bare, cold] =
            fastest(200, [&mut || run(&mut command(&job.textbook)), &mut || run(&mut command(&job.niblick))]);
        println!("{name}, one case: {:.2} ms, and the textbook {:.2} ms", cold * 1e3, bare * 1e3);
    }
}

/// What a second thread gains on jobs of about a second. Two processes at once show what the machine allows.
pub fn threads() {
    for (name, cases) in [("road", 16_000_000), ("battle", 8_000_000), ("lightning", 50_000_000)] {
        Job::new(name, cases / 100).check(name, cases / 100);
        let job = Job::new(name, cases);
        let on = |threads| {
            let mut command = command(&job.niblick);
            command.args(["--threads", threads]);
            command
        };
        let twice = || std::thread::scope(|scope| (0..2).for_each(|_| _ = scope.spawn(|| run(&mut on("1")))));
        let [one, two, both] =
            fastest(5, [&mut || run(&mut on("1")), &mut || run(&mut on("2")), &mut || twice()]);
        println!(
            "{name}, {cases} cases: {one:.2} s, and {:.2}x on two threads; two processes do {:.2}x the work",
            one / two,
            2.0 * one / both
        );
    }
}

/// Time and peak memory at the usual size and at ten times that. It needs GNU time.
pub fn scale() {
    let measure = |line: &[String]| {
        let timed =
            Command::new("time").args(["-f", "%M"]).args(line).stdout(Stdio::null()).output().unwrap();
        let kilobytes: f64 = String::from_utf8_lossy(&timed.stderr).trim().parse().unwrap();
        format!(
            "{:7.1} ms {:5.1} MB",
            fastest(3, [&mut || run(&mut command(line))])[0] * 1e3,
            kilobytes / 1e3
        )
    };
    for (name, cases) in JOBS {
        let [usual, tenfold] = [cases, 10 * cases].map(|cases| measure(&Job::new(name, cases).niblick));
        println!("{name}, {cases} cases: {usual}; ten times as many: {tenfold}");
    }
    let mut line = Job::new("lightning", 1).niblick;
    line.extend(["--seed".into(), "1".into()]);
    for depth in ["10000", "100000"] {
        line[2] = depth.into();
        println!("lightning, depth {depth}: {}", measure(&line));
    }
}
