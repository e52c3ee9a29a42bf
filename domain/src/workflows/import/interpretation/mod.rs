//! Finds the headers and columns of each table, and parses its rows as members and passes.

mod collector;
pub(super) mod columns;
mod counts;
pub(super) mod lines;
pub(super) mod pass_line;
pub(super) mod roster_file;
mod sections;
pub(super) mod sheets;
