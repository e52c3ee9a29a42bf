select m.id as member_id, m.name, (last.starts_at at time zone zone)::date as day, null::bigint as count,
  coalesce(-extract(epoch from last.starts_at)::bigint, 0) as first_key, 0::bigint as second_key
from params, person m
left join (
  with recursive merged (record_id, member_id) as (
    select id, merged_into from person where studio_id = $1 and merged_into is not null
    union all select merged.record_id, p.merged_into from merged
    join person p on p.studio_id = $1 and p.id = merged.member_id where p.merged_into is not null)
  select merged.member_id, max(visit.starts_at) as starts_at from merged, lateral (
    select starts_at from booking where studio_id = $1 and member_id = merged.record_id and status = 'confirmed'
      and attendance is distinct from 'no_show'
    order by starts_at desc limit 1) visit
  group by merged.member_id) last_merged on last_merged.member_id = m.id
cross join lateral (
  select greatest(last_merged.starts_at, (
    select starts_at from booking where studio_id = $1 and member_id = m.id and status = 'confirmed'
      and attendance is distinct from 'no_show'
    order by starts_at desc limit 1)) as starts_at offset 0) last
where m.studio_id = $1 and m.is_active and coalesce(last.starts_at, m.created_at) < now - interval '30 days'
  and exists (select from pass p where p.studio_id = $1 and p.member_id = m.id and p.closed_on is null
    and today between p.starts_on and p.ends_on and (p.total is null or p.balance > 0)
    and (p.holds = '[]' or not exists (select from jsonb_to_recordset(p.holds) as hold ("from" date, through date)
      where today between hold."from" and hold.through)))
