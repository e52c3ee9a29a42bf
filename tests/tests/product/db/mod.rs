mod connections;
mod statements;
mod write_batching;
