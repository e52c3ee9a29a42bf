//! An outgoing text message and its delivery status. The body is rendered at send time, and never stored.

crate::table::table!("text_message", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: TextId,
    pub kind: TextKind,
    pub person_id: PersonId,
    pub lesson_id: Option<ClassId>,
    /// The sign-in code, offer or booking that the message is about.
    pub subject_id: Option<Uuid>,
    pub status: TextStatus,
    /// The scheduled send time.
    pub due_at: Instant,
    /// The time of the next attempt. `None` unless `status` is `requested`.
    pub try_at: Option<Instant>,
    /// The start of an attempt whose result is unknown. `named_deadline` is the deadline stated in its body.
    pub unanswered_at: Option<Instant>,
    pub named_deadline: Option<Instant>,
    pub tries: i32,
    /// The start of the last attempt.
    pub tried_at: Option<Instant>,
    /// How many times it was resent after a handset failure or a spam filter rejection.
    pub resends: i32,
    pub provider: Option<String>,
    pub provider_id: Option<String>,
    pub failure_code: Option<String>,
    pub taken_at: Option<Instant>,
    /// The time of the next delivery check.
    pub check_at: Option<Instant>,
});
