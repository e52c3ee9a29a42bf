mod billing;
mod billing_statements;
mod console;
