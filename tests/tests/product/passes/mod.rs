mod categories;
mod credit_reversal;
pub mod fixture;
mod ledger_property;
mod migration;
mod purchase_terms;
mod renewal;
mod validity;
