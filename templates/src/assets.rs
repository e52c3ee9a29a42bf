//! Stylesheets, scripts and images. Each URL contains the file's hash, so a browser can cache it indefinitely.

use std::{borrow::Cow, collections::BTreeMap, io::Read, sync::LazyLock};

use flate2::{Compression, read::GzEncoder};

use crate::embedded::EmbeddedFiles;

const ASSET_DIRECTORY: &str = "assets/";

static ASSETS: LazyLock<BTreeMap<String, Asset>> = LazyLock::new(|| {
    EmbeddedFiles::iter()
        .filter_map(|path| Some((path.strip_prefix(ASSET_DIRECTORY)?.into(), load_asset(&path)?)))
        .collect()
});

pub struct Asset {
    pub content_type: &'static str,
    pub bytes: Vec<u8>,
    pub gzipped: Vec<u8>,
}

pub fn get_asset(name: &str) -> Option<&'static Asset> {
    ASSETS.get(name)
}

fn load_asset(path: &str) -> Option<Asset> {
    let content_type = match path.rsplit_once('.')?.1 {
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "png" => "image/png",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    let (bytes, mut gzipped) = (EmbeddedFiles::get(path)?.data.into_owned(), Vec::new());
    GzEncoder::new(&bytes[..], Compression::best()).read_to_end(&mut gzipped).ok()?;
    Some(Asset { content_type, bytes, gzipped })
}

/// Maps each asset's name to its URL.
pub(crate) fn build_asset_urls() -> BTreeMap<String, String> {
    let to_url_entry = |path: Cow<str>| {
        let hash = u32::from_be_bytes(*EmbeddedFiles::get(&path)?.metadata.sha256_hash().first_chunk()?);
        Some((path.strip_prefix(ASSET_DIRECTORY)?.to_owned(), format!("/{path}?v={hash:08x}")))
    };
    EmbeddedFiles::iter().filter_map(to_url_entry).collect()
}
