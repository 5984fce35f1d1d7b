# Copy .env.example to .env and fill it in, then: docker compose up -d --build

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-app: &app
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    SIXDOTS_PUBLIC_URL: https://${SIXDOTS_DOMAIN:?set it in .env, as .env.example shows}
    SIXDOTS_SECRET_KEY: ${SIXDOTS_SECRET_KEY:?set it in .env, as .env.example shows}
    SIXDOTS_METRICS_TOKEN: ${SIXDOTS_METRICS_TOKEN:-}
    SIXDOTS_SITE_NAME: ${SIXDOTS_SITE_NAME:-}
    SIXDOTS_CONTACT: ${SIXDOTS_CONTACT:-}
    SIXDOTS_FRAME_ANCESTORS: ${SIXDOTS_FRAME_ANCESTORS:-}
    SIXDOTS_PUSH_ORIGINS: ${SIXDOTS_PUSH_ORIGINS:-}
    EMAIL_URL: ${EMAIL_URL:-}
    SIXDOTS_EMAIL_FROM: ${SIXDOTS_EMAIL_FROM:-}
    SIXDOTS_DAILY_BACKUPS: ${SIXDOTS_DAILY_BACKUPS:-}
    SIXDOTS_LOG_LEVEL: ${SIXDOTS_LOG_LEVEL:-}
    SIXDOTS_RATE_LIMITS: ${SIXDOTS_RATE_LIMITS:-}
    SIXDOTS_OFFLINE: ${SIXDOTS_OFFLINE:-}
    SIXDOTS_DEBUG: ${SIXDOTS_DEBUG:-}
    # The apps publish no port, so only this file's own services can reach them.
    SIXDOTS_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    DATABASE_URL: postgres://sixdots@postgres:5432/sixdots
    POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, as .env.example shows}
    REDIS_URL: redis://redis:6379/0
    REDIS_PASSWORD: ${REDIS_PASSWORD:?set it in .env, as .env.example shows}
  volumes:
    - app-data:/data
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)
    interval: 5s
    timeout: 5s
    start_period: 60s

services:
  app1: *app
  app2: *app

  postgres:
    <<: *service
    image: postgres:15
    environment:
      POSTGRES_USER: sixdots
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, as .env.example shows}
    volumes:
      - postgres-data:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's set-up runs a passing server on the Unix socket alone.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, sixdots]
      interval: 5s

  redis:
    <<: *service
    image: redis:7
    # It holds only news and rate-limit counts, so it saves nothing.
    command:
      - redis-server
      - --save
      - ""
      - --maxmemory
      - 128mb
      - --maxmemory-policy
      - volatile-ttl
      - --requirepass
      - ${REDIS_PASSWORD:?set it in .env, as .env.example shows}
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env, as .env.example shows}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s

  caddy:
    <<: *service
    build: { context: ., target: proxy }
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      SIXDOTS_DOMAIN: ${SIXDOTS_DOMAIN:?set it in .env, as .env.example shows}
      SIXDOTS_UPSTREAMS: app1:8000 app2:8000
    volumes:
      - caddy-data:/data
    depends_on:
      app1: { condition: service_healthy }
      app2: { condition: service_healthy }
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]
      interval: 5s

networks:
  default:
    # Without it Docker relays IPv6 visitors from its own address, and they all share one's limits.
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd6d:7c1e:52b9::/64

volumes:
  app-data:
  postgres-data:
  caddy-data:
