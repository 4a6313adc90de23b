//! What the content of a map's file does not say.

use waystar::grid::{Format, ReadOptions};

use crate::code::{Result, given, guard, make, waystar_code};
use crate::pointers::{Out, Text};

/// What the content of a map's file does not say. Every call takes NULL for the defaults.
pub struct waystar_reading(ReadOptions);

pub fn or_usual(reading: Option<&waystar_reading>) -> ReadOptions {
    reading.map(|it| it.0.clone()).unwrap_or_default()
}

fn change(
    reading: Option<&mut waystar_reading>,
    set: impl FnOnce(ReadOptions) -> Result<ReadOptions>,
) -> waystar_code {
    guard(|| {
        let reading = given(reading, "the reading")?;
        set(reading.0.clone()).map(|changed| reading.0 = changed)
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_reading_new(reading: Out<Option<Box<waystar_reading>>>) -> waystar_code {
    make(reading, || Ok(waystar_reading(ReadOptions::new())))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_reading_free(reading: Option<Box<waystar_reading>>) {
    drop(reading);
}

/// As the command names it, or NULL to tell it from the content.
#[unsafe(no_mangle)]
extern "C" fn waystar_reading_set_format(
    reading: Option<&mut waystar_reading>,
    name: Text,
) -> waystar_code {
    change(reading, |it| Ok(it.format(name.choice::<Format>()?)))
}

/// A table's first line is no data.
#[unsafe(no_mangle)]
extern "C" fn waystar_reading_skip_header(reading: Option<&mut waystar_reading>) -> waystar_code {
    change(reading, |it| Ok(it.header()))
}

/// A picture's walls are darker than this, from 0 to 1.
#[unsafe(no_mangle)]
extern "C" fn waystar_reading_set_threshold(
    reading: Option<&mut waystar_reading>,
    luminance: f64,
) -> waystar_code {
    change(reading, |it| Ok(it.threshold(luminance)))
}

/// A level's terrain comes from the layers that are added, or else from all.
#[unsafe(no_mangle)]
extern "C" fn waystar_reading_add_layer(
    reading: Option<&mut waystar_reading>,
    name: Text,
) -> waystar_code {
    change(reading, |it| Ok(it.layer(name.read("the name")?)))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_reading_add_wall_layer(
    reading: Option<&mut waystar_reading>,
    name: Text,
) -> waystar_code {
    change(reading, |it| Ok(it.wall_layer(name.read("the name")?)))
}

/// Of an LDtk project.
#[unsafe(no_mangle)]
extern "C" fn waystar_reading_set_level(
    reading: Option<&mut waystar_reading>,
    name: Text,
) -> waystar_code {
    change(reading, |it| Ok(it.level(name.read("the name")?)))
}
