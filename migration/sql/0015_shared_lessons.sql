alter table service
  add column seat_count integer not null default 1 check (seat_count between 1 and 3),
  add column room_id uuid;
grant update (seat_count, room_id) on service to binjari_app;
call add_foreign_key('service', 'room_id', 'resource');

-- A series has no row of its own: it is the bookings that one request made.
alter table booking add column series_id uuid;
create index booking_by_series on booking (studio_id, series_id) where series_id is not null;
