# The Caddyfile is in an image, so that `docker compose up --build` applies a changed one.
FROM caddy:2 AS proxy
COPY Caddyfile /etc/caddy/Caddyfile

FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 SIXDOTS_DATA_DIR=/data
WORKDIR /app

COPY requirements.txt ./
RUN pip install --no-cache-dir -r requirements.txt

COPY manage.py ./
COPY sixdots_site sixdots_site
COPY game game
COPY frontend frontend
RUN python -m compileall -q . \
    && useradd --system --uid 10001 --home-dir /data sixdots \
    && install -d -o sixdots -m 700 /data

USER 10001
VOLUME /data
EXPOSE 8000

ENTRYPOINT ["python", "manage.py"]
CMD ["serve", "--host", "0.0.0.0"]
