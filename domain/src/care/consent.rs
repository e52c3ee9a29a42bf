//! The state of a member's consent, which is the latest record for its purpose.

use consent::{Column, Entity};

use crate::{
    identity::members::{NameLookup, load_member_in_scope},
    prelude::*,
};

#[derive(Clone, Debug, Default, Serialize, Object)]
#[oai(rename = "Consent")]
pub struct ConsentView {
    pub is_granted: bool,
    /// The time of the last grant or withdrawal. Null if there has been neither.
    pub changed_at: Option<Instant>,
    /// The name of the staff member who recorded it. Null if the member did so online.
    pub recorded_by_name: Option<String>,
    /// The date of the signature, for a consent on paper.
    pub signed_on: Option<NaiveDate>,
}

pub async fn get_own_consent(tx: &mut StudioTx, member: Member, purpose: ConsentPurpose) -> Result<ConsentView> {
    load_consent_view(tx, member.id(), purpose).await
}

pub async fn get_consent(
    tx: &mut StudioTx,
    staff: Scoped<ViewCautions>,
    member_id: PersonId,
    purpose: ConsentPurpose,
) -> Result<ConsentView> {
    load_member_in_scope(tx, staff, member_id).await?;
    load_consent_view(tx, member_id, purpose).await
}

pub(super) async fn load_consent_view(
    tx: &mut StudioTx,
    member_id: PersonId,
    purpose: ConsentPurpose,
) -> Result<ConsentView> {
    let Some(consent) = load_latest_consent(tx, member_id, purpose).await? else { return Ok(ConsentView::default()) };
    let names = NameLookup::load(tx, Vec::from_iter(consent.recorded_by)).await?;
    Ok(ConsentView {
        is_granted: consent.is_granted,
        changed_at: Some(consent.at),
        recorded_by_name: consent.recorded_by.map(|id| names.get(id)),
        signed_on: consent.signed_on,
    })
}

pub(super) async fn has_consent(tx: &mut StudioTx, member_id: PersonId, purpose: ConsentPurpose) -> Result<bool> {
    Ok(load_latest_consent(tx, member_id, purpose).await?.is_some_and(|consent| consent.is_granted))
}

pub(super) async fn load_latest_consent(
    tx: &mut StudioTx,
    member_id: PersonId,
    purpose: ConsentPurpose,
) -> Result<Option<consent::Model>> {
    let consents = Entity::find().filter(Column::MemberId.eq(member_id)).filter(Column::Purpose.eq(purpose));
    tx.fetch_optional(consents.order_by_desc(Column::Id).limit(1)).await
}
