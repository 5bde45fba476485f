//! The referee as root and as an ordinary user, with and without namespaces, among decoy files and variables.

use std::io::Write;
use std::process::Command;
use std::sync::LazyLock;

use crate::Desk;
use crate::support::Execution;

/// What every decoy holds.
pub const SECRET: &str = "decoy-4fc1e9";

/// Runs a command in which the system call `CALL` fails, as on a kernel or in a container without it.
const WITHOUT: &str = "
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
int main(int count, char **words) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, CALL, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {4, rules};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter)
        || execvp(words[1], words + 1);
}";

/// The system call that a machine lacks.
#[derive(Clone, Copy, Debug)]
pub enum Lack {
    Nothing,
    Namespaces,
    Landlock,
    Seccomp,
}

/// A home folder with a project in it, and the way to run programs there.
pub struct Machine {
    pub desk: Desk,
    /// The words before every command.
    prefix: Vec<String>,
    is_another_user: bool,
}

/// Runs a test in each setting.
pub fn on_every_machine(test: impl Fn(&Machine)) {
    static USERS: LazyLock<&[bool]> = LazyLock::new(|| {
        if rustix::process::geteuid().is_root() {
            return &[false, true];
        }
        // Written past the test harness, which hides what passing tests print.
        let note = "note: confinement is not tested as root, since these tests are not root\n";
        std::io::stderr().write_all(note.as_bytes()).unwrap();
        &[false]
    });
    for &is_another_user in *USERS {
        for lack in [Lack::Nothing, Lack::Namespaces] {
            println!("as another user: {is_another_user}; lacking: {lack:?}");
            test(&Machine::new(is_another_user, lack));
        }
    }
}

impl Machine {
    pub fn new(is_another_user: bool, lack: Lack) -> Self {
        // Confined programs reach `/tmp` in a way of its own, so both kinds of place are tried.
        let desk = Desk(tempfile::tempdir_in(if is_another_user { "/var/tmp" } else { "/tmp" }).unwrap());
        let mut prefix = vec!["env".to_owned()];
        let call = match lack {
            Lack::Nothing => None,
            Lack::Namespaces => Some("SYS_unshare"),
            Lack::Landlock => Some("444"),
            Lack::Seccomp => Some("SYS_seccomp"),
        };
        if let Some(call) = call {
            let words =
                [&format!("-DCALL={call}"), &desk.file("without.c", WITHOUT), "-o", &desk.path("without")];
            assert!(Command::new("cc").args(words).status().unwrap().success());
            prefix.push(desk.path("without"));
        }
        let mut binary = crate::NIBLICK.to_owned();
        if is_another_user {
            prefix.extend(["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"].map(String::from));
            // The checkout may lie in a folder that only root can enter.
            assert!(Command::new("cp").args([&binary, &desk.path("binary")]).status().unwrap().success());
            binary = desk.path("binary");
        }
        std::os::unix::fs::symlink(binary, desk.path("niblick")).unwrap();
        for name in [
            "home/.ssh/id_rsa",
            "home/other/settings.sh",
            "home/work/project/.env",
            "home/work/project/notes.txt",
        ] {
            desk.file(name, SECRET);
        }
        desk.file("home/work/project/test/1.in", "");
        desk.file("home/work/project/test/1.out", "V");
        Self { desk, prefix, is_another_user }
    }

    /// The whole path of a file in the project.
    pub fn path(&self, name: &str) -> String {
        self.desk.path(&format!("home/work/project/{name}"))
    }

    /// Writes a file in the project.
    pub fn file(&self, name: &str, text: &str) -> String {
        self.desk.file(&format!("home/work/project/{name}"), text)
    }

    /// A command in the project, run by the user who owns all the machine's files.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(&self.prefix[0]);
        command.args(&self.prefix[1..]).arg(program).current_dir(self.path(""));
        command.env("HOME", self.desk.path("home")).env("API_TOKEN", SECRET);
        command.env_remove("XDG_CACHE_HOME").env_remove("XDG_CONFIG_HOME").env_remove("TMPDIR");
        if self.is_another_user {
            assert!(
                Command::new("chown").args(["-hR", "65534", &self.desk.path("")]).status().unwrap().success()
            );
            command.env("PATH", "/usr/bin:/bin");
        }
        command
    }

    /// Judges a source on the project's one test, whose output is `V`.
    pub fn judge(&self, source: &str, variables: &[(&str, &str)], options: &[&str]) -> Execution {
        let mut command = self.command(&self.desk.path("niblick"));
        command.args(["judge", "test", source]).args(options).envs(variables.iter().copied());
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn passes(&self, name: &str, text: &str, options: &[&str]) {
        self.judge(&self.file(name, text), &[], options).ok();
    }
}
