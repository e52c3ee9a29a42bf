use closure::{Column, Entity};

use crate::prelude::*;

/// The active closures that end on or after a given date.
pub(crate) struct ClosedDates(Vec<closure::Model>);

impl ClosedDates {
    pub async fn load_since(tx: &mut StudioTx, day: NaiveDate) -> Result<Self> {
        Ok(Self(load_closures_since(tx, day).await?))
    }

    pub fn contains(&self, day: NaiveDate) -> bool {
        self.find(day).is_some()
    }

    pub fn find(&self, day: NaiveDate) -> Option<&closure::Model> {
        self.0.iter().find(|closure| closure.dates().contains(day))
    }
}

pub(crate) async fn load_closures_since(tx: &mut StudioTx, day: NaiveDate) -> Result<Vec<closure::Model>> {
    let active_closures = Entity::find().filter(Column::IsLifted.eq(false)).filter(Column::EndsOn.gte(day));
    tx.fetch_all(active_closures.order_by_asc(Column::StartsOn)).await
}
