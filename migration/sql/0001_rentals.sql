create table rental_type (
  studio_id uuid references studio,
  id uuid,
  name text not null,
  stock integer not null,
  price integer not null,
  is_retired boolean not null,
  primary key (studio_id, id)
);

create table rental_day (
  studio_id uuid,
  type_id uuid,
  day date,
  stock integer not null,
  price integer not null,
  reserved integer not null default 0,
  has_own_stock boolean not null default false,
  has_own_price boolean not null default false,
  primary key (studio_id, type_id, day),
  foreign key (studio_id, type_id) references rental_type,
  constraint rental_day_stock check (reserved between 0 and stock)
) with (fillfactor = 85);

create table rental (
  studio_id uuid,
  id uuid,
  type_id uuid not null,
  member_id uuid not null,
  status text not null,
  starts_on date not null,
  returns_on date not null,
  reserved_until date not null,
  price bigint not null,
  lapses_at timestamptz,
  created_at timestamptz not null,
  ended_at timestamptz,
  primary key (studio_id, id),
  foreign key (studio_id, type_id) references rental_type,
  foreign key (studio_id, member_id) references person,
  constraint rental_dates check (starts_on < returns_on and reserved_until between starts_on and returns_on),
  constraint rental_live check ((status = any ('{pending,confirmed,checked_in}')) = (ended_at is null))
);
create index rental_by_member on rental (studio_id, member_id, starts_on, id);
create index rental_unended on rental (studio_id, starts_on, id) where ended_at is null;
create index rental_unended_by_type on rental (studio_id, type_id) where ended_at is null;
create index rental_lapsing on rental (lapses_at) where lapses_at is not null;
