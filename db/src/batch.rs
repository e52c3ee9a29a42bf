//! Combines row writes into few statements, with the same result as running the writes in sequence.

use std::{fmt::Write, mem};

use sea_orm::{DbBackend, EntityName, EntityTrait, IdenStatic, Iterable, ModelTrait, Statement, Value};

use crate::table::list_key_columns;

/// These keep a statement quick to plan, and far below Postgres's 65,535 parameters.
const MAX_UPDATES: usize = 32;
const MAX_INSERTS: usize = 500;

type ColumnValues = Vec<(&'static str, Value)>;

pub(crate) struct RowWrite {
    table: &'static str,
    key: ColumnValues,
    is_insert: bool,
    values: ColumnValues,
}

impl RowWrite {
    pub fn insert<M: ModelTrait>(row: &M) -> Self {
        Self::new(row, true, list_values(row))
    }

    /// Returns `None` if no column differs.
    pub fn update<M: ModelTrait>(original: &M, edited: &M) -> Option<Self> {
        let changed = retain_changed(list_values(edited), list_values(original));
        (!changed.is_empty()).then(|| Self::new(original, false, changed))
    }

    fn new<M: ModelTrait>(row: &M, is_insert: bool, values: ColumnValues) -> Self {
        let key = list_key_columns::<M::Entity>().map(|column| (column.as_str(), row.get(column))).collect();
        Self { table: M::Entity::default().table_name(), key, is_insert, values }
    }

    fn merge(&mut self, later: Self) {
        for (column, value) in later.values {
            match self.values.iter_mut().find(|(name, _)| *name == column) {
                Some(earlier) => earlier.1 = value,
                None => self.values.push((column, value)),
            }
        }
    }

    fn is_same_row(&self, other: &Self) -> bool {
        self.table == other.table && self.key == other.key
    }
}

fn list_values<M: ModelTrait>(row: &M) -> ColumnValues {
    <M::Entity as EntityTrait>::Column::iter().map(|column| (column.as_str(), row.get(column))).collect()
}

fn retain_changed(edited: ColumnValues, original: ColumnValues) -> ColumnValues {
    edited.into_iter().zip(original).filter(|(new, old)| new.1 != old.1).map(|(new, _)| new).collect()
}

#[derive(Default)]
pub(crate) struct WriteQueue(Vec<Batch>);

/// One statement. Its row count check reads the updates in order, and so runs them in order, before the inserts.
/// The text has the same order, because Citus runs the parts sequentially. Postgres checks foreign keys at the end of
/// the statement.
#[derive(Default)]
struct Batch {
    inserts: Vec<RowWrite>,
    updates: Vec<RowWrite>,
}

impl WriteQueue {
    pub fn push(&mut self, write: RowWrite) {
        let mut batch = self.0.pop().unwrap_or_default();
        if let Some(earlier) = batch.find_mergeable(&write) {
            earlier.merge(write);
        } else {
            if !batch.can_add(&write) {
                self.0.push(mem::take(&mut batch));
            }
            if write.is_insert { batch.inserts.push(write) } else { batch.updates.push(write) }
        }
        self.0.push(batch);
    }

    pub fn into_statements(self) -> impl Iterator<Item = Statement> {
        self.0.into_iter().map(Batch::into_statement)
    }
}

impl Batch {
    /// Returns the queued write of the same row that an update can merge into. It never moves ahead of another update
    /// of its table, which may free a unique key that it takes.
    fn find_mergeable(&mut self, write: &RowWrite) -> Option<&mut RowWrite> {
        if write.is_insert {
            return None;
        }
        let last_update = self.updates.iter_mut().rfind(|update| update.table == write.table);
        last_update.into_iter().chain(self.inserts.iter_mut().rev()).find(|earlier| earlier.is_same_row(write))
    }

    fn can_add(&self, write: &RowWrite) -> bool {
        if write.is_insert {
            return self.inserts.len() < MAX_INSERTS;
        }
        // A statement can write a row only once.
        self.updates.len() < MAX_UPDATES && !self.updates.iter().any(|update| update.is_same_row(write))
    }

    fn into_statement(mut self) -> Statement {
        let mut sql = SqlWriter { text: "with ".into(), values: Vec::new() };
        for (index, update) in self.updates.iter_mut().enumerate() {
            sql.push(["u", &index.to_string(), " as (update ", update.table, " set "]);
            sql.push_list(mem::take(&mut update.values), ", ", SqlWriter::push_equality);
            sql.push([" where "]);
            sql.push_list(mem::take(&mut update.key), " and ", SqlWriter::push_equality);
            sql.push([" returning 1), "]);
        }
        self.inserts.sort_by_key(|insert| insert.table);
        for rows in self.inserts.chunk_by_mut(|one, next| one.table == next.table) {
            sql.push(["new_", rows[0].table, " as (insert into ", rows[0].table, " ("]);
            sql.push_list(&rows[0].values, ", ", |sql, (column, _)| sql.push(["\"", column, "\""]));
            sql.push([") values "]);
            sql.push_list(rows, ", ", |sql, row| {
                sql.push(["("]);
                sql.push_list(mem::take(&mut row.values), ", ", |sql, (_, value)| sql.bind(value));
                sql.push([")"]);
            });
            sql.push(["), "]);
        }
        sql.text.replace_range(sql.text.len() - ", ".len().., " select");
        if let Some(first) = self.updates.first() {
            sql.push_row_count_check(first.table, self.updates.len());
        }
        Statement::from_sql_and_values(DbBackend::Postgres, sql.text, sql.values)
    }
}

/// A query builder would take a tenth of a booking's CPU time here. Only the entities' identifiers are written into
/// `text`; every value is a parameter.
struct SqlWriter {
    text: String,
    values: Vec<Value>,
}

impl SqlWriter {
    fn push<const N: usize>(&mut self, fragments: [&str; N]) {
        self.text.extend(fragments);
    }

    fn bind(&mut self, value: Value) {
        self.values.push(value);
        write!(self.text, "${}", self.values.len()).expect("writing to a String cannot fail");
    }

    fn push_equality(&mut self, (column, value): (&str, Value)) {
        self.push(["\"", column, "\" = "]);
        self.bind(value);
    }

    fn push_list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        separator: &str,
        mut push: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            self.push([if index == 0 { "" } else { separator }]);
            push(self, item);
        }
    }

    /// Postgres must do the check, since `commit` is already in the pipeline when the client could read a count. Plain
    /// SQL has no `raise`, so a wrong count fails a cast whose input is the message.
    fn push_row_count_check(&mut self, first_table: &str, update_count: usize) {
        let expected = &update_count.to_string();
        self.push([" ('the batch that first updates ", first_table, " changed ' || count(*) || ' rows, expected "]);
        self.push([expected, "')::int from ("]);
        self.push_list(0..update_count, " union all ", |sql, index| sql.push(["table u", &index.to_string()]));
        self.push([") updated having count(*) <> ", expected]);
    }
}

#[cfg(test)]
mod tests {
    use binjari_entity::{NoteId, StudioId, note};

    use super::*;

    fn build_note(body: &str) -> note::Model {
        note::Model { studio_id: StudioId::generate(), id: NoteId::generate(), member_id: None, body: body.into() }
    }

    fn update_body(note: &note::Model, body: &str) -> RowWrite {
        RowWrite::update(note, &note::Model { body: body.into(), ..note.clone() }).unwrap()
    }

    fn build_statements(writes: impl IntoIterator<Item = RowWrite>) -> Vec<String> {
        let mut queue = WriteQueue::default();
        writes.into_iter().for_each(|write| queue.push(write));
        queue.into_statements().map(|statement| statement.to_string()).collect()
    }

    #[test]
    fn update_merges_into_the_queued_insert() {
        let note = build_note("first");
        let [statement] = &build_statements([RowWrite::insert(&note), update_body(&note, "second")])[..] else {
            panic!("expected 1 statement")
        };
        assert!(statement.contains("'second'") && !statement.contains("'first'") && !statement.contains("update"));
    }

    #[test]
    fn update_does_not_move_ahead_of_another_update_of_its_table() {
        let (note, other) = (build_note("a"), build_note("b"));
        let count_statements = |rows: [_; 3]| build_statements(rows.map(|row| update_body(row, "c"))).len();
        assert_eq!(count_statements([&other, &note, &note]), 1);
        assert_eq!(count_statements([&note, &other, &note]), 2);
    }

    #[test]
    fn unchanged_row_is_not_written() {
        let note = build_note("same");
        assert!(RowWrite::update(&note, &note).is_none());
    }
}
