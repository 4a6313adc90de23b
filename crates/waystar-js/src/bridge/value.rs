//! A copy of a JavaScript value, and reading it as what an operation needs.

use std::fmt;
use std::str::FromStr;

use waystar::grid::Terrain;

use super::{Failure, Function, Result};

pub enum Value {
    /// `undefined` or `null`.
    Nothing,
    Flag(bool),
    Number(f64),
    /// Two numbers in an array, or an object with the numbers `x` and `y`.
    Point([f64; 2]),
    /// An object that has a number `z` too, as a game's sprites do.
    Place([f64; 3]),
    Text(String),
    Bytes(Vec<u8>),
    /// Any other typed array.
    Numbers(Vec<f64>),
    /// Any other iterable.
    List(Vec<Value>),
    /// An object or a `Map`.
    Record(Vec<(Value, Value)>),
    Function(Function),
}

/// Each of these takes the name that an error gives to the value.
impl Value {
    #[cold]
    pub fn wrong(&self, name: &str, expected: &str) -> Failure {
        Failure::invalid(format!("{name} must be {expected}, not {self}"))
    }

    pub fn flag(self, name: &str) -> Result<bool> {
        let Self::Flag(flag) = self else { return Err(self.wrong(name, "true or false")) };
        Ok(flag)
    }

    pub fn number(self, name: &str) -> Result<f64> {
        let Self::Number(number) = self else { return Err(self.wrong(name, "a number")) };
        Ok(number)
    }

    /// Infinity is the greatest.
    pub fn count(self, name: &str) -> Result<u64> {
        match self {
            Self::Number(number) if number >= 0.0 && number.trunc() == number => Ok(number as u64),
            _ => Err(self.wrong(name, "a whole number that is not negative")),
        }
    }

    pub fn size(self, name: &str) -> Result<u32> {
        Ok(self.count(name)?.try_into().unwrap_or(u32::MAX))
    }

    pub fn text(self, name: &str) -> Result<String> {
        let Self::Text(text) = self else { return Err(self.wrong(name, "a string")) };
        Ok(text)
    }

    pub fn choice<T: FromStr<Err = waystar::Error>>(self, name: &str) -> Result<T> {
        Ok(self.text(name)?.parse()?)
    }

    pub fn bytes(self, name: &str) -> Result<Vec<u8>> {
        match self {
            Self::Bytes(bytes) => Ok(bytes),
            Self::Text(text) => Ok(text.into_bytes()),
            _ => Err(self.wrong(name, "a Uint8Array, an ArrayBuffer or a string")),
        }
    }

    pub fn function(self, name: &str) -> Result<Function> {
        let Self::Function(function) = self else { return Err(self.wrong(name, "a function")) };
        Ok(function)
    }

    pub fn list(self, name: &str) -> Result<Vec<Self>> {
        Ok(match self {
            Self::List(items) => items,
            Self::Point(_) | Self::Bytes(_) | Self::Numbers(_) => {
                self.numbers(name)?.into_iter().map(Self::Number).collect()
            }
            _ => return Err(self.wrong(name, "an array")),
        })
    }

    pub fn numbers(self, name: &str) -> Result<Vec<f64>> {
        match self {
            Self::Numbers(numbers) => Ok(numbers),
            Self::Point(pair) => Ok(pair.into()),
            Self::Bytes(bytes) => Ok(bytes.into_iter().map(f64::from).collect()),
            Self::List(items) => {
                let name = &format!("each of {name}");
                items.into_iter().map(|item| item.number(name)).collect()
            }
            _ => Err(self.wrong(name, "an array of numbers")),
        }
    }

    pub fn integers<T: TryFrom<i64>>(self, name: &str) -> Result<Vec<T>> {
        let narrowed = |number: f64| {
            let whole = T::try_from(number as i64).ok().filter(|_| number.trunc() == number);
            whole.ok_or_else(|| Self::Number(number).wrong(name, "small whole numbers"))
        };
        self.numbers(name)?.into_iter().map(narrowed).collect()
    }

    pub fn entries(self, name: &str) -> Result<Vec<(Self, Self)>> {
        let Self::Record(entries) = self else { return Err(self.wrong(name, "an object")) };
        Ok(entries)
    }

    pub fn terrain(self, name: &str) -> Result<Terrain> {
        match self {
            Self::Number(number) => Ok(Terrain::number(number)),
            Self::Text(text) => Ok(text.as_str().into()),
            _ => Err(self.wrong(name, "a number or a name")),
        }
    }

    /// One, or several.
    pub fn terrains(self, name: &str) -> Result<Vec<Terrain>> {
        match self {
            Self::Number(_) | Self::Text(_) => Ok(vec![self.terrain(name)?]),
            _ => self.list(name)?.into_iter().map(|item| item.terrain(name)).collect(),
        }
    }

    pub fn pair(self, name: &str) -> Result<[f64; 2]> {
        let Self::Point(pair) = self else { return Err(self.wrong(name, "two numbers")) };
        Ok(pair)
    }

    pub fn point(self, name: &str) -> Result<[f64; 2]> {
        match self {
            Self::Point(point) => Ok(point),
            Self::Place([x, y, _]) => Ok([x, y]),
            Self::Numbers(numbers) if numbers.len() == 2 => Ok([numbers[0], numbers[1]]),
            _ => Err(self.wrong(name, "[x, y] or { x, y }")),
        }
    }

    pub fn triple(self, name: &str) -> Result<[f64; 3]> {
        match self {
            Self::Place(place) => Ok(place),
            Self::List(ref items) if items.len() == 3 => self.exactly(name),
            Self::Numbers(ref numbers) if numbers.len() == 3 => self.exactly(name),
            _ => Err(self.wrong(name, "[x, y, z] or { x, y, z }")),
        }
    }

    pub fn exactly<const N: usize>(self, name: &str) -> Result<[f64; N]> {
        let numbers = self.numbers(name)?.try_into();
        numbers.map_err(|given| Self::Numbers(given).wrong(name, &format!("{N} numbers")))
    }

    /// One, or several.
    pub fn texts(self, name: &str) -> Result<Vec<String>> {
        match self {
            Self::Text(text) => Ok(vec![text]),
            _ => self.list(name)?.into_iter().map(|item| item.text(name)).collect(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => formatter.write_str("undefined"),
            Self::Flag(flag) => flag.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::Point([x, y]) => write!(formatter, "[{x}, {y}]"),
            Self::Place([x, y, z]) => write!(formatter, "[{x}, {y}, {z}]"),
            Self::Text(text) => write!(formatter, "\"{text:.40}\""),
            Self::Bytes(bytes) => write!(formatter, "{} bytes", bytes.len()),
            Self::Numbers(numbers) => write!(formatter, "{} numbers", numbers.len()),
            Self::List(items) if items.len() <= 3 => {
                let items = Vec::from_iter(items.iter().map(Self::to_string));
                write!(formatter, "[{}]", items.join(", "))
            }
            Self::List(items) => write!(formatter, "an array of {}", items.len()),
            Self::Record(_) => formatter.write_str("an object"),
            Self::Function(_) => formatter.write_str("a function"),
        }
    }
}
