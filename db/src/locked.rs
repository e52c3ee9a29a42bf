use std::{any::type_name, borrow::Borrow, ops::Deref};

use binjari_entity::CoveredBy;

use crate::error::{Error, Result};

/// A row that no other transaction can change until this one ends. [`update`](crate::Transaction::update) requires it.
///
/// It comes from a locking query, from an insert or upsert, or from [`cover`](Self::cover).
///
/// An update writes only the columns that differ from this copy. So once one copy of a row is updated, a clone or a
/// second `cover` of it is stale: it still proves the lock, but updating it can lose a write.
#[derive(Clone, Debug)]
pub struct Locked<T>(pub(crate) T);

impl<T> Locked<T> {
    pub fn into_inner(self) -> T {
        self.0
    }

    /// Extends this lock to `row`, whose writers all lock this row first. Read `row` after taking the lock.
    pub fn cover<R: CoveredBy<T>>(&self, row: R) -> Result<Locked<R>> {
        if row.get_parent_id() != R::get_id_of(self) {
            return Err(report_uncovered::<T, R>());
        }
        Ok(Locked(row))
    }

    /// Like [`cover`](Self::cover), for `rows` that each belong to one of `parents`.
    pub fn cover_all<'a, R: CoveredBy<T>>(
        parents: impl IntoIterator<Item = &'a Self>,
        rows: Vec<R>,
    ) -> Result<Vec<Locked<R>>>
    where
        T: 'a,
    {
        let mut parent_ids: Vec<_> = parents.into_iter().map(|parent| R::get_id_of(parent)).collect();
        parent_ids.sort_unstable();
        if rows.iter().any(|row| parent_ids.binary_search(&row.get_parent_id()).is_err()) {
            return Err(report_uncovered::<T, R>());
        }
        Ok(rows.into_iter().map(Locked).collect())
    }
}

fn report_uncovered<Parent, Row>() -> Error {
    Error::Internal(format!("the {} that covers a {} is not locked", type_name::<Parent>(), type_name::<Row>()))
}

impl<T> Deref for Locked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// Lets a function that only reads take rows that are locked or not.
impl<T> Borrow<T> for Locked<T> {
    fn borrow(&self) -> &T {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;

    struct Parent {
        id: Uuid,
    }

    struct Child {
        parent_id: Uuid,
    }

    impl CoveredBy<Parent> for Child {
        fn get_parent_id(&self) -> Uuid {
            self.parent_id
        }

        fn get_id_of(parent: &Parent) -> Uuid {
            parent.id
        }
    }

    fn lock_parent(id: u128) -> Locked<Parent> {
        Locked(Parent { id: Uuid::from_u128(id) })
    }

    fn build_child(parent_id: u128) -> Child {
        Child { parent_id: Uuid::from_u128(parent_id) }
    }

    #[test]
    fn cover_accepts_own_child() {
        assert!(lock_parent(1).cover(build_child(1)).is_ok());
    }

    #[test]
    fn cover_rejects_child_of_another_parent() {
        let Err(Error::Internal(message)) = lock_parent(1).cover(build_child(2)) else {
            panic!("expected an internal error")
        };
        assert!(message.contains("Parent") && message.contains("Child"), "{message}");
    }

    #[test]
    fn cover_all_requires_parent_of_every_row() {
        let parents = [3, 1, 2].map(lock_parent);
        let covered = Locked::cover_all(&parents, [2, 3, 3, 1].map(build_child).into()).unwrap();
        assert_eq!(covered.iter().map(|child| child.parent_id.as_u128()).collect::<Vec<_>>(), [2, 3, 3, 1]);
        assert!(matches!(Locked::cover_all(&parents, [1, 4].map(build_child).into()), Err(Error::Internal(_))));
    }
}
