//! What the content of a map's file does not say.

use waystar::grid::{Format, ReadOptions};

use crate::code::{Result, given, guard, make, waystar_code};
use crate::pointers::{Out, Text};

/// What the content of a map's file does not say. Every call takes NULL for the defaults.
pub struct waystar_read_options(ReadOptions);

pub fn or_usual(options: Option<&waystar_read_options>) -> ReadOptions {
    options.map(|it| it.0.clone()).unwrap_or_default()
}

fn change(
    options: Option<&mut waystar_read_options>,
    set: impl FnOnce(ReadOptions) -> Result<ReadOptions>,
) -> waystar_code {
    guard(|| {
        let options = given(options, "the options")?;
        set(options.0.clone()).map(|changed| options.0 = changed)
    })
}

#[unsafe(no_mangle)]
extern "C" fn waystar_read_options_new(
    options: Out<Option<Box<waystar_read_options>>>,
) -> waystar_code {
    make(options, || Ok(waystar_read_options(ReadOptions::new())))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_read_options_free(options: Option<Box<waystar_read_options>>) {
    drop(options);
}

/// As the command names it, or NULL to tell it from the content.
#[unsafe(no_mangle)]
extern "C" fn waystar_read_options_set_format(
    options: Option<&mut waystar_read_options>,
    name: Text,
) -> waystar_code {
    change(options, |it| Ok(it.format(name.choice::<Format>()?)))
}

/// A table's first line is no data.
#[unsafe(no_mangle)]
extern "C" fn waystar_read_options_set_header(
    options: Option<&mut waystar_read_options>,
) -> waystar_code {
    change(options, |it| Ok(it.header()))
}

/// A picture's walls are darker than this, from 0 to 1.
#[unsafe(no_mangle)]
extern "C" fn waystar_read_options_set_threshold(
    options: Option<&mut waystar_read_options>,
    luminance: f64,
) -> waystar_code {
    change(options, |it| Ok(it.threshold(luminance)))
}

/// A level's terrain comes from the layers that are added, or else from all.
#[unsafe(no_mangle)]
extern "C" fn waystar_read_options_add_layer(
    options: Option<&mut waystar_read_options>,
    name: Text,
) -> waystar_code {
    change(options, |it| Ok(it.layer(name.read("the name")?)))
}

#[unsafe(no_mangle)]
extern "C" fn waystar_read_options_add_wall_layer(
    options: Option<&mut waystar_read_options>,
    name: Text,
) -> waystar_code {
    change(options, |it| Ok(it.wall_layer(name.read("the name")?)))
}

/// Of an LDtk project.
#[unsafe(no_mangle)]
extern "C" fn waystar_read_options_set_level(
    options: Option<&mut waystar_read_options>,
    name: Text,
) -> waystar_code {
    change(options, |it| Ok(it.level(name.read("the name")?)))
}
