//! How values cross between Rust and JavaScript. `js/bridge.js` is the other half.
//!
//! Each side has a stack, on which the other builds values by calling it. All arguments have been
//! copied before an operation starts, and JavaScript catches what its callbacks throw. So no
//! exception unwinds through Rust, and a callback is free to call back in.

#![expect(unsafe_code, reason = "imports and exports are declared as unsafe")]

#[macro_use]
mod give;
mod failure;
mod handles;
mod places;
mod settings;
mod take;
mod value;

pub use failure::{Failure, Result};
#[cfg(feature = "editor")]
pub use give::host::milliseconds;
pub use give::{Function, Give, List, Name, give_record};
pub use handles::Kept;
pub use places::{Place, path};
pub use settings::Settings;
pub use value::Value;

/// Exports operations under `prefix.name`, if the feature is on.
macro_rules! export {
    ($feature:tt, $prefix:tt: $($name:ident),+ $(,)?) => {$(
        #[allow(dead_code, unsafe_code)]
        const _: () = {
            #[cfg_attr(feature = $feature, unsafe(export_name = concat!($prefix, ".", stringify!($name))))]
            extern "C" fn run() -> bool {
                $crate::bridge::run($name)
            }
        };
    )+};
}

/// Gives JavaScript the answer, or else the failure, and says which.
#[inline]
pub fn run<const N: usize, T: Give>(operation: impl FnOnce([Value; N]) -> Result<T>) -> bool {
    operation(take::last()).map(Give::give).map_err(Give::give).is_ok()
}
