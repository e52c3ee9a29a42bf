.PHONY: demo test soak bench check dist

TARGET := $(or $(CARGO_TARGET_DIR),target)
SOAKED := simulation:: crashes:: import_property:: hostile_input:: accessibility::

demo:
	@scripts/install-packages demo
	cargo build --workspace --locked --bins
	@exec "$(TARGET)/debug/binjari" demo

test:
	@scripts/install-packages test
	cargo build --workspace --locked --bins
	cargo test --workspace --locked

soak:
	@scripts/install-packages test
	cargo build --workspace --locked --bins --release
	SOAK=1 cargo test --workspace --locked --release --test product -- --nocapture --test-threads 1 $(or $(ONLY),$(SOAKED))
	$(if $(ONLY),,scripts/fuzz-api)

bench:
	@scripts/install-packages demo
	cargo build --workspace --locked --bins --release
	cargo bench --workspace --locked --bench speed -- $(ONLY)

check:
	@scripts/install-packages check
	tests/node_modules/.bin/tsc --project templates
	cargo fmt --all --check
	cargo clippy --workspace --locked --all-targets -- --deny warnings

dist:
	cargo build --workspace --locked --bins --release
	@scripts/pack "$(TARGET)"
