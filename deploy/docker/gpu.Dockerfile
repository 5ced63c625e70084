# The embedded engine on ONNX Runtime with CUDA. Build it from the top of the repository.
# The onnxruntime-gpu of constraints.txt needs CUDA 13 and cuDNN 9: change them together.
FROM nvidia/cuda:13.0.2-cudnn-runtime-ubuntu24.04 AS base
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends python3-venv \
    && rm -rf /var/lib/apt/lists/*

FROM base AS build
WORKDIR /src
COPY . .
RUN python3 -m venv /opt/phrasemill
RUN /opt/phrasemill/bin/pip install --no-cache-dir --constraint constraints.txt ".[gpu,plot]"

FROM base
COPY --from=build /opt/phrasemill /opt/phrasemill
# /tmp is the one folder that has to be writable.
ENV PATH=/opt/phrasemill/bin:$PATH HOME=/tmp PHRASEMILL_HOST=0.0.0.0 PHRASEMILL_DEVICE=cuda
USER 65532:65532
EXPOSE 50051 8080 9090
ENTRYPOINT ["phrasemill"]
CMD ["serve"]
