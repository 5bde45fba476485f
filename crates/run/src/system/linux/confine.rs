//! The sandbox: Landlock keeps writes in a few folders, and seccomp denies sockets.

use std::collections::BTreeMap;
use std::os::fd::{OwnedFd, RawFd};
use std::path::{Path, PathBuf};
use std::{io, thread};

use landlock::{
    ABI, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope,
};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

/// The first version that can stop a file from being truncated.
const LANDLOCK: ABI = ABI::V3;

/// On x86-64 every system call has a second number, with this bit set.
const X32: i64 = 0x4000_0000;

/// A sentence for each part of confinement that this system lacks.
pub fn missing_confinement() -> Vec<&'static str> {
    let mut missing = Vec::new();
    if !has_landlock() {
        missing.push("Landlock (ABI 3, Linux 6.2) is unavailable, so the answer can write to your files");
    }
    // A filter binds only its own thread, so it can be tried for real.
    if !matches!(thread::spawn(|| deny_sockets(false).is_ok()).join(), Ok(true)) {
        missing.push("seccomp is unavailable, so the answer can use the network");
    }
    missing
}

pub(super) fn has_landlock() -> bool {
    ruleset(false).is_ok()
}

/// Denies sockets to this process and all that it starts, and returns the rules for each answer to [`enter`].
/// What the system lacks is left out: the referee has already said so, or refused.
pub(super) fn prepare(writable: &[PathBuf], stand_ins: &[PathBuf]) -> io::Result<Option<OwnedFd>> {
    rustix::thread::set_no_new_privs(true)?;
    // Python's `multiprocessing` talks through local sockets, which are safe if they can reach no service.
    let local_sockets = ruleset(true).is_ok();
    let _ = deny_sockets(local_sockets);
    let Ok(mut ruleset) = ruleset(local_sockets) else { return Ok(None) };
    // A device made in the scratch folder would let root write to a disk.
    let access = guarded(local_sockets) & !(AccessFs::MakeBlock | AccessFs::MakeChar);
    let null = (Path::new("/dev/null"), AccessFs::WriteFile | AccessFs::Truncate);
    // Other programs' sockets show through the stand-ins.
    let stand_ins = stand_ins.iter().map(|folder| (folder.as_path(), access & !AccessFs::ResolveUnix));
    for (path, access) in
        writable.iter().map(|folder| (folder.as_path(), access)).chain(stand_ins).chain([null])
    {
        let path = PathFd::new(path).map_err(io::Error::other)?;
        ruleset = ruleset.add_rule(PathBeneath::new(path, access)).map_err(io::Error::other)?;
    }
    Ok(ruleset.into())
}

/// Puts the calling process under the rules. The crate's own way to do so allocates, which is not safe
/// between fork and exec.
#[allow(unsafe_code)]
pub(super) fn enter(rules: RawFd) -> io::Result<()> {
    // SAFETY: the call takes two integers and touches no memory.
    match unsafe { libc::syscall(libc::SYS_landlock_restrict_self, rules, 0) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// What programs may do only where a rule lets them.
fn guarded(local_sockets: bool) -> BitFlags<AccessFs> {
    let writing = AccessFs::from_write(LANDLOCK);
    if local_sockets { writing | AccessFs::ResolveUnix } else { writing }
}

fn ruleset(local_sockets: bool) -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(guarded(local_sockets))?
        // Since Linux 6.12 it can also keep a program from other processes' signals and nameless sockets. Every
        // kernel that guards named sockets can.
        .set_compatibility(CompatLevel::BestEffort)
        .scope(Scope::Signal | Scope::AbstractUnixSocket)?
        .create()
}

fn deny_sockets(but_local: bool) -> Result<(), seccompiler::Error> {
    let rule = |argument, test, value| {
        SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?])
    };
    // Runtimes talk to their children through pairs of stream sockets, which reach nothing else. A pair of
    // datagram sockets (type 2, or 3 for raw) could send to any local service.
    let datagram = rule(1, SeccompCmpOp::MaskedEq(0xe), 2)?;
    let not_local = rule(0, SeccompCmpOp::Ne, libc::AF_UNIX as u64)?;
    let calls = [
        (libc::SYS_socket, if but_local { vec![not_local, datagram.clone()] } else { Vec::new() }),
        (libc::SYS_socketpair, vec![datagram]),
        // io_uring opens sockets without the system call.
        (libc::SYS_io_uring_setup, Vec::new()),
    ];
    let mut rules = BTreeMap::new();
    for (call, conditions) in calls {
        #[allow(clippy::useless_conversion, reason = "the numbers have 32 bits on some targets")]
        let call = i64::from(call);
        rules.extend([(call | X32, conditions.clone()), (call, conditions)]);
    }
    let denied = SeccompAction::Errno(libc::EACCES.cast_unsigned());
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, denied, std::env::consts::ARCH.try_into()?)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
}
