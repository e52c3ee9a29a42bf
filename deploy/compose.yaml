# Needs Compose 2.23.1 or later, for the inline `content` under `configs`.
name: binjari

# This driver rotates its files. With Docker's default driver, logs grow without bound.
x-logging: &logging { driver: local }

x-binjari: &binjari
  image: binjari
  pull_policy: never
  restart: unless-stopped
  stop_grace_period: 30s
  logging: *logging
  env_file: .env
  environment:
    DATABASE_URL: postgres://binjari_app:${APP_PASSWORD:?set it in .env}@postgres/binjari
    # Only `migrate` needs the superuser's password.
    POSTGRES_PASSWORD: ""
    BINJARI_REDIS_URL: redis://redis
    BINJARI_LISTEN: 0.0.0.0:8080
    BINJARI_PROBES__API: 0.0.0.0:9090
    BINJARI_PROBES__WORKER: 0.0.0.0:9090
    BINJARI_TRUSTED_PROXIES: '["172.30.0.0/24"]'
  healthcheck:
    test: [CMD, curl, --fail, --silent, "http://127.0.0.1:9090/readyz"]
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

services:
  caddy:
    image: caddy:2
    restart: unless-stopped
    logging: *logging
    # UDP is for HTTP/3.
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      BINJARI_UPSTREAMS: api:8080
      BINJARI_PROBES: api:9090
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]

  api:
    <<: *binjari

  worker:
    <<: *binjari
    command: [binjari-worker]

  migrate:
    image: binjari
    build: { context: .., dockerfile: deploy/Dockerfile }
    command: [binjari, migrate]
    logging: *logging
    environment:
      DATABASE_URL: postgres://postgres:${POSTGRES_PASSWORD:?set it in .env}@postgres/binjari
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:15
    restart: unless-stopped
    logging: *logging
    environment:
      POSTGRES_DB: binjari
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    configs: [{ source: app-role, target: /docker-entrypoint-initdb.d/app-role.sql }]
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      # Over TCP, since the server that initializes the cluster listens only on its Unix socket.
      test: [CMD, pg_isready, --host, 127.0.0.1]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    logging: *logging
    command: [redis-server, --save, ""]

configs:
  app-role:
    content: create role binjari_app login password '${APP_PASSWORD}';

networks:
  default:
    ipam: { config: [{ subnet: 172.30.0.0/24 }] }

volumes:
  certificates:
  database:
