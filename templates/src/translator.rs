//! The Fluent catalogs in `locales/`, and the `t` filter that reads them.

use anyhow::{Result, anyhow};
use binjari_entity::Language;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use fluent_langneg::{NegotiationStrategy, accepted_languages, convert_vec_str_to_langids_lossy, negotiate_languages};

use crate::embedded::read_embedded_files;

pub(crate) const LANGUAGES: [Language; 2] = [Language::Ko, Language::En];
const NOT_LIVE_SUFFIX: &str = "-not_live";

/// The Fluent bundle of one language.
pub struct Translator(FluentBundle<FluentResource>);

impl Translator {
    pub(crate) fn load(language: Language) -> Result<Self> {
        let mut bundle = FluentBundle::new_concurrent(vec![language.tag().parse()?]);
        // Unicode bidi isolation marks cannot be encoded in a Korean SMS.
        bundle.set_use_isolating(false);
        for (name, text) in read_embedded_files(&format!("locales/{}/", language.tag()))? {
            let catalog = FluentResource::try_new(text).map_err(|(_, errors)| anyhow!("{name}: {errors:?}"))?;
            bundle.add_resource(catalog).map_err(|errors| anyhow!("{name}: {errors:?}"))?;
        }
        Ok(Self(bundle))
    }

    /// Formats the message `key`, with the fields of `values` as arguments.
    pub fn translate(&self, key: &str, values: &serde_json::Value) -> Result<String> {
        let arguments = values.as_object().into_iter().flatten().map(|(name, value)| {
            (name.as_str(), value.as_i64().map_or_else(|| value.as_str().into(), FluentValue::from))
        });
        self.format(key, &arguments.collect())
    }

    pub fn has_message(&self, key: &str) -> bool {
        self.0.has_message(key)
    }

    /// Returns the key of the variant that promises no SMS, if `key` has one and the studio `is_in_setup`.
    pub fn find_setup_variant(&self, key: &str, is_in_setup: bool) -> Option<String> {
        is_in_setup.then(|| format!("{key}{NOT_LIVE_SUFFIX}")).filter(|variant| self.has_message(variant))
    }

    pub(crate) fn format(&self, key: &str, arguments: &FluentArgs) -> Result<String> {
        let pattern = self.0.get_message(key).and_then(|message| message.value());
        let mut errors = Vec::new();
        let message = self.0.format_pattern(
            pattern.ok_or_else(|| anyhow!("missing Fluent message {key}"))?,
            Some(arguments),
            &mut errors,
        );
        if errors.is_empty() { Ok(message.into_owned()) } else { Err(anyhow!("{key}: {errors:?}")) }
    }
}

/// The language that an `Accept-Language` header prefers, or Korean.
pub fn negotiate_language(header: &str) -> Language {
    let supported = convert_vec_str_to_langids_lossy(LANGUAGES.map(Language::tag));
    let negotiated =
        negotiate_languages(&accepted_languages::parse(header), &supported, None, NegotiationStrategy::Matching);
    let is_first =
        |language: &Language| negotiated.first().is_some_and(|first| first.language.as_str() == language.tag());
    LANGUAGES.into_iter().find(is_first).unwrap_or(Language::Ko)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use fluent_syntax::ast::Entry;

    use super::*;

    fn list_message_keys(language: &str) -> BTreeSet<String> {
        let catalogs = read_embedded_files(&format!("locales/{language}/")).unwrap();
        let entries = catalogs.into_iter().flat_map(|(_, text)| fluent_syntax::parser::parse(text).unwrap().body);
        entries
            .filter_map(|entry| if let Entry::Message(message) = entry { Some(message.id.name) } else { None })
            .collect()
    }

    #[test]
    fn both_languages_define_the_same_keys() {
        let (korean, english) = (list_message_keys("ko"), list_message_keys("en"));
        assert_eq!(korean.symmetric_difference(&english).collect::<Vec<_>>(), Vec::<&String>::new());
    }

    #[test]
    fn every_literal_template_key_has_a_message() {
        let known_keys = list_message_keys("ko");
        let mut usage_count = 0;
        for (name, template) in
            [read_embedded_files("pages/").unwrap(), read_embedded_files("texts/").unwrap()].concat()
        {
            for (offset, _) in template
                .match_indices("\" | t")
                .filter(|(offset, _)| template[offset + 5..].starts_with([' ', '(', '}']))
            {
                let key = template[..offset].rsplit('"').next().unwrap();
                assert!(known_keys.contains(key), "{name} uses {key}");
                usage_count += 1;
            }
        }
        assert!(usage_count > 100);
    }

    #[test]
    fn every_not_live_variant_has_a_base_message() {
        let known_keys = list_message_keys("ko");
        let orphans = known_keys
            .iter()
            .filter_map(|key| key.strip_suffix(NOT_LIVE_SUFFIX))
            .filter(|base| !known_keys.contains(*base));
        assert_eq!(orphans.collect::<Vec<_>>(), Vec::<&str>::new());
    }

    #[test]
    fn negotiation_selects_the_first_supported_language() {
        assert_eq!(negotiate_language("en-US,en;q=0.9,ko;q=0.8"), Language::En);
        assert_eq!(negotiate_language("fr,ko-KR;q=0.9,en;q=0.8"), Language::Ko);
        assert_eq!(negotiate_language("*"), Language::Ko);
        assert_eq!(negotiate_language(""), Language::Ko);
    }
}
