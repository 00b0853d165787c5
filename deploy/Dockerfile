# From the root of the clone: docker build --file deploy/Dockerfile --tag mishu .
FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY docs/guide.*.md docs/
COPY src src
RUN python -m venv /opt/mishu \
    && /opt/mishu/bin/pip install --no-cache-dir --constraint constraints.txt '.[celery,mysql,postgresql,s3]' \
    && /opt/mishu/bin/pip install --no-cache-dir --no-deps resemblyzer==0.1.4

FROM python:3.11-slim
COPY --from=build /opt/mishu /opt/mishu
RUN useradd --system --uid 10001 --home-dir /var/cache/mishu mishu \
    && install --directory --owner mishu --mode 700 /var/lib/mishu /var/cache/mishu
ENV PATH=/opt/mishu/bin:$PATH MISHU_HOME=/var/lib/mishu XDG_CACHE_HOME=/var/cache/mishu PYTHONUNBUFFERED=1
USER mishu
VOLUME /var/lib/mishu /var/cache/mishu
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["mishu"]
CMD ["serve", "--host", "0.0.0.0"]
