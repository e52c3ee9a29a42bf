//! An instructor's calendar feed. Its URL is the signed `id`, so deleting the row revokes the URL.

crate::table::table!("teaching_feed", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: FeedId,
    pub person_id: PersonId,
});
