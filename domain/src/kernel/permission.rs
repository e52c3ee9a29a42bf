//! The one table of who may do what. Whoever a permission does not list is denied.
//!
//! An operation names its permission in its signature: `Authorized<RefundPass>` for the whole studio, or
//! `Scoped<MarkAttendance>` if it confines an instructor to that instructor's lessons. A rule that depends on the caller
//! asks `actor.can::<OverrideBookingRules>()`. Nothing else compares roles.

use binjari_entity::{Grant, Role, TokenScope};
use strum::{EnumIter, IntoStaticStr};

pub trait Permission: Copy + Send + Sync + 'static {
    const ID: PermissionId;
}

/// A row of the table.
pub(super) struct PermissionRule {
    /// The roles that have the permission in the whole studio.
    pub roles: &'static [Role],
    /// The roles that have it only for the lessons of their own resource.
    pub scoped_roles: &'static [Role],
    /// Each of `grants` gives it, in the whole studio, to a person with one of `grantee_roles`.
    pub grants: &'static [Grant],
    pub grantee_roles: &'static [Role],
    /// A token with scopes keeps it only if one of them is listed.
    pub token_scopes: &'static [TokenScope],
}

macro_rules! permissions {
    ($(
        $(#[$doc:meta])*
        $name:ident: [$($role:ident),+]
        $(, scoped [$($scoped_role:ident),+])?
        $(, grant [$($grant:ident),+] to [$($grantee_role:ident),+])?
        $(, token [$($token_scope:ident),+])?;
    )*) => {
        /// A permission as a value.
        #[derive(Clone, Copy, Debug, EnumIter, IntoStaticStr)]
        #[strum(serialize_all = "snake_case")]
        pub enum PermissionId { $($name),* }

        impl PermissionId {
            pub(super) fn get_rule(self) -> PermissionRule {
                match self {$(
                    Self::$name => PermissionRule {
                        roles: &[$(Role::$role),+],
                        scoped_roles: &[$($(Role::$scoped_role),+)?],
                        grants: &[$($(Grant::$grant),+)?],
                        grantee_roles: &[$($(Role::$grantee_role),+)?],
                        token_scopes: &[$($(TokenScope::$token_scope),+)?],
                    },
                )*}
            }
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug)]
            pub struct $name;

            impl Permission for $name {
                const ID: PermissionId = PermissionId::$name;
            }
        )*
    };
}

permissions! {
    /// Read classes with their rosters, weekly rules, services, hours and resources.
    ViewSchedule: [Owner, FrontDesk], scoped [Instructor],
        grant [ViewSchedule, MarkAttendance, ManageSchedule] to [Instructor], token [Read, Bookings, Schedule];
    /// Change any of those, holidays and closures.
    ManageSchedule: [Owner], grant [ManageSchedule] to [FrontDesk, Instructor], token [Schedule];
    MarkAttendance: [Owner, FrontDesk], scoped [Instructor], grant [MarkAttendance] to [Instructor], token [Bookings];

    /// Read the pending decisions and the standing bookings.
    ViewBookings: [Owner, FrontDesk], token [Read, Bookings];
    /// Book, cancel and approve for a member, and manage standing bookings. In scope: private lessons only.
    ManageBookings: [Owner, FrontDesk], scoped [Instructor], token [Bookings];
    /// Book a class that is closed to members, or whose approval the member was denied.
    OverrideBookingRules: [Owner, FrontDesk], token [Bookings];
    /// Book or cancel a class that has started, and join a closed waitlist.
    BypassMemberRestrictions: [Owner, FrontDesk, System], token [Bookings];
    /// Standing bookings are made just before a class opens.
    BookBeforeOpening: [System];
    /// Charge or waive a late cancellation, a no-show or an owed use.
    DecideCharges: [Owner], grant [DecideCharges] to [FrontDesk], token [Passes];
    CorrectRecords: [Owner], grant [CorrectRecords] to [FrontDesk], token [Passes];

    /// Read any member's record, bookings and passes.
    ViewMembers: [Owner, FrontDesk], scoped [Instructor], token [Read, Bookings, Members, Passes, Rentals];
    /// Add and edit members, and issue their sign-in codes.
    ManageMembers: [Owner, FrontDesk], token [Members];
    RevealPhoneNumber: [Owner, FrontDesk], token [Members];
    MergeMembers: [Owner], grant [MergeMembers] to [FrontDesk], token [Members];
    ImportRoster: [Owner], grant [ImportRoster] to [FrontDesk];
    EraseMembers: [Owner];

    // Health data and lesson notes are in no token scope.
    ViewCautions: [Owner, FrontDesk], scoped [Instructor];
    ManageCautions: [Owner, FrontDesk];
    ViewLessonNotes: [Owner], scoped [Instructor], grant [ViewLessonNotes] to [FrontDesk];
    WriteLessonNotes: [Owner], scoped [Instructor];

    /// Read the catalog, and what a pass or a rental cost.
    ViewPrices: [Owner, FrontDesk], token [Read, Passes, Rentals];
    SellPass: [Owner, FrontDesk], token [Passes];
    HoldPass: [Owner, FrontDesk], token [Passes];
    /// Extend a pass, grant uses, and reverse an adjustment.
    AdjustPass: [Owner], grant [AdjustPasses] to [FrontDesk], token [Passes];
    /// Refund or void a pass.
    RefundPass: [Owner], grant [Refund] to [FrontDesk], token [Passes];
    /// Change the pass types and rental types that are on sale, and rental stock.
    ManageCatalog: [Owner], grant [ManageCatalog] to [FrontDesk], token [Passes, Rentals];

    ViewRentals: [Owner, FrontDesk], token [Read, Rentals];
    ManageRentals: [Owner, FrontDesk], token [Rentals];
    RefundRental: [Owner], grant [Refund] to [FrontDesk], token [Rentals];

    /// Read text messages and their delivery problems.
    ViewMessages: [Owner, FrontDesk], token [Read];
    /// Resend a text message.
    ManageMessages: [Owner, FrontDesk];

    /// Read today's sales.
    ViewTakings: [Owner, FrontDesk], token [Read];
    ViewReports: [Owner], grant [ViewReports] to [FrontDesk], token [Read, Exports];
    ExportData: [Owner], grant [ExportData] to [FrontDesk], token [Exports];

    // Whoever had one of the next two could obtain every other permission, so no grant or scope gives them.
    ManageApiTokens: [Owner];
    /// Also needed to change the phone number or the membership of a person who is staff.
    ManageStaff: [Owner];
    ManageSettings: [Owner];
    /// Read what the studio pays for the service.
    ViewBilling: [Owner], token [Read];
}
