//! Issuing a pass, which also retries the member's standing bookings.

use pass::Coverage;

use crate::{
    kernel::violations::MEMBER_INACTIVE,
    passes::{
        NewPass, PassView, Posting, has_remaining_uses, insert_pass, load_active_pass_type,
        violations::{PASS_CLOSED, TERMS_UNKNOWN},
    },
    prelude::*,
    recurrence::standing::schedule_standing_retry,
    schedule::validate_coverage,
};

#[derive(Clone, Debug, Deserialize, Object)]
#[oai(rename = "FromType")]
pub struct PassFromType {
    pub pass_type_id: PassTypeId,
    /// Defaults to today.
    pub starts_on: Option<NaiveDate>,
}

pub async fn issue_pass_from_type(
    tx: &mut StudioTx,
    staff: Authorized<SellPass>,
    member_id: PersonId,
    request: &PassFromType,
) -> Result<PassView> {
    let starts_on = validation::check_date("starts_on", request.starts_on.unwrap_or(tx.today()))?;
    let pass = build_pass_from_type(load_active_pass_type(tx, request.pass_type_id).await?, starts_on);
    sell_pass(tx, staff, member_id, &pass).await
}

pub(crate) fn build_pass_from_type(pass_type: pass_type::Model, starts_on: NaiveDate) -> NewPass {
    let pass_type::Model { name, kind, category_ids, total, days, price, per_day, per_week, .. } = pass_type;
    let (unlimited, ends_on) = (total.is_none(), calculate_ends_on(starts_on, days));
    NewPass { name, total, unlimited, kind, category_ids, starts_on, ends_on, price, per_day, per_week }
}

/// Issues a pass with the same terms, starting the day after pass `id` ends, or today if that pass is no longer usable.
pub async fn renew_pass(tx: &mut StudioTx, staff: Authorized<SellPass>, id: PassId) -> Result<PassView> {
    let previous = tx.get(pass::Entity, id).await?;
    sell_pass(tx, staff, previous.member_id, &build_renewal(previous, tx.today())?).await
}

pub async fn issue_pass(
    tx: &mut StudioTx,
    staff: Authorized<SellPass>,
    member_id: PersonId,
    request: &NewPass,
) -> Result<PassView> {
    let requested = Coverage { kind: request.kind, category_ids: request.category_ids.clone() };
    let Coverage { kind, category_ids } = validate_coverage(tx, requested, &[]).await?;
    sell_pass(tx, staff, member_id, &NewPass { kind, category_ids, ..request.clone() }).await
}

/// Does not validate the categories, so a pass type or a renewal keeps one that has been retired since.
async fn sell_pass(
    tx: &mut StudioTx,
    staff: Authorized<SellPass>,
    member_id: PersonId,
    request: &NewPass,
) -> Result<PassView> {
    let pass = request.to_model(tx.studio_id(), member_id)?;
    // A guest appears in neither the roster nor exports, so must be converted to a member first.
    if lock::present_member(tx, member_id).await?.is_guest {
        return Err(MEMBER_INACTIVE.into());
    }
    let audit = staff.actor().at(tx.now());
    let opening_posting = Posting::new(LedgerKind::Issue, pass.total.unwrap_or_default());
    let pass = insert_pass(tx, pass, opening_posting, audit);
    schedule_standing_retry(tx, member_id).await?;
    Ok(PassView::from_model_on(tx.calendar().to_local_date(audit.at), &pass))
}

fn build_renewal(previous: pass::Model, today: NaiveDate) -> Result<NewPass, RuleViolation> {
    if previous.is_voided {
        return Err(PASS_CLOSED);
    }
    if !previous.is_renewable {
        return Err(TERMS_UNKNOWN);
    }
    let starts_on =
        if has_remaining_uses(&previous) { today.max(previous.ends_on + TimeDelta::days(1)) } else { today };
    let pass::Model { name, kind, category_ids, total, days, price, per_day, per_week, .. } = previous;
    let (unlimited, ends_on, price) = (total.is_none(), calculate_ends_on(starts_on, days), price.map(i64::from));
    Ok(NewPass { name, total, unlimited, kind, category_ids, starts_on, ends_on, price, per_day, per_week })
}

fn calculate_ends_on(starts_on: NaiveDate, day_count: i32) -> NaiveDate {
    starts_on + TimeDelta::days((day_count - 1).into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::{build_pass, parse_date};

    #[test]
    fn renewal_follows_a_usable_pass_and_otherwise_starts_today() {
        for (balance, today, starts_on, ends_on) in [
            (1, "2027-08-20", "2027-09-01", "2027-10-01"),
            (0, "2027-08-20", "2027-08-20", "2027-09-19"),
            (1, "2027-09-05", "2027-09-05", "2027-10-05"),
        ] {
            let previous = pass::Model { balance, ..build_pass("2027-08-01", "2027-08-31") };
            let renewal = build_renewal(previous, parse_date(today)).unwrap();
            assert_eq!((renewal.starts_on, renewal.ends_on), (parse_date(starts_on), parse_date(ends_on)));
        }
    }
}
