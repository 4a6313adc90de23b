//! Why a request has no answer.

use std::fmt;

/// Why a request has no answer. Each front end adds the remedy in its own words.
#[derive(Debug)]
pub enum Error {
    /// The library refused it.
    Library(waystar::Error),
    /// It asks for things that do not go together.
    Mix(String),
}

impl From<waystar::Error> for Error {
    fn from(error: waystar::Error) -> Self {
        Self::Library(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Library(error) => error.fmt(formatter),
            Self::Mix(message) => message.fmt(formatter),
        }
    }
}
