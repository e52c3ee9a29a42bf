//! Who can call which route, and what each staff role can see. `tests/src/access.txt` defines the expected roles.

mod crawl;
mod fixture;
mod front_desk;
mod grants;
mod leaks;
mod links;
mod matrix;
mod origins;
mod requests;
