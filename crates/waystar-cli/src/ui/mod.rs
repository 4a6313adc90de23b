//! `waystar ui`: the visual editor.

mod server;

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Instant;

use clap::Args;
use waystar::grid::Map;
use waystar_editor::{Engine, OpenedMap};

use crate::exit::Exit;
use crate::failure::{Context, Failure, Result};
use crate::files;
use crate::grid::level::ReadFlags;
use crate::output::{self, STRONG, Stdout};
use server::Server;

static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);

const AFTER_HELP: &str = "\
Examples:
  waystar ui
  waystar ui examples/maps/keep.txt --port 8080 --no-open";

/// Draw a map in the browser and watch the search
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Command {
    /// A map to start with, or - for standard input
    map: Option<PathBuf>,

    #[command(flatten)]
    reading: ReadFlags,

    /// The port to listen on, for this computer only [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let map = self.map.as_deref().map(|path| load(path, &self.reading)).transpose()?;
        let port = self.port.unwrap_or(0);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
            Failure::new(format!("cannot listen on port {port}: {}", error.kind()))
                .remedy("name another with --port, or leave --port out to take a free one")
        })?;
        let address = format!("http://{}/", listener.local_addr()?);
        let server = Server::start(listener, Engine::new(map, || STARTED.elapsed()))?;

        let mut out = Stdout::for_people();
        writeln!(out, "The editor is at {STRONG}{address}{STRONG:#}\nPress Ctrl-C to stop it.")?;
        out.flush()?;
        if !self.no_open && open::that_detached(&address).is_err() {
            output::note("no browser could be started; open the address in one yourself");
        }
        server.run_until_interrupted()?;
        Ok(Exit::Success)
    }
}

fn load(path: &Path, reading: &ReadFlags) -> Result<OpenedMap> {
    let bytes = files::read(path)?;
    let folder = path.parent().unwrap_or(path);
    let picture = |image: &Path| files::read_picture(&folder.join(image));
    let map = Map::from_bytes_with(&bytes, &reading.options(), picture);
    let map = map.map_err(|error| reading.explain(error)).in_file(path)?;
    let name = path.file_name().filter(|_| !files::is_standard_input(path));
    let name = name.map_or("map".into(), |name| name.to_string_lossy());
    OpenedMap::new(&name, &map, &bytes).map_err(Failure::new).in_file(path)
}
