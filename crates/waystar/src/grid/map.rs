//! A grid together with what its file said about it.

use std::collections::HashSet;

use super::{Agent, Cell, Grid, Rules, Terrain};
use crate::search::named_choices;
use crate::{Error, ErrorKind};

named_choices! {
    /// A kind of map file.
    pub enum Format as "format" {
        /// The `.map` files of the Moving AI benchmarks.
        MovingAi = "movingai",
        /// Rows of `BOX`, `EMP`, `USR` and `END`.
        Words = "words",
        /// ASCII art, a character for each cell.
        Ascii = "ascii",
        /// A cost for each cell, as spreadsheets save it.
        Table = "table",
        /// An array of rows of costs, or the editor's file of cells, marks and rules.
        Json = "json",
        /// A PNG, PGM, JPEG, GIF or BMP picture whose dark pixels are walls.
        Image = "image",
        /// The YAML file of a ROS map server, which names a picture.
        Ros = "ros",
        /// An ESRI ASCII raster.
        Esri = "esri",
        /// A map of the Tiled editor, as TMX or JSON. It needs the cargo feature `levels`.
        Tiled = "tiled",
        /// A level of an LDtk project. It needs the cargo feature `levels`.
        Ldtk = "ldtk",
        /// One band of a GeoTIFF or a TIFF. It needs the cargo feature `geotiff`.
        GeoTiff = "geotiff",
        /// A NumPy array of costs, or of booleans that are true for a wall.
        Npy = "npy",
        /// A maze that is drawn with `+`, `-` and `|`. It is never told from its content.
        Rooms = "rooms",
    }
}

/// How the note on a level starts that says so, until the rules name a wall.
pub(super) const NO_WALLS: &str = "no tile of this level is a wall";
const MARK: Terrain = Terrain::named("mark").usually(1.0);

/// A [`Grid`] with the start and the goals that are marked on it.
///
/// ```
/// use waystar::grid::{Cell, Grid, Map};
///
/// let mut map = Map::new(Grid::new(3, 1)?);
/// map.set_start(Some(Cell::new(0, 0)))?;
/// map.set_goals([(2, 0)])?;
/// assert_eq!(map.to_ascii()?, "S.G\n");
/// # Ok::<(), waystar::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    grid: Grid,
    start: Option<Cell>,
    goals: Vec<Cell>,
    pub(crate) source: Source,
}

/// What only a file can tell.
#[derive(Clone, Debug, Default)]
pub(crate) struct Source {
    pub format: Option<Format>,
    pub notes: Vec<String>,
    /// Characters that stood for places, and whose cells are floor by now.
    pub marks: Vec<(char, Vec<Cell>)>,
    /// The line and column where each terrain that has no usual cost first stands.
    pub unpriced: Vec<(Terrain, usize, usize)>,
}

impl Map {
    /// A map with no marks.
    pub fn new(grid: Grid) -> Self {
        Self { grid, start: None, goals: Vec::new(), source: Source::default() }
    }

    /// The cells, with the file's rules and frame.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The grid, to edit it or give it other rules.
    pub fn grid_mut(&mut self) -> &mut Grid {
        &mut self.grid
    }

    /// [`Grid::set_rules`], with care for the marks. They stay floor under [`Rules::open`], and a
    /// rule that names the `S` or `G` of ASCII art applies to the cells that hold it.
    ///
    /// ```
    /// use waystar::grid::{Map, Rules};
    ///
    /// let mut map = Map::from_bytes(b"S==G\n....\n")?;
    /// map.set_rules(Rules::new().open('='))?;
    /// assert_eq!(map.grid().find_path((0, 0), (3, 0))?.cost(), Some(3.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn set_rules(&mut self, rules: Rules) -> Result<(), Error> {
        if rules.closes_other_terrains()
            || rules.terrain_costs().any(|(_, cost)| cost == f64::INFINITY)
        {
            self.source.notes.retain(|note| !note.starts_with(NO_WALLS));
        }
        self.grid.set_rules(rules);
        for (letter, mut cells) in [('S', Vec::from_iter(self.start)), ('G', self.goals.clone())] {
            cells.retain(|&cell| self.grid.terrain(cell) == Some(Terrain::FLOOR));
            let is_named = self.grid.rules().stated_cost(&letter.into()).is_some();
            if is_named && self.format() == Some(Format::Ascii) {
                cells.iter().try_for_each(|&cell| self.grid.set(cell, letter))?;
            } else {
                self.make_floor(&cells)?;
            }
        }
        Ok(())
    }

    /// Where the rules close all that they do not name, marked cells take a name that is open.
    fn make_floor(&mut self, cells: &[Cell]) -> Result<(), Error> {
        let (rules, mut floor) = (self.grid.rules(), Terrain::FLOOR);
        if rules.closes_other_terrains() && rules.stated_cost(&floor).is_none() && !cells.is_empty()
        {
            floor = MARK;
            self.grid.set_rules(rules.clone().open(MARK));
        }
        cells.iter().try_for_each(|&cell| self.grid.set(cell, floor))
    }

    /// Drops the marks and keeps the grid.
    pub fn into_grid(self) -> Grid {
        self.grid
    }

    /// The cell that is marked as the start.
    pub fn start(&self) -> Option<Cell> {
        self.start
    }

    /// Marks a cell of the grid as the start, or removes the mark.
    pub fn set_start(&mut self, start: Option<Cell>) -> Result<(), Error> {
        self.start = start.map(|cell| self.grid.shape().check(cell, "start")).transpose()?;
        Ok(())
    }

    /// The cells that are marked as goals. A path may end at any of them.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// Marks these cells of the grid, and no others, as goals.
    pub fn set_goals(
        &mut self,
        goals: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Result<(), Error> {
        let check = |goal| self.grid.shape().check(goal, "goal");
        self.goals = goals.into_iter().map(Into::into).map(check).collect::<Result<_, _>>()?;
        Ok(())
    }

    /// The format in which the map was read, if it was.
    pub fn format(&self) -> Option<Format> {
        self.source.format
    }

    /// Warnings for a person, about things in the file that may not mean what was intended. Where
    /// an option would settle it, a note names it as the command does, as in `--header`.
    pub fn notes(&self) -> &[String] {
        &self.source.notes
    }

    /// [`Grid::agent`] under the grid's own rules. If they leave a terrain without a cost, the
    /// error has the line and column where the file first holds it.
    ///
    /// ```
    /// let error = waystar::grid::Map::from_bytes(b"S..\n.~G\n")?.agent().err().unwrap();
    /// assert_eq!((error.line(), error.column(), error.subject()), (Some(2), Some(2), Some("~")));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn agent(&self) -> Result<Agent<'_>, Error> {
        self.grid.agent(self.grid.rules()).map_err(|error| self.locate(error))
    }

    pub(crate) fn locate(&self, error: Error) -> Error {
        let subject = error.subject().filter(|_| error.kind() == ErrorKind::UnpricedTerrain);
        let subject = subject.map(Terrain::from);
        match self.source.unpriced.iter().find(|(terrain, ..)| Some(*terrain) == subject) {
            Some(&(_, line, column)) => error.at_line(line).at_column(column),
            None => error,
        }
    }

    /// Takes a character of the map as a mark: returns the cells that hold it, row by row, and
    /// makes them floor. It is an error if there is none.
    ///
    /// ```
    /// use waystar::grid::{Cell, Map, Terrain};
    ///
    /// let mut map = Map::from_bytes(b"A.#\n#.B\n")?;
    /// assert_eq!(map.take_cells_holding('B')?, [Cell::new(2, 1)]);
    /// assert_eq!(map.grid().terrain((2, 1)), Some(Terrain::FLOOR));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn take_cells_holding(&mut self, character: char) -> Result<Vec<Cell>, Error> {
        if let Some((_, cells)) = self.source.marks.iter().find(|(mark, _)| *mark == character) {
            return Ok(cells.clone());
        }
        let wanted = Terrain::from(character);
        let holds = |cell: &Cell| self.grid.terrain(*cell).is_some_and(|t| t.is_called_as(&wanted));
        let mut cells: Vec<Cell> = self.grid.shape().whole().cells().filter(holds).collect();
        // The cells of other marks are floor by now, but held no dot in the file.
        let marked: HashSet<&Cell> =
            self.source.marks.iter().flat_map(|(_, cells)| cells).collect();
        cells.retain(|cell| !marked.contains(cell));
        if cells.is_empty() {
            let message = format!("no cell of the map holds {character:?}");
            return Err(Error::invalid(message).about(character));
        }
        self.make_floor(&cells)?;
        self.source.marks.push((character, cells.clone()));
        Ok(cells)
    }

    /// The cells and marks as ASCII art. It is an error if no character stands for some terrain,
    /// as with a cost of 2.5; a mark hides the terrain under it, and rules are left out.
    pub fn to_ascii(&self) -> Result<String, Error> {
        let mut marks: Vec<_> = self.start.iter().map(|&cell| (cell, 'S')).collect();
        marks.extend(self.goals.iter().map(|&cell| (cell, 'G')));
        marks.sort_by_key(|(cell, _)| (cell.y, cell.x));
        marks.dedup_by_key(|(cell, _)| *cell);
        let mut marks = marks.into_iter().peekable();

        let cells = &self.grid.cells;
        let mut art = String::with_capacity(cells.shape.nodes());
        let mut known = Vec::new();
        for cell in cells.shape.whole().cells() {
            let code = cells.code(cells.shape.node(cell));
            let mark = marks.next_if(|(marked, _)| *marked == cell).map(|(_, mark)| mark);
            let seen = || known.iter().find(|(other, _)| *other == code).map(|&(_, seen)| seen);
            art.push(match mark.or_else(seen) {
                Some(character) => character,
                None => {
                    let character = character_of(cells.decode(code), cell)?;
                    known.push((code, character));
                    character
                }
            });
            if cell.x as u32 == cells.shape.width - 1 {
                art.push('\n');
            }
        }
        Ok(art)
    }
}

/// The character that reads back with the same usual cost.
fn character_of(terrain: Terrain, cell: Cell) -> Result<char, Error> {
    let character = match terrain.usual_cost() {
        Some(f64::INFINITY) => Some('#'),
        Some(1.0) if terrain.name().is_some() => Some('.'),
        Some(cost) => cost.to_string().parse().ok(),
        None => terrain.to_string().parse().ok(),
    };
    character.filter(|c: &char| !matches!(c, 'S' | 'G' | ' ') && !c.is_control()).ok_or_else(|| {
        let message = format!("ASCII art has no character for {terrain}, which is at {cell}");
        Error::unsupported(message).about(terrain.to_string())
    })
}
