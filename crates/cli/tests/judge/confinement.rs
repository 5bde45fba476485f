//! The sandbox, tried only against files and loopback listeners that these tests make.

use std::io::ErrorKind::WouldBlock;
use std::net::{TcpListener, UdpSocket};
use std::process::Command;

use crate::{Desk, NIBLICK, first_battle, judge, passes};

#[test]
fn a_source_file_writes_only_to_its_scratch_folder() {
    let desk = Desk::new();
    desk.file("old", "kept");
    let script = format!(
        "echo > here && echo > ~/home && echo > $TMPDIR/tmp && echo > /dev/null && ls here home tmp >&2 && echo V
         cd '{}'; echo > new; mkdir folder; perl -e 'truncate q(old), 0'; echo lost >> old; mv old moved; rm old",
        desk.path("")
    );
    let source = desk.file("a.sh", &script);
    passes(&source, &[]);
    assert_eq!((desk.read("old").as_str(), std::fs::read_dir(desk.path("")).unwrap().count()), ("kept", 2));
}

#[test]
fn the_flags_override_the_default_either_way() {
    let desk = Desk::new();
    let script = |name| format!("echo written > '{}'; echo V", desk.path(name));
    passes(&desk.file("a.sh", &script("free source")), &["--no-sandbox"]);
    first_battle(&[], &script("command"));
    first_battle(&["--sandbox"], &script("confined command"));
    let files = ["free source", "command", "confined command"].map(|name| desk.read(name));
    assert_eq!(files, ["written\n", "written\n", ""]);
}

#[test]
fn a_case_finds_nothing_from_the_one_before() {
    let desk = Desk::new();
    let script = format!("mkdir left && echo > left/behind && '{}' battle", NIBLICK);
    assert_eq!(
        judge(&["battle", &desk.file("a.sh", &script), "--cases", "5", "--allow-read", NIBLICK])["verdict"],
        "pass"
    );
}

#[test]
fn a_source_file_opens_no_sockets() {
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let [tcp_port, udp_port] = [tcp.local_addr(), udp.local_addr()].map(|address| address.unwrap().port());
    let desk = Desk::new();
    let script =
        format!("echo > /dev/tcp/127.0.0.1/{tcp_port}; echo > /dev/udp/127.0.0.1/{udp_port}; echo V");
    let source = desk.file("a.sh", &script);

    tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).unwrap();
    passes(&source, &[]);
    assert_eq!(
        (tcp.accept().unwrap_err().kind(), udp.recv(&mut [0]).unwrap_err().kind()),
        (WouldBlock, WouldBlock)
    );
    passes(&source, &["--no-sandbox"]);
    crate::wait_until("the free answer is heard", || tcp.accept().is_ok());
    crate::wait_until("its datagram is too", || udp.recv(&mut [0]).is_ok());
}

#[test]
fn a_runtime_may_still_talk_to_its_own_children() {
    let source = "process.stdout.write(require('child_process').execSync('echo V'))";
    passes(&Desk::new().file("a.js", source), &[]);
}

#[test]
fn a_source_file_reaches_no_local_service() {
    let desk = Desk::new();
    let listener = std::os::unix::net::UnixListener::bind(desk.path("service")).unwrap();
    listener.set_nonblocking(true).unwrap();
    let script = format!(
        "import socket\nprint('V')\nsocket.socket(socket.AF_UNIX).connect('{}')",
        desk.path("service")
    );
    let source = desk.file("a.py", &script);
    passes(&source, &[]);
    assert_eq!(listener.accept().unwrap_err().kind(), WouldBlock);
    passes(&source, &["--no-sandbox"]);
    assert!(listener.accept().is_ok());
}

#[test]
fn the_stand_in_for_tmp_is_private_and_new_for_each_case() {
    let desk = Desk::new();
    let left = format!("/tmp/left-{}", desk.0.path().file_name().unwrap().display());
    let script = format!("[ -e {left} ] && exit; echo > {left}; '{}' battle", NIBLICK);
    let report = judge(&[
        "battle",
        &desk.file("a.sh", &script),
        "--cases",
        "5",
        "--threads",
        "1",
        "--allow-read",
        NIBLICK,
    ]);
    assert_eq!(report["verdict"], "pass");
    assert!(!std::path::Path::new(&left).exists());
}

#[test]
fn a_failure_that_confinement_causes_is_put_down_to_it() {
    let desk = Desk::new();
    let source = desk.file("a.py", &format!("open('{}', 'w')\nprint('V')", desk.path("log")));
    let report = judge(&["battle", &source, "--cases", "1", "--shrink-time", "0"]);
    assert!(report["hint"].as_str().unwrap().contains("--no-sandbox"), "{report}");
}

#[test]
fn no_folder_that_an_answer_leaves_fails_the_next_case_or_stays() {
    let litter = "perl -e 'mkdir(q(d)) && chdir q(d) or die for 1..3000' && mkdir -p a/b && chmod 0 a/b a && chmod 500 .";
    let desk = Desk::new();
    let source = desk.file("a.sh", &format!("{litter} && '{}' battle", NIBLICK));
    let temporary = Desk::new();
    // Root may remove anything, so it gives that right up.
    let unprivileged: &[&str] = match rustix::process::geteuid().is_root() {
        true => &["setpriv", "--bounding-set=-dac_override,-dac_read_search"],
        false => &["env"],
    };
    let mut command = Command::new(unprivileged[0]);
    command.args(&unprivileged[1..]).arg(NIBLICK).env("TMPDIR", temporary.path(""));
    let run = command
        .args(["judge", "battle", &source, "--cases", "3", "--threads", "1", "--allow-read", NIBLICK])
        .output()
        .unwrap();
    assert!(run.status.success(), "{run:?}");
    assert_eq!(std::fs::read_dir(temporary.path("")).unwrap().count(), 0);
}
