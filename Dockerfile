FROM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# .git is not copied, so `tally version` needs --build-arg VERSION=v1.2.3.
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -o /tally \
    -ldflags="-s -w -X github.com/tally/tally/internal/cli.release=$VERSION" .

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /tally /tally
USER 65532:65532
EXPOSE 8080
ENTRYPOINT ["/tally"]
CMD ["serve"]
