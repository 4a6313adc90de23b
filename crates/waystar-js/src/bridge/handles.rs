//! The objects that JavaScript holds by number.

use std::any::Any;
use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use super::{Failure, Give, Result, Value};

#[derive(Default)]
struct Table {
    objects: Vec<Option<Rc<dyn Any>>>,
    free: Vec<usize>,
}

thread_local! {
    static TABLE: RefCell<Table> = RefCell::default();
}

/// An object that JavaScript will hold from now on.
pub struct Kept<T>(pub T);

impl<T: 'static> Give for Kept<T> {
    fn give(self) {
        keep(Rc::new(RefCell::new(self.0))).give();
    }
}

fn keep(object: Rc<dyn Any>) -> usize {
    TABLE.with_borrow_mut(|table| {
        let number = table.free.pop().unwrap_or_else(|| {
            table.objects.push(None);
            table.objects.len() - 1
        });
        table.objects[number] = Some(object);
        number
    })
}

#[unsafe(no_mangle)]
extern "C" fn release(number: usize) {
    TABLE.with_borrow_mut(|table| {
        table.free.push(number);
        table.objects[number].take()
    });
}

/// Keeps its object alive, even if a callback disposes of it.
pub struct Handle<T>(Rc<RefCell<T>>);

impl Value {
    pub fn handle<T: 'static>(&self) -> Result<Handle<T>> {
        let object = self.object().and_then(|object| object.downcast().ok());
        object.map(Handle).ok_or_else(|| Failure::invalid("this object has been disposed of"))
    }

    fn object(&self) -> Option<Rc<dyn Any>> {
        let &Self::Number(number) = self else { return None };
        TABLE.with_borrow(|table| table.objects.get(number as usize)?.clone())
    }
}

impl<T> Handle<T> {
    pub fn read(&self) -> Result<Ref<'_, T>> {
        self.0.try_borrow().map_err(|_| in_use())
    }

    pub fn write(&self) -> Result<RefMut<'_, T>> {
        self.0.try_borrow_mut().map_err(|_| in_use())
    }
}

fn in_use() -> Failure {
    Failure::invalid(
        "this object is in use by a call that has not ended: a callback cannot change what is \
         being searched, and an object whose call ran out of memory must be made again",
    )
}
