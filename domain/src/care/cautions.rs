//! Cautions. The text is health data: the audit log, and the response that is stored for a retry, have only the id.

use caution::{Column, Entity};

use super::{consent::has_consent, violations::NO_HEALTH_CONSENT};
use crate::{identity::members::load_member_in_scope, kernel::List, prelude::*};

const MAX_CAUTIONS: usize = 10;

#[derive(Clone, Debug, Deserialize, Object)]
pub struct CautionInput {
    /// 1 to 100 characters.
    pub text: String,
    /// The last day on which rosters show it. If omitted, they show it until it is removed.
    pub ends_on: Option<NaiveDate>,
}

#[derive(Clone, Debug, Serialize, Object)]
#[oai(rename = "Caution")]
pub struct CautionView {
    pub id: CautionId,
    pub text: String,
    pub ends_on: Option<NaiveDate>,
    pub created_at: Instant,
}

/// The result of a write. It omits the text, since a stored response can outlive the caution.
#[derive(Clone, Copy, Debug, Serialize, Object)]
pub struct CautionReceipt {
    pub id: CautionId,
    pub member_id: PersonId,
}

/// Lists the member's cautions, including ended ones, oldest first.
pub async fn list_cautions(
    tx: &mut StudioTx,
    staff: Scoped<ViewCautions>,
    member_id: PersonId,
) -> Result<List<CautionView>> {
    load_member_in_scope(tx, staff, member_id).await?;
    Ok(List { items: load_caution_views(tx, member_id).await?, next: None })
}

/// The list is empty in a staff-issued session, since issuing a code does not require `ViewCautions`.
pub async fn list_own_cautions(tx: &mut StudioTx, member: Member) -> Result<List<CautionView>> {
    let items = if member.is_staff_issued() { Vec::new() } else { load_caution_views(tx, member.id()).await? };
    Ok(List { items, next: None })
}

pub async fn add_caution(
    tx: &mut StudioTx,
    staff: Authorized<ManageCautions>,
    member_id: PersonId,
    request: &CautionInput,
) -> Result<CautionReceipt> {
    let text = validation::parse_name("text", &request.text)?;
    let ends_on = check_end_date(request.ends_on, None, tx.today())?;
    lock::present_member(tx, member_id).await?;
    if !has_consent(tx, member_id, ConsentPurpose::Health).await? {
        return Err(NO_HEALTH_CONSENT.into());
    }
    if load_caution_views(tx, member_id).await?.len() >= MAX_CAUTIONS {
        return Err(ValidationErrorKind::TooMany { max: MAX_CAUTIONS }.at("text"));
    }

    let (studio_id, id, created_at) = (tx.studio_id(), CautionId::generate(), tx.now());
    let caution = tx.insert(caution::Model { studio_id, id, member_id, text, ends_on, created_at });
    Ok(record_change(tx, staff, Event::CautionAdded, &caution))
}

/// Replaces the text and the end date.
pub async fn update_caution(
    tx: &mut StudioTx,
    staff: Authorized<ManageCautions>,
    id: CautionId,
    request: &CautionInput,
) -> Result<CautionReceipt> {
    let text = validation::parse_name("text", &request.text)?;
    let mut caution = lock::member_row(tx, Entity, id).await?;
    let ends_on = check_end_date(request.ends_on, caution.ends_on, tx.today())?;
    tx.update(&mut caution, |caution| (caution.text, caution.ends_on) = (text, ends_on));
    Ok(record_change(tx, staff, Event::CautionEdited, &caution))
}

pub async fn remove_caution(
    tx: &mut StudioTx,
    staff: Authorized<ManageCautions>,
    id: CautionId,
) -> Result<CautionReceipt> {
    let caution = lock::member_row(tx, Entity, id).await?;
    tx.delete(Entity, id).await?;
    Ok(record_change(tx, staff, Event::CautionRemoved, &caution))
}

pub(super) async fn delete_member_cautions(tx: &mut StudioTx, member: &Locked<person::Model>) -> Result<()> {
    let delete = sql!("delete from caution where studio_id = $1 and member_id = $2");
    tx.execute(delete.bind([tx.studio_id().into(), member.id.into()])).await
}

pub(super) async fn load_caution_views(tx: &mut StudioTx, member_id: PersonId) -> Result<Vec<CautionView>> {
    let cautions = tx.fetch_all(Entity::find().filter(Column::MemberId.eq(member_id)).order_by_asc(Column::Id)).await?;
    Ok(cautions.into_iter().map(CautionView::from).collect())
}

/// A new date cannot be in the past, where a typo would hide the caution from every roster.
fn check_end_date(
    requested: Option<NaiveDate>,
    stored: Option<NaiveDate>,
    today: NaiveDate,
) -> Result<Option<NaiveDate>> {
    match requested {
        Some(day) if requested != stored && validation::check_date("ends_on", day)? < today => {
            Err(ValidationErrorKind::InThePast.at("ends_on"))
        }
        _ => Ok(requested),
    }
}

fn record_change(
    tx: &mut StudioTx,
    staff: Authorized<ManageCautions>,
    event: Event,
    caution: &caution::Model,
) -> CautionReceipt {
    audit_log::record_event(tx, event, caution, staff.actor().at(tx.now()));
    CautionReceipt { id: caution.id, member_id: caution.member_id }
}

impl From<caution::Model> for CautionView {
    fn from(caution::Model { id, text, ends_on, created_at, .. }: caution::Model) -> Self {
        Self { id, text, ends_on, created_at }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn end_date_in_the_past_is_valid_only_if_unchanged() {
        let [yesterday, today] = ["2027-09-14", "2027-09-15"].map(|day| day.parse().unwrap());
        assert!(check_end_date(Some(today), None, today).is_ok());
        assert!(check_end_date(Some(yesterday), Some(yesterday), today).is_ok());
        assert!(check_end_date(Some(yesterday), None, today).is_err());
    }
}
