version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - revive
    - unconvert
  settings:
    depguard:
      rules:
        fiber:
          files: ["$all", "!$test", "!**/handlers/**", "!**/bench/**"]
          deny:
            - pkg: github.com/gofiber/fiber
              desc: only handlers/ knows Fiber
            - pkg: github.com/valyala/fasthttp
              desc: only handlers/ knows Fiber
        redis:
          files: ["$all", "!$test", "!**/store/**", "!**/ratelimit/**", "!**/bench/**", "!**/internal/testenv/**"]
          deny:
            - pkg: github.com/redis/go-redis
              desc: only store/ and ratelimit/ know Redis
            - pkg: github.com/go-redis/redis_rate
              desc: only store/ and ratelimit/ know Redis
  exclusions:
    presets:
      - comments
      - common-false-positives
      - std-error-handling

formatters:
  enable:
    - gofumpt
    - gci
  settings:
    gci:
      sections: [standard, default, localmodule]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
