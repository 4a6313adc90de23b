//! The command, run as a user would run it.

mod general;
#[cfg(unix)]
mod manual;
mod support;
