use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use binjari_domain::kernel::RuleViolation;
use strum::VariantNames;

use super::Operation;
use crate::{Route, TestResponse};

/// The operations and error codes that a simulation has reached.
#[derive(Default)]
pub struct Coverage {
    pub predicted_count: usize,
    pub fuzzed_count: usize,
    pub(super) succeeded_operations: BTreeSet<&'static str>,
    successes: BTreeMap<String, usize>,
    violations: BTreeMap<String, usize>,
}

impl Coverage {
    pub(super) fn record_response(&mut self, route: &str, response: &TestResponse) {
        match response.status {
            ..300 => *self.successes.entry(route.into()).or_default() += 1,
            _ => *self.violations.entry(response.json()["code"].as_str().unwrap().into()).or_default() += 1,
        }
    }

    /// Returns a coverage without counts, which has reached the same operations.
    pub fn copy_succeeded_operations(&self) -> Self {
        Self { succeeded_operations: self.succeeded_operations.clone(), ..Self::default() }
    }

    pub fn merge(&mut self, other: Self) {
        (self.predicted_count, self.fuzzed_count) =
            (self.predicted_count + other.predicted_count, self.fuzzed_count + other.fuzzed_count);
        self.succeeded_operations.extend(other.succeeded_operations);
        for (totals, additions) in [(&mut self.successes, other.successes), (&mut self.violations, other.violations)] {
            additions.into_iter().for_each(|(name, count)| *totals.entry(name).or_default() += count);
        }
    }

    /// Lists the modelled operations that never succeeded.
    pub fn list_unreached_operations(&self) -> Vec<&'static str> {
        Operation::VARIANTS.iter().copied().filter(|operation| !self.succeeded_operations.contains(operation)).collect()
    }

    /// Lists the JSON API's write routes that never succeeded, and the rule violations that were never returned.
    pub fn list_unreached_routes_and_violations(&self) -> Vec<String> {
        let writes = Route::all()
            .filter(|route| route.is_json() && !route.method.is_safe())
            .map(|route| route.to_operation_name());
        let violations = RuleViolation::list_all().map(|violation| violation.code().to_owned());
        let unreached_codes = violations.filter(|code| !self.violations.contains_key(code));
        writes.filter(|route_name| !self.successes.contains_key(route_name)).chain(unreached_codes).collect()
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (name, count) in self.successes.iter().chain(&self.violations) {
            writeln!(formatter, "{count:>8} {name}")?;
        }
        write!(formatter, "{} operations predicted, and {} more fuzzed", self.predicted_count, self.fuzzed_count)
    }
}
