FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends libsimde-dev libzstd-dev zlib1g-dev zstd
COPY . $SRC/ds3d
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/ds3d
