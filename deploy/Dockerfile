# From the top of the repository: docker build -f deploy/Dockerfile -t independencia-server .
FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked -p independencia-server

FROM debian:bookworm-slim
COPY --from=build /source/target/release/independencia-server /usr/local/bin/
RUN install -d -o 10001 -g 10001 -m 0700 /data
USER 10001:10001
ENV INDEPENDENCIA_DATA=/data
VOLUME /data
EXPOSE 17810/udp
HEALTHCHECK CMD ["independencia-server", "admin", "health"]
ENTRYPOINT ["independencia-server"]
