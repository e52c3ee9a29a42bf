//! The HTTP request for each operation.

use chrono::Datelike;
use serde_json::{Value, json};

use super::{
    MINUTE,
    model::{
        AppointmentMove, Band, ClassEdit, DateRange, DeskOptions, Hours, Interval, Model, NewAppointment, NewClass,
        PassCoverage, PassTerms, RefundRequest, SERVICE_MINUTES, Standing,
    },
    operation::{Exception, Operation, to_date, to_instant},
};

/// A request by `member`, or by the owner if that is `None`.
#[derive(Clone, Debug)]
pub struct Request {
    pub member: Option<usize>,
    /// Such as `POST /classes/:id/bookings`.
    pub route: String,
    pub parameters: Vec<String>,
    /// The query, for a `GET`.
    pub body: Value,
}

const REASON: &str = "Because";
const WEEKDAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

pub fn format_phone(member: usize) -> String {
    format!("010-0000-{}", 1001 + member)
}

fn format_time(minutes: i64) -> String {
    format!("{:02}:{:02}", minutes / 60, minutes % 60)
}

fn format_instructor(instructor: Option<usize>) -> Value {
    instructor.map(|instructor| format!("I{instructor}")).into()
}

fn build_edit_body(edit: ClassEdit, and_later: bool, category_id: impl Fn(usize) -> String) -> Value {
    let mut body = json!({
        "starts_at": edit.interval.map(|interval| to_instant(interval.starts_at)),
        "ends_at": edit.interval.map(|interval| to_instant(interval.ends_at)),
        "capacity": edit.capacity, "booking_open": edit.booking_open, "waitlist_open": edit.waitlist_open,
        "accept_conflicts": edit.accept_conflicts, "and_later": and_later,
    });
    if let Some(instructor) = edit.instructor {
        body["instructor"] = format_instructor(instructor);
    }
    if let Some(category) = edit.category {
        body["category_id"] = category.map(category_id).into();
    }
    if let Some(head_count) = edit.min_head_count {
        body["min_head_count"] = head_count.into();
    }
    body
}

impl Operation {
    /// `id` maps a record's name in the model to its database id.
    pub fn to_request(&self, model: &Model, id: impl Fn(&str) -> String) -> Request {
        let member_id = |member| id(&format!("M{member}"));
        let class_id = |class: usize| match model.classes[class].service {
            Some(_) => {
                let booking = model.bookings.iter().rposition(|booking| booking.class == class).unwrap();
                id(&format!("lesson of {}", model.get_booking_name(booking)))
            }
            None => id(&model.get_class_name(class)),
        };
        let series_id = |series: usize| id(&format!("W{series}"));
        let service_id = |service: usize| id(&format!("S{service}"));
        let instructor_id = |instructor: usize| id(&format!("I{instructor}"));
        let category_id = |category: usize| id(&format!("K{category}"));
        let with_coverage = |coverage: PassCoverage, mut body: Value| {
            body["kind"] = coverage.kind.map(|kind| kind.to_string()).into();
            body["category_ids"] = coverage.list_categories().map(category_id).collect();
            body
        };
        let offer_id = |offer| id(&model.get_offer_name(offer));
        let booking_id = |booking| id(&model.get_booking_name(booking));
        let pass_id = |pass| id(&model.get_pass_name(pass));
        let request = |member, route: &str, parameters: &[String], body| Request {
            member,
            route: route.into(),
            parameters: parameters.to_vec(),
            body,
        };
        let owner_request = |route: &str, parameters: &[String], body| request(None, route, parameters, body);
        // The owner's route for a member's operation is the same path, prefixed with `/members/:id`.
        let member_or_owner =
            |member, by_owner, [collection, parameter, action]: [&str; 3], id: String, body| match by_owner {
                true => owner_request(
                    &format!("POST /members/:id/{collection}/{parameter}/{action}"),
                    &[member_id(member), id],
                    body,
                ),
                false => request(Some(member), &format!("POST /{collection}/:id/{action}"), &[id], body),
            };
        let with_exception = |exception: Exception, mut body: Value| {
            body["reason"] = exception.has_reason.then_some(REASON).into();
            body["pass_id"] = exception.pass.map(pass_id).into();
            body
        };
        let with_reason = |body| with_exception(Exception { has_reason: true, pass: None }, body);
        let booking_request = |action, booking, body| {
            owner_request(&format!("POST /bookings/:id/{action}"), &[booking_id(booking)], body)
        };
        let pass_request = |action, pass, body| {
            owner_request(&format!("POST /passes/:id/{action}"), &[pass_id(pass)], with_reason(body))
        };
        let class_request =
            |action, class, body| owner_request(&format!("POST /classes/:id/{action}"), &[class_id(class)], body);
        let appointment_body = |NewAppointment { member, service, instructor, starts_at }| {
            json!({
                "member_id": member_id(member), "service_id": service_id(service),
                "resource_id": instructor.map(instructor_id), "starts_at": to_instant(starts_at),
            })
        };
        let (class_route, offer_route) =
            (|action| ["classes", ":class_id", action], |action| ["offers", ":offer_id", action]);

        match *self {
            Self::GetClass { member, class } => {
                request(Some(member), "GET /classes/:id", &[class_id(class)], json!({}))
            }
            Self::Book { member, class } => {
                member_or_owner(member, false, class_route("bookings"), class_id(class), json!({}))
            }
            Self::BookFor { member, class, exception } => member_or_owner(
                member,
                true,
                class_route("bookings"),
                class_id(class),
                with_exception(exception, json!({})),
            ),
            Self::Cancel { booking, by_owner, expect_free } => member_or_owner(
                model.bookings[booking].member,
                by_owner,
                ["bookings", ":booking_id", "cancellation"],
                booking_id(booking),
                json!({ "reason": "other", "expect_free": expect_free }),
            ),
            Self::Swap { booking, class, expect_free } => request(
                Some(model.bookings[booking].member),
                "POST /bookings/:id/swap",
                &[booking_id(booking)],
                json!({ "class_id": class_id(class), "expect_free": expect_free }),
            ),
            Self::JoinWaitlist { member, class, by_owner } => {
                member_or_owner(member, by_owner, class_route("waitlist"), class_id(class), json!({}))
            }
            Self::LeaveWaitlist { member, class, by_owner } => {
                member_or_owner(member, by_owner, class_route("waitlist/departure"), class_id(class), json!({}))
            }
            Self::EnableAutoAccept { member, class } => {
                let body = json!({ "accept_for_me": true });
                member_or_owner(member, false, class_route("waitlist/accept-for-me"), class_id(class), body)
            }
            Self::Accept { offer, in_place_of, by_owner, expect_free } => {
                let body = json!({ "in_place_of": in_place_of.map(booking_id), "expect_free": expect_free });
                member_or_owner(offer.member, by_owner, offer_route("acceptance"), offer_id(offer), body)
            }
            Self::Decline { offer, by_owner } => {
                member_or_owner(offer.member, by_owner, offer_route("decline"), offer_id(offer), json!({}))
            }
            Self::Approve { booking, exception } => {
                booking_request("approval", booking, with_exception(exception, json!({ "decision": "approve" })))
            }
            Self::Reject { booking } => {
                booking_request("approval", booking, with_reason(json!({ "decision": "reject" })))
            }
            Self::Charge { booking, pass } => {
                let body = with_exception(Exception { has_reason: true, pass }, json!({ "decision": "charge" }));
                booking_request("late-decision", booking, body)
            }
            Self::Waive { booking } => {
                booking_request("late-decision", booking, with_reason(json!({ "decision": "waive" })))
            }
            Self::Mark { booking, mark } => booking_request("attendance", booking, json!({ "status": mark })),
            Self::MarkRemainingAttended { class } => class_request("attendance", class, json!({})),
            Self::AddClass(NewClass { interval: Interval { starts_at, ends_at }, capacity, instructor, category }) => {
                let class = json!({
                    "name": format!("C{}", model.classes.len()),
                    "starts_at": to_instant(starts_at), "ends_at": to_instant(ends_at),
                    "capacity": capacity, "instructor": format_instructor(instructor), "category_id": category.map(category_id),
                });
                owner_request("POST /classes", &[], class)
            }
            Self::EditClass { class, edit } => {
                owner_request("PATCH /classes/:id", &[class_id(class)], build_edit_body(edit, false, category_id))
            }
            Self::EditSeries { class, edit } => {
                owner_request("PATCH /classes/:id", &[class_id(class)], build_edit_body(edit, true, category_id))
            }
            Self::PreviewEdit { class, edit, and_later } => {
                class_request("preview", class, build_edit_body(edit, and_later, category_id))
            }
            Self::CancelClass { class } => class_request("cancellation", class, with_reason(json!({}))),
            Self::AddSeries {
                first: NewClass { interval: Interval { starts_at, ends_at }, capacity, instructor, category },
                skips_holidays,
            } => {
                let day = model.to_local_day(starts_at);
                let rule = json!({
                    "name": format!("W{}", model.series.len()), "starts_on": to_date(day),
                    "days": [WEEKDAYS[to_date(day).weekday().num_days_from_monday() as usize]],
                    "time": format_time((starts_at - model.get_midnight(day)) / MINUTE),
                    "minutes": (ends_at - starts_at) / MINUTE,
                    "capacity": capacity, "instructor": format_instructor(instructor), "skips_holidays": skips_holidays,
                    "category_id": category.map(category_id),
                });
                owner_request("POST /weekly-slots", &[], rule)
            }
            Self::StopSeries { series, from } => {
                owner_request("POST /weekly-slots/:id/ending", &[series_id(series)], json!({ "from": to_date(from) }))
            }
            Self::AddHoliday { day } => {
                owner_request("POST /holidays", &[], json!({ "day": to_date(day), "name": "Holiday" }))
            }
            Self::RemoveHoliday { day } => {
                owner_request("POST /holidays/:id/removal", &[id(&format!("holiday {day}"))], json!({}))
            }
            Self::ListHolidayClasses => owner_request("GET /holiday-classes", &[], json!({})),
            Self::KeepHolidayClass { class } => {
                owner_request("POST /classes/:id/holiday-confirmation", &[class_id(class)], json!({}))
            }
            Self::ListDisplacedClasses => owner_request("GET /displaced-classes", &[], json!({})),
            Self::DecideDisplaced { class, is_held } => {
                owner_request("POST /displaced-classes/:id/decision", &[class_id(class)], json!({ "is_held": is_held }))
            }
            Self::Close(DateRange { from, through }) => owner_request(
                "POST /closures",
                &[],
                with_reason(json!({ "from": to_date(from), "through": to_date(through) })),
            ),
            Self::Reopen { closure } => {
                owner_request("POST /closures/:id/removal", &[id(&format!("closure {closure}"))], json!({}))
            }
            Self::AddStanding(Standing { series, member }) => owner_request(
                "POST /standing-bookings",
                &[],
                json!({ "member_id": member_id(member), "slot_id": series_id(series) }),
            ),
            Self::EndStanding(standing) => {
                owner_request("POST /standing-bookings/:id/end", &[id(&standing.get_name())], json!({}))
            }
            Self::ListStandingFailures => owner_request("GET /standing-bookings/failures", &[], json!({})),
            Self::SaveHours { instructor, hours: Hours { version, ref bands } } => {
                let service_ids: Vec<_> = (0..SERVICE_MINUTES.len()).map(service_id).collect();
                let repeat_daily = |band: &Band| {
                    WEEKDAYS.map(|day| {
                        json!({
                            "day": day, "from": format_time(band.from), "to": format_time(band.to),
                            "service_ids": service_ids, "concurrent": band.concurrent, "step_minutes": band.step_minutes,
                        })
                    })
                };
                let bands: Vec<_> = bands.iter().flat_map(repeat_daily).collect();
                owner_request(
                    "PUT /resources/:id/template",
                    &[instructor_id(instructor)],
                    json!({ "version": version, "bands": bands }),
                )
            }
            Self::ListSlots { member, service, instructor, day } => {
                let query = json!({ "service_id": service_id(service), "date": to_date(day) });
                request(Some(member), "GET /resources/:id/slots", &[instructor_id(instructor)], query)
            }
            Self::BookAppointment(appointment) => {
                request(Some(appointment.member), "POST /appointments", &[], appointment_body(appointment))
            }
            Self::BookDeskAppointment(appointment, DeskOptions { partner, exception, pays_at_desk, accept_closed }) => {
                let mut body = with_exception(exception, appointment_body(appointment));
                (body["pays_at_desk"], body["accept_closed"]) = (pays_at_desk.into(), accept_closed.into());
                body["partner_ids"] = json!(Vec::from_iter(partner.map(member_id)));
                owner_request("POST /desk-appointments", &[], body)
            }
            Self::MoveAppointment { booking, destination } => {
                let AppointmentMove { instructor, starts_at, accept_conflicts, accept_closed } = destination;
                let body = json!({
                    "resource_id": instructor_id(instructor), "starts_at": to_instant(starts_at),
                    "accept_conflicts": accept_conflicts, "accept_closed": accept_closed,
                });
                owner_request("POST /appointments/:id/move", &[class_id(model.bookings[booking].class)], body)
            }
            Self::Issue(PassTerms { member, total, starts_on, day_count, price, coverage, per_day, per_week }) => {
                let pass = json!({
                    "name": "Pass", "total": total, "unlimited": total.is_none(), "per_day": per_day, "per_week": per_week,
                    "starts_on": to_date(starts_on), "ends_on": to_date(starts_on + day_count - 1), "price": price,
                });
                owner_request("POST /members/:id/passes", &[member_id(member)], with_coverage(coverage, pass))
            }
            Self::Renew { pass } => owner_request("POST /passes/:id/renewal", &[pass_id(pass)], json!({})),
            Self::Extend { pass, days } => pass_request("extension", pass, json!({ "days": days })),
            Self::ExtendAll => owner_request("POST /pass-extensions", &[], with_reason(json!({ "days": 1 }))),
            Self::GrantBonus { pass, use_count } => pass_request("bonus", pass, json!({ "uses": use_count })),
            Self::Hold { pass, dates: DateRange { from, through }, cancel_bookings } => {
                let hold =
                    json!({ "from": to_date(from), "through": to_date(through), "cancel_bookings": cancel_bookings });
                pass_request("holds", pass, hold)
            }
            Self::EndHold { pass, from, cancel_bookings } => owner_request(
                "POST /passes/:id/holds/:from/end",
                &[pass_id(pass), to_date(from).to_string()],
                json!({ "cancel_bookings": cancel_bookings }),
            ),
            Self::Reverse { pass, adjustment, cancel_bookings } => owner_request(
                "POST /pass-adjustments/:id/reversal",
                &[id(&model.get_adjustment_name(pass, adjustment))],
                with_reason(json!({ "cancel_bookings": cancel_bookings })),
            ),
            Self::CorrectTerms { pass, correction, cancel_bookings } => {
                let terms = json!({
                    "price": correction.price, "total": correction.total, "starts_on": correction.starts_on.map(to_date),
                    "days": correction.day_count, "cancel_bookings": cancel_bookings,
                });
                let terms =
                    correction.coverage.into_iter().fold(terms, |terms, coverage| with_coverage(coverage, terms));
                pass_request("corrections/wrong-terms", pass, terms)
            }
            Self::Void { pass, cancel_bookings } => {
                pass_request("void", pass, json!({ "cancel_bookings": cancel_bookings }))
            }
            Self::QuoteRefund { pass, cause } => {
                owner_request("GET /passes/:id/refund", &[pass_id(pass)], json!({ "cause": cause.to_string() }))
            }
            Self::Refund { pass, request: RefundRequest { cause, amount, expected_amount } } => {
                let refund =
                    json!({ "cause": cause.to_string(), "amount": amount, "expected_amount": expected_amount });
                pass_request("refund", pass, refund)
            }
            Self::CorrectCount { pass, before, after } => {
                pass_request("corrections/wrong-count", pass, json!({ "before": before, "after": after }))
            }
            Self::CorrectPass { booking, before, after } => {
                let change = json!({ "before": pass_id(before), "after": pass_id(after) });
                booking_request("corrections/wrong-pass", booking, with_reason(change))
            }
            Self::RemoveDuplicateBooking { booking, was_late } => {
                let before = if was_late { "late_cancelled" } else { "confirmed" };
                booking_request("corrections/duplicate-booking", booking, with_reason(json!({ "before": before })))
            }
            Self::CorrectAttendance { booking, before, after } => booking_request(
                "corrections/wrong-attendance",
                booking,
                with_reason(json!({ "before": before, "after": after })),
            ),
            Self::CorrectWaitlistPosition { member, class, before, requested_at } => {
                let body = json!({
                    "member_id": member_id(member), "before": before.map(to_instant),
                    "requested_at": to_instant(requested_at),
                });
                class_request("corrections/missed-place", class, with_reason(body))
            }
            Self::SetActive { member, is_active } => {
                owner_request("PATCH /members/:id", &[member_id(member)], json!({ "is_active": is_active }))
            }
            Self::AddMember => {
                let member = model.is_active.len();
                owner_request(
                    "POST /members",
                    &[],
                    json!({ "name": format!("M{member}"), "phone": format_phone(member) }),
                )
            }
            Self::Merge { kept, duplicate } => owner_request(
                "POST /members/:id/merge",
                &[member_id(kept)],
                json!({ "duplicate_id": member_id(duplicate) }),
            ),
        }
    }
}
