use serde::{Serialize, Serializer};

/// Why the current state does not allow a well-formed request. Each feature declares its own in its `violations.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleViolation {
    code: &'static str,
    field: Option<&'static str>,
}

inventory::collect!(RuleViolation);

impl RuleViolation {
    pub(crate) const fn new(code: &'static str) -> Self {
        Self { code, field: None }
    }

    pub(crate) const fn with_field(self, field: &'static str) -> Self {
        Self { field: Some(field), ..self }
    }

    /// Returns the violations of all features.
    pub fn list_all() -> impl Iterator<Item = Self> {
        inventory::iter::<Self>.into_iter().copied()
    }

    /// The API's error code, which also selects the Fluent message.
    pub fn code(self) -> &'static str {
        self.code
    }

    /// The input that the caller can change to avoid the violation.
    pub fn field(self) -> Option<&'static str> {
        self.field
    }
}

impl Serialize for RuleViolation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code)
    }
}

/// Declares [`RuleViolation`] constants, as `NAME = "code";` or `NAME = "code", field "name";`.
macro_rules! rule_violations {
    ($($(#[$doc:meta])* $name:ident = $code:literal $(, field $field:literal)?;)*) => {$(
        $(#[$doc])*
        pub const $name: $crate::kernel::RuleViolation = $crate::kernel::RuleViolation::new($code)$(.with_field($field))?;
        inventory::submit!($name);
    )*};
}
pub(crate) use rule_violations;
