//! Serde cannot list the variants of a `Serialize` enum, so this reads them from the formatted source.

use std::{fs, path::Path};

use binjari_entity::Language;
use binjari_templates::Templates;

#[test]
fn every_flash_variant_has_a_message_in_both_languages() {
    let templates = Templates::load().unwrap();
    let sources = read_route_sources();
    let variants: Vec<_> = sources.iter().flat_map(|source| list_flash_variants(source)).collect();
    assert!(variants.len() > 80, "found only {} variants", variants.len());

    for key in variants.into_iter().map(build_message_key) {
        for language in [Language::Ko, Language::En] {
            assert!(templates.translator(language).has_message(&key), "{language:?} has no message {key}");
        }
    }
}

/// `list_flash_variants` would skip an enum with any other name.
#[test]
fn every_flash_message_type_is_an_enum_named_with_the_flash_suffix() {
    let source = read_route_sources().concat();
    let enum_count = source.lines().filter(|line| is_flash_enum_declaration(line)).count();
    assert_eq!(source.matches("FlashMessage for ").count(), enum_count);
}

fn read_route_sources() -> Vec<String> {
    read_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../api/src/routes"))
}

fn read_sources(path: &Path) -> Vec<String> {
    if path.is_dir() {
        fs::read_dir(path).unwrap().flat_map(|entry| read_sources(&entry.unwrap().path())).collect()
    } else {
        vec![fs::read_to_string(path).unwrap()]
    }
}

/// Returns the variants of each enum in `source` whose name ends in `Flash`.
fn list_flash_variants(source: &str) -> Vec<&str> {
    let (mut variants, mut is_in_flash_enum) = (Vec::new(), false);
    for line in source.lines().filter(|line| !line.is_empty()) {
        match line.strip_prefix("    ") {
            None => is_in_flash_enum = is_flash_enum_declaration(line),
            Some(item) if is_in_flash_enum && item.starts_with(char::is_uppercase) => {
                variants.extend(split_words(item).next())
            }
            Some(_) => {}
        }
    }
    variants
}

fn is_flash_enum_declaration(line: &str) -> bool {
    split_words(line).skip_while(|word| *word != "enum").nth(1).is_some_and(|name| name.ends_with("Flash"))
}

fn split_words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Converts `MemberAdded` to `done-member_added`.
fn build_message_key(variant: &str) -> String {
    let mut key = String::from("done-");
    for (index, character) in variant.char_indices() {
        if index > 0 && character.is_uppercase() {
            key.push('_');
        }
        key.push(character.to_ascii_lowercase());
    }
    key
}
