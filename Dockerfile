FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/orienteer \
    && /opt/orienteer/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.11-slim
# The fonts are for names on maps in scripts that the bundled font lacks.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-dejavu-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home orienteer \
    && install -d -o orienteer -g orienteer /data
COPY --from=build /opt/orienteer /opt/orienteer
ENV PATH=/opt/orienteer/bin:$PATH
USER orienteer
# The default database is orienteer.db in the working folder.
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=15s --start-period=2m CMD ["orienteer", "health"]
ENTRYPOINT ["orienteer"]
CMD ["run"]
