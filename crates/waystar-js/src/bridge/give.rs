//! Building values on JavaScript's stack.

use waystar::IndexInfo;
use waystar::grid::{Cell, Point, Terrain};

use super::{Failure, Result, Value, take};

/// JavaScript only reads the memory that these point to, and copies it before it returns.
pub mod host {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn nothing();
        pub safe fn flag(flag: bool);
        pub safe fn number(number: f64);
        pub safe fn point(x: f64, y: f64);
        pub safe fn text(start: *const u8, length: usize);
        pub safe fn name(start: *const u8, length: usize);
        pub safe fn bytes(start: *const u8, length: usize);
        pub safe fn integers(start: *const i32, length: usize);
        pub safe fn numbers(start: *const f64, length: usize);
        pub safe fn list(length: usize);
        pub safe fn record(length: usize);
        pub safe fn call(function: u32) -> bool;
        #[cfg(feature = "editor")]
        pub safe fn milliseconds() -> f64;
    }
}

/// A value that has a form in JavaScript.
pub trait Give {
    fn give(self);
}

/// An object with these properties, whose values are worked out when it is given.
macro_rules! record {
    ($($key:ident: $value:expr),+ $(,)?) => {
        (move || {
            $(
                $crate::bridge::Give::give($crate::bridge::Name(stringify!($key)));
                $crate::bridge::Give::give($value);
            )+
            $crate::bridge::give_record([$(stringify!($key)),+].len());
        })
    };
}

/// Text that JavaScript decodes once, and then knows by its address.
pub struct Name(pub &'static str);

/// An array of all that an iterator gives.
pub struct List<Items>(pub Items);

/// A function of the caller's, for as long as the operation lasts.
#[derive(Clone, Copy)]
pub struct Function(pub(super) u32);

impl Function {
    pub fn call(self, argument: impl Give) -> Result<Value> {
        argument.give();
        if !host::call(self.0) {
            return Err(Failure::Thrown);
        }
        let [value] = take::last();
        Ok(value)
    }
}

/// Makes an object of so many names, each followed by its value.
pub fn give_record(length: usize) {
    host::record(length);
}

/// A closure gives whatever it builds, once its turn has come.
impl<Build: FnOnce()> Give for Build {
    fn give(self) {
        self();
    }
}

impl Give for () {
    fn give(self) {
        host::nothing();
    }
}

impl<T: Give> Give for Option<T> {
    fn give(self) {
        self.map_or_else(|| host::nothing(), Give::give);
    }
}

impl Give for bool {
    fn give(self) {
        host::flag(self);
    }
}

macro_rules! give_as_number {
    ($($number:ty),+) => {$(
        impl Give for $number {
            fn give(self) {
                host::number(self as f64);
            }
        }
    )+};
}

give_as_number!(u8, u32, u64, usize, i32, i64, f64);

impl Give for Name {
    fn give(self) {
        host::name(self.0.as_ptr(), self.0.len());
    }
}

impl Give for String {
    fn give(self) {
        host::text(self.as_ptr(), self.len());
    }
}

impl Give for Vec<u8> {
    fn give(self) {
        host::bytes(self.as_ptr(), self.len());
    }
}

impl Give for Vec<i32> {
    fn give(self) {
        host::integers(self.as_ptr(), self.len());
    }
}

impl Give for Vec<f64> {
    fn give(self) {
        host::numbers(self.as_ptr(), self.len());
    }
}

impl<Items: IntoIterator<Item: Give>> Give for List<Items> {
    fn give(self) {
        host::list(self.0.into_iter().fold(0, |length, item| {
            item.give();
            length + 1
        }));
    }
}

impl Give for [f64; 2] {
    fn give(self) {
        host::point(self[0], self[1]);
    }
}

impl Give for Cell {
    fn give(self) {
        host::point(self.x.into(), self.y.into());
    }
}

impl Give for Point {
    fn give(self) {
        host::point(self.x, self.y);
    }
}

impl Give for Terrain {
    fn give(self) {
        match self.name() {
            Some(name) => name.to_owned().give(),
            None => self.as_number().give(),
        }
    }
}

impl Give for IndexInfo {
    fn give(self) {
        let Self { kind, nodes, bytes, core_nodes, .. } = self;
        record! { kind: Name(kind), nodes: nodes, bytes: bytes, coreNodes: core_nodes }.give();
    }
}
