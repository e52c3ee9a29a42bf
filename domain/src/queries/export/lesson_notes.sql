select n.id, to_json(array[extract(epoch from n.created_at)::text, m.name, n.text, a.name, l.name,
    extract(epoch from l.starts_at)::text, m.id::text])::text as cells
from lesson_note n
join person m on m.studio_id = $1 and m.id = n.member_id
join person a on a.studio_id = $1 and a.id = n.author_id
left join lesson l on l.studio_id = $1 and l.id = n.lesson_id
where n.studio_id = $1 and n.id > $2
order by n.id limit $3
