-- The home page lists a day's sales and refunds, which would otherwise read every pass and the whole audit log.
create index ledger_entry_takings on ledger_entry (studio_id, at) where kind in ('issue', 'refund');
create index history_rental_takings on history (studio_id, at) where event in ('rental_confirmed', 'rental_refunded');
