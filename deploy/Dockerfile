FROM rust:1.100-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --workspace --locked --bins --release

FROM debian:bookworm-slim
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates curl && rm -rf /var/lib/apt/lists/*
COPY --from=build /source/target/release/binjari /source/target/release/binjari-worker /usr/local/bin/
USER nobody
CMD ["binjari", "serve"]
