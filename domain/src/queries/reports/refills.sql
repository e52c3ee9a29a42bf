-- The seat was released by the last confirmed booking that ended before the offer, or else by a capacity increase.
select b.id, l.name as class, l.starts_at, m.name,
  floor(extract(epoch from b.confirmed_at - coalesce((
    select max(freed.ended_at) from booking freed where freed.studio_id = $1 and freed.lesson_id = l.id
      and freed.confirmed_at is not null and freed.ended_at <= o.made_at), o.made_at)) / 60)::bigint as minutes
from lesson l
join booking b on b.studio_id = $1 and b.lesson_id = l.id and b.offer_id is not null and b.confirmed_at is not null
join offer o on o.studio_id = $1 and o.id = b.offer_id
join person m on m.studio_id = $1 and m.id = b.member_id
where l.studio_id = $1 and l.starts_at >= $2 and l.starts_at < $3 and l.cancelled_at is null
