# The TorchServe engine, with both runtimes. Build it from the top of the repository.
FROM python:3.11.14-slim-bookworm AS base

FROM base AS build
WORKDIR /src
COPY . .
RUN python3 -m venv /opt/phrasemill
RUN /opt/phrasemill/bin/pip install --no-cache-dir --constraint constraints.txt ".[cpu,torchserve,plot]"

FROM base
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends openjdk-17-jre-headless \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/phrasemill /opt/phrasemill
# /tmp is the one folder that has to be writable. torch asks for a user name, and the id has none.
ENV PATH=/opt/phrasemill/bin:$PATH HOME=/tmp USER=phrasemill \
    PHRASEMILL_HOST=0.0.0.0 PHRASEMILL_ENGINE=torchserve
USER 65532:65532
EXPOSE 50051 8080 9090
ENTRYPOINT ["phrasemill"]
CMD ["serve"]
