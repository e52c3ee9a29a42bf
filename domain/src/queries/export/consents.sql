select c.id, to_json(array[extract(epoch from c.at)::text, m.name, c.purpose,
    case when c.is_granted then 'granted' else 'withdrawn' end, to_char(c.signed_on, 'YYYY-MM-DD'), s.name,
    m.id::text])::text as cells
from consent c
join person m on m.studio_id = $1 and m.id = c.member_id
left join person s on s.studio_id = $1 and s.id = c.recorded_by
where c.studio_id = $1 and c.id > $2
order by c.id limit $3
