# Tally with a Redis that keeps its data. Settings go in .env; see docs/deploy.md.
name: tally

services:
  tally:
    build: .
    restart: unless-stopped
    depends_on:
      redis:
        condition: service_healthy
    env_file:
      - path: .env
        required: false
    environment:
      REDIS_URL: redis://redis:6379
      PORT: "8080"
      TALLY_BIND: ""
    # For a proxy on this machine, which adds HTTPS.
    ports:
      - 127.0.0.1:8080:8080
    # For a SQLite archive and for backups.
    volumes:
      - data:/data
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]

  # It has no password, so it must have no published port.
  redis:
    image: redis:8-alpine
    restart: unless-stopped
    command: redis-server --appendonly yes --maxmemory-policy noeviction
    volumes:
      - redis:/data
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 5s

volumes:
  data:
  redis:
