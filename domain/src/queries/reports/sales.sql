-- A pass created by an import or a merge is not a sale. After a merge, `latest` has the corrected terms.
select p.member_id, p.id, p.name as pass, (e.at at time zone zone)::date as day, e.at as sort_key,
  latest.total::bigint as uses, latest.price as won
from month, pass p
join ledger_entry e on e.studio_id = $1 and e.pass_id = p.id and e.position = 1
join pass latest on latest.studio_id = $1 and latest.purchase_id = p.id and latest.moved_to is null
where p.studio_id = $1 and e.kind = 'issue' and e.at >= since and e.at < until and not latest.is_voided
