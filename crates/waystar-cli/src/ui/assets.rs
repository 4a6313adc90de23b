//! The page's files, which `build.rs` lists so that they are part of the binary.

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/web.rs"));

/// The media type and the text of the file at a request's path.
pub fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let path = if path == "/" { "/index.html" } else { path };
    let &(name, text) = FILES.iter().find(|&&(name, _)| name == path)?;
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some((media_type, text))
}
