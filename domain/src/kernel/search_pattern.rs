//! Substring search that ignores case, accents and spaces, and does not depend on the database's locale. In a database
//! with `LC_CTYPE=C`, `lower()` and `~*` fold only ASCII.

use std::{collections::BTreeSet, ops::RangeInclusive};

use unicode_normalization::UnicodeNormalization;

const COMBINING_ACCENTS: RangeInclusive<char> = '\u{300}'..='\u{36f}';
const SPACES_AND_ACCENTS: &str = r"[ \u0300-\u036f]*";
/// NFD splits a Hangul syllable into jamo. Without this, 사 would match 상.
const NO_FINAL_JAMO: &str = r"(?![\u11a8-\u11ff])";

/// Returns a Postgres regular expression for `normalize(column, nfd) ~ pattern`. Each character of `query` is written
/// as an escape, so none is an operator.
pub(crate) fn build_search_pattern(query: &str) -> String {
    let letters = query.nfd().filter(|letter| !letter.is_whitespace() && !COMBINING_ACCENTS.contains(letter));
    let classes = letters.map(|letter| {
        let cases = [letter.to_lowercase().collect::<Vec<_>>(), letter.to_uppercase().collect()];
        // The upper case of ß is two letters, which one character class cannot hold.
        let variants: BTreeSet<_> =
            cases.into_iter().filter(|case| case.len() == 1).flatten().chain([letter]).collect();
        format!(
            "[{}]",
            variants.into_iter().map(|variant| format!(r"\U{:08x}", u32::from(variant))).collect::<String>()
        )
    });
    classes.collect::<Vec<_>>().join(SPACES_AND_ACCENTS) + NO_FINAL_JAMO
}
