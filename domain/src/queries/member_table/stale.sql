-- The people whose row in `member_summary` may be missing or outdated at time $2, on day $3. An id may repeat.
watermark as (select event_id from member_summary_refresh where studio_id = $1 and event_id is not null),
event as materialized (select member_id, lesson_id from history where studio_id = $1 and id > (table watermark)),
changed (id) as materialized (
  select id from person where studio_id = $1 and not exists (table watermark)
  union all select member_id from event where member_id is not null
  -- Moving a lesson moves its bookings, and is one event. `offset 0` forces a lookup per lesson.
  union all select b.member_id from event, lateral (
    select member_id from booking where studio_id = $1 and lesson_id = event.lesson_id offset 0) b
  where event.member_id is null and event.lesson_id is not null
  union all select member_id from member_summary where studio_id = $1 and valid_through < $3::date
  union all select member_id from member_summary where studio_id = $1 and next_visit_at <= $2::timestamptz)
select array(table changed) || array(select member_id from merged where record_id = any (array(table changed))) as ids,
  (select refreshed_at from member_summary_refresh where studio_id = $1) as refreshed_at
