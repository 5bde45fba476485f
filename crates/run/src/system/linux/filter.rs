//! The seccomp filter: which system calls are denied, and which go to the broker.
//!
//! An x86-64 process can also make the calls of 32-bit x86, as golfed code does with `int $0x80`. Those have other
//! numbers, and the same rules.

use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::{EACCES, ENOSYS, ENOTTY, EOPNOTSUPP, EPERM, sock_filter};

/// Where a call has the path of its file.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PathArgument {
    /// In its first argument.
    Path,
    /// In its second, relative to the folder in its first.
    At,
    /// Nowhere: its first argument is an open file.
    File,
}

/// The system calls that are not simply allowed, by what they do.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Call {
    Open(PathArgument),
    /// `creat`, which is `open` without flags.
    Create,
    Execute,
    /// Finds out about a path without opening it.
    Look(PathArgument),
    Link(PathArgument),
    Unlink(PathArgument),
    ChangeMode(PathArgument),
    ChangeOwner(PathArgument),
    ChangeTimes,
    /// Changes the process whose id is its first argument.
    Control,
    /// Changes the priority of the kind of target in its first argument. This is the value for a process.
    Prioritize(u64),
    Signal,
    Socket,
    SocketPair,
    Ioctl,
    Fcntl,
    /// Fails with this error.
    Denied(i32),
}

use self::Call::*;
use self::PathArgument::*;

/// The call does not exist on this architecture.
const NONE: u32 = u32::MAX;

/// Later calls fail as they do on an older kernel, so that a new one cannot open a hole.
const FIRST_UNKNOWN: u32 = 463;

/// Each call's name, its numbers on x86-64, on 32-bit x86, and on ARM64 and RISC-V, and what it does.
#[rustfmt::skip]
const CALLS: &[(&str, [u32; 3], Call)] = &[
    ("open", [2, 5, NONE], Open(Path)), ("openat", [257, 295, 56], Open(At)), ("creat", [85, 8, NONE], Create),
    ("openat2", [437, 437, 437], Denied(ENOSYS)), ("execve", [59, 11, 221], Execute),
    ("stat", [4, 106, NONE], Look(Path)), ("lstat", [6, 107, NONE], Look(Path)),
    ("stat64", [NONE, 195, NONE], Look(Path)), ("lstat64", [NONE, 196, NONE], Look(Path)),
    ("newfstatat", [262, 300, 79], Look(At)), ("statx", [332, 383, 291], Look(At)),
    ("access", [21, 33, NONE], Look(Path)), ("faccessat", [269, 307, 48], Look(At)),
    ("faccessat2", [439, 439, 439], Look(At)), ("chdir", [80, 12, 49], Look(Path)),
    ("link", [86, 9, NONE], Link(Path)), ("linkat", [265, 303, 37], Link(At)),
    ("unlink", [87, 10, NONE], Unlink(Path)), ("unlinkat", [263, 301, 35], Unlink(At)),

    // Landlock does not guard a file's attributes.
    ("chmod", [90, 15, NONE], ChangeMode(Path)), ("fchmod", [91, 94, 52], ChangeMode(File)),
    ("fchmodat", [268, 306, 53], ChangeMode(At)), ("fchmodat2", [452, 452, 452], Denied(ENOSYS)),
    ("chown", [92, 182, NONE], ChangeOwner(Path)), ("chown32", [NONE, 212, NONE], ChangeOwner(Path)),
    ("lchown", [94, 16, NONE], ChangeOwner(Path)), ("lchown32", [NONE, 198, NONE], ChangeOwner(Path)),
    ("fchown", [93, 95, 55], ChangeOwner(File)), ("fchown32", [NONE, 207, NONE], ChangeOwner(File)),
    ("fchownat", [260, 298, 54], ChangeOwner(At)),
    ("utimensat", [280, NONE, 88], ChangeTimes), ("utimensat", [NONE, 320, NONE], Denied(EPERM)),
    ("utimensat_time64", [NONE, 412, NONE], Denied(EPERM)), ("utime", [132, 30, NONE], Denied(EPERM)),
    ("utimes", [235, 271, NONE], Denied(EPERM)), ("futimesat", [261, 299, NONE], Denied(EPERM)),
    ("setxattr", [188, 226, 5], Denied(EOPNOTSUPP)), ("lsetxattr", [189, 227, 6], Denied(EOPNOTSUPP)),
    ("fsetxattr", [190, 228, 7], Denied(EOPNOTSUPP)), ("getxattr", [191, 229, 8], Denied(EOPNOTSUPP)),
    ("lgetxattr", [192, 230, 9], Denied(EOPNOTSUPP)), ("listxattr", [194, 232, 11], Denied(EOPNOTSUPP)),
    ("llistxattr", [195, 233, 12], Denied(EOPNOTSUPP)), ("removexattr", [197, 235, 14], Denied(EOPNOTSUPP)),
    ("lremovexattr", [198, 236, 15], Denied(EOPNOTSUPP)), ("fremovexattr", [199, 237, 16], Denied(EOPNOTSUPP)),
    ("ioctl", [16, 54, 29], Ioctl), ("inotify_add_watch", [254, 292, 27], Denied(EACCES)),
    ("fanotify_init", [300, 338, 262], Denied(EPERM)),
    // This would fill a disk between two measurements. The C library then writes zeros.
    ("fallocate", [285, 324, 47], Denied(EOPNOTSUPP)),

    // Other processes
    ("prlimit64", [302, 340, 261], Control), ("sched_setparam", [142, 154, 118], Control),
    ("sched_setscheduler", [144, 156, 119], Control), ("sched_setaffinity", [203, 241, 122], Control),
    ("sched_setattr", [314, 351, 274], Control),
    ("setpriority", [141, 97, 140], Prioritize(0)), ("ioprio_set", [251, 289, 30], Prioritize(1)),
    ("kill", [62, 37, 129], Signal), ("tkill", [200, 238, 130], Signal), ("tgkill", [234, 270, 131], Signal),
    ("rt_sigqueueinfo", [129, 178, 138], Signal), ("rt_tgsigqueueinfo", [297, 335, 240], Signal),
    ("ptrace", [101, 26, 117], Denied(EPERM)), ("process_vm_writev", [311, 348, 271], Denied(EPERM)),
    ("pidfd_open", [434, 434, 434], Signal), ("fcntl", [72, 55, 25], Fcntl), ("fcntl64", [NONE, 221, NONE], Fcntl),

    // Sockets. io_uring opens them without the system call.
    ("socket", [41, 359, 198], Socket), ("socketpair", [53, 360, 199], SocketPair),
    ("socketcall", [NONE, 102, NONE], Denied(EACCES)), ("io_uring_setup", [425, 425, 425], Denied(EACCES)),

    // System V objects, message queues and key rings, which all of a user's programs share
    ("shmget", [29, 395, 194], Denied(EACCES)), ("shmat", [30, 397, 196], Denied(EACCES)),
    ("shmctl", [31, 396, 195], Denied(EACCES)), ("semget", [64, 393, 190], Denied(EACCES)),
    ("semop", [65, NONE, 193], Denied(EACCES)), ("semctl", [66, 394, 191], Denied(EACCES)),
    ("semtimedop", [220, 420, 192], Denied(EACCES)), ("msgget", [68, 399, 186], Denied(EACCES)),
    ("msgsnd", [69, 400, 189], Denied(EACCES)), ("msgrcv", [70, 401, 188], Denied(EACCES)),
    ("msgctl", [71, 402, 187], Denied(EACCES)), ("ipc", [NONE, 117, NONE], Denied(EACCES)),
    ("mq_open", [240, 277, 180], Denied(EACCES)), ("mq_unlink", [241, 278, 181], Denied(EACCES)),
    ("add_key", [248, 286, 217], Denied(EACCES)), ("request_key", [249, 287, 218], Denied(EACCES)),
    ("keyctl", [250, 288, 219], Denied(EACCES)),

    // The kernel's own state
    ("syslog", [103, 103, 116], Denied(EPERM)), ("bpf", [321, 357, 280], Denied(EPERM)),
    ("perf_event_open", [298, 336, 241], Denied(EPERM)), ("unshare", [272, 310, 97], Denied(EPERM)),
    ("setns", [308, 346, 268], Denied(EPERM)),
];

/// The kernel's code for each architecture whose calls a process can make, and its column in [`CALLS`].
const ARCHITECTURES: &[(u32, usize)] = if cfg!(target_arch = "x86_64") {
    &[(0xc000_003e, 0), (0x4000_0003, 1)]
} else if cfg!(target_arch = "aarch64") {
    &[(0xc000_00b7, 2)]
} else if cfg!(target_arch = "riscv64") {
    &[(0xc000_00f3, 2)]
} else {
    &[]
};

impl Call {
    pub fn of(architecture: u32, number: u32) -> Option<Self> {
        let &(_, column) = ARCHITECTURES.iter().find(|&&(code, _)| code == architecture)?;
        CALLS.iter().find(|(_, numbers, _)| numbers[column] == number).map(|&(.., call)| call)
    }
}

/// What a filter must do.
#[derive(Clone, Copy, Default)]
pub(super) struct Filter {
    /// Whether the program is confined. If not, it is only traced.
    pub confines: bool,
    /// Whether every lookup of a path goes to the broker, and not only opening it.
    pub traces_lookups: bool,
    /// Whether the broker stands in for `/tmp` and `/dev/shm`.
    pub redirects_tmp: bool,
    /// Whether Landlock already keeps signals and local sockets from other programs.
    pub has_safe_signals: bool,
    pub has_safe_sockets: bool,
}

const ALLOW: u32 = libc::SECCOMP_RET_ALLOW;
const ASK: u32 = libc::SECCOMP_RET_USER_NOTIF;

fn fail(error: i32) -> u32 {
    libc::SECCOMP_RET_ERRNO | error.cast_unsigned()
}

/// The action to take if the masked bits of an argument have a value.
struct Case {
    argument: u32,
    mask: u32,
    value: u32,
    action: u32,
}

impl Filter {
    /// Puts this thread, and all that it starts, under the filter. Returns the file on which the broker listens.
    pub fn install(self) -> io::Result<OwnedFd> {
        // Once the broker has a call, only a fatal signal interrupts it.
        let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV;
        let listener = load(&self.program(), flags)?;
        #[allow(unsafe_code)]
        // SAFETY: with that flag the call returns a new file, which nothing else owns.
        Ok(unsafe { OwnedFd::from_raw_fd(listener) })
    }

    /// The first case that holds decides a call, and otherwise the second value does.
    fn decision(self, call: Call) -> (Vec<Case>, u32) {
        let masked = |argument, mask, value, action| Case { argument, mask, value, action };
        let equal = |argument, value: i32, action| masked(argument, u32::MAX, value.cast_unsigned(), action);
        let ask_if = |condition| (Vec::new(), if condition { ASK } else { ALLOW });
        // A datagram socket (type 2, or 3 for raw) could send to any local service.
        let datagram = masked(1, 0xe, 2, fail(EACCES));
        match call {
            Open(_) | Create => ask_if(true),
            Execute | Look(_) => ask_if(self.traces_lookups),
            Denied(ENOSYS) => (Vec::new(), fail(ENOSYS)),
            _ if !self.confines => ask_if(false),
            Link(_) | Unlink(_) => ask_if(self.redirects_tmp),
            ChangeMode(_) | ChangeOwner(_) | ChangeTimes | Prioritize(_) => ask_if(true),
            Signal | Fcntl if self.has_safe_signals => ask_if(false),
            Control | Signal => (vec![equal(0, 0, ALLOW)], ASK),
            // `F_SETOWN` and `F_SETOWN_EX` choose the process that a file signals.
            Fcntl => (vec![equal(1, 8, fail(EPERM)), equal(1, 15, fail(EPERM))], ALLOW),
            // Python's `multiprocessing` talks through local sockets.
            Socket if self.has_safe_sockets => (vec![datagram, equal(0, libc::AF_UNIX, ALLOW)], fail(EACCES)),
            Socket => (Vec::new(), fail(EACCES)),
            SocketPair => (vec![datagram], ALLOW),
            // The requests of type `T` serve terminals, pipes and sockets. Others can change a file's flags.
            Ioctl => (vec![masked(1, 0xff00, u32::from(b'T') << 8, ALLOW)], fail(ENOTTY)),
            Denied(error) => (Vec::new(), fail(error)),
        }
    }

    fn program(self) -> Vec<sock_filter> {
        // The places of the fields in the kernel's `seccomp_data`.
        let [number, architecture, arguments] = [0, 4, 16];
        let step = |code: u32, k, jt, jf| sock_filter { code: code as u16, jt, jf, k };
        let load = |offset| step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, offset, 0, 0);
        let unless_equal = |value, skip| step(libc::BPF_JMP | libc::BPF_JEQ, value, 0, skip);
        let give = |action| step(libc::BPF_RET, action, 0, 0);

        let mut program = Vec::new();
        for &(code, column) in ARCHITECTURES {
            let mut block = vec![
                load(number),
                step(libc::BPF_JMP | libc::BPF_JGE, FIRST_UNKNOWN, 0, 1),
                give(fail(ENOSYS)),
            ];
            for &(_, numbers, call) in CALLS.iter().filter(|(_, numbers, _)| numbers[column] != NONE) {
                let (cases, otherwise) = self.decision(call);
                if cases.is_empty() && otherwise == ALLOW {
                    continue;
                }
                block.push(unless_equal(numbers[column], 4 * cases.len() as u8 + 1));
                for Case { argument, mask, value, action } in cases {
                    let keep = step(libc::BPF_ALU | libc::BPF_AND, mask, 0, 0);
                    block.extend([
                        load(arguments + 8 * argument),
                        keep,
                        unless_equal(value, 1),
                        give(action),
                    ]);
                }
                block.push(give(otherwise));
            }
            block.push(give(ALLOW));
            let skip_block = step(libc::BPF_JMP | libc::BPF_JA, block.len() as u32, 0, 0);
            program.extend([load(architecture), step(libc::BPF_JMP | libc::BPF_JEQ, code, 1, 0), skip_block]);
            program.extend(block);
        }
        program.push(give(fail(ENOSYS)));
        program
    }

    /// Installs only the denials, on a system that has no broker.
    pub fn install_without_broker(self) -> io::Result<()> {
        let mut program = self.program();
        for step in program.iter_mut().filter(|step| u32::from(step.code) == libc::BPF_RET && step.k == ASK) {
            step.k = ALLOW;
        }
        load(&program, 0).map(drop)
    }
}

#[allow(unsafe_code)]
fn load(program: &[sock_filter], flags: libc::c_ulong) -> io::Result<i32> {
    if ARCHITECTURES.is_empty() {
        return Err(io::ErrorKind::Unsupported.into());
    }
    rustix::thread::set_no_new_privs(true)?;
    let program = libc::sock_fprog { len: program.len() as u16, filter: program.as_ptr().cast_mut() };
    // SAFETY: the program has the stated length, and the call only reads it.
    match unsafe {
        libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &raw const program)
    } {
        result @ 0.. => Ok(result as i32),
        _ => Err(io::Error::last_os_error()),
    }
}
