//! The values that the table's filters offer.

use sea_orm::Select;

use crate::{prelude::*, schedule::ResourceView};

const MAX_PASS_NAMES: i64 = 100;

#[derive(Debug, Serialize, Object)]
pub struct FilterOptions {
    /// By name.
    pub instructors: Vec<ResourceView>,
    /// The first 100 names of open passes, sorted.
    pub pass_names: Vec<String>,
}

pub async fn list_filter_options(tx: &mut StudioTx, _: Authorized<ViewMembers>) -> Result<FilterOptions> {
    #[derive(FromRow)]
    struct NameRow {
        name: String,
    }
    // One index lookup per distinct name, where `select distinct` would read every pass.
    let pass_names = sql!(
        "with recursive names (name) as (
           select ''
           union all select (
             select p.name from pass p where p.studio_id = $1 and p.name > names.name and p.ends_on >= $2 and p.closed_on is null
             order by p.name limit 1)
           from names where names.name is not null)
         select name from names where name > '' limit $3"
    )
    .bind([tx.studio_id().into(), tx.today().into(), MAX_PASS_NAMES.into()]);
    let (instructors, pass_names) =
        tx.fetch((tx.select(select_instructors()), Query::<NameRow>::new(pass_names))).await?;
    Ok(FilterOptions {
        instructors: instructors.into_iter().map(ResourceView::from).collect(),
        pass_names: pass_names.into_iter().map(|row| row.name).collect(),
    })
}

/// Lists the instructors who can be assigned to a member, by name.
pub async fn list_instructors(tx: &mut StudioTx, _: Authorized<ViewMembers>) -> Result<Vec<ResourceView>> {
    Ok(tx.fetch_all(select_instructors()).await?.into_iter().map(ResourceView::from).collect())
}

fn select_instructors() -> Select<resource::Entity> {
    let instructors = resource::Entity::find().filter(resource::Column::Kind.eq(ResourceKind::Instructor));
    instructors.order_by_asc(resource::Column::Name)
}
