select m.id as member_id, m.name, member_passes.day, member_passes.count,
  extract(epoch from member_passes.day)::bigint as first_key, coalesce(member_passes.count, 2147483647)::bigint as second_key
from params, lateral (
  select member_id, coalesce(max(ends_on) filter (where total is null or balance > 0), max(ends_on)) as day,
    case when bool_and(total is not null) then sum(balance) end as count
  from pass where studio_id = $1 and ends_on >= today and closed_on is null group by member_id) member_passes
join person m on m.studio_id = $1 and m.id = member_passes.member_id
where m.is_active and (member_passes.day <= today + 14 or member_passes.count <= 2)
