//! Maps and volumes from files, generated maps, and rasters.

use std::io;
use std::path::Path;

use waystar::grid::{Cell, Format, Grid, Map, ReadOptions, generate};
use waystar::voxel::Volume;
use waystar_request::With;

use crate::bridge::{Failure, Give, List, Name, Result, Settings, Value};
use crate::{grid, voxel};

export!("others", "files": read_map, read_volume, generate_map, to_raster);

fn reading(settings: &mut Settings) -> Result<ReadOptions> {
    let mut options = ReadOptions::new()
        .format(settings.take("format", Value::choice::<Format>)?)
        .when(settings.flag("header")?, ReadOptions::header)
        .with(settings.take("threshold", Value::number)?, ReadOptions::threshold)
        .with(settings.take("level", Value::text)?, ReadOptions::level);
    let mut names = |name| settings.take(name, Value::texts).map(|it| it.into_iter().flatten());
    options = names("layers")?.fold(options, ReadOptions::layer);
    Ok(names("wallLayers")?.fold(options, ReadOptions::wall_layer))
}

fn read_map([bytes, settings]: [Value; 2]) -> Result<impl Give> {
    let mut settings = Settings::new(settings)?;
    let files = settings.take("files", Value::entries)?.into_iter().flatten();
    let files =
        files.map(|(name, bytes)| Ok((name.text("a file's name")?, bytes.bytes("a file")?)));
    let files = files.collect::<Result<Vec<_>>>()?;
    let open = |wanted: &Path| {
        let found =
            files.iter().find(|(name, _)| Path::new(name).file_name() == wanted.file_name());
        let missing = || io::Error::other("give its bytes by name, in the option files");
        found.map(|(_, bytes)| bytes.clone()).ok_or_else(missing)
    };
    finish(
        Map::from_bytes_with(&bytes.bytes("the map")?, &reading(&mut settings)?, open)?,
        settings,
    )
}

fn read_volume([bytes, settings]: [Value; 2]) -> Result<impl Give> {
    let mut settings = Settings::new(settings)?;
    let volume = Volume::from_bytes_with(&bytes.bytes("the volume")?, &reading(&mut settings)?)?;
    let (start, goals, notes) = (volume.start(), volume.goals(), volume.notes().to_vec());
    let volume = voxel::finish(volume, settings)?;
    Ok(record! { start: start, goals: List(goals), notes: List(notes), volume: volume })
}

fn generate_map([kind, width, height, settings]: [Value; 4]) -> Result<impl Give> {
    let mut settings = Settings::new(settings)?;
    let seed = settings.take("seed", Value::count)?.unwrap_or(0);
    let (width, height) = (width.size("the width")?, height.size("the height")?);
    finish(generate(kind.choice("the kind")?, width, height, seed)?, settings)
}

fn finish(mut map: Map, settings: Settings) -> Result<impl Give> {
    grid::settle(map.grid_mut(), settings)?;
    map.agent()?;
    Ok(record! {
        start: map.start(),
        goals: List(map.goals().iter().copied()),
        format: map.format().map(|format| Name(format.name())),
        notes: List(map.notes().iter().cloned()),
        grid: grid::made(map.into_grid()),
    })
}

fn to_raster([grid, values, format]: [Value; 3]) -> Result<impl Give> {
    let (grid, values) = (grid.handle::<Grid>()?, values.numbers("the values")?);
    let grid = grid.read()?;
    let (width, cells) = (grid.width() as usize, (grid.width() * grid.height()) as usize);
    if values.len() != cells {
        return Err(Failure::invalid(format!(
            "this grid needs {cells} values, not {}",
            values.len()
        )));
    }
    let value = |Cell { x, y }| Some(values[y as usize * width + x as usize]);
    Ok(grid.to_raster(format.choice("the format")?, value)?)
}
