FROM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# .git is not copied, so `tally version` needs --build-arg VERSION=v1.2.3.
ARG VERSION
RUN sh image/build.sh /image

# e2e/image_linux_test.go follows this stage, and runs the result.
FROM scratch
COPY --from=build /image/root /
COPY --from=build --chown=65532:65532 /image/data /data
USER 65532:65532
WORKDIR /data
EXPOSE 8080
ENTRYPOINT ["/tally"]
CMD ["serve"]
