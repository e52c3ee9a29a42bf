-- Lock the class, then store the booking, its deduction and its response in one statement.
\set studio random(1, 50)
\set class random(0, 399)
\set pass random(0, 499)
begin;
select set_config('app.studio_id', :studio::text, true);
select * from class where id = :class for no key update;
with
  paid as (update pass set uses = uses - 1 where id = :pass and uses > 0 returning studio_id, id),
  seated as (update class set booked = booked + 1 where id = :class and exists (table paid)),
  made as (insert into booking (studio_id, class_id, pass_id) select studio_id, :class::bigint, id from paid returning *),
  deducted as (insert into ledger (studio_id, pass_id, booking_id, change) select studio_id, pass_id, id, -1 from made)
insert into request (studio_id, response) select studio_id, jsonb_build_object('id', id) from made;
commit;
