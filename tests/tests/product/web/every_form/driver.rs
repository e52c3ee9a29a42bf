//! Drives one form through a validation error, a changed preview and a double tap.

use std::{cell::Cell, path::Path, time::Duration};

use serde::Deserialize;
use sha2::{Digest, Sha256};

use crate::prelude::*;

const LATENCY: Duration = Duration::from_millis(250);
/// The weekly hours form has dozens of inputs, all covered by one digest.
const MAX_CHANGED_INPUTS: usize = 6;

#[derive(Debug, Deserialize)]
pub struct FormState {
    exists: bool,
    pub alert: Option<String>,
    pub is_error: bool,
    has_outcome: bool,
    has_input_digest: bool,
    needs_preview: bool,
    has_file: bool,
    inputs: Value,
}

#[derive(Deserialize)]
struct TapTarget {
    position: [f64; 2],
    url: String,
    body: String,
}

/// The number of times that each step ran, so that the test can assert that none was vacuous.
#[derive(Debug, Default)]
pub struct StepCounts {
    pub validation_errors: Cell<usize>,
    pub changed_inputs: Cell<usize>,
    pub outdated_outcomes: Cell<usize>,
    pub double_submits: Cell<usize>,
}

#[derive(Debug)]
pub enum FormFailure {
    /// The studio's state does not allow this instance of the form. Nothing was saved.
    NotApplicable(String),
    AssertionFailed(String),
}

impl FormFailure {
    pub fn with_page_path(mut self, path: &str) -> Self {
        let (Self::NotApplicable(message) | Self::AssertionFailed(message)) = &mut self;
        message.push_str(&format!(" (on {path})"));
        self
    }
}

#[derive(Clone, Copy)]
pub struct FormDriver<'a> {
    pub browser: &'a Browser,
    pub database: &'a TestDatabase,
    pub action: &'a str,
    /// For uploads and downloads.
    pub directory: &'a Path,
}

/// The expected effect of a successful submission.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    /// One write under the form's idempotency key.
    Write,
    /// Like `Write`, but the response is a file instead of a page.
    Download,
    /// No idempotency record: the caller is signed out, or the form sets a cookie or stores an upload.
    Unkeyed,
    /// A file, and no idempotency record.
    UnkeyedDownload,
}

impl FormDriver<'_> {
    async fn call_probe(&self, method: &str, argument: Value) -> Value {
        let constants = json!([self.action, method, argument]);
        let probe = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/product/web/every_form/probe.js");
        let probe = std::fs::read_to_string(probe).unwrap();
        self.browser.execute_script(&format!("const [action, method, argument] = {constants};{probe}")).await
    }

    pub async fn get_state(&self) -> FormState {
        serde_json::from_value(self.call_probe("getState", Value::Null).await).unwrap()
    }

    async fn wait_for_next_page(&self) {
        let has_loaded = "return !window.isOldPage && document.readyState == 'complete'";
        wait_until(async || self.browser.evaluates_to_true(has_loaded).await).await;
        self.browser.pause_live_updates().await;
    }

    pub async fn fill(&self, values: Value) {
        let defaults = json!({
            "text": "Sample", "textarea": "Sample", "tel": "010-0000-4000", "number": "5", "time": "13:00",
            "date": "2026-09-14", "through": "2026-09-16",
        });
        self.call_probe("fill", json!({ "values": values, "defaults": defaults })).await;
        if self.get_state().await.has_file {
            let file = self.directory.join("roster.csv");
            std::fs::write(&file, "Name,Phone\nSample,010-0000-4000").unwrap();
            self.browser.choose_file(&file).await;
        }
    }

    pub async fn submit(&self) {
        self.call_probe("submit", Value::Null).await;
        self.wait_for_next_page().await;
    }

    /// Submits the form, and checks that nothing is saved and that it is re-rendered with a message and the same inputs.
    async fn submit_unsaved(&self, step: &str) -> Result<FormState, FormFailure> {
        let (before, stored) = (self.get_state().await, self.database.dump_rows().await);
        self.submit().await;
        let after = self.get_state().await;
        let is_kept = |(name, value): (&String, &Value)| after.inputs.get(name).is_none_or(|kept| kept == value);
        match () {
            () if self.database.dump_rows().await != stored => {
                Err(FormFailure::AssertionFailed(format!("{step}: unexpectedly saved {}", before.inputs)))
            }
            () if !after.exists || after.alert.is_none() => {
                Err(FormFailure::AssertionFailed(format!("{step}: no form or no message: {after:?}")))
            }
            () if !before.inputs.as_object().unwrap().iter().all(is_kept) => Err(FormFailure::AssertionFailed(
                format!("{step}: {} was re-rendered as {}", before.inputs, after.inputs),
            )),
            () => Ok(after),
        }
    }

    pub async fn check_validation_error(&self, counts: &StepCounts) -> Result<(), FormFailure> {
        let FormState { exists, inputs: valid_inputs, .. } = self.get_state().await;
        if !exists {
            return Err(FormFailure::NotApplicable("the form has no button".into()));
        }
        if self.call_probe("makeInvalid", Value::Null).await == true {
            for step in ["invalid input", "invalid input again"] {
                let state = self.submit_unsaved(step).await?;
                if !state.is_error || state.has_input_digest {
                    return Err(FormFailure::AssertionFailed(format!("{step}: not rejected: {state:?}")));
                }
            }
            self.call_probe("restore", valid_inputs).await;
            counts.validation_errors.update(|count| count + 1);
        }
        Ok(())
    }

    /// Leaves a form that has a preview ready to be confirmed.
    pub async fn check_preview(&self, counts: &StepCounts) -> Result<(), FormFailure> {
        let mut state = self.get_state().await;
        if state.has_outcome {
            self.call_probe("outdateOutcome", Value::Null).await;
            counts.outdated_outcomes.update(|count| count + 1);
        } else if !state.needs_preview {
            return Ok(());
        }
        state = self.submit_unsaved("preview").await?;
        if !state.has_outcome {
            return Err(FormFailure::NotApplicable(format!("no preview: {state:?}")));
        }
        for index in (0..MAX_CHANGED_INPUTS).filter(|_| state.has_input_digest) {
            let Value::String(name) = self.call_probe("changePreviewedInput", index.into()).await else { break };
            self.submit_unsaved(&format!("{name} changed after the preview")).await?;
            self.call_probe("restore", state.inputs.clone()).await;
            self.submit_unsaved(&format!("{name} changed back")).await?;
            counts.changed_inputs.update(|count| count + 1);
        }
        Ok(())
    }

    /// Taps twice while the request is in flight, and a third time when the next page loads.
    pub async fn check_double_tap(&self, effect: Effect, counts: &StepCounts) -> Result<(), FormFailure> {
        let list_hashes = async || self.database.query_column("select encode(request_hash, 'hex') from request").await;
        let count_downloads = || std::fs::read_dir(self.directory).unwrap().count();
        let (known_hashes, file_count) = (list_hashes().await, count_downloads());
        let TapTarget { position, url, body } =
            serde_json::from_value(self.call_probe("locateButton", Value::Null).await).unwrap();

        self.browser.set_latency(LATENCY).await;
        self.browser.tap_at(position, 2).await;
        if self.browser.execute_script("return sessionStorage.submitCount").await == "0" {
            self.browser.set_latency(Duration::ZERO).await;
            return Err(FormFailure::AssertionFailed(format!(
                "the tap submitted nothing: {:?}",
                self.get_state().await
            )));
        }
        match effect {
            Effect::Download | Effect::UnkeyedDownload => {
                let has_left_page = async || self.browser.evaluates_to_true("return !window.isOldPage").await;
                wait_until(async || count_downloads() > file_count || has_left_page().await).await;
            }
            Effect::Write | Effect::Unkeyed => self.wait_for_next_page().await,
        }
        self.browser.set_latency(Duration::ZERO).await;
        if self.browser.execute_script("return sessionStorage.submitCount").await == "2" {
            counts.double_submits.update(|count| count + 1);
        }

        let state = self.get_state().await;
        let written: Vec<_> = list_hashes().await.into_iter().filter(|hash| !known_hashes.contains(hash)).collect();
        if state.is_error {
            let message = format!("double tap: {:?} after {body}", state.alert);
            return Err(if written.is_empty() {
                FormFailure::NotApplicable(message)
            } else {
                FormFailure::AssertionFailed(message)
            });
        }
        let expected_hash = hex::encode(Sha256::digest(format!("POST\0{url}\0{body}\0")));
        if written != Vec::from_iter(matches!(effect, Effect::Write | Effect::Download).then_some(expected_hash)) {
            return Err(FormFailure::AssertionFailed(format!(
                "double tap: {} writes, expected exactly {body}; {:?}",
                written.len(),
                state.alert
            )));
        }
        if matches!(effect, Effect::Write | Effect::Unkeyed) {
            self.browser
                .tap_at(serde_json::from_value(self.call_probe("locateAnyButton", Value::Null).await).unwrap(), 1)
                .await;
            if self.browser.execute_script("return window.wasButtonTapped").await != false {
                return Err(FormFailure::AssertionFailed("a late tap reached a button of the next page".into()));
            }
        }
        Ok(())
    }
}
