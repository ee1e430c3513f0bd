# A public bot: PostgreSQL and two shards, each in its own process. One table needs none of this.
# Put DISCORD_TOKEN and POSTGRES_PASSWORD in .env, then: docker compose up --build --detach

x-settings: &settings
  DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
  DATABASE_URL: postgresql://orienteer@database/orienteer
  # Kept out of the URL, where its punctuation would need escaping.
  PGPASSWORD: &password ${POSTGRES_PASSWORD:?Put a long random POSTGRES_PASSWORD in .env}
  FLOOD_LIMIT: ${FLOOD_LIMIT:-}
  SERVER_QUOTA_MB: ${SERVER_QUOTA_MB:-}
  SHARD_COUNT: 2

x-shard: &shard
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  volumes:
    - backups:/data
  depends_on:
    database:
      condition: service_healthy

services:
  shard-0:
    <<: *shard
    environment:
      <<: *settings
      SHARD_IDS: 0

  shard-1:
    <<: *shard
    environment:
      <<: *settings
      SHARD_IDS: 1

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: orienteer
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, orienteer]
      interval: 5s
      retries: 20

volumes:
  backups:
  database:
