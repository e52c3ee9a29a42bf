use std::error::Error;

use poem_openapi::Enum;
use postgres_types::{FromSql, Type};
use sea_orm::{DeriveActiveEnum, EnumIter};
use serde::{Deserialize, Serialize};
use strum::EnumString;

/// Declares enums that have one snake_case spelling in the database, in JSON and in templates.
macro_rules! enums {
    ($($(#[$doc:meta])* $name:ident { $($variants:tt)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[derive(Serialize, Deserialize, Enum, EnumIter, EnumString, DeriveActiveEnum)]
        #[strum(serialize_all = "snake_case")]
        #[serde(rename_all = "snake_case")]
        #[oai(rename_all = "snake_case")]
        #[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
        pub enum $name { $($variants)* }

        impl FromSql<'_> for $name {
            fn from_sql(column: &Type, bytes: &[u8]) -> Result<Self, Box<dyn Error + Sync + Send>> {
                Ok(<&str>::from_sql(column, bytes)?.parse()?)
            }

            postgres_types::accepts!(TEXT);
        }
    )*};
}

enums! {
    /// How a session was authenticated.
    Authentication {
        /// A code that was sent by SMS to the person's own number.
        SmsCode,
        /// A code that the studio's staff issued. The session never has a staff role.
        StaffCode,
        /// A code that the service's operator issued to an owner.
        OperatorCode,
        ApiToken,
    }

    /// The role in which an actor performed an action.
    Role { Member, Owner, FrontDesk, Instructor, Operator, System }

    /// An extra permission that an owner gives to one member of staff.
    Grant {
        ViewSchedule,
        MarkAttendance,
        ManageSchedule,
        DecideCharges,
        AdjustPasses,
        Refund,
        CorrectRecords,
        ManageCatalog,
        MergeMembers,
        ImportRoster,
        ViewLessonNotes,
        ViewReports,
        ExportData,
    }

    /// A part of the API to which a token is limited.
    TokenScope { Read, Bookings, Schedule, Members, Passes, Rentals, Exports }

    /// A supported language.
    Language { Ko, En }

    /// The kind of a lesson, which determines the passes that can pay for it.
    LessonKind { Group, Private }

    /// What a lesson occupies.
    ResourceKind { Instructor, Room }

    /// Who booked an appointment: the member, or the owner.
    Channel { Online, Desk }

    /// The status of a rental.
    RentalStatus { Pending, Confirmed, CheckedIn, CheckedOut, Cancelled, Lapsed, Merged }

    /// The status of a booking.
    BookingStatus { AwaitingApproval, Confirmed, Cancelled, LateCancelled, Rejected, Lapsed }

    /// What a booking currently costs its member.
    Charge { None, Deducted, Owed }

    /// The owner's decision on the charge for a late cancellation, a no-show or an owed use. `at_desk` is for
    /// a lesson that is paid for outside any pass.
    Ruling { Pending, Charged, Waived, AtDesk }

    /// How a member attended.
    Attendance { Attended, Late, NoShow, OnHold }

    /// What a member consents to.
    ConsentPurpose { Health }

    /// The kind of mistake that a correction fixed.
    CorrectionKind { DuplicateBooking, WrongPass, WrongCount, WrongAttendance, MissedPlace }

    /// Why a member cancelled.
    CancelReason { Late, Health, Personal, Other }

    /// The status of a waitlist entry. It stays `waiting` while its offer is open.
    EntryStatus { Waiting, Accepted, Declined, Expired, Left, Booked, Closed }

    /// The status of an offer.
    OfferStatus { Open, Accepted, Declined, Expired, Withdrawn }

    /// Whether an offer's notification has been sent. The deadline applies unless it is `unsent`.
    Delivery { Unsent, Sent, Unreachable }

    /// Why a pass's balance changed.
    LedgerKind {
        Issue,
        Import,
        Booking,
        Approval,
        FreeCancellation,
        Rebooking,
        ClassMove,
        ClassCancellation,
        Waiver,
        Charge,
        Correction,
        Hold,
        HoldEnd,
        Extension,
        Refund,
        Merge,
        MakeUp,
        Bonus,
        Reversal,
        TermsCorrection,
        Void,
        Suspension,
    }

    /// How a pass was changed after its purchase.
    AdjustmentKind {
        Hold,
        HoldEnd,
        Extension,
        Bonus,
        CountCorrection,
        /// A guarantee that the pass lasts through a date.
        ReturnedUse,
        /// The first day moved with the last day of the pass that this one follows.
        RenewalMove,
        TermsCorrection,
        Reversal,
    }

    /// The kind of a text message.
    TextKind {
        SignInCode,
        Offer,
        OfferUnreachable,
        ApprovalRequest,
        ApprovalReminder,
        Approved,
        Rejected,
        HoldLapsed,
        CancelledByOwner,
        ClassMoved,
        ClassCancelled,
        LessonBooked,
        LessonCancelled,
        LessonReassigned,
        InstructorChanged,
        SeriesBooked,
        SeriesCancelled,
        RentalRequested,
        RentalConfirmed,
        RentalEnded,
        Closed,
        Reminder,
        Trial,
        StaffInvited,
    }

    /// The delivery status of a text message.
    TextStatus {
        Requested,
        /// A provider has accepted it, and has not yet reported delivery.
        Taken,
        Delivered,
        /// Neither the message nor its resends reached the recipient's handset.
        Undelivered,
        /// The number cannot receive text messages.
        Unreachable,
        /// The provider returned an unknown code, so the message is not retried automatically.
        Failed,
        /// It became obsolete before it was sent.
        Dropped,
    }

    /// An action in the admin audit log.
    AdminAction {
        AdminAdded,
        AdminReset,
        AdminRemoved,
        SignedIn,
        StudioCreated,
        StudioRenamed,
        StudioSuspended,
        StudioResumed,
        DeletionOrdered,
        PlanAdded,
        PlanRetired,
        PlanChanged,
        MarkedPaid,
        MarkedUnpaid,
        CodeIssued,
        HolidayAdded,
        HolidayRemoved,
        JobRetried,
    }

    /// An event in a studio's audit log.
    Event {
        SettingsChanged,
        OwnerAdded,
        OwnerRemoved,
        FrontDeskAdded,
        InstructorAdded,
        StaffEdited,
        GrantsChanged,
        StaffRemoved,
        MemberAdded,
        MemberEdited,
        InstructorAssigned,
        InstructorUnassigned,
        NumberChanged,
        NumberRevealed,
        CodeIssued,
        Deactivated,
        Reactivated,
        RosterImported,
        Exported,
        PassIssued,
        PassExtended,
        TemplateChanged,
        ClassCancelled,
        ClassCreated,
        ClassEdited,
        ClassMoved,
        Booked,
        Cancelled,
        CancelledLate,
        JoinedQueue,
        LeftQueue,
        QueueClosed,
        OfferMade,
        OfferSent,
        OfferAccepted,
        OfferDeclined,
        OfferExpired,
        OfferWithdrawn,
        AcceptanceWithdrawn,
        Approved,
        Rejected,
        HoldLapsed,
        Charged,
        Waived,
        MarkedAttended,
        MarkedLate,
        MarkedNoShow,
        MarkedOnHold,
        AttendanceNoted,
        AttendanceCleared,
        HealthConsentGranted,
        HealthConsentWithdrawn,
        CautionAdded,
        CautionEdited,
        CautionRemoved,
        LessonNoteAdded,
        LessonNoteEdited,
        LessonNoteRemoved,
        TeachingFeedReset,
        Corrected,
        CategoryChanged,
        ServiceChanged,
        HoursChanged,
        StockChanged,
        RentalRequested,
        RentalConfirmed,
        RentalExtended,
        RentalCancelled,
        RentalLapsed,
        CheckedIn,
        CheckedOut,
        CheckOutUndone,
        RentalRenewed,
        RentalRefunded,
        PassChanged,
        StudioClosed,
        StudioReopened,
        StandingAdded,
        StandingEnded,
        SubstituteAssigned,
        SubstituteRemoved,
        InstructorChanged,
        Merged,
        NumberDiscarded,
        ErasureAsked,
        ErasureWithdrawn,
        Erased,
        TokenIssued,
        TokenRevoked,
    }
}

impl Role {
    pub fn is_staff(self) -> bool {
        matches!(self, Self::Owner | Self::FrontDesk | Self::Instructor)
    }
}

impl Language {
    /// Its BCP 47 tag.
    pub fn tag(self) -> &'static str {
        match self {
            Self::Ko => "ko",
            Self::En => "en",
        }
    }
}
