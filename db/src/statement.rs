//! Hand-written SQL.

use std::{borrow::Cow, sync::LazyLock};

use sea_orm::{DbBackend, EntityTrait, IdenStatic, Iterable, Statement, Value};

/// The constant text of a hand-written statement, so that no input can become SQL. Declare it with [`sql!`](crate::sql).
pub struct Sql {
    #[doc(hidden)]
    pub text: LazyLock<Cow<'static, str>>,
    /// The file and line of the declaration.
    pub location: &'static str,
}

inventory::collect!(&'static Sql);

impl Sql {
    /// Returns every statement that the program declares, for the test that prepares them.
    pub fn list_all() -> impl Iterator<Item = &'static Self> {
        inventory::iter::<&'static Self>.into_iter().copied()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn bind(&self, values: impl IntoIterator<Item = Value>) -> Statement {
        Statement::from_sql_and_values(DbBackend::Postgres, self.text(), values)
    }
}

/// Declares a statement, and returns its `&'static` [`Sql`].
///
/// `sql!(text, lesson::Entity as "l")` replaces `{columns}` in `text` with that entity's columns. Postgres rejects a
/// prepared `l.*` once a migration has added a column.
#[macro_export]
macro_rules! sql {
    (@declare $text:expr) => {{
        static SQL: $crate::Sql =
            $crate::Sql { text: std::sync::LazyLock::new(|| $text.into()), location: concat!(file!(), ":", line!()) };
        $crate::inventory::submit!(&SQL);
        &SQL
    }};
    ($text:expr $(,)?) => {
        $crate::sql!(@declare const { $text })
    };
    ($text:expr, $entity:ty as $alias:literal $(,)?) => {
        $crate::sql!(@declare const { $text }.replace("{columns}", &$crate::qualify_columns::<$entity>($alias)))
    };
}

pub(crate) use sql;

#[doc(hidden)]
pub fn qualify_columns<E: EntityTrait>(alias: &str) -> String {
    E::Column::iter().map(|column| format!("{alias}.\"{}\"", column.as_str())).collect::<Vec<_>>().join(", ")
}
