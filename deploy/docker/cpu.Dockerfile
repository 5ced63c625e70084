# The embedded engine on ONNX Runtime. Build it from the top of the repository.
FROM python:3.11.14-slim-bookworm AS base

FROM base AS build
WORKDIR /src
COPY . .
RUN python3 -m venv /opt/phrasemill
RUN /opt/phrasemill/bin/pip install --no-cache-dir --constraint constraints.txt ".[cpu,plot]"

FROM base
COPY --from=build /opt/phrasemill /opt/phrasemill
# /tmp is the one folder that has to be writable.
ENV PATH=/opt/phrasemill/bin:$PATH HOME=/tmp PHRASEMILL_HOST=0.0.0.0
USER 65532:65532
EXPOSE 50051 8080 9090
ENTRYPOINT ["phrasemill"]
CMD ["serve"]
