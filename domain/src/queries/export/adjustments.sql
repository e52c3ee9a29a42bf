select a.id, to_json(array[extract(epoch from a.at)::text, m.name, p.name, a.kind, a.days::text, a.uses::text,
    to_char(a.starts_on, 'YYYY-MM-DD'), to_char(a.ends_on, 'YYYY-MM-DD'), n.body,
    p.id::text, a.id::text, a.target_id::text])::text as cells
from pass_adjustment a
join pass p on p.studio_id = $1 and p.purchase_id = a.purchase_id and p.moved_to is null
join person m on m.studio_id = $1 and m.id = p.member_id
left join ledger_entry e on e.studio_id = $1 and e.id = a.ledger_id
left join note n on n.studio_id = $1 and n.id = e.note_id
where a.studio_id = $1 and a.id > $2
order by a.id limit $3
