/// Declares a table's model. Joins specify `studio_id` explicitly, so no table declares relations.
macro_rules! table {
    ($name:tt, { $($fields:tt)* }) => {
        use sea_orm::entity::prelude::*;
        #[allow(unused_imports, reason = "each table uses some of them")]
        use crate::{enums::*, ids::*, instant::Instant, money::Money, phone::Phone};

        #[derive(Clone, Debug, PartialEq, DeriveEntityModel, postgres_from_row::FromRow)]
        #[sea_orm(table_name = $name)]
        pub struct Model {
            #[sea_orm(primary_key, auto_increment = false)]
            pub studio_id: StudioId,
            $($fields)*
        }

        #[derive(Copy, Clone, Debug, EnumIter, DeriveRelation)]
        pub enum Relation {}

        impl ActiveModelBehavior for ActiveModel {}
    };
}
pub(crate) use table;
