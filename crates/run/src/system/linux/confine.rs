//! Puts a supervisor under every layer of confinement that its programs inherit.

use std::os::fd::OwnedFd;
use std::path::Path;
use std::{fs, io};

use rustix::thread::{CapabilitySet, CapabilitySets};

use super::broker::{Broker, Trace};
use super::filter::Filter;
use super::{landlock, root};
use crate::system::{Sandbox, Setup};

/// Returns the Landlock rules, which each program enters by itself, so that it cannot reach its supervisor.
pub(super) fn prepare(setup: Setup) -> io::Result<Option<OwnedFd>> {
    let Some(trace) = setup.trace else { return Ok(None) };
    let trace = Trace::open(trace.as_ref())?;
    let filter = Filter { traces_lookups: setup.traces_lookups, ..Filter::default() };
    let Some(Sandbox { mut access, tmp, root, .. }) = setup.sandbox else {
        return Broker { access: None, tmp: None, trace }.start(filter).map(|()| None);
    };
    close_inherited_files();
    let mut redirected_tmp = None;
    match root.filter(|_| landlock::is_available()) {
        Some(root) => {
            root::enter(&access, Path::new(&root), Path::new(&tmp))?;
            access = access.map(root::moved);
            access.writable.extend(root::TEMPORARY.map(Into::into));
        }
        None => redirected_tmp = Some(fs::File::open(tmp)?.into()),
    }
    drop_privileges()?;

    let filter = Filter {
        confines: true,
        redirects_tmp: redirected_tmp.is_some(),
        has_safe_signals: landlock::guards_signals(),
        has_safe_sockets: landlock::guards_sockets(),
        ..filter
    };
    if !setup.has_broker {
        // The user has been warned. What the broker would open is allowed as a whole.
        access.readable = access.paths().cloned().chain(["/proc".into()]).collect();
        let _ = filter.install_without_broker();
        return landlock::rules(&access);
    }
    let rules = landlock::rules(&access)?;
    Broker { access: Some(access), tmp: redirected_tmp, trace }.start(filter)?;
    Ok(rules)
}

/// Keeps from the programs every file that the referee's own parent left open.
#[allow(unsafe_code)]
fn close_inherited_files() {
    // SAFETY: with this flag the call closes nothing now. It takes three integers and touches no memory.
    unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) };
}

/// Root keeps only the right to ignore a file's mode, since its tools and modules may belong to another user.
fn drop_privileges() -> io::Result<()> {
    rustix::thread::set_no_new_privs(true)?;
    let wanted = if rustix::process::geteuid().is_root() {
        CapabilitySet::DAC_OVERRIDE
    } else {
        CapabilitySet::empty()
    };
    let kept = rustix::thread::capabilities(None)?.permitted & wanted;
    let sets = CapabilitySets { effective: kept, permitted: kept, inheritable: CapabilitySet::empty() };
    Ok(rustix::thread::set_capabilities(None, sets)?)
}
