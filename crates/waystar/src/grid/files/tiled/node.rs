//! Tiled's XML and JSON as one kind of tree, so that one reader serves both.
//!
//! In JSON, a field with a plain value is an attribute. An object is a child that is named for its
//! field, and so is each object in an array.

use std::fmt;
use std::str::FromStr;

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::Error;
use crate::grid::files::editor::json_error;
use crate::text::{position, quoted};

/// As in the JSON library. Walking and dropping the tree take stack for each level.
const DEEPEST: usize = 128;

#[derive(Default)]
pub(super) struct Node {
    pub name: String,
    pub children: Vec<Node>,
    pub text: String,
    /// The tiles of a JSON array, or of `<tile gid>` elements.
    pub tiles: Vec<u32>,
    attributes: Vec<(String, String)>,
    /// Known in XML only.
    line: Option<usize>,
}

impl Node {
    /// The root of a document, which must be a map, a tileset or a template as `kind` says.
    pub(super) fn parse(text: &str, kind: &str) -> Result<Self, Error> {
        let is_json = text.trim_start().starts_with('{');
        let root = if is_json { from_json(text)? } else { from_xml(text)? };
        match if is_json { root.get("type").unwrap_or(kind) } else { &root.name } {
            found if found == kind => Ok(root),
            found => Err(root.fault(format!("expected a Tiled {kind}, found {}", quoted(found)))),
        }
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == key).map(|(_, value)| &**value)
    }

    pub(super) fn number<T: FromStr>(&self, key: &str) -> Result<Option<T>, Error> {
        let parse = |text: &str| {
            let fault =
                || format!("{key} is {}, which is not a number that fits there", quoted(text));
            text.trim().parse().map_err(|_| self.fault(fault()))
        };
        self.get(key).map(parse).transpose()
    }

    pub(super) fn required<T: FromStr>(&self, key: &str) -> Result<T, Error> {
        self.number(key)?.ok_or_else(|| self.fault(format!("{} has no {key}", self.title())))
    }

    /// Two lengths in pixels, which are 0 unless given.
    pub(super) fn pair(&self, keys: [&str; 2]) -> Result<[f64; 2], Error> {
        Ok([self.number(keys[0])?.unwrap_or(0.0), self.number(keys[1])?.unwrap_or(0.0)])
    }

    /// The children of a name, which JSON puts in the plural.
    pub(super) fn all(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        let is_named = move |it: &&Self| matches!(it.name.strip_prefix(name), Some("" | "s"));
        self.children.iter().filter(is_named)
    }

    /// A custom property, in any letter case.
    pub(super) fn property(&self, name: &str) -> Option<&str> {
        self.all("properties").find_map(|properties| {
            let is_named =
                |it: &&Self| it.get("name").is_some_and(|it| it.eq_ignore_ascii_case(name));
            match properties.children.iter().chain([properties]).find(is_named) {
                Some(property) => Some(property.get("value").unwrap_or(&property.text)),
                None => properties.plain_property(name),
            }
        })
    }

    /// Before Tiled 1.2, the properties in JSON were the fields of one object.
    pub(super) fn plain_property(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        found.map(|(_, value)| &**value)
    }

    pub(super) fn fault(&self, message: String) -> Error {
        self.line.into_iter().fold(Error::malformed(message), Error::at_line)
    }

    fn title(&self) -> String {
        match (self.name.trim_end_matches('s'), self.get("name")) {
            ("", _) => "the file".to_owned(),
            (kind, Some(name)) => format!("the {kind} {}", quoted(name)),
            (kind, None) => format!("the {kind}"),
        }
    }
}

fn from_xml(text: &str) -> Result<Node, Error> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let broken = |cause: &dyn fmt::Display, offset: u64| {
        let offset = (0..=offset as usize).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let (line, column) = position(text, offset);
        Error::malformed(format!("the XML is broken: {cause}")).at_line(line).at_column(column)
    };
    let (mut open, mut line, mut counted) = (Vec::<Node>::new(), 1, 0);
    loop {
        let offset = reader.buffer_position();
        let event = reader.read_event().map_err(|cause| broken(&cause, reader.error_position()))?;
        let passed = text.as_bytes().get(counted..offset as usize).unwrap_or_default();
        (line, counted) = (line + memchr::memchr_iter(b'\n', passed).count(), offset as usize);
        match (event, &mut open[..]) {
            (Event::Start(_), above) if above.len() == DEEPEST => {
                return Err(broken(&"its elements are nested too deeply", offset));
            }
            (Event::Start(tag), _) => {
                open.push(element(&tag, line).map_err(|cause| broken(&cause, offset))?);
            }
            (Event::Text(part), [.., node]) => node.text += &part,
            (Event::CData(part), [.., node]) => node.text += &part,
            (Event::End(_), [root]) => return Ok(std::mem::take(root)),
            (Event::End(_), [.., parent, node]) => {
                match (&*parent.name, &*node.name) {
                    ("data" | "chunk", "tile") => {
                        parent.tiles.push(node.number("gid")?.unwrap_or(0))
                    }
                    _ => parent.children.push(std::mem::take(node)),
                }
                open.pop();
            }
            (Event::Eof, []) => return Err(Error::malformed("this is neither XML nor JSON")),
            (Event::Eof, [.., node]) => {
                return Err(broken(&format!("the file ends inside <{}>", node.name), offset));
            }
            _ => {}
        }
    }
}

fn element(tag: &BytesStart<'_>, line: usize) -> Result<Node, quick_xml::Error> {
    let mut node = Node { name: tag.name().0.to_owned(), line: Some(line), ..Node::default() };
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute?;
        let value = attribute.normalized_value(XmlVersion::Explicit1_0)?;
        node.attributes.push((attribute.key.0.to_owned(), value.into_owned()));
    }
    Ok(node)
}

fn from_json(text: &str) -> Result<Node, Error> {
    let (mut above, mut json) = (Node::default(), serde_json::Deserializer::from_str(text));
    let root = Field { parent: &mut above, key: "", is_in_array: false };
    root.deserialize(&mut json).and_then(|()| json.end()).map_err(json_error)?;
    Ok(above.children.pop().unwrap_or_default())
}

/// Adds a JSON value to the node that it stands in.
struct Field<'a> {
    parent: &'a mut Node,
    key: &'a str,
    is_in_array: bool,
}

impl Field<'_> {
    fn plain<E: de::Error>(self, value: impl fmt::Display) -> Result<(), E> {
        if !self.is_in_array {
            self.parent.attributes.push((self.key.to_owned(), value.to_string()));
        }
        Ok(())
    }

    fn whole<E: de::Error>(self, number: i128) -> Result<(), E> {
        if !(self.is_in_array && self.key == "data") {
            return self.plain(number);
        }
        // Some exporters take the highest flip bit for a sign.
        let tile = u32::try_from(number).or(i32::try_from(number).map(i32::cast_unsigned));
        self.parent.tiles.push(tile.map_err(|_| E::custom(format!("{number} is no tile")))?);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Field<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Field<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.plain(value)
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        self.plain(value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.whole(value.into())
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.whole(value.into())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        if value.fract() == 0.0 { self.whole(value as i128) } else { self.plain(value) }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let Self { parent, key, .. } = self;
        while items.next_element_seed(Field { parent, key, is_in_array: true })?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        // Each object of an array gets a copy, and no name that matters is long.
        let name = self.key.chars().take(32).collect();
        let mut node = Node { name, ..Node::default() };
        while let Some(key) = fields.next_key::<String>()? {
            fields.next_value_seed(Field { parent: &mut node, key: &key, is_in_array: false })?;
        }
        self.parent.children.push(node);
        Ok(())
    }
}
