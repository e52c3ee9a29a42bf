-- The entities of studio $1 that a request can refer to, with the path segment that precedes each id (`kind`) and
-- the owning member. Member $3 and that member's passes are always included, regardless of the row limits.
select kind, id::text, member_id::text from (
  (select 'members' as kind, id, id as member_id from person where studio_id = $1 and is_member and not is_guest
    order by id::text = $3 desc, id desc limit 300)
  union all select 'staff', id, null from person where studio_id = $1 and staff_role is not null
  union all select 'owners', id, null from person where studio_id = $1 and is_owner
  union all (select 'classes', id, null from lesson where studio_id = $1 and is_listed and ends_at > $2 - interval '3 hours'
    order by id desc limit 300)
  union all (select 'appointments', id, null from lesson where studio_id = $1 and service_id is not null
    order by id desc limit 300)
  union all (select 'bookings', id, member_id from booking where studio_id = $1
    order by id desc limit 300)
  union all select 'displaced-classes', id, null from lesson where studio_id = $1 and not is_listed
  union all (select 'passes', id, member_id from pass where studio_id = $1
    order by member_id::text = $3 desc, id desc limit 300)
  union all (select 'pass-adjustments', a.id, p.member_id from pass_adjustment a
    join pass p on p.studio_id = $1 and p.purchase_id = a.purchase_id and p.moved_to is null
    where a.studio_id = $1 and a.kind in ('hold', 'extension', 'bonus', 'returned_use') order by a.id desc limit 300)
  union all select distinct 'bulk-extensions', batch_id, null::uuid from pass_adjustment where studio_id = $1 and batch_id is not null
  union all select 'cautions', id, member_id from caution where studio_id = $1
  union all select 'lesson-notes', id, member_id from lesson_note where studio_id = $1
  union all select 'offers', id, member_id from offer where studio_id = $1
  union all select 'waits', id, member_id from waitlist_entry where studio_id = $1
  union all (select 'rentals', id, member_id from rental where studio_id = $1
    order by id desc limit 300)
  union all select 'rental-types', id, null from rental_type where studio_id = $1
  union all select 'pass-types', id, null from pass_type where studio_id = $1 and not is_retired
  union all select 'lesson-categories', id, null from lesson_category where studio_id = $1
  union all select 'services', id, null from service where studio_id = $1
  union all select 'resources', id, null from resource where studio_id = $1
  union all select 'weekly-slots', id, null from weekly_slot where studio_id = $1 and ends_before is null
  union all select 'standing-bookings', id, null from standing where studio_id = $1 and ended_at is null
  union all select 'closures', id, null from closure where studio_id = $1 and not is_lifted
  union all select 'substitutions', id, null from substitution where studio_id = $1 and not is_removed
  union all select 'holidays', id, null from holiday where studio_id = $1
  union all select 'api-tokens', api_token_id, null from login where studio_id = $1 and api_token_id is not null
  union all (select 'texts', id, null from text_message where studio_id = $1 order by status = 'failed' desc, id desc limit 2)
  union all select 'import', id, null from upload where studio_id = $1
  union all select 'statements', id, null from statement where studio_id = $1
  union all select 'jobs', id, null from fang_tasks where studio_id = $1 and state = 'failed'
  union all select 'plans', id, null from plan where not is_retired
  union all select 'studios', $1, null) entities
order by entities.id
