//! A new studio's checklist. Each step is derived from the studio's data, so it cannot be stale.

use chrono::NaiveTime;

use super::settings_change::update_settings;
use crate::{
    kernel::{NightPause, SettingsPatch, outbox},
    prelude::*,
};

const TEST_SMS_INTERVAL: TimeDelta = TimeDelta::minutes(1);
const RECOMMENDED_NIGHT_PAUSE: NightPause =
    NightPause { from: NaiveTime::from_hms_opt(22, 0, 0).unwrap(), to: NaiveTime::from_hms_opt(7, 0, 0).unwrap() };

#[derive(Clone, Debug, Serialize, Object)]
pub struct Checklist {
    pub has_rules: bool,
    pub has_timetable: bool,
    pub has_roster: bool,
    /// The status of the caller's last test SMS.
    pub trial: Option<TextStatus>,
    pub is_live: bool,
}

pub async fn get_setup_checklist(tx: &mut StudioTx, staff: Authorized<ManageSettings>) -> Result<Checklist> {
    #[derive(FromRow)]
    struct Row {
        settings: serde_json::Value,
        has_timetable: bool,
        has_roster: bool,
        trial: Option<TextStatus>,
    }

    // `tx.settings()` does not include an update made in this transaction, so the query reads the stored settings.
    let query = sql!(
        "select settings,
          exists (select from lesson where studio_id = $1) or exists (select from hours where studio_id = $1) as has_timetable,
          exists (select from person where studio_id = $1 and is_member) as has_roster,
          (select status from text_message where studio_id = $1 and person_id = $2 and kind = 'trial'
            order by id desc limit 1) as trial
        from studio where studio_id = $1"
    );
    let values = [tx.studio_id().into(), staff.id().into()];
    let rows: Vec<Row> = tx.query(query.bind(values)).await?;
    let Row { settings, has_timetable, has_roster, trial } = rows.into_single("setup checklist")?;
    let settings: Settings = serde_json::from_value(settings)?;
    let is_live = settings.is_live;
    Ok(Checklist { has_rules: is_live || has_custom_rules(&settings), has_timetable, has_roster, trial, is_live })
}

/// Sets a night pause from 22:00 to 07:00, a 10-minute cancellation grace period and auto-approval after 10 minutes.
pub async fn apply_recommended_settings(tx: &mut StudioTx, staff: Authorized<ManageSettings>) -> Result<Settings> {
    let patch = SettingsPatch::from_edit(|settings| {
        settings.night_pause = Some(RECOMMENDED_NIGHT_PAUSE);
        settings.cancel_grace_minutes = Some(10);
        settings.auto_approve_minutes = Some(10);
    });
    update_settings(tx, staff, &patch).await
}

pub async fn send_test_sms(tx: &mut StudioTx, staff: Authorized<ManageSettings>) -> Result<Checklist> {
    use text_message::{Column, Entity};
    // Serializes the caller's requests, so that concurrent ones cannot bypass `TEST_SMS_INTERVAL`.
    lock::row(tx, person::Entity, staff.id()).await?;
    let test_messages = Entity::find().filter(Column::PersonId.eq(staff.id())).filter(Column::Kind.eq(TextKind::Trial));
    let next_at = tx
        .fetch_optional(test_messages.order_by_desc(Column::Id).limit(1))
        .await?
        .map(|last| last.due_at + TEST_SMS_INTERVAL);
    if let Some(next_at) = next_at.filter(|next_at| tx.now() < *next_at) {
        return Err(Error::RateLimited { retry_after: next_at - tx.now() });
    }
    outbox::enqueue_notice_sms(tx, TextKind::Trial, staff.id(), staff.id(), outbox::SendTiming::Immediate);
    get_setup_checklist(tx, staff).await
}

pub async fn go_live(tx: &mut StudioTx, staff: Authorized<ManageSettings>) -> Result<Checklist> {
    update_settings(tx, staff, &SettingsPatch::from_edit(|settings| settings.is_live = true)).await?;
    outbox::retry_unsent_sms(tx).await?;
    get_setup_checklist(tx, staff).await
}

/// Returns true if a rule in `settings` differs from its default.
fn has_custom_rules(settings: &Settings) -> bool {
    let baseline = Settings {
        timezone: settings.timezone,
        notice: settings.notice.clone(),
        is_live: settings.is_live,
        // Migration 0010 stored `false` for every existing studio, so it does not indicate a change by the owner.
        sends_lesson_texts: settings.sends_lesson_texts,
        ..Settings::default()
    };
    *settings != baseline
}
