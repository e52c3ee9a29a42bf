select r.id, to_json(array[m.name, t.name, r.starts_on::text, r.returns_on::text, r.status, r.price::text,
    extract(epoch from r.created_at)::text, m.id::text, r.id::text, r.refund_due::text, r.refunded::text])::text as cells
from rental r
join person m on m.studio_id = $1 and m.id = r.member_id
join rental_type t on t.studio_id = $1 and t.id = r.type_id
where r.studio_id = $1 and r.id > $2 and r.merged_into is null
order by r.id limit $3
