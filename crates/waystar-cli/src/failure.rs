//! Errors as the command tells them: where, what, and what to do about it.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::{files, output};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// Why a command gave up. It ends the process with exit status 2.
#[derive(Debug)]
pub struct Failure {
    message: String,
    remedy: Option<String>,
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), remedy: None }
    }

    /// Says what would be right, in terms of the command's flags.
    pub fn remedy(mut self, remedy: impl Display) -> Self {
        self.remedy = Some(remedy.to_string());
        self
    }

    /// Puts the flag or line at fault in front of the message.
    pub fn at(mut self, place: impl Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }

    /// Puts the file at fault in front of the message.
    pub fn in_file(self, path: &Path) -> Self {
        self.at(files::name(path))
    }

    pub fn report(&self) {
        output::tell(output::BAD, "error", &self.message);
        if let Some(remedy) = &self.remedy {
            output::tell(output::STRONG, " help", remedy);
        }
    }
}

impl From<waystar::Error> for Failure {
    fn from(error: waystar::Error) -> Self {
        Self::new(error)
    }
}

impl From<waystar_request::Error> for Failure {
    fn from(error: waystar_request::Error) -> Self {
        Self::new(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::new(error)
    }
}

/// [`Failure::at`] and [`Failure::in_file`] for results.
pub trait Context<T> {
    fn at(self, place: impl Display) -> Result<T>;
    fn in_file(self, path: &Path) -> Result<T>;
}

impl<T, E: Into<Failure>> Context<T> for Result<T, E> {
    fn at(self, place: impl Display) -> Result<T> {
        self.map_err(|error| error.into().at(place))
    }

    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(|error| error.into().in_file(path))
    }
}
