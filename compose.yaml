# Pitwall on PostgreSQL and Redis. Put POSTGRES_PASSWORD (letters and digits) in .env; see docs/installing.md.

# Docker would otherwise keep every line of the logs, until the disk is full.
x-logging: &logging
  driver: local

x-pitwall: &pitwall
  logging: *logging
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://pitwall:${POSTGRES_PASSWORD:?set it in .env}@postgres/pitwall
    REDIS_URL: redis://redis:6379/0
    PITWALL_URL: ${PITWALL_URL:-http://localhost:8000}
  volumes:
    - pitwall:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *pitwall
    command: web --host 0.0.0.0 --processes 4
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]

  worker:
    <<: *pitwall
    command: worker --processes 2

  postgres:
    image: postgres:17
    logging: *logging
    restart: unless-stopped
    environment:
      POSTGRES_USER: pitwall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username pitwall
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    logging: *logging
    restart: unless-stopped
    # Redis holds nothing that the database cannot supply again.
    command: redis-server --save "" --maxmemory 256mb --maxmemory-policy volatile-lru

volumes:
  pitwall:
  postgres:
