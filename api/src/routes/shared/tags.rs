//! The sections of the OpenAPI documents.

use poem_openapi::Tags;

#[derive(Tags)]
pub(crate) enum Tag {
    /// Exchange an SMS code for a token.
    #[oai(rename = "Signing in")]
    SignIn,
    /// The timetable.
    Classes,
    /// Booking a seat, and cancelling.
    Bookings,
    /// Joining a waitlist, and responding to an offer.
    Waitlist,
    /// The owner's decision on an accepted offer.
    Approval,
    /// Attendance, and the charges for late cancellations, no-shows and owed uses. For owners.
    #[oai(rename = "Attendance and charges")]
    Charges,
    /// Correcting a mistake with new records, which leave the original ones unchanged. For owners.
    Corrections,
    /// The roster. For owners.
    Members,
    /// Member operations that an owner performs on a member's behalf, recorded with the owner as the actor.
    #[oai(rename = "Acting for a member")]
    OnBehalf,
    /// Health cautions with the consent that they require, and instructors' notes on members.
    #[oai(rename = "Cautions and lesson notes")]
    Care,
    /// The caller's own lessons, members and calendar feed. For an instructor, or an owner who teaches.
    Teaching,
    /// Passes, their ledgers, and the catalog of those on sale.
    Passes,
    /// The weekly template, holidays, instructors and rooms. For owners.
    Weekly,
    /// Private lessons: free slots, booking and moving.
    Appointments,
    /// What can be booked as a private lesson, and when.
    #[oai(rename = "Services and hours")]
    Hours,
    /// Items that are rented by the day.
    Rentals,
    /// Spreadsheet import and export. For owners.
    #[oai(rename = "Import and export")]
    Files,
    /// The month's figures, and lists of members to act on. For owners.
    Reports,
    /// A member's own data, and erasure.
    Privacy,
    /// Owners, front desk and instructors, and their extra permissions. For owners.
    Staff,
    /// The studio's settings and state.
    Studio,
    /// The delivery status of each text message, and the studio's usage and statements. For owners.
    #[oai(rename = "Texts and billing")]
    Texts,
}

#[derive(Tags)]
pub(crate) enum ConsoleTag {
    #[oai(rename = "Signing in")]
    SignIn,
    Studios,
    /// Plans and statements.
    Billing,
    /// Health, public holidays and the audit log.
    Service,
}
