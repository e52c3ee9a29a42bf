//! A seat in a lesson, held or confirmed, and its outcome.

crate::table::table!("booking", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: BookingId,
    pub lesson_id: ClassId,
    pub member_id: PersonId,
    pub status: BookingStatus,
    /// The lesson's times, copied so that a member's calendar is one index range.
    pub starts_at: Instant,
    pub ends_at: Instant,
    pub free_cancel_until: Instant,
    pub charge: Charge,
    /// The pass and the ledger entry of the current deduction.
    pub pass_id: Option<PassId>,
    pub deduction_id: Option<LedgerId>,
    pub offer_id: Option<OfferId>,
    /// Shared by the weekly appointments that one request booked.
    pub series_id: Option<SeriesId>,
    /// The booking that is cancelled if this one is approved.
    pub in_place_of: Option<BookingId>,
    /// When the booking expires if it is still awaiting approval.
    pub held_until: Option<Instant>,
    pub auto_approve_at: Option<Instant>,
    /// Whether the owner confirmed it without a usable pass.
    pub by_exception: bool,
    pub ruling: Option<Ruling>,
    /// The owner's reason for `ruling`.
    pub ruling_note_id: Option<NoteId>,
    pub attendance: Option<Attendance>,
    pub cancel_reason: Option<CancelReason>,
    /// The note recorded when it ended: the member's note, or the owner's rejection reason.
    pub note_id: Option<NoteId>,
    pub created_at: Instant,
    pub confirmed_at: Option<Instant>,
    pub ended_at: Option<Instant>,
});
