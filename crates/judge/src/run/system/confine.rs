//! The sandbox: Landlock keeps writes in the scratch folder, and seccomp denies sockets.

use std::collections::BTreeMap;
use std::os::fd::{OwnedFd, RawFd};
use std::path::Path;
use std::{io, thread};

use landlock::{
    ABI, AccessFs, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope,
};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

/// The first version that can stop a file from being truncated.
const LANDLOCK: ABI = ABI::V3;

/// On x86-64 every system call has a second number, with this bit set.
const X32: i64 = 0x4000_0000;

pub(crate) fn missing_confinement() -> Vec<&'static str> {
    let mut missing = Vec::new();
    if ruleset().is_err() {
        missing.push("Landlock (ABI 3, Linux 6.2) is unavailable, so the answer can write to your files");
    }
    // A filter binds only its own thread, so it can be tried for real.
    if !matches!(thread::spawn(|| deny_sockets().is_ok()).join(), Ok(true)) {
        missing.push("seccomp is unavailable, so the answer can use the network");
    }
    missing
}

/// Denies sockets to this process and all that it starts, and returns the rules for each answer to [`enter`].
/// What the system lacks is left out: the referee has already said so, or refused.
pub(super) fn prepare(scratch: &Path) -> io::Result<Option<OwnedFd>> {
    rustix::thread::set_no_new_privs(true)?;
    let _ = deny_sockets();
    let Ok(ruleset) = ruleset() else { return Ok(None) };
    // A device made in the scratch folder would let root write to a disk.
    let devices = AccessFs::MakeBlock | AccessFs::MakeChar;
    let writable = [
        (scratch, AccessFs::from_write(LANDLOCK) & !devices),
        (Path::new("/dev/null"), AccessFs::WriteFile | AccessFs::Truncate),
    ];
    let ruleset = writable.into_iter().try_fold(ruleset, |ruleset, (path, access)| {
        let path = PathFd::new(path).map_err(io::Error::other)?;
        ruleset.add_rule(PathBeneath::new(path, access)).map_err(io::Error::other)
    })?;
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

fn ruleset() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_write(LANDLOCK))?
        // Since Linux 6.12 it can also keep the answer from signalling other processes.
        .set_compatibility(CompatLevel::BestEffort)
        .scope(Scope::Signal)?
        .create()
}

fn deny_sockets() -> Result<(), seccompiler::Error> {
    // Runtimes talk to their children through pairs of stream sockets, which reach nothing else. A pair of
    // datagram sockets (type 2, or 3 for raw) could send to any local service.
    let datagram = SeccompCondition::new(1, SeccompCmpArgLen::Dword, SeccompCmpOp::MaskedEq(0xe), 2)?;
    let calls = [
        (libc::SYS_socket, Vec::new()),
        (libc::SYS_socketpair, vec![SeccompRule::new(vec![datagram])?]),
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
