//! The shape of requests and answers: a JSON head, and then parts that hold files or arrays.
//!
//! Each is its length in four bytes, lowest first, then its bytes, then padding to a multiple of
//! four, so that the page can use an array where it lies.

use std::fmt::{self, Display};

use serde::Serialize;
use serde_json::Value;
use waystar::ErrorKind;

const MOST_PARTS: usize = 64;

pub type Result<T> = std::result::Result<T, Refusal>;

/// Why a request has no answer.
#[derive(Debug, Serialize)]
pub struct Refusal {
    message: String,
    /// The terrain that needs a cost, where that is the trouble.
    unpriced: Option<String>,
}

impl Refusal {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), unpriced: None }
    }
}

impl Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(formatter)
    }
}

impl From<waystar::Error> for Refusal {
    fn from(error: waystar::Error) -> Self {
        let terrain = error.subject().filter(|_| error.kind() == ErrorKind::UnpricedTerrain);
        Self { message: error.to_string(), unpriced: terrain.map(str::to_owned) }
    }
}

impl From<waystar_request::Error> for Refusal {
    fn from(error: waystar_request::Error) -> Self {
        match error {
            waystar_request::Error::Library(error) => error.into(),
            other => Self::new(other),
        }
    }
}

pub struct Answer {
    pub head: Value,
    parts: Vec<Vec<u8>>,
}

impl Answer {
    pub fn new(head: Value) -> Self {
        Self { head, parts: Vec::new() }
    }

    /// Adds a part, and gives the number by which the head can refer to it.
    pub fn attach(&mut self, part: Vec<u8>) -> usize {
        self.parts.push(part);
        self.parts.len() - 1
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for part in [self.head.to_string().into_bytes()].into_iter().chain(self.parts) {
            bytes.extend((part.len() as u32).to_le_bytes());
            bytes.extend(part);
            bytes.resize(bytes.len().next_multiple_of(4), 0);
        }
        bytes
    }
}

/// The head and the parts of a request.
pub fn split(mut rest: &[u8]) -> Result<(&[u8], Vec<&[u8]>)> {
    let mut next = || {
        let (length, after) = rest.split_first_chunk()?;
        let part = after.get(..u32::from_le_bytes(*length) as usize)?;
        rest = after.get(part.len().next_multiple_of(4)..)?;
        Some(part)
    };
    let head = next();
    let parts = std::iter::from_fn(next).take(MOST_PARTS).collect();
    match head {
        Some(head) if rest.is_empty() => Ok((head, parts)),
        _ => Err(Refusal::new(format!("the request is cut short, or has over {MOST_PARTS} parts"))),
    }
}
