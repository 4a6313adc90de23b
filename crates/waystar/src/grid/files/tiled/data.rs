//! The tiles of a layer, in each encoding.

use std::io::{self, BufReader, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::node::Node;
use crate::Error;
use crate::text::quoted;

/// A rectangle of tiles: a whole layer, or a chunk of an infinite one.
pub(super) struct Block<'a> {
    pub corner: [i32; 2],
    pub size: [u32; 2],
    content: &'a Node,
    /// What says how the content is encoded.
    data: &'a Node,
}

/// `size` is the map's, and `None` if that is infinite.
pub(super) fn blocks(layer: &Node, size: Option<[u32; 2]>) -> Result<Vec<Block<'_>>, Error> {
    let data = layer.all("data").next().unwrap_or(layer);
    let chunks = data.all("chunk").map(|chunk| {
        let corner = [chunk.required("x")?, chunk.required("y")?];
        let size = [chunk.required("width")?, chunk.required("height")?];
        Ok(Block { corner, size, content: chunk, data })
    });
    let mut blocks = chunks.collect::<Result<Vec<_>, Error>>()?;
    let mut whole = Block { corner: [0; 2], size: size.unwrap_or_default(), content: data, data };
    let is_blank = whole.text().is_empty() && data.tiles.is_empty();
    if blocks.is_empty() && !(is_blank && size.is_none()) {
        for (side, key) in whole.size.iter_mut().zip(["width", "height"]) {
            *side = layer.number(key)?.unwrap_or(*side);
        }
        blocks.push(whole);
    }
    Ok(blocks)
}

impl Block<'_> {
    pub(super) fn cells(&self) -> u64 {
        u64::from(self.size[0]) * u64::from(self.size[1])
    }

    fn text(&self) -> &str {
        self.content.get("data").unwrap_or(&self.content.text).trim()
    }

    /// Gives `visit` the column and row within the block of each tile that is not 0, and the tile
    /// with its flip bits. Compressed tiles are never held, and are read no further than they fit.
    pub(super) fn each_tile(
        &self,
        layer: &str,
        visit: &mut dyn FnMut([u32; 2], u32),
    ) -> Result<(), Error> {
        let ([width, height], mut next) = (self.size, [0, 0]);
        let take = |tile| {
            let fits = next[1] < height && width > 0;
            if fits && tile != 0 {
                visit(next, tile);
            }
            next = if next[0] + 1 >= width {
                [0, next[1].saturating_add(1)]
            } else {
                [next[0] + 1, next[1]]
            };
            fits
        };
        let fault = match self.decode(take) {
            Err(fault) => fault,
            Ok(false) => format!("is {width}×{height}, but has more tiles than that"),
            Ok(true) => match u64::from(next[1]) * u64::from(width) + u64::from(next[0]) {
                found if found == self.cells() => return Ok(()),
                found => format!("is {width}×{height}, but has only {found} tiles"),
            },
        };
        Err(self.content.fault(format!("the layer {} {fault}", quoted(layer))))
    }

    /// Says whether `take` accepted every tile.
    fn decode(&self, mut take: impl FnMut(u32) -> bool) -> Result<bool, String> {
        match self.data.get("encoding").unwrap_or_default() {
            "" | "csv" | "base64" if self.text().is_empty() => {
                Ok(self.content.tiles.iter().all(|&tile| take(tile)))
            }
            "csv" => {
                let words = self.text().split(|sign: char| sign == ',' || sign.is_whitespace());
                for word in words.filter(|word| !word.is_empty()) {
                    let tile = word.parse().or(word.parse().map(i32::cast_unsigned));
                    if !take(tile.map_err(|_| format!("has {} for a tile", quoted(word)))?) {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
            "base64" => {
                let is_digit = |byte: &u8| !byte.is_ascii_whitespace() && *byte != b'=';
                let digits = Vec::from_iter(self.text().bytes().filter(is_digit));
                let packed = STANDARD_NO_PAD.decode(digits).map_err(damaged)?;
                let mut bytes = BufReader::new(self.unpack(&packed)?);
                let mut tile = [0; 4];
                while !io::BufRead::fill_buf(&mut bytes).map_err(damaged)?.is_empty() {
                    bytes.read_exact(&mut tile).map_err(damaged)?;
                    if !take(u32::from_le_bytes(tile)) {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
            other => Err(format!("has the encoding {}, not csv or base64", quoted(other))),
        }
    }

    fn unpack<'a>(&self, packed: &'a [u8]) -> Result<Box<dyn Read + 'a>, String> {
        Ok(match self.data.get("compression").unwrap_or_default() {
            "" => Box::new(packed),
            "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
            "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
            "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(damaged)?),
            other => {
                return Err(format!(
                    "has the compression {}, not zlib, gzip or zstd",
                    quoted(other)
                ));
            }
        })
    }
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("is cut off or damaged: {cause}")
}
