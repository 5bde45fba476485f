//! The `niblick` command.

fn main() {}
