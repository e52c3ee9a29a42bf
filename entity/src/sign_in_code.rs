//! A request for a sign-in code. The code is derived from the id and never stored.

crate::table::table!("sign_in_code", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: CodeId,
    /// A keyed hash of the phone number, which may be unregistered.
    pub phone_digest: Vec<u8>,
    /// Counts the phone number's requests. It is unique, so only one of two concurrent requests is stored.
    pub sequence: i32,
    /// `None` for a phone number that is not registered with the studio.
    pub person_id: Option<PersonId>,
    /// The offer through whose link the code was requested.
    pub offer_id: Option<OfferId>,
    /// What a session that redeems it records.
    pub authentication: Authentication,
    /// The hash of the key of the form that requested it, which identifies a second submission.
    pub form_key_hash: Option<Vec<u8>>,
    /// The language of the SMS, if the request specified one.
    pub language: Option<Language>,
    pub requested_at: Instant,
    pub wrong_tries: i32,
    /// Identifies the last wrong submission of a form, so that resubmitting it does not count as another attempt.
    pub last_attempt_hash: Option<Vec<u8>>,
    /// When it was redeemed or revoked.
    pub used_at: Option<Instant>,
});
