//! Seeds the second sample studio with a notice, a standing booking, a hold, a closure, and a pass that is about to
//! expire.

use binjari_domain::{
    Error, Result,
    booking::timetable::ClassChanges,
    identity::{members, members::NewMember},
    kernel::{PageRequest, SettingsPatch, StudioTx},
    passes, recurrence,
    recurrence::{standing, standing::NewStanding},
    workflows::{
        closures,
        closures::NewClosure,
        pass_changes,
        pass_changes::{NewBonus, NewHold, PassExtension},
        settings_change,
    },
};
use chrono::TimeDelta;

use super::samples::RIVER;

pub(super) async fn seed_monthly_events(tx: &mut StudioTx) -> Result<()> {
    let (owner, today) = (RIVER.load_owner(tx).await?, tx.studio().settings.calendar().to_local_date(tx.now()));
    let in_days = |days| today + TimeDelta::days(days);
    let patch = SettingsPatch::from_edit(|settings| {
        settings.notice = Some("수업에는 미끄럼 방지 양말을 챙겨 주세요.".into());
        settings.offers_accept_for_me = true;
    });
    settings_change::update_settings(tx, owner.authorize()?, &patch).await?;
    closures::create_closure(
        tx,
        owner.authorize()?,
        &NewClosure { from: in_days(40), through: in_days(41), reason: "바닥 공사".into() },
    )
    .await?;

    let new_member =
        members::add_member(tx, owner.authorize()?, &NewMember { name: "한새싹".into(), ..NewMember::default() })
            .await?;
    let trial = serde_json::json!({ "name": "체험 2회", "total": 2, "starts_on": today, "ends_on": in_days(7), "price": 40_000 });
    let trial_id =
        pass_changes::issue_pass(tx, owner.authorize()?, new_member.id, &serde_json::from_value(trial)?).await?.id;
    pass_changes::grant_bonus(tx, owner.authorize()?, trial_id, &NewBonus { uses: 1, reason: "친구 소개".into() })
        .await?;

    let slots = recurrence::list_weekly_slots(tx, owner.authorize()?, PageRequest::default()).await?.items;
    let slot_id = slots.first().ok_or(Error::NotFound)?.id;
    if let Some(class_id) = slots.last().and_then(|slot| slot.next_class_id) {
        let name = Some("저녁 인요가 (싱잉볼 특강)".into());
        recurrence::edit_class(tx, owner.authorize()?, class_id, &ClassChanges { name, ..Default::default() }).await?;
    }
    let (standing_member, hold_member) = (RIVER.load_member(tx, 2).await?, RIVER.load_member(tx, 6).await?);
    standing::add_standing_booking(tx, owner.authorize()?, &NewStanding { member_id: standing_member.id(), slot_id })
        .await?;
    let pass_id = passes::list_current_passes(tx, hold_member).await?.first().ok_or(Error::NotFound)?.id;
    pass_changes::extend_pass(
        tx,
        owner.authorize()?,
        pass_id,
        &PassExtension { days: 7, reason: "장기 회원 감사".into() },
    )
    .await?;
    let hold = NewHold { from: in_days(15), through: in_days(21), reason: "여행".into(), cancel_bookings: true };
    pass_changes::hold_pass(tx, owner.authorize()?, pass_id, &hold).await.map(drop)
}
