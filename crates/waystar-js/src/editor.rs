//! The editor's engine, for the playground's workers.

use std::sync::LazyLock;
use std::time::Duration;

use waystar_editor::Engine;

use crate::bridge::{Give, Result, Value, milliseconds};

export!("editor", "editor": answer);

static ENGINE: LazyLock<Engine> =
    LazyLock::new(|| Engine::new(None, || Duration::from_secs_f64(milliseconds() / 1e3)));

/// A worker hears nothing while it searches, so the page stops a search by ending the worker.
fn answer([request]: [Value; 1]) -> Result<impl Give> {
    Ok(ENGINE.answer(&request.bytes("the request")?, || false))
}
