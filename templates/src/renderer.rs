use std::sync::Arc;

use anyhow::Result;
use binjari_entity::Language;
use sha2::{Digest, Sha256};
use tera::{Context as TemplateContext, Kwargs, State, Tera};

use crate::{
    assets, dates, embedded::read_embedded_files, translation_filter::register_translation_filter,
    translator::Translator,
};

pub struct Templates {
    korean: LocalizedTemplates,
    english: LocalizedTemplates,
}

/// The templates and translator for one language.
struct LocalizedTemplates {
    translator: Arc<Translator>,
    tera: Tera,
}

impl Templates {
    pub fn load() -> Result<Self> {
        Ok(Self { korean: LocalizedTemplates::load(Language::Ko)?, english: LocalizedTemplates::load(Language::En)? })
    }

    /// Renders `pages/…` as escaped HTML, or `texts/…` as plain text. Date filters require `zone` in `values`.
    pub fn render(&self, language: Language, name: &str, values: &TemplateContext) -> Result<String> {
        Ok(self.get_localized(language).tera.render(name, values)?)
    }

    pub fn translator(&self, language: Language) -> &Translator {
        &self.get_localized(language).translator
    }

    fn get_localized(&self, language: Language) -> &LocalizedTemplates {
        match language {
            Language::Ko => &self.korean,
            Language::En => &self.english,
        }
    }
}

impl LocalizedTemplates {
    fn load(language: Language) -> Result<Self> {
        let translator = Arc::new(Translator::load(language)?);
        let mut tera = Tera::new();
        register_translation_filter(&mut tera, translator.clone(), language)?;
        dates::register_date_filters(&mut tera, &translator, language)?;
        tera.register_filter("grouped", |number: i64, _: Kwargs, _: &State| format_thousands(number));
        tera.register_filter("minute_of_day", |time: &str, _: Kwargs, _: &State| parse_minute_of_day(time));
        tera.register_filter("digest", |value: &tera::Value, _: Kwargs, _: &State| {
            serde_json::to_value(value).map(|value| calculate_digest(&value)).map_err(tera::Error::message)
        });
        tera.register_function("fresh_key", |_: Kwargs, _: &State| uuid::Uuid::new_v4().simple().to_string());
        tera.global_context().insert("language", &language);
        tera.global_context().insert("assets", &assets::build_asset_urls());
        tera.add_raw_templates([read_embedded_files("pages/")?, read_embedded_files("texts/")?].concat())?;
        Ok(Self { translator, tera })
    }
}

/// A short hash of `value`, which identifies the state that a form displayed. Object keys are serialised sorted.
pub fn calculate_digest(value: &serde_json::Value) -> String {
    hex::encode(&Sha256::digest(value.to_string())[..12])
}

/// Formats 1050000 as 1,050,000.
fn format_thousands(number: i64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", format_thousands(number / 1000), number % 1000) }
}

/// Converts 09:30 to 570.
fn parse_minute_of_day(time: &str) -> i64 {
    time.split(':').fold(0, |minutes, part| minutes * 60 + part.parse::<i64>().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_template_compiles() {
        super::Templates::load().unwrap();
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([0, 999, 1_050_000].map(super::format_thousands), ["0", "999", "1,050,000"]);
    }
}
