//! The owner's views of text messages.

use sea_orm::Order;
use text_message::{Column, Entity};

use crate::{
    identity::members::NameLookup,
    kernel::{List, PageRequest, outbox::TextMessage},
    prelude::*,
    schedule::{ClassBrief, LessonLookup},
};

/// A message that is this late is considered stalled rather than queued.
pub(crate) const STALL_THRESHOLD: TimeDelta = TimeDelta::minutes(2);

/// Delivery problems that need the owner's attention.
#[derive(Clone, Debug, Serialize, Object)]
#[oai(rename = "DeliveryTrouble")]
pub struct DeliveryProblems {
    #[serde(flatten)]
    #[oai(flatten)]
    pub stall: Stall,
    pub unreached: Vec<UnreachedOffer>,
}

#[derive(Clone, Debug, Serialize, Object, FromRow)]
pub struct Stall {
    /// The number of overdue unsent messages.
    pub stalled: i64,
    /// When the oldest of them was due.
    pub since: Option<Instant>,
    /// `daily_cap`, `monthly_cap` or `code_cap`, if one of those blocks a message.
    pub cap: Option<String>,
}

/// An open offer whose member has not been notified, and will not be unless the owner acts.
#[derive(Clone, Debug, Serialize, Object, FromRow)]
pub struct UnreachedOffer {
    pub class_id: ClassId,
    pub member_name: String,
    /// `unreachable` if the deadline is running. `unsent` if the SMS has failed and the offer still holds the seat.
    pub delivery: Delivery,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct TextView {
    pub id: TextId,
    pub kind: TextKind,
    pub person_id: PersonId,
    pub person_name: String,
    pub class: Option<ClassBrief>,
    pub status: TextStatus,
    pub due_at: Instant,
    /// When a provider last accepted the message.
    pub taken_at: Option<Instant>,
    pub tries: i32,
    pub provider: Option<String>,
    /// The provider's id for the message.
    pub provider_id: Option<String>,
    pub failure_code: Option<String>,
    pub can_send_again: bool,
}

pub async fn get_delivery_problems(tx: &mut StudioTx, _: Authorized<ViewMessages>) -> Result<DeliveryProblems> {
    let stalled = sql!(
        r"select count(*) as stalled, min(due_at) as since,
           max(failure_code) filter (where failure_code like '%\_cap') as cap
         from text_message
         where studio_id = $1 and try_at is not null and failure_code is distinct from 'not_live'
           and (due_at <= $2 or failure_code like '%\_cap')"
    )
    .bind([tx.studio_id().into(), (tx.now() - STALL_THRESHOLD).into()]);
    let unreached = sql!(
        "select l.id as class_id, m.name as member_name, o.delivery from lesson l
         join offer o on o.studio_id = l.studio_id and o.lesson_id = l.id
         join person m on m.studio_id = o.studio_id and m.id = o.member_id
         where l.studio_id = $1 and l.starts_at > $2 and l.offered > 0 and o.ended_at is null
           and (o.delivery = 'unreachable' and o.deadline > $2 or o.delivery = 'unsent' and not exists (
             select from text_message t where t.studio_id = $1 and t.try_at is not null and t.subject_id = o.id))
         order by l.starts_at, o.id"
    )
    .bind([tx.studio_id().into(), tx.now().into()]);
    let (stall, unreached) = tx.fetch((Query::new(stalled), Query::new(unreached))).await?;
    Ok(DeliveryProblems { stall: stall.into_single("stalled text messages")?, unreached })
}

/// Returns the studio's text messages, newest first.
pub async fn list_text_messages(
    tx: &mut StudioTx,
    _: Authorized<ViewMessages>,
    page_request: PageRequest,
) -> Result<List<TextView>> {
    let page = page_request.fetch_page(tx, Entity::find(), Column::Id, Order::Desc).await?;
    Ok(List { items: build_text_views(tx, page.rows).await?, next: page.next })
}

pub(super) async fn build_text_views(tx: &mut StudioTx, texts: Vec<TextMessage>) -> Result<Vec<TextView>> {
    let names = NameLookup::load(tx, texts.iter().map(|text| text.person_id).collect()).await?;
    let lessons = LessonLookup::load(tx, texts.iter().filter_map(|text| text.lesson_id).collect()).await?;
    let view = |text: TextMessage| TextView {
        can_send_again: can_resend(&text),
        id: text.id,
        kind: text.kind,
        person_id: text.person_id,
        person_name: names.get(text.person_id),
        class: text.lesson_id.map(|id| lessons.get_brief(id)),
        status: text.status,
        due_at: text.due_at,
        taken_at: text.taken_at,
        tries: text.tries,
        provider: text.provider,
        provider_id: text.provider_id,
        failure_code: text.failure_code,
    };
    Ok(texts.into_iter().map(view).collect())
}

/// A sign-in code cannot be resent: the member requests a new one.
pub(super) fn can_resend(text: &TextMessage) -> bool {
    matches!(text.status, TextStatus::Failed | TextStatus::Undelivered | TextStatus::Unreachable)
        && text.kind != TextKind::SignInCode
}
