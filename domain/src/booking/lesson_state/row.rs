use std::borrow::Borrow;

use crate::prelude::*;

/// A lesson's row, plain or locked. The rows that its lock covers are held in the same form.
pub(crate) trait LessonRow: Borrow<lesson::Model> {
    type Child<T>: Borrow<T>;

    fn wrap_children<T: CoveredBy<lesson::Model>>(&self, rows: Vec<T>) -> Result<Vec<Self::Child<T>>>;
}

impl LessonRow for lesson::Model {
    type Child<T> = T;

    fn wrap_children<T: CoveredBy<Self>>(&self, rows: Vec<T>) -> Result<Vec<T>> {
        Ok(rows)
    }
}

impl LessonRow for Locked<lesson::Model> {
    type Child<T> = Locked<T>;

    fn wrap_children<T: CoveredBy<lesson::Model>>(&self, rows: Vec<T>) -> Result<Vec<Locked<T>>> {
        Ok(Locked::cover_all([self], rows)?)
    }
}
