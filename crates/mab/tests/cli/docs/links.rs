//! Every relative link leads to a file, and to a heading of it.

use std::fs;

use super::page::{self, Page, Part};

fn prose(page: &Page) -> impl Iterator<Item = (usize, &str)> {
    page.parts.iter().filter_map(|(number, part)| match part {
        Part::Prose(line) => Some((*number, line.as_str())),
        Part::Block { .. } => None,
    })
}

/// As GitHub makes them: a heading that comes again gets a number.
fn anchors(page: &Page) -> Vec<String> {
    let (mut stems, mut anchors) = (Vec::new(), Vec::new());
    for (_, line) in prose(page).filter(|(_, line)| line.starts_with('#')) {
        let title = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        let stem: String = title.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect();
        anchors.push(match stems.iter().filter(|&earlier| *earlier == stem).count() {
            0 => stem.clone(),
            count => format!("{stem}-{count}"),
        });
        stems.push(stem);
    }
    anchors
}

/// The relative links of `page`, each with its line.
fn links(page: &Page) -> Vec<(usize, String)> {
    let mut links = Vec::new();
    for (number, line) in prose(page) {
        let text: String = line.split('`').step_by(2).collect();
        let targets = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        links.extend(targets.filter(|target| !target.contains("://")).map(|target| (number, target.into())));
    }
    links
}

fn leads_somewhere(page: &Page, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let here = page::root().join(&page.name);
    let path = if file.is_empty() { here } else { here.parent().unwrap().join(file) };
    let has_anchor = |text: String| anchors(&Page::new(file, &text)).iter().any(|it| it == anchor);
    if anchor.is_empty() { path.exists() } else { fs::read_to_string(path).is_ok_and(has_anchor) }
}

#[test]
fn every_link_leads_somewhere() {
    let (mut count, mut broken) = (0, Vec::new());
    for page in page::all() {
        for (number, link) in links(&page) {
            count += 1;
            broken
                .extend((!leads_somewhere(&page, &link)).then(|| format!("{}:{number}: {link}", page.name)));
        }
    }
    println!("{count} links");
    assert!(count > 0 && broken.is_empty(), "broken links:\n{}", broken.join("\n"));
}

#[test]
fn the_readme_leads_to_every_page() {
    let pages = page::all();
    let linked = links(pages.iter().find(|page| page.name == "README.md").unwrap());
    for page in pages.iter().filter(|page| page.name.starts_with("docs/")) {
        assert!(linked.iter().any(|(_, link)| *link == page.name), "the README lacks {}", page.name);
    }
}

#[test]
fn a_missing_file_or_heading_is_noticed() {
    let text = "[a](commands.md#exit-status) [b](commands.md#exit) [c](none.md) `[d](code.md)`";
    let page = Page::new("docs/new.md", text);
    let verdicts: Vec<_> = links(&page).iter().map(|(_, link)| leads_somewhere(&page, link)).collect();
    assert_eq!(verdicts, [true, false, false]);
}
