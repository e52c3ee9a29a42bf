-- A rental's price includes the renewals merged into it, each of which has its own confirmation.
select r.member_id, r.id, t.name as item, h.at, h.event = 'rental_refunded' as is_refund,
  case when h.event = 'rental_refunded' then r.refunded else r.price - (
    select coalesce(sum(renewal.price), 0) from rental renewal where renewal.studio_id = $1 and renewal.merged_into = r.id
  )::bigint end as won
from history h
join rental r on r.studio_id = $1 and r.id = h.subject_id
join rental_type t on t.studio_id = $1 and t.id = r.type_id
where h.studio_id = $1 and h.event in ('rental_confirmed', 'rental_refunded') and h.at >= $2 and h.at < $3
