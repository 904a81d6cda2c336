# This folder goes to projects/ds3d in the OSS-Fuzz repository, once REPOSITORY_URL is filled in.
FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends libsimde-dev libzstd-dev zlib1g-dev zstd
RUN git clone --depth 1 REPOSITORY_URL $SRC/ds3d
COPY build.sh $SRC/
WORKDIR $SRC/ds3d
