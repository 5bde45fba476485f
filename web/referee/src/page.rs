//! The messages to the page, and its clock.

#![expect(unsafe_code, reason = "the page's functions are foreign")]

use std::ops::ControlFlow;
use std::time::Duration;

use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Reads a message, and gives the length of its reply once there is one.
    fn send(message: *const u8, length: usize) -> usize;

    /// Writes that reply.
    fn receive(reply: *mut u8);

    safe fn milliseconds() -> f64;
}

#[derive(Serialize)]
#[serde(tag = "kind", content = "body", rename_all = "camelCase")]
pub enum Message<'a> {
    Job,
    Start { name: &'a str, text: &'a str },
    StartScreen,
    Call { driver: u32, request: &'a str, seconds: f64 },
    End(u32),
    Progress { stage: &'a str, done: usize, bytes: Option<usize> },
    Tested { index: usize, reason: Option<&'a str> },
    Parse { source: &'a str, depth: usize },
    Done(serde_json::Value),
}

pub fn ask<T: DeserializeOwned>(message: &Message) -> T {
    let message = serde_json::to_vec(message).expect("a message is JSON");
    // SAFETY: the page reads only these bytes.
    let mut reply = vec![0; unsafe { send(message.as_ptr(), message.len()) }];
    // SAFETY: the page writes as many bytes as it has just said.
    unsafe { receive(reply.as_mut_ptr()) };
    serde_json::from_slice(&reply).expect("the page replies in kind")
}

pub fn tell(message: &Message) {
    ask::<IgnoredAny>(message);
}

pub fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

/// Tells how far a job has come. A break means that the visitor has pressed Stop.
pub fn progress(stage: &str, done: usize, bytes: Option<usize>) -> ControlFlow<()> {
    if ask(&Message::Progress { stage, done, bytes }) {
        ControlFlow::Continue(())
    } else {
        ControlFlow::Break(())
    }
}
