//! The files that the server hands out. All are in the binary.

use std::borrow::Cow;

const PAGE: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/page.rs"));
/// In one request: more than all the pieces of a variant, in three colours.
const MAX_FIGURINES: usize = 256;

/// The media type and the text of the file at `route`.
pub fn find(route: &str) -> Option<(&'static str, Cow<'static, str>)> {
    if let Some(names) = route.strip_prefix("/figurines/") {
        return Some(("image/svg+xml", figurines(names.strip_suffix(".svg")?)?.into()));
    }
    let route = if route == "/" { "/index.html" } else { route };
    let &(_, text) = PAGE.iter().find(|(name, _)| *name == route)?;
    let media = match route.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "text/plain; charset=utf-8",
    };
    Some((media, text.into()))
}

/// One figurine, or several in one picture: a request for each would slow the page's start.
fn figurines(names: &str) -> Option<String> {
    if !names.contains(',') {
        return mab_diagram::figurine(names);
    }
    let all: Option<String> = names.splitn(MAX_FIGURINES, ',').map(mab_diagram::figurine).collect();
    Some(format!(r#"<svg xmlns="http://www.w3.org/2000/svg">{}</svg>"#, all?))
}

#[cfg(test)]
mod tests {
    /// A package holds only its own folder, so the gallery has copies.
    #[test]
    fn the_gallerys_examples_are_those_of_the_repository() {
        let copies: Vec<_> =
            super::PAGE.iter().filter(|(route, _)| route.starts_with("/examples/")).collect();
        assert!(!copies.is_empty());
        for (route, text) in copies {
            let path = format!("{}/../..{route}", env!("CARGO_MANIFEST_DIR"));
            assert_eq!(std::fs::read_to_string(path).unwrap(), *text, "{route}");
        }
    }
}
