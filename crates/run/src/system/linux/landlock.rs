//! Landlock rules: a program reads and writes only below the listed paths.

use std::io;
use std::os::fd::{OwnedFd, RawFd};
use std::path::Path;

use landlock::{
    ABI, Access as _, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope,
};

use crate::sandbox::Access;

/// The first version that can stop a file from being truncated.
const VERSION: ABI = ABI::V3;

pub(super) fn is_available() -> bool {
    ruleset(false).is_ok()
}

/// Whether a program can be kept from other programs' local sockets, and so may have its own (ABI 9).
pub(super) fn guards_sockets() -> bool {
    ruleset(true).is_ok()
}

/// Whether a program can be kept from signalling other programs (Linux 6.12).
pub(super) fn guards_signals() -> bool {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement).scope(Scope::Signal).is_ok()
}

/// The rules for each program to [`enter`], unless the system has no Landlock.
pub(super) fn rules(access: &Access) -> io::Result<Option<OwnedFd>> {
    let sockets = guards_sockets();
    let Ok(mut ruleset) = ruleset(sockets) else { return Ok(None) };
    let writing = guarded(sockets) & !(AccessFs::MakeBlock | AccessFs::MakeChar);
    let readable = access.readable.iter().map(|path| (&**path, AccessFs::from_read(VERSION)));
    let writable = access.writable.iter().map(|path| (&**path, writing));
    let sinks =
        ["/dev/null", "/dev/zero"].map(|path| (Path::new(path), AccessFs::WriteFile | AccessFs::Truncate));
    for (path, rights) in readable.chain(writable).chain(sinks) {
        if let Ok(path) = PathFd::new(path) {
            ruleset = ruleset.add_rule(PathBeneath::new(path, rights)).map_err(io::Error::other)?;
        }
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
fn guarded(sockets: bool) -> BitFlags<AccessFs> {
    let files = AccessFs::from_all(VERSION);
    if sockets { files | AccessFs::ResolveUnix } else { files }
}

fn ruleset(sockets: bool) -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(guarded(sockets))?
        // Every kernel that guards named sockets also guards nameless ones.
        .set_compatibility(CompatLevel::BestEffort)
        .scope(Scope::Signal | Scope::AbstractUnixSocket)?
        .create()
}
