//! Every error code has a Korean and an English message.

use binjari_domain::{
    kernel::{RuleViolation, ValidationErrorKind},
    workflows::import::ImportErrorKind,
};
use binjari_entity::Language;
use binjari_templates::Templates;
use strum::IntoEnumIterator;

use crate::prelude::*;

#[test]
fn every_rule_violation_and_validation_error_is_translated() {
    let templates = Templates::load().unwrap();
    for language in [Language::Ko, Language::En] {
        let translator = templates.translator(language);
        for violation in RuleViolation::list_all() {
            assert_ne!(translator.translate(&format!("failure-{}", violation.code()), &Value::Null).unwrap(), "");
        }
        for error_kind in ValidationErrorKind::iter().chain(ImportErrorKind::iter().map(Into::into)) {
            assert_ne!(
                translator.translate(&format!("problem-{}", error_kind.code()), &json!(error_kind)).unwrap(),
                ""
            );
        }
    }
}
