select e.id, to_json(array[extract(epoch from e.at)::text, m.name, p.name, e.kind, e.change::text,
    e.balance_before::text, e.balance_after::text, l.name, extract(epoch from l.starts_at)::text, n.body,
    e.actor_role, a.name, p.id::text, e.id::text, e.reverses_id::text])::text as cells
from ledger_entry e
join pass p on p.studio_id = $1 and p.id = e.pass_id
join person m on m.studio_id = $1 and m.id = p.member_id
left join person a on a.studio_id = $1 and a.id = e.actor_id
left join booking b on b.studio_id = $1 and b.id = e.booking_id
left join lesson l on l.studio_id = $1 and l.id = b.lesson_id
left join note n on n.studio_id = $1 and n.id = e.note_id
where e.studio_id = $1 and e.id > $2
order by e.id limit $3
