/// The initial duration in the forms for a new class and a new weekly rule.
pub(crate) const DEFAULT_CLASS_MINUTES: i64 = 50;
