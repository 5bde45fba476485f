//! The referee as WebAssembly, for the playground. `web/src/judge/referee.ts` is the other side.
//!
//! The referee's loop waits for each call of a function, and a browser cannot wait. So the build lets this module
//! be suspended inside [`page::ask`] (Binaryen's Asyncify), which wasm-bindgen's glue does not allow. All that
//! crosses is JSON, through that one function.

#![cfg(target_family = "wasm")]

mod driver;
mod golf;
mod job;
mod page;
mod trial;

use page::Message;

/// Does one job, which it asks the page for.
#[expect(unsafe_code, reason = "nothing else in the module has this name")]
#[unsafe(no_mangle)]
pub extern "C" fn work() {
    page::tell(&Message::Done(page::ask::<job::Job>(&Message::Job).run()));
}
