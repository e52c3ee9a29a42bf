-- The last $2 batches of extensions in studio $1. Ids increase with time. Erasure empties a member's copy of the reason.
select batch.id, totals.at, totals.days, totals.reason, totals.pass_count, totals.reversed_count
from (
  select distinct batch_id as id from pass_adjustment where studio_id = $1 and batch_id is not null
  order by batch_id desc limit $2) batch,
lateral (
  select min(a.at) as at, min(a.days) as days, count(*) as pass_count,
    max((select nullif(n.body, '') from ledger_entry e join note n on n.studio_id = $1 and n.id = e.note_id
      where e.studio_id = $1 and e.id = a.ledger_id)) as reason,
    count((select r.id from pass_adjustment r
      where r.studio_id = $1 and r.target_id = a.id and r.kind = 'reversal' limit 1)) as reversed_count
  from pass_adjustment a where a.studio_id = $1 and a.batch_id = batch.id) totals
order by batch.id desc
