select b.id, to_json(array[m.name, l.name, extract(epoch from b.starts_at)::text, r.name, b.status, b.attendance,
    b.charge, p.name, b.cancel_reason, n.body, extract(epoch from b.created_at)::text,
    extract(epoch from b.ended_at)::text, m.id::text, b.id::text, c.name, regular.name])::text as cells
from booking b
join person m on m.studio_id = $1 and m.id = b.member_id
join lesson l on l.studio_id = $1 and l.id = b.lesson_id
left join resource r on r.studio_id = $1 and r.id = l.instructor_id
left join lesson_category c on c.studio_id = $1 and c.id = l.category_id
left join resource regular on regular.studio_id = $1 and regular.id = l.regular_instructor_id
left join pass p on p.studio_id = $1 and p.id = b.pass_id
left join note n on n.studio_id = $1 and n.id = b.note_id
where b.studio_id = $1 and b.id > $2
order by b.id limit $3
