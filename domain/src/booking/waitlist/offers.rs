//! The member's view of offers.

use std::collections::HashSet;

use binjari_entity::booking::Model as Booking;
use offer::{Column, Entity};
use sea_orm::Order;

use crate::{
    booking::{
        cancellation_outcome::calculate_cancellation,
        lesson_state::{
            deadline::{OfferExpiry, calculate_offer_deadline},
            state::LessonState,
        },
        member_context::MemberBookingContext,
        outcome::{BookingOutcome, SeatRequest, calculate_booking, calculate_free_deadline},
        view::{BookingView, load_booking_views, select_confirmed_after},
    },
    kernel::{List, PageRequest, build_offer_token},
    passes::{PassView, filter_current_passes, query_member_passes, sort_passes_by_expiry},
    prelude::*,
    schedule::{ClassBrief, LessonLookup},
};

/// The maximum number of bookings that an offer lists as replaceable.
const MAX_REPLACEABLE_BOOKINGS: u64 = 20;
const MAX_RECENT_OFFERS: u64 = 50;
const MIN_EXPIRED_VISIBILITY: TimeDelta = TimeDelta::hours(24);

#[derive(Clone, Debug, Serialize, Object)]
pub struct OfferView {
    pub id: OfferId,
    pub class_id: ClassId,
    pub class: ClassBrief,
    pub status: OfferStatus,
    /// Final once the SMS is sent. Until then it is a lower bound.
    pub deadline: Instant,
    pub delivery: Delivery,
    /// The path of its page, while it is open.
    pub path: Option<String>,
    pub made_at: Instant,
    pub ended_at: Option<Instant>,
}

/// An offer, with a preview of accepting it or with the resulting booking.
#[derive(Clone, Debug, Serialize, Object)]
pub struct OfferTerms {
    #[serde(flatten)]
    #[oai(flatten)]
    pub offer: OfferView,
    /// The booking that the acceptance created.
    pub booking: Option<BookingView>,
    /// The pass that pays in the first of `outcomes`. Without one the member can still accept, and the owner decides.
    pub pass: Option<PassView>,
    /// The free deadline, if it were approved now.
    pub free_cancel_until: Instant,
    /// Whether `free_cancel_until` is in the future.
    pub can_cancel_free: bool,
    /// An overlapping booking. It must be replaced, or withdrawn first if it awaits approval.
    pub clash: Option<BookingId>,
    /// The member's bookings that the acceptance can replace.
    pub replaceable: Vec<BookingView>,
    /// The outcome of an immediate approval for each way to accept: replacing nothing, unless there is a `clash`, and
    /// then replacing each of `replaceable`.
    pub outcomes: Vec<BookingOutcome>,
}

/// Lists the member's offers, including ended ones, the oldest first.
pub async fn list_offers(tx: &mut StudioTx, member: Member, paging: PageRequest) -> Result<List<OfferView>> {
    let member_offers = Entity::find().filter(Column::MemberId.eq(member.id()));
    let page = paging.fetch_page(tx, member_offers, Column::MadeAt, Order::Asc).await?;
    Ok(List { items: load_offer_views(tx, &page.rows).await?, next: page.next })
}

/// Returns the member's open offers, by deadline, and current passes. The member's pages show both, so the two
/// queries share a round trip.
pub async fn load_offers_and_passes(tx: &mut StudioTx, member: Member) -> Result<(Vec<OfferView>, Vec<PassView>)> {
    let open_offers = Entity::find().filter(Column::MemberId.eq(member.id())).filter(Column::EndedAt.is_null());
    let reads = (tx.select(open_offers.order_by_asc(Column::Deadline)), query_member_passes(tx, vec![member.id()]));
    let (offers, member_passes) = tx.fetch(reads).await?;
    let mut offers = load_offer_views(tx, &offers).await?;
    offers.retain(|offer| offer.status == OfferStatus::Open);
    Ok((offers, filter_current_passes(&sort_passes_by_expiry(member_passes), tx.today())))
}

/// Returns the member's expired offers whose class has not ended, or that expired within `MIN_EXPIRED_VISIBILITY`.
pub async fn list_expired_offers(tx: &mut StudioTx, member: Member) -> Result<Vec<OfferView>> {
    let latest = Entity::find().filter(Column::MemberId.eq(member.id())).order_by_desc(Column::MadeAt);
    let mut offers = tx.fetch_all(latest.limit(MAX_RECENT_OFFERS)).await?;
    // Only the latest offer of a class counts.
    let mut lesson_ids = HashSet::new();
    offers.retain(|offer| lesson_ids.insert(offer.lesson_id));
    offers.retain(|offer| matches!(offer.status, OfferStatus::Open | OfferStatus::Expired));
    let (mut views, now) = (load_offer_views(tx, &offers).await?, tx.now());
    views.retain(|offer| {
        offer.status == OfferStatus::Expired && now < offer.class.ends_at.max(offer.deadline + MIN_EXPIRED_VISIBILITY)
    });
    Ok(views)
}

pub async fn get_offer_terms(tx: &mut StudioTx, member: Member, id: OfferId) -> Result<OfferTerms> {
    let offer = member.as_self().ensure_owned(tx.get(Entity, id).await?, |offer| offer.member_id)?;
    let class = LessonState::load_snapshot(tx, offer.lesson_id, tx.now()).await?;
    let member_context = MemberBookingContext::load_for_lesson(tx, member.id(), &class.lesson).await?;
    let offer_bookings: Vec<_> = member_context
        .list_lesson_bookings(&class.lesson)
        .filter(|booking| booking.offer_id == Some(id))
        .cloned()
        .collect();
    let clash = member_context.find_overlap(&class.lesson, None, class.now);

    let mut replaceable = match clash {
        Some(clash) => vec![clash.clone()],
        None => tx.fetch_all(select_confirmed_after(member.id(), class.now).limit(MAX_REPLACEABLE_BOOKINGS)).await?,
    };
    replaceable.retain(|booking| {
        is_replaceable(booking, class.now) && member_context.check_overlap(&class, Some(booking.id)).is_ok()
    });
    let replaceable_views = load_booking_views(tx, &replaceable).await?;
    let cancellations = replaceable.iter().zip(&replaceable_views).map(|(booking, view)| {
        Some(calculate_cancellation(booking, &view.class.name, &member_context.passes, class.now))
    });
    let calculate_outcome = |replaced_cancellation| {
        calculate_booking(
            tx.settings(),
            &class,
            &member_context,
            SeatRequest { replaced_cancellation, ..SeatRequest::default() },
        )
    };
    let no_replacement = clash.is_none().then_some(None);
    let outcomes: Vec<_> =
        no_replacement.into_iter().chain(cancellations).map(calculate_outcome).collect::<Result<_>>()?;

    let pass = outcomes.first().and_then(|outcome| {
        let projected = member_context.project_passes(&class.lesson, outcome.gives_up.as_ref());
        projected.into_iter().find(|pass| Some(pass.id) == outcome.pass_id)
    });
    let free_cancel_until = calculate_free_deadline(tx.settings(), &class, &member_context, None).at;
    Ok(OfferTerms {
        offer: build_offer_view(tx, &offer, &class.lesson, class.now),
        booking: load_booking_views(tx, &offer_bookings).await?.pop(),
        pass: pass.map(|pass| PassView::from_model_on(tx.calendar().to_local_date(class.lesson.starts_at), &pass)),
        free_cancel_until,
        can_cancel_free: class.now < free_cancel_until,
        clash: clash.map(|clash| clash.id),
        replaceable: replaceable_views,
        outcomes,
    })
}

async fn load_offer_views(tx: &mut StudioTx, offers: &[offer::Model]) -> Result<Vec<OfferView>> {
    let lessons = LessonLookup::load(tx, offers.iter().map(|offer| offer.lesson_id).collect()).await?;
    let now = tx.now();
    Ok(offers.iter().map(|offer| build_offer_view(tx, offer, lessons.get(offer.lesson_id), now)).collect())
}

pub(crate) fn build_offer_view(tx: &StudioTx, offer: &offer::Model, lesson: &lesson::Model, now: Instant) -> OfferView {
    let end = Some(OfferExpiry::from_offer(offer, lesson, tx.settings()))
        .filter(|end| offer.ended_at.is_none() && end.at <= now);
    let status = end.map_or(offer.status, |end| end.status);
    let deadline = match (status, offer.delivery) {
        (OfferStatus::Open, Delivery::Unsent) => {
            offer.deadline.max(calculate_offer_deadline(tx.settings(), lesson.starts_at, offer.made_at, now))
        }
        _ => offer.deadline,
    };
    OfferView {
        id: offer.id,
        class_id: offer.lesson_id,
        class: lesson.into(),
        status,
        deadline: deadline.min(lesson.starts_at),
        delivery: offer.delivery,
        path: (status == OfferStatus::Open).then(|| format!("/o/{}", build_offer_token(tx, offer.id))),
        made_at: offer.made_at,
        ended_at: end.map(|end| end.at).or(offer.ended_at),
    }
}

/// Returns true if an offer can be accepted in place of `booking` at `now`.
pub(super) fn is_replaceable(booking: &Booking, now: Instant) -> bool {
    booking.status == BookingStatus::Confirmed && now < booking.starts_at
}

pub(crate) async fn find_open_offer(tx: &mut StudioTx, id: OfferId) -> Result<Option<offer::Model>> {
    let lesson_id = tx.get(offer::Entity, id).await?.lesson_id;
    Ok(LessonState::load_snapshot(tx, lesson_id, tx.now()).await?.offers.into_iter().find(|offer| offer.id == id))
}
