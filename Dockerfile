FROM golang:1.26 AS build
WORKDIR /source
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -o /image/sabot ./cmd/sabot && mkdir -m 700 /image/data /image/recordings && mkdir -m 1777 /image/tmp

# The program is static, so the image adds only the root certificates that calls to wallets and webhooks need.
# To trust a private authority as well, mount its certificate into /etc/ssl/certs.
FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build --chown=65532:65532 /image /
USER 65532:65532
VOLUME /data
EXPOSE 8080/tcp 8080/udp
ENTRYPOINT ["/sabot"]
CMD ["serve", "--listen", ":8080", "--data", "/data"]
