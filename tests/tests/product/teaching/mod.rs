mod feed;
pub mod fixture;
mod pages;
mod scope;
