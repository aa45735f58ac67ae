FROM python:3.13-slim AS build
WORKDIR /source
COPY requirements.txt .
RUN python -m venv /opt/toughluck && /opt/toughluck/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/toughluck/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
# For the processors on which psycopg-binary is not installed.
RUN apt-get update && apt-get install -y --no-install-recommends libpq5 && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --no-create-home toughluck && install -d -o toughluck -m 700 /data
COPY --from=build /opt/toughluck /opt/toughluck
ENV PATH=/opt/toughluck/bin:$PATH TOUGHLUCK_DATA=/data
USER toughluck
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import http.client as h, sys; c = h.HTTPConnection('127.0.0.1', 8000, timeout=5); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
CMD ["toughluck", "serve", "--host", "0.0.0.0", "--port", "8000"]
