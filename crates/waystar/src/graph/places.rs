//! A graph on a map: the node at a place, and the places along a path.

use std::fmt::Debug;
use std::hash::Hash;

use super::network::LARGEST_NUMBER;
use super::{Graph, Surface};
use crate::Error;

impl<Id: Clone + Eq + Hash + Debug> Graph<Id> {
    /// What the [coordinates](Self::coordinates) lie on: a plane, unless a file or
    /// [`set_surface`](Self::set_surface) said otherwise.
    pub fn surface(&self) -> Surface {
        self.network.surface()
    }

    /// Says what the coordinates lie on, until new ones are set. It changes which node is
    /// [nearest](Self::nearest_node), and no heuristic.
    ///
    /// ```
    /// use waystar::graph::{Graph, Surface};
    ///
    /// let mut graph = Graph::from_arcs([("Suva", "Apia", 1150)])?;
    /// graph.set_coordinates([("Suva", [178.4, -18.1]), ("Apia", [-171.8, -13.8])])?;
    /// assert_eq!(graph.nearest_node([-179.9, -17.0])?, "Apia");
    /// graph.set_surface(Surface::Sphere)?;
    /// assert_eq!(graph.nearest_node([-179.9, -17.0])?, "Suva");
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn set_surface(&mut self, surface: Surface) -> Result<(), Error> {
        let mut places = (0..).zip(self.places("a surface")?);
        if let Some((node, place)) = places.find(|(_, place)| !surface.holds(**place)) {
            let id = self.ids.id(node);
            return Err(Error::invalid(format!("node {id:?} is at {place:?}, {NO_DEGREES}")));
        }
        self.network.set_surface(surface);
        Ok(())
    }

    /// The node that is nearest to a place on the graph's [`surface`](Self::surface); of equally
    /// near ones, the first. The first call builds a spatial index, and later ones take a microsecond.
    ///
    /// ```
    /// let mut graph = waystar::graph::Graph::from_arcs([("a", "b", 5)])?;
    /// graph.set_coordinates([("a", [0.0, 0.0]), ("b", [3.0, 4.0])])?;
    /// assert_eq!(graph.nearest_node([2.0, 5.0])?, "b");
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn nearest_node(&self, place: [f64; 2]) -> Result<Id, Error> {
        self.places("finding the node at a place")?;
        if !place.iter().all(|value| value.abs() <= LARGEST_NUMBER) {
            let message =
                format!("the place {place:?} is not two numbers within ±{LARGEST_NUMBER:e}");
            return Err(Error::invalid(message));
        } else if !self.surface().holds(place) {
            return Err(Error::invalid(format!("the place is {place:?}, {NO_DEGREES}")));
        }
        Ok(self.ids.id(self.network.place_tree()?.nearest(place)))
    }

    /// The coordinates of each node of a path: the line to draw on a map.
    ///
    /// ```
    /// let mut graph = waystar::graph::Graph::from_arcs([("a", "b", 5)])?;
    /// graph.set_coordinates([("a", [0.0, 0.0]), ("b", [3.0, 4.0])])?;
    /// let outcome = graph.find_path("a", "b")?;
    /// assert_eq!(graph.coordinates_of(outcome.best_path())?, [[0.0, 0.0], [3.0, 4.0]]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn coordinates_of(&self, path: &[Id]) -> Result<Vec<[f64; 2]>, Error> {
        let places = self.places("the line of a path")?;
        let place = |id| match self.ids.resolve(id)? {
            Some(node) => Ok(places[node as usize]),
            None => Err(Error::invalid(format!("node {id:?} has no arcs, and so no coordinates"))),
        };
        path.iter().map(place).collect()
    }

    fn places(&self, user: &str) -> Result<&[[f64; 2]], Error> {
        self.coordinates().ok_or_else(|| {
            let message = format!("{user} needs coordinates, and this graph has none");
            Error::unsupported(message).about("coordinates")
        })
    }
}

const NO_DEGREES: &str = "which is not a longitude and then a latitude, in degrees";
