-- $1 is the studio, and $2 the lessons.
select l.id, l.name, l.starts_at, l.ends_at,
  (select r.name from resource r where r.studio_id = $1 and r.id = l.room_id) as room_name,
  array(select m.name from booking b join person m on m.studio_id = $1 and m.id = b.member_id
    where b.studio_id = $1 and b.lesson_id = l.id and b.status = 'confirmed' and l.service_id is not null
    order by b.id) as member_names,
  (select count(*)::int from history h
    where h.studio_id = $1 and h.lesson_id = l.id and h.event in ('class_moved', 'class_edited')) as revision_count
from lesson l where l.studio_id = $1 and l.id = any($2) order by l.starts_at, l.id
