select p.member_id, p.id, p.name as pass, p.closed_on as day, e.at as sort_key,
  case when p.total is not null then -e.change::bigint end as uses, p.refund as won
from month, pass p join ledger_entry e on e.studio_id = $1 and e.pass_id = p.id and e.kind = 'refund'
where p.studio_id = $1 and p.refund is not null and e.at >= since and e.at < until
