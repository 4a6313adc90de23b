//! Why an operation has no answer.

use waystar::{Error, ErrorKind};

use super::{Give, Name};

pub type Result<T = ()> = std::result::Result<T, Failure>;

pub enum Failure {
    Library(Error),
    /// A kind, and a message.
    Own(&'static str, String),
    /// A callback threw, and JavaScript has kept what.
    Thrown,
}

impl Failure {
    #[cold]
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::Own("invalid-input", message.into())
    }

    /// Adds the options that settle a terrain, which the library cannot know.
    pub fn unpriced(message: &str, terrain: &str) -> String {
        let is_number = terrain.parse::<f64>().is_ok();
        let literal =
            if is_number { terrain.replace("inf", "Infinity") } else { format!("{terrain:?}") };
        format!(
            "{message}; say which it is with {{ wall: {literal} }} or {{ cost: {{ {terrain:?}: 1 }} }}"
        )
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

impl From<waystar_request::Error> for Failure {
    fn from(error: waystar_request::Error) -> Self {
        match error {
            error if error.calls_for_smoothing() => Self::Own(
                "unsupported",
                format!("{error}; {{ smooth: true }} straightens a path over any terrain"),
            ),
            waystar_request::Error::Library(error) => error.into(),
            other => Self::Own("unsupported", other.to_string()),
        }
    }
}

impl Give for Failure {
    #[inline(never)]
    fn give(self) {
        match self {
            Self::Thrown => ().give(),
            Self::Own(kind, message) => record! { kind: Name(kind), message: message }.give(),
            Self::Library(error) => {
                let message = match (error.kind(), error.subject()) {
                    (ErrorKind::UnpricedTerrain, Some(terrain)) => {
                        Self::unpriced(&error.to_string(), terrain)
                    }
                    _ => error.to_string(),
                };
                record! {
                    kind: hyphenated(error.kind()),
                    message: message,
                    line: error.line(),
                    column: error.column(),
                    cell: error.cell(),
                    subject: error.subject().map(str::to_owned),
                }
                .give();
            }
        }
    }
}

/// `OutOfBounds` as `out-of-bounds`.
fn hyphenated(kind: ErrorKind) -> String {
    let mut name = String::new();
    for letter in format!("{kind:?}").chars() {
        name.extend((letter.is_ascii_uppercase() && !name.is_empty()).then_some('-'));
        name.push(letter.to_ascii_lowercase());
    }
    name
}
