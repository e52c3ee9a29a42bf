//! The single attempt to apply a standing booking to a class. A member who cancels is not booked again.

crate::table::table!("standing_try", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub lesson_id: ClassId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub member_id: PersonId,
    /// The code of the rule violation, if the attempt failed.
    pub refusal: Option<String>,
});
