//! A member's name, from one column or several.

use strum::EnumIter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub(crate) enum NamePart {
    Family,
    Middle,
    Given,
    /// 이름 and "Name" hold the given name if there is a family name column, and the full name otherwise.
    GivenOrFull,
}

impl NamePart {
    pub fn header_keys(self) -> &'static str {
        match self {
            Self::Family => "성 성씨 lastname familyname surname last",
            Self::Middle => "중간이름 middlename additionalname",
            Self::Given => "firstname givenname forename first",
            Self::GivenOrFull => "이름 name",
        }
    }
}

/// Joins a row's non-empty name cells, each with its part, in the order of the name's script.
pub(crate) fn join_name(cells: &[(Option<NamePart>, &str)]) -> String {
    let find = |part| cells.iter().find(|(other, _)| *other == Some(part)).map(|(_, cell)| *cell);
    let (family, given, given_or_full) = (find(NamePart::Family), find(NamePart::Given), find(NamePart::GivenOrFull));
    let is_full = |name: &&str| given.is_some() || family.is_none_or(|family| includes_family_name(name, family));
    let is_east_asian = cells.iter().all(|(_, cell)| cell.chars().filter(|c| c.is_alphabetic()).all(is_east_asian));
    let full_name_cells: Vec<_> = cells.iter().filter(|(part, _)| part.is_none()).map(|(_, cell)| *cell).collect();

    let parts = match given_or_full.filter(is_full) {
        _ if !full_name_cells.is_empty() => full_name_cells,
        Some(full) => vec![full],
        None if is_east_asian => {
            [family, find(NamePart::Middle), given.or(given_or_full)].into_iter().flatten().collect()
        }
        None => [given.or(given_or_full), find(NamePart::Middle), family].into_iter().flatten().collect(),
    };
    parts.join(if is_east_asian { "" } else { " " })
}

/// 김하늘 includes the family name 김, but 이슬 is a given name that only starts with the same syllable as 이.
fn includes_family_name(name: &str, family: &str) -> bool {
    match family.chars().all(is_east_asian) {
        true => name.strip_prefix(family).is_some_and(|given| given.chars().count() >= 2),
        false => name.ends_with(&format!(" {family}")) || name.starts_with(&format!("{family} ")),
    }
}

/// Returns true if a word of `name` looks like bytes that were decoded in the wrong encoding.
pub(crate) fn has_mixed_scripts(name: &str) -> bool {
    let is_mixed = |word: &str| {
        // A Latin suffix after a Korean name distinguishes members with the same name: 김하늘B.
        let suffix = word.trim_start_matches(is_hangul);
        let is_tagged = word.chars().count() >= suffix.chars().count() + 2
            && (suffix.len() == 1 || suffix.bytes().all(|byte| byte.is_ascii_uppercase()));
        word.contains(is_latin) && word.contains(is_non_latin) && !is_tagged
    };
    // One Western encoding read as another gives capitals and symbols inside a word: RenŽe, Zo‘.
    let is_misplaced = |(previous, character): (char, char)| {
        previous.is_lowercase() && !(character.is_ascii() || character.is_lowercase() || character.is_whitespace())
    };
    name.split(|character: char| !character.is_alphabetic()).any(is_mixed)
        || name.chars().zip(name.chars().skip(1)).any(is_misplaced)
}

/// Normalizes `name` for comparison: lower case, without whitespace.
pub(crate) fn fold_name(name: &str) -> String {
    name.split_whitespace().collect::<String>().to_lowercase()
}

fn is_latin(character: char) -> bool {
    character.is_alphabetic() && matches!(character, '\0'..='\u{24F}' | '\u{1E00}'..='\u{1EFF}')
}

fn is_non_latin(character: char) -> bool {
    character.is_alphabetic() && !is_latin(character)
}

fn is_hangul(character: char) -> bool {
    matches!(character, '가'..='힣' | '\u{1100}'..='\u{11FF}')
}

/// Hangul, kana and Han characters.
fn is_east_asian(character: char) -> bool {
    is_hangul(character) || matches!(character, '\u{3005}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}')
}
