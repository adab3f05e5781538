use crate::page::{Page, root};
use std::path::{Path, PathBuf};

fn pages_in(folder: &Path, pages: &mut Vec<PathBuf>) {
    for entry in root().join(folder).read_dir().unwrap().map(Result::unwrap) {
        let path = folder.join(entry.file_name());
        if entry.path().is_dir() {
            pages_in(&path, pages);
        } else if path.extension().is_some_and(|extension| extension == "md") {
            pages.push(path);
        }
    }
}

fn resolves(from: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { from.to_owned() } else { from.parent().unwrap().join(file) };
    root().join(&target).exists() && (anchor.is_empty() || Page::read(target).anchors.contains(&anchor.to_owned()))
}

#[test]
fn every_relative_link_leads_to_a_file_and_a_heading() {
    let (mut pages, mut broken) = (vec!["README.md".into(), "CHANGELOG.md".into()], Vec::new());
    ["docs", "scenes"].into_iter().for_each(|folder| pages_in(folder.as_ref(), &mut pages));
    for page in &pages {
        let links = Page::read(page).links.into_iter().filter(|link| !link.contains("://") && !resolves(page, link));
        broken.extend(links.map(|link| format!("{}: {link}", page.display())));
    }
    assert!(broken.is_empty(), "these lead nowhere:\n{}", broken.join("\n"));
}
