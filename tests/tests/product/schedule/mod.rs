mod categories;
mod classes;
mod head_count;
mod public_holidays;
