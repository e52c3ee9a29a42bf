select m.id as member_id, m.name, owed_uses.day, owed_uses.count,
  extract(epoch from owed_uses.day)::bigint as first_key, 0::bigint as second_key
from params, lateral (
  select member_id, (min(starts_at) at time zone zone)::date as day, count(*) as count
  from booking where studio_id = $1 and charge = 'owed' group by member_id) owed_uses
join person m on m.studio_id = $1 and m.id = owed_uses.member_id
