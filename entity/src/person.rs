//! A person in a studio: a member, one of its staff, or both.

crate::table::table!("person", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: PersonId,
    pub name: String,
    /// The name with each Hangul syllable reduced to its initial consonant, for searching: ㄱㅅㄱ.
    pub initials: String,
    pub phone: Option<Phone>,
    /// The owner's private notes.
    pub memo: Option<String>,
    /// A keyed hash of the name and phone number in the imported roster file, which still matches after either changes.
    pub imported_as: Option<Vec<u8>>,
    /// A deactivated member's records are kept, but the member can neither sign in nor be booked.
    pub is_active: bool,
    pub is_member: bool,
    /// A walk-in. A guest is inactive, and activation adds the guest to the roster.
    pub is_guest: bool,
    pub is_owner: bool,
    /// `FrontDesk` or `Instructor`. `None` for an owner.
    pub staff_role: Option<Role>,
    /// The instructor resource whose lessons this person teaches. An instructor has one, and an owner may.
    pub resource_id: Option<ResourceId>,
    /// Permissions in addition to those of `staff_role`.
    pub grants: Vec<Grant>,
    /// The language of the person's text messages.
    pub language: Language,
    /// True if `language` was set explicitly. Otherwise it follows the browser.
    pub is_language_chosen: bool,
    pub created_at: Instant,
    pub has_read_privacy: bool,
    /// How many times the calendar feed URL has been rotated.
    pub feed_resets: i32,
    /// Set from the erasure request until the owner erases the person or the request is withdrawn.
    pub erasure_asked_at: Option<Instant>,
    pub is_erased: bool,
    /// The record into which this duplicate was merged.
    pub merged_into: Option<PersonId>,
    /// The instructor who is assigned to the member.
    pub instructor_id: Option<ResourceId>,
});

impl Model {
    pub fn is_active_member(&self) -> bool {
        self.is_member && self.is_active
    }

    /// True if the record is erased or merged into another, and therefore immutable.
    pub fn is_erased_or_merged(&self) -> bool {
        self.is_erased || self.merged_into.is_some()
    }

    /// Returns `Owner`, `FrontDesk` or `Instructor`, or `None` if the person is not staff.
    pub fn get_role(&self) -> Option<Role> {
        self.is_owner.then_some(Role::Owner).or(self.staff_role)
    }

    pub fn is_staff(&self) -> bool {
        self.get_role().is_some()
    }

    pub fn can_sign_in(&self) -> bool {
        self.is_staff() || self.is_active_member()
    }
}
