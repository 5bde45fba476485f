//! A worker in the page's sandbox, in the place of a driver's process.

use std::time::Duration;

use niblick_judge::embedded::Driver;
use niblick_referee::{End, Error, Execution, Usage};
use serde::Deserialize;

use crate::page::{self, Message};

struct Worker(u32);

#[derive(Deserialize)]
#[serde(tag = "end", rename_all = "lowercase")]
enum Reply {
    Exit { status: i32, stdout: String, stderr: String },
    Flood { limit: u64 },
    Timeout,
    Stopped,
}

pub fn start(name: &str, text: &str) -> Box<dyn Driver> {
    Box::new(Worker(page::ask(&Message::Start { name, text })))
}

impl Driver for Worker {
    fn call(&mut self, request: &str, limit: Duration) -> Result<Execution, Error> {
        let begin = page::now();
        let reply = page::ask(&Message::Call { driver: self.0, request, seconds: limit.as_secs_f64() });
        let usage = Usage { wall: page::now().saturating_sub(begin), ..Usage::default() };
        let run = Execution { usage, ..Execution::default() };
        match reply {
            Reply::Exit { status, stdout, stderr } => {
                let end = if status == 0 { End::Success } else { End::Status(status) };
                Ok(Execution { stdout: stdout.into(), stderr, end, ..run })
            }
            Reply::Flood { limit } => Ok(Execution { end: End::OutputLimit(limit), ..run }),
            Reply::Timeout => Ok(Execution { end: End::Timeout(limit), ..run }),
            Reply::Stopped => Err(Error::Stopped),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        page::tell(&Message::End(self.0));
    }
}
