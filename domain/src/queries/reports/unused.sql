-- The month-end balance of each pass that was still valid, with its purchased uses valued at the unit price paid.
-- `removed` uses lower the uses bought (see `count_removed_uses`). The other `granted` ones have no price and are spent last.
select member_id, id, name as pass, ends_on as day, ends_on as sort_key, uses::bigint,
  price * least(greatest(uses - granted - removed, 0), total - removed) / nullif(total - removed, 0) as won
from month, lateral (
  select p.member_id, p.id, p.name, coalesce(adjusted.ends_on, p.ends_on) as ends_on, coalesce(adjusted.granted, 0) as granted,
    greatest(greatest(adjusted.later_bonus, 0) - adjusted.granted, 0) as removed,
    case when adjusted.terms is null then p.price else (adjusted.terms ->> 'price')::bigint end as price,
    case when adjusted.terms is not null then (adjusted.terms ->> 'total')::int when p.is_total_known then p.total end as total,
    case when p.posted_at < until then p.balance else (
      select balance_after from ledger_entry e where e.studio_id = $1 and e.pass_id = p.id and e.at < until
      order by position desc limit 1) end as uses
  from pass p, lateral (
    -- The first adjustment after the month has the last day and the terms that the month ended with.
    select (array_agg(previous_ends_on order by position) filter (where at >= until))[1] as ends_on,
      (array_agg(previous_terms order by position) filter (where at >= until and kind = 'terms_correction'))[1] as terms,
      sum(uses) filter (where at < until) as granted,
      sum(uses) filter (where at < until and kind in ('bonus', 'reversal') and position > (
        select min(c.position) from pass_adjustment c
        where c.studio_id = $1 and c.purchase_id = a.purchase_id and c.kind = 'count_correction' and c.uses < 0)) as later_bonus
    from pass_adjustment a where a.studio_id = $1 and a.purchase_id = p.purchase_id) adjusted
  where p.studio_id = $1 and p.total is not null and since < until and coalesce(p.closed_on, 'infinity') > last_day
    -- A change that shortens a pass posts a ledger entry.
    and (p.ends_on >= last_day or p.posted_at >= until)
    and (p.closed_on is null or not exists (
      select from pass voided where voided.studio_id = $1 and voided.purchase_id = p.purchase_id and voided.is_voided))
  -- `offset 0` prevents inlining, which would read the ledger again for each reference to `uses`.
  offset 0) valid
where uses > 0 and ends_on >= last_day
