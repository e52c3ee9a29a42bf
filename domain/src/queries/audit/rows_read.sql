-- The row count of each table that invariants.sql reads.
select count(*) as rows from lesson where studio_id = $1
union all select count(*) from lesson_category where studio_id = $1
union all select count(*) from booking where studio_id = $1
union all select count(*) from waitlist_entry where studio_id = $1
union all select count(*) from offer where studio_id = $1
union all select count(*) from pass where studio_id = $1
union all select count(*) from pass_adjustment where studio_id = $1
union all select count(*) from ledger_entry where studio_id = $1
union all select count(*) from text_message where studio_id = $1 and try_at is not null
union all select count(*) from rental where studio_id = $1
union all select count(*) from rental_day where studio_id = $1
union all select count(*) from closure where studio_id = $1
union all select count(*) from standing where studio_id = $1
union all select count(*) from standing_try where studio_id = $1
