use anyhow::{Context, Result};
use rust_embed::RustEmbed;

#[derive(RustEmbed)]
#[folder = "."]
#[include = "pages/*"]
#[include = "texts/*"]
#[include = "locales/*"]
#[include = "assets/*"]
pub(crate) struct EmbeddedFiles;

/// Returns the name and content of each embedded file under `directory`.
pub(crate) fn read_embedded_files(directory: &str) -> Result<Vec<(String, String)>> {
    let names = EmbeddedFiles::iter().filter(|name| name.starts_with(directory));
    names
        .map(|name| {
            let file = EmbeddedFiles::get(&name).with_context(|| format!("embedded file {name} is missing"))?;
            Ok((name.into_owned(), String::from_utf8(file.data.into_owned())?))
        })
        .collect()
}
