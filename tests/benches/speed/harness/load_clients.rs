//! Fifty seeded studios, and builders for their members' requests.

use std::cell::Cell;

use binjari_domain::kernel::Clock;
use chrono::{NaiveDate, TimeDelta};
use futures_util::{StreamExt, stream};
use hyper::{Request, header, http::request::Builder};
use uuid::Uuid;

use super::{
    load_generator::LoadRequest,
    seed::{CLASS_CAPACITY, SeededStudio},
    stack::Stack,
};

pub const STUDIO_COUNT: usize = 50;
const MEMBER_COUNT: usize = 200;
const CLASS_COUNT: usize = 400;

pub struct LoadClients {
    pub studios: Vec<SeededStudio>,
    pub week_starts_on: NaiveDate,
    pub booking_count: Cell<usize>,
    read_count: Cell<usize>,
}

impl LoadClients {
    pub async fn seed(stack: &Stack) -> Self {
        let db = stack.connect(Clock::system());
        let first_class = db.clock().now() + TimeDelta::days(1);
        let create_studio = async |index| {
            SeededStudio::create(&db, &format!("studio{index}"), MEMBER_COUNT, CLASS_COUNT, first_class).await
        };
        let studios = stream::iter(0..STUDIO_COUNT).map(&create_studio).buffered(4).collect().await;
        db.close();
        Self {
            studios,
            week_starts_on: first_class.date_naive() + TimeDelta::days(2),
            booking_count: 0.into(),
            read_count: 0.into(),
        }
    }

    /// Builds a request that books the next free seat.
    pub fn build_booking_request(&self, is_form: bool) -> LoadRequest {
        let request_index = self.booking_count.replace(self.booking_count.get() + 1);
        let (studio, class, seat) = (
            &self.studios[request_index % STUDIO_COUNT],
            request_index / STUDIO_COUNT * 37 % CLASS_COUNT,
            request_index / STUDIO_COUNT / CLASS_COUNT,
        );
        assert!(seat < CLASS_CAPACITY, "no free seat is left: seed more classes");
        build_write_request(
            studio,
            &studio.get_member_for_seat(class, seat).1,
            &format!("/classes/{}/bookings", studio.classes[class]),
            is_form,
        )
    }

    pub fn build_week_request(&self, is_page: bool) -> LoadRequest {
        let request_index = self.read_count.replace(self.read_count.get() + 1);
        let (studio, from) = (&self.studios[request_index % STUDIO_COUNT], self.week_starts_on);
        let path = match is_page {
            true => format!("/?day={from}"),
            false => format!("/classes?from={from}&to={}", from + TimeDelta::days(6)),
        };
        build_authenticated_request(
            studio,
            &studio.get_member_for_seat(request_index / STUDIO_COUNT, 0).1,
            &path,
            is_page,
        )
        .body("".into())
        .unwrap()
    }

    /// The owner's week page is expensive enough that one core can request it five times as fast as two can serve it.
    pub fn build_owner_week_request(&self, studio_count: usize) -> LoadRequest {
        let studio = &self.studios[self.read_count.replace(self.read_count.get() + 1) % studio_count];
        build_authenticated_request(
            studio,
            &studio.owner_token,
            &format!("/owner/calendar?day={}", self.week_starts_on),
            true,
        )
        .body("".into())
        .unwrap()
    }
}

/// Builds a POST with no fields and a new idempotency key.
pub fn build_write_request(studio: &SeededStudio, token: &str, path: &str, is_form: bool) -> LoadRequest {
    let (request, key) = (build_authenticated_request(studio, token, path, is_form).method("POST"), Uuid::new_v4());
    match is_form {
        true => request.header("sec-fetch-site", "same-origin").body(format!("_key={key}&_page=%2F").into()),
        false => request.header("idempotency-key", key.to_string()).body("{}".into()),
    }
    .unwrap()
}

pub fn build_authenticated_request(studio: &SeededStudio, token: &str, path: &str, is_browser: bool) -> Builder {
    let request = Request::builder().header(header::HOST, studio.host());
    match is_browser {
        true => request.uri(path).header(header::COOKIE, format!("login={token}")),
        false => request.uri(format!("/api/v1{path}")).header(header::AUTHORIZATION, format!("Bearer {token}")),
    }
}
