mod audit;
mod calendar_feed;
mod contact_lists;
mod export;
mod monthly_report;
mod read_replica;
mod report_figures;
mod search;
