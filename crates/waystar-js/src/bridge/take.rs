//! The stack on which JavaScript builds the arguments of an operation.

use std::cell::RefCell;

use super::{Function, Give, Value};

thread_local! {
    static STACK: RefCell<Vec<Value>> = const { RefCell::new(Vec::new()) };
}

/// Holds the stack outside its cell, so that running out of memory leaves no borrow behind.
#[inline]
fn with_stack<T>(action: impl FnOnce(&mut Vec<Value>) -> T) -> T {
    let mut stack = STACK.take();
    let result = action(&mut stack);
    STACK.set(stack);
    result
}

#[inline(never)]
fn pop() -> Value {
    STACK.with_borrow_mut(Vec::pop).unwrap_or(Value::Nothing)
}

#[inline(never)]
fn push(value: Value) {
    with_stack(|stack| stack.push(value));
}

/// The values that were pushed last, in order.
pub fn last<const N: usize>() -> [Value; N] {
    let mut values = std::array::from_fn(|_| pop());
    values.reverse();
    values
}

#[unsafe(no_mangle)]
extern "C" fn begin() {
    std::panic::set_hook(Box::new(|panic| panic.to_string().give()));
}

#[unsafe(no_mangle)]
extern "C" fn height() -> usize {
    STACK.with_borrow(Vec::len)
}

#[unsafe(no_mangle)]
extern "C" fn cut_to(height: usize) {
    with_stack(|stack| stack.truncate(height));
}

#[unsafe(no_mangle)]
extern "C" fn push_nothing() {
    push(Value::Nothing);
}

#[unsafe(no_mangle)]
extern "C" fn push_flag(flag: bool) {
    push(Value::Flag(flag));
}

#[unsafe(no_mangle)]
extern "C" fn push_number(number: f64) {
    push(Value::Number(number));
}

#[unsafe(no_mangle)]
extern "C" fn push_point(x: f64, y: f64) {
    push(Value::Point([x, y]));
}

#[unsafe(no_mangle)]
extern "C" fn push_place(x: f64, y: f64, z: f64) {
    push(Value::Place([x, y, z]));
}

#[unsafe(no_mangle)]
extern "C" fn push_function(number: u32) {
    push(Value::Function(Function(number)));
}

/// Gives the place where JavaScript writes the array.
#[unsafe(no_mangle)]
extern "C" fn push_bytes(length: usize) -> *mut u8 {
    let mut bytes = vec![0; length];
    let place = bytes.as_mut_ptr();
    push(Value::Bytes(bytes));
    place
}

#[unsafe(no_mangle)]
extern "C" fn push_numbers(length: usize) -> *mut f64 {
    let mut numbers = vec![0.0; length];
    let place = numbers.as_mut_ptr();
    push(Value::Numbers(numbers));
    place
}

/// Of the bytes that were pushed last.
#[unsafe(no_mangle)]
extern "C" fn make_text() {
    if let Value::Bytes(bytes) = pop() {
        push(Value::Text(String::from_utf8(bytes).unwrap_or_default()));
    }
}

#[unsafe(no_mangle)]
extern "C" fn make_list(length: usize) {
    push(Value::List(with_stack(|stack| stack.drain(stack.len() - length..).collect())));
}

/// Of so many keys, each followed by its value.
#[unsafe(no_mangle)]
extern "C" fn make_record(length: usize) {
    let mut entries = Vec::from_iter((0..length).map(|_| last().into()));
    entries.reverse();
    push(Value::Record(entries));
}
