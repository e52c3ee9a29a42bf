use serde::Serialize;
use serde_json::Value;

/// An outcome that the user is asked to confirm. Templates read it as `preview`.
#[derive(Clone, Serialize)]
pub(crate) struct Preview {
    pub(super) outcome: Value,
    /// The action of the form that was previewed. `None` on a page that shows the outcome before any submission.
    pub(super) action: Option<String>,
    pub(super) inputs_digest: Option<String>,
    /// True if the form confirmed another outcome or other inputs.
    pub is_changed: bool,
}

impl Preview {
    /// For a page that shows `outcome` before any form is posted.
    pub fn new(outcome: &impl Serialize) -> Self {
        Self { outcome: serde_json::json!(outcome), action: None, inputs_digest: None, is_changed: false }
    }
}
