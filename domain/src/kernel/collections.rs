use std::collections::HashMap;

use binjari_entity::*;

use super::error::{Error, Result};

pub(crate) fn count_rows<T>(rows: &[T]) -> i32 {
    i32::try_from(rows.len()).unwrap_or(i32::MAX)
}

pub(crate) fn group_by_lesson<T>(rows: Vec<T>, lesson_id: impl Fn(&T) -> ClassId) -> HashMap<ClassId, Vec<T>> {
    let mut groups: HashMap<_, Vec<T>> = HashMap::new();
    for row in rows {
        groups.entry(lesson_id(&row)).or_default().push(row);
    }
    groups
}

pub(crate) trait IntoSingle<T> {
    /// Returns the one row of a result that must have exactly one. `query_name` is for the internal error.
    fn into_single(self, query_name: &str) -> Result<T>;
}

impl<T> IntoSingle<T> for Vec<T> {
    fn into_single(self, query_name: &str) -> Result<T> {
        let [row] = self.try_into().map_err(|rows: Self| {
            Error::Internal(format!("query `{query_name}` returned {} rows, expected 1", rows.len()))
        })?;
        Ok(row)
    }
}
