//! Queued writes, on a table with a unique column and a foreign key, whose checks depend on the order of writes.

use binjari_db::{Access, Database, Error, Locked, Transaction};
use binjari_entity::StudioId;
use proptest::{
    prelude::*,
    strategy::ValueTree,
    test_runner::{Config, RngSeed, TestRunner},
};
use sea_orm::{EntityTrait, QueryOrder};

use crate::prelude::*;

const CREATE_TABLE: &str = "create table item (
    studio_id uuid, id int, code int, parent_id int,
    primary key (studio_id, id), unique (studio_id, code), foreign key (studio_id, parent_id) references item)";

mod item {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, PartialEq, DeriveEntityModel, postgres_from_row::FromRow)]
    #[sea_orm(table_name = "item")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub studio_id: binjari_entity::StudioId,
        #[sea_orm(primary_key, auto_increment = false)]
        pub id: i32,
        pub code: Option<i32>,
        pub parent_id: Option<i32>,
    }

    #[derive(Copy, Clone, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

/// Indexes wrap around the rows that exist. A write whose `code` is taken is skipped, so every sequence is valid.
#[derive(Clone, Debug)]
enum Write {
    Insert { code: Option<i32> },
    SetCode { index: usize, code: Option<i32> },
    SetParent { index: usize, parent_index: usize },
    Query,
}

fn generate_writes() -> impl Strategy<Value = Vec<Write>> {
    // Few codes, so that one is often taken right after it is freed.
    let code = || proptest::option::weighted(0.8, 0..6);
    let write = prop_oneof![
        3 => code().prop_map(|code| Write::Insert { code }),
        12 => (0..8_usize, code()).prop_map(|(index, code)| Write::SetCode { index, code }),
        4 => (0..60_usize, 0..60_usize).prop_map(|(index, parent_index)| Write::SetParent { index, parent_index }),
        1 => Just(Write::Query),
    ];
    proptest::collection::vec(write, 1..120)
}

async fn create_database() -> (TestDatabase, Database) {
    let database = TestDatabase::create_empty().await;
    database.query_column(CREATE_TABLE).await;
    let db = Database::new(&database.admin_url(), 2).unwrap();
    (database, db)
}

async fn begin(db: &Database, studio_id: StudioId) -> Transaction {
    db.begin(studio_id, "moon", Access::ReadWrite).await.unwrap()
}

async fn fetch_items(tx: &mut Transaction) -> Result<Vec<item::Model>, Error> {
    tx.fetch(tx.select(item::Entity::find().order_by_asc(item::Column::Id))).await
}

/// Returns the rows that `writes` leave. With `is_sequential`, each write is sent by itself.
async fn apply_writes(db: &Database, writes: &[Write], is_sequential: bool) -> Result<Vec<item::Model>, Error> {
    let studio_id = StudioId::generate();
    let mut tx = begin(db, studio_id).await;
    let mut rows: Vec<Locked<item::Model>> = Vec::new();
    for write in writes {
        let row_count = rows.len();
        let is_free = |code: Option<i32>| code.is_none() || rows.iter().all(|row| row.code != code);
        match *write {
            Write::Insert { code } if is_free(code) => {
                rows.push(tx.insert(item::Model { studio_id, id: row_count as i32, code, parent_id: None }));
            }
            Write::SetCode { index, code } if row_count > 0 && is_free(code) => {
                tx.update(&mut rows[index % row_count], |row| row.code = code);
            }
            Write::SetParent { index, parent_index } if row_count > 0 => {
                tx.update(&mut rows[index % row_count], |row| row.parent_id = Some((parent_index % row_count) as i32));
            }
            _ => {}
        }
        if is_sequential || matches!(write, Write::Query) {
            assert!(fetch_items(&mut tx).await?.iter().eq(rows.iter().map(|row| &**row)), "{writes:?}");
        }
    }
    tx.commit(None).await?;
    let stored = fetch_items(&mut begin(db, studio_id).await).await?;
    Ok(stored.into_iter().map(|row| item::Model { studio_id: StudioId(uuid::Uuid::nil()), ..row }).collect())
}

#[tokio::test]
async fn batched_writes_equal_the_same_writes_in_sequence() {
    let (database, db) = create_database().await;
    let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(1), ..Config::default() });

    for _ in 0..60 {
        let writes = generate_writes().new_tree(&mut runner).unwrap().current();
        let expected = apply_writes(&db, &writes, true).await.unwrap();
        let batched = apply_writes(&db, &writes, false).await.unwrap_or_else(|error| panic!("{error}: {writes:?}"));
        assert_eq!(batched, expected, "{writes:?}");
    }
    database.drop_database().await;
}

#[tokio::test]
async fn update_that_changes_no_row_rolls_the_transaction_back() {
    let (database, db) = create_database().await;
    let studio_id = StudioId::generate();
    let mut tx = begin(&db, studio_id).await;
    let [mut deleted, mut kept] =
        [1, 2].map(|id| tx.insert(item::Model { studio_id, id, code: None, parent_id: None }));
    tx.delete::<item::Entity>(deleted.id.into()).await.unwrap();

    tx.update(&mut kept, |row| row.code = Some(1));
    tx.update(&mut deleted, |row| row.code = Some(2));

    let error = tx.commit(None).await.unwrap_err().to_string();
    assert!(error.contains("updates item changed 1 rows, expected 2"), "{error}");
    assert_eq!(database.count_rows("item").await, 0);
    database.drop_database().await;
}
