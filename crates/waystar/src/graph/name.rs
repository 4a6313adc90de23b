//! The ids that files give to nodes, and the types that can stand for them.

use std::convert::Infallible;
use std::fmt;
use std::hash::Hash;
use std::str::FromStr;
use std::sync::Arc;

/// A node's id as a file spells it. Cloning one allocates nothing.
///
/// Two names are equal when their text is, so `7` and `07` are different nodes.
///
/// ```
/// use waystar::graph::Name;
///
/// assert_eq!(Name::from("7"), Name::from(7));
/// assert_eq!(Name::from("Porto").to_string(), "Porto");
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Name(Spelling);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Spelling {
    /// For any text that is exactly how this number prints.
    Number(i64),
    Text(Arc<str>),
}

impl Name {
    /// The number, if the name is a whole one in its plain spelling.
    #[inline]
    pub fn as_number(&self) -> Option<i64> {
        match self.0 {
            Spelling::Number(number) => Some(number),
            Spelling::Text(_) => None,
        }
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        let is_plain =
            matches!(text.as_bytes(), [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]);
        let number = is_plain.then(|| text.parse().ok()).flatten();
        Self(number.map_or_else(|| Spelling::Text(text.into()), Spelling::Number))
    }
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<i64> for Name {
    #[inline]
    fn from(number: i64) -> Self {
        Self(Spelling::Number(number))
    }
}

impl FromStr for Name {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.into())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Spelling::Number(number) => fmt::Display::fmt(number, formatter),
            Spelling::Text(text) => formatter.pad(text),
        }
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Spelling::Number(number) => fmt::Debug::fmt(number, formatter),
            Spelling::Text(text) => fmt::Debug::fmt(text, formatter),
        }
    }
}

/// The types of id that a saved graph can have: [`Name`], `String` and the usual integers.
///
/// A file does not record which one it was saved from, and loads as any that its ids fit.
pub trait StoredId: Clone + Eq + Hash + fmt::Debug + fmt::Display + FromStr + Numeral {}

/// Ids that can count. It is out of users' reach, and so seals [`StoredId`].
#[doc(hidden)]
#[expect(unnameable_types, reason = "that is what seals `StoredId`")]
pub trait Numeral: Sized {
    fn from_number(number: u32) -> Self;
    fn to_number(&self) -> Option<u32>;
}

impl StoredId for Name {}

impl Numeral for Name {
    #[inline]
    fn from_number(number: u32) -> Self {
        i64::from(number).into()
    }

    fn to_number(&self) -> Option<u32> {
        self.as_number()?.try_into().ok()
    }
}

impl StoredId for String {}

impl Numeral for String {
    fn from_number(number: u32) -> Self {
        number.to_string()
    }

    fn to_number(&self) -> Option<u32> {
        Name::from(self.as_str()).to_number()
    }
}

macro_rules! integer_ids {
    ($($type:ty),*) => {$(
        impl StoredId for $type {}

        impl Numeral for $type {
            #[inline]
            fn from_number(number: u32) -> Self {
                // Counted ids end at 2²⁸, so they fit.
                number as Self
            }

            fn to_number(&self) -> Option<u32> {
                (*self).try_into().ok()
            }
        }
    )*};
}
integer_ids!(u32, u64, usize, i32, i64);
