use postgres_from_row::FromRow;
use sea_orm::{EntityTrait, Iterable, PrimaryKeyToColumn};

/// An entity whose rows can be decoded. Its primary key starts with `studio_id`.
pub trait Table: EntityTrait<Model: FromRow> {}

impl<E: EntityTrait<Model: FromRow>> Table for E {}

pub(crate) fn list_key_columns<E: EntityTrait>() -> impl Iterator<Item = E::Column> {
    E::PrimaryKey::iter().map(PrimaryKeyToColumn::into_column)
}

pub(crate) fn get_studio_column<E: EntityTrait>() -> E::Column {
    list_key_columns::<E>().next().expect("every table has a primary key")
}

pub fn get_id_column<E: EntityTrait>() -> E::Column {
    list_key_columns::<E>().last().expect("every table has a primary key")
}
