use poem::http::Uri;

/// Parses `raw_input` if it is a path on this host. Anything else would allow an open redirect.
pub(crate) fn parse_local_path(raw_input: &str) -> Option<Uri> {
    let is_local = raw_input.starts_with('/') && !raw_input.starts_with("//") && !raw_input.contains('\\');
    raw_input.parse().ok().filter(|_| is_local && raw_input.is_ascii())
}
