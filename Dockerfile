# A queue manager for development and tests: see docs/install.md.

FROM rust:1-bookworm AS build
WORKDIR /src
COPY . .
RUN make stage STAGE=/opt/openmqi

FROM debian:bookworm-slim
COPY --from=build /opt/openmqi /opt/openmqi
COPY packaging/container/entry /usr/local/bin/openmqi-entry
# The volume is open to group 0, for platforms that run a container as a user of their own choosing.
RUN useradd --uid 1001 --gid 0 --no-create-home --home-dir /mnt/mqm openmqi && \
    install -d -o 1001 -g 0 -m 770 /mnt/mqm && install -d /etc/mqm

ENV PATH=/opt/openmqi/bin:/opt/openmqi/samp/bin:/usr/local/bin:/usr/bin:/bin
ENV MQ_DATA_PATH=/mnt/mqm/data
ENV MQ_QMGR_NAME=QM1
# Otherwise a health check that ran before the entry point would create a queue manager of its own.
ENV OPENMQI_AUTOSTART=0
USER 1001
VOLUME /mnt/mqm
EXPOSE 1414 9443
HEALTHCHECK --interval=10s --start-period=60s CMD echo PING QMGR | runmqsc "${MQ_QMGR_NAME:-QM1}"
ENTRYPOINT ["openmqi-entry"]
