select l.id, l.name, l.starts_at, l.instructor_id, r.name as instructor, l.service_id is null as is_class,
  l.capacity::bigint, l.confirmed::bigint as booked, marks.attended, marks.no_shows,
  (select count(*) from waitlist_entry w where w.studio_id = $1 and w.lesson_id = l.id
    and w.status in ('waiting', 'closed')) as left_waiting
from lesson l
left join resource r on r.studio_id = $1 and r.id = l.instructor_id,
lateral (
  select count(*) filter (where attendance in ('attended', 'late')) as attended,
    count(*) filter (where attendance = 'no_show') as no_shows
  from booking b where b.studio_id = $1 and b.lesson_id = l.id) marks
where l.studio_id = $1 and l.starts_at >= $2 and l.starts_at < $3 and l.cancelled_at is null
  and (l.service_id is null or l.confirmed > 0)
