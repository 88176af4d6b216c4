# Two Sabot nodes behind one address, with PostgreSQL and NATS. See docs/guides/cluster.md.
#   DATABASE_PASSWORD=... NATS_TOKEN=... docker compose up --build
name: sabot

x-node: &node
  build: ../..
  restart: unless-stopped
  command: [serve, --listen, ":8080", --config, /sabot.toml, --database, "postgres://sabot@postgres/sabot"]
  environment:
    PGPASSWORD: ${DATABASE_PASSWORD:?choose a password}
    SABOT_NATS: nats://${NATS_TOKEN:?choose a token of letters and digits}@nats:4222
  volumes: ["./sabot.toml:/sabot.toml:ro"]
  ulimits: { nofile: 65536 }
  depends_on:
    postgres: { condition: service_healthy }
    nats: { condition: service_started }

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro"]
    ulimits: { nofile: 65536 }
    networks: { default: { ipv4_address: 172.29.0.254 } }

  # This node also relays the video.
  first:
    <<: *node
    ports: ["127.0.0.1:8189:8189/udp"]
  second:
    <<: *node

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: sabot
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck: { test: [CMD, pg_isready, -h, 127.0.0.1, -U, sabot], interval: 2s, retries: 30 }

  nats:
    image: nats:2
    restart: unless-stopped
    command: [--auth, "${NATS_TOKEN}"]

networks:
  default:
    ipam: { config: [{ subnet: 172.29.0.0/24 }] }

volumes:
  database:
