-- The lessons of the resources $2 that overlap $4 to $5. None of them starts before $3.
-- An appointment occupies its resource only while its booking is confirmed.
select instructor_id as resource_id, id as lesson_id, slot_id, service_id is null as is_class, starts_at, ends_at
from lesson
where studio_id = $1 and instructor_id = any($2) and starts_at > $3 and ends_at > $4 and starts_at < $5
  and cancelled_at is null and (service_id is null or confirmed > 0)
union all
select room_id, id, slot_id, service_id is null, starts_at, ends_at
from lesson
where studio_id = $1 and room_id = any($2) and starts_at > $3 and ends_at > $4 and starts_at < $5
  and cancelled_at is null and (service_id is null or confirmed > 0)
