FROM golang:1.26 AS build
WORKDIR /source
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -o /image/sabot ./cmd/sabot && mkdir -m 700 /image/data /image/recordings && mkdir -m 1777 /image/tmp

# The program is static, so the image holds nothing else, not even root certificates.
# For TLS to PostgreSQL or NATS, mount the certificates to trust and set SSL_CERT_FILE.
FROM scratch
COPY --from=build --chown=65532:65532 /image /
USER 65532:65532
VOLUME /data
EXPOSE 8080/tcp 8080/udp
ENTRYPOINT ["/sabot"]
CMD ["serve", "--listen", ":8080", "--data", "/data"]
