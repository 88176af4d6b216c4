# Two Sabot nodes behind one address, with PostgreSQL, NATS and MediaMTX. See docs/guides/cluster.md.
#   DATABASE_PASSWORD=... NATS_TOKEN=... docker compose up --build
name: sabot

x-node: &node
  build: ../..
  restart: unless-stopped
  command: [serve, --listen, ":8080", --config, /sabot.toml, --database, "postgres://sabot@postgres/sabot"]
  environment:
    PGPASSWORD: ${DATABASE_PASSWORD:?choose a password}
    SABOT_NATS: nats://${NATS_TOKEN:?choose a token of letters and digits}@nats:4222
  volumes: ["./sabot.toml:/sabot.toml:ro", "recordings:/recordings"]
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

  first:
    <<: *node
  second:
    <<: *node

  mediamtx:
    image: bluenviron/mediamtx:1.17.1
    restart: unless-stopped
    # This is the nodes' user, so that they can delete old recordings. The first node gives the new volume to that user.
    user: "65532:65532"
    depends_on: [first]
    ports: ["127.0.0.1:8889:8889", "127.0.0.1:8189:8189/udp"]
    volumes: ["./mediamtx.yml:/mediamtx.yml:ro", "recordings:/recordings"]
    ulimits: { nofile: 65536 }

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
  recordings:
