//! binjari's own errors contain no row values, but those of Postgres and of libraries may quote one.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// The `kept` group matches UUIDs and identifiers. The other alternatives match potentially sensitive values.
static REDACTION_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?x)
        (?<kept> [0-9a-f]{8} (?:-[0-9a-f]{4}){3} -[0-9a-f]{12} | ["`] [a-z_.]+ ["`] | \b (?:[a-z_]{20,} | (?:[A-Z][a-z]{2,}){3,}) \b )
        | "[^"]*" | `[^`]*` | \B'[^']*'\B   # a quoted value
        | ://[^/\s@]*@                      # credentials in a URL
        | [A-Za-z0-9_+=-]{20,}              # a token or a link
        | \+? [0-9] (?:[\ .-]?[0-9]){5,}    # a code or a phone number
        | [^\x00-\x7f]+                     # a Korean name
    "#;
    Regex::new(pattern).expect("the pattern is a valid regex")
});

/// Redacts an error message for the log, Sentry and the console.
pub fn redact_message(text: &str) -> String {
    REDACTION_PATTERN
        .replace_all(text, |captures: &Captures| {
            captures.name("kept").map_or("[redacted]", |kept| kept.as_str()).to_owned()
        })
        .into()
}

#[cfg(test)]
mod tests {
    use super::redact_message;

    #[test]
    fn sensitive_values_are_redacted() {
        for sensitive in [
            "\"Mina Kim\"",
            "'Mina'",
            "김사과",
            "010-0000-1234",
            "+821000001234",
            "123456",
            "q83vEjRWeJq83vEjRWeJq83vEjRWeJq83vEjRWeJq80",
            "://app:hunter2@",
        ] {
            assert_eq!(redact_message(&format!("bad value: {sensitive}")), "bad value: [redacted]");
        }
    }

    #[test]
    fn identifiers_and_diagnostics_are_preserved() {
        for diagnostic in [
            "new row for relation \"lesson\" violates check constraint \"lesson_seats\"",
            "job 0198f1a2-0000-7000-8000-123456789012 didn't end, and it's late",
            "SignatureDoesNotMatch",
            "permission denied for function has_outstanding_jobs",
        ] {
            assert_eq!(redact_message(diagnostic), diagnostic);
        }
    }
}
