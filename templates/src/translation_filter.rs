//! The templates' `t` filter.
//!
//! A preset reason is stored in the language of the owner who selected it, and is translated when it is displayed.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use anyhow::Result;
use binjari_entity::Language;
use fluent_bundle::FluentValue;
use serde_json::Value;
use tera::{Kwargs, State, Tera};

use crate::{
    embedded::read_embedded_files,
    translator::{LANGUAGES, Translator},
};

/// The start of a call to the component that renders preset reasons. Its Fluent keys follow, in quotes.
const COMPONENT_CALL: &str = "<ui.reasons keys={";

/// `{{ "uses-left" | t(count=3) }}`. An argument named `reason` is translated if it is a preset reason. A component
/// whose message has a `-not_live` variant declares `@is_in_setup`.
pub(crate) fn register_translation_filter(
    tera: &mut Tera,
    translator: Arc<Translator>,
    language: Language,
) -> Result<()> {
    let mut reasons = HashMap::new();
    for source in LANGUAGES.into_iter().filter(|source| *source != language) {
        reasons.extend(build_translations(&Translator::load(source)?, &translator)?);
    }

    tera.register_filter("t", move |key: &str, values: Kwargs, state: &State| {
        let arguments = values.iter().filter_map(|(name, value)| {
            let name = name.as_str()?;
            let translation = value.as_str().filter(|_| name == "reason").and_then(|reason| reasons.get(reason));
            let text = translation.map(String::as_str).or(value.as_str());
            Some((name, value.as_i64().map_or_else(|| text.into(), FluentValue::from)))
        });
        let variant = translator.find_setup_variant(key, matches!(state.get::<bool>("is_in_setup"), Ok(Some(true))));
        translator.format(variant.as_deref().unwrap_or(key), &arguments.collect()).map_err(tera::Error::message)
    });
    Ok(())
}

/// Maps each preset reason in `source` to the same reason in `target`.
fn build_translations(source: &Translator, target: &Translator) -> Result<HashMap<String, String>> {
    let translate =
        |key: String| source.translate(&key, &Value::Null).ok().zip(target.translate(&key, &Value::Null).ok());
    // A quoted string that is not a Fluent key is part of a condition.
    Ok(list_keys()?.into_iter().filter_map(translate).collect())
}

fn list_keys() -> Result<BTreeSet<String>> {
    let mut keys = BTreeSet::new();
    for (_, template) in read_embedded_files("pages/")? {
        let expressions = template.split(COMPONENT_CALL).skip(1).filter_map(|call| call.split('}').next());
        keys.extend(expressions.flat_map(|expression| expression.split('"').skip(1).step_by(2)).map(String::from));
    }
    Ok(keys)
}
