openapi: 3.0.3
info:
  title: Tally
  version: "1"
  license: {name: MIT}
  description: |
    View counts, reactions and rankings for a blog.

    Bodies are JSON whatever their `Content-Type`, uncompressed, and at most 16 KB (512 KB for `POST /views`).
    Every public answer allows any origin, and `OPTIONS` answers 204. A refused request changes nothing.

    The routes tagged `drop-in` speak the protocols of other counters. They have the guards, limits and statuses of
    `/view` and `/react`, and each protocol's own shape of error.

    The routes tagged `admin` exist only if `TALLY_ADMIN_TOKEN` is set. They send no CORS headers.

paths:
  /view:
    post:
      operationId: countView
      summary: Count a view, and get the page's numbers
      security: [{}, apiKey: []]
      parameters: [$ref: "#/components/parameters/site"]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - $ref: "#/components/schemas/Write"
                - properties:
                    visitor:
                      type: string
                      maxLength: 128
                      description: The reader, as up to 128 bytes that others cannot guess. Without it, uniques do not move.
                    referrer:
                      type: string
                      description: The address or host of the page that sent the reader. Only its host is kept, and a bad one is ignored.
      responses:
        "200":
          description: The view is stored, or `reason` says why it does not count.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [path, views, uniques, sitePv, siteUv, todayPv, todayUv, reactions, counted]
                properties:
                  path: {$ref: "#/components/schemas/Path"}
                  views: {$ref: "#/components/schemas/Count"}
                  uniques: {$ref: "#/components/schemas/Uniques"}
                  sitePv: {$ref: "#/components/schemas/Count"}
                  siteUv: {$ref: "#/components/schemas/Uniques"}
                  todayPv: {$ref: "#/components/schemas/TodayViews"}
                  todayUv: {$ref: "#/components/schemas/TodayVisitors"}
                  reactions: {$ref: "#/components/schemas/Reactions"}
                  counted: {type: boolean}
                  reason: {type: string, enum: [repeat, bot, preview, challenge, allowance]}
                  challenge: {$ref: "#/components/schemas/Challenge"}
        4XX: {$ref: "#/components/responses/Refused"}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Damaged"}
        "503": {$ref: "#/components/responses/TryLater"}

  /views:
    get:
      operationId: getViews
      summary: Read up to 100 pages without counting
      description: With no pages, it gives the site's totals alone.
      parameters:
        - $ref: "#/components/parameters/site"
        - {name: paths, in: query, explode: false, schema: {$ref: "#/components/schemas/Paths"}}
        - {name: slugs, in: query, explode: false, schema: {$ref: "#/components/schemas/Slugs"}}
        - {name: path, in: query, description: Repeat it for names that hold commas., schema: {$ref: "#/components/schemas/Paths"}}
        - {name: slug, in: query, description: Repeat it for slugs that hold commas., schema: {$ref: "#/components/schemas/Slugs"}}
        - {name: include, in: query, explode: false, schema: {$ref: "#/components/schemas/Include"}}
        - {name: lang, in: query, schema: {$ref: "#/components/schemas/Lang"}}
      responses:
        "200": {$ref: "#/components/responses/Batch"}
        4XX: {$ref: "#/components/responses/Refused"}
        "429": {$ref: "#/components/responses/TryLater"}
        "503": {$ref: "#/components/responses/TryLater"}
    post:
      operationId: getManyViews
      summary: The same read, for a list too long for a URL
      parameters: [$ref: "#/components/parameters/site"]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                site: {$ref: "#/components/schemas/Site"}
                paths: {$ref: "#/components/schemas/Paths"}
                slugs: {$ref: "#/components/schemas/Slugs"}
                include: {$ref: "#/components/schemas/Include"}
                lang: {$ref: "#/components/schemas/Lang"}
      responses:
        "200": {$ref: "#/components/responses/Batch"}
        4XX: {$ref: "#/components/responses/Refused"}
        "429": {$ref: "#/components/responses/TryLater"}
        "503": {$ref: "#/components/responses/TryLater"}

  /react:
    post:
      operationId: react
      summary: Give a reaction, or take it back
      description: Giving a kind takes back the ticket's kinds that it excludes, in the same step.
      security: [{}, apiKey: []]
      parameters: [$ref: "#/components/parameters/site"]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - $ref: "#/components/schemas/Write"
                - oneOf: [required: [kind], required: [mine, ticket]]
                  properties:
                    kind: {type: string, example: like, description: One of `TALLY_REACTIONS`.}
                    delta:
                      type: integer
                      default: 1
                      not: {enum: [0]}
                      description: How many to give or take back, up to the kind's maximum. Without a ticket, 1 or -1.
                    mine:
                      type: object
                      description: |
                        In place of `kind` and `delta`: all that the ticket is to hold, cut to what `TALLY_REACTIONS`
                        allows. It is safe to send twice.
                      additionalProperties: {type: integer, minimum: 0}
                    ticket:
                      type: string
                      maxLength: 128
                      description: |
                        Up to 128 random bytes, made for this one page. It makes a repeated click harmless, and only its
                        holder can take the reaction back. Calls without one share a pool of their own.
      responses:
        "200":
          description: The reaction is stored, or `reason` says why it does not count.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [path, reactions, mine, counted]
                properties:
                  path: {$ref: "#/components/schemas/Path"}
                  reactions: {$ref: "#/components/schemas/Reactions"}
                  mine:
                    type: object
                    description: The kinds that the ticket holds. It says nothing with a `reason` other than `unchanged`.
                    additionalProperties: {type: integer, minimum: 1}
                  counted: {type: boolean}
                  reason: {type: string, enum: [unchanged, bot, preview, challenge, allowance]}
                  challenge: {$ref: "#/components/schemas/Challenge"}
        4XX: {$ref: "#/components/responses/Refused"}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Damaged"}
        "503": {$ref: "#/components/responses/TryLater"}

  /reactions:
    get:
      operationId: getReactions
      summary: Read one page's reactions
      description: Name the page by `path` or by `slug`, not both.
      parameters:
        - $ref: "#/components/parameters/site"
        - {name: path, in: query, schema: {$ref: "#/components/schemas/Spelling"}}
        - {name: slug, in: query, schema: {$ref: "#/components/schemas/Slug"}}
      responses:
        "200":
          description: The page's reactions.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [path, reactions]
                properties:
                  path: {$ref: "#/components/schemas/Path"}
                  reactions: {$ref: "#/components/schemas/Reactions"}
        4XX: {$ref: "#/components/responses/Refused"}
        "429": {$ref: "#/components/responses/TryLater"}
        "503": {$ref: "#/components/responses/TryLater"}

  /top:
    get:
      operationId: getTop
      summary: List the most popular pages
      parameters:
        - $ref: "#/components/parameters/site"
        - name: by
          in: query
          description: A dislike adds nothing to a page's rank.
          schema: {type: string, enum: [views, reactions], default: views}
        - name: period
          in: query
          description: Today in `TALLY_TIMEZONE`, the last 7 or 30 days, or `trending`, which weighs recent days more.
          schema: {type: string, enum: [all, day, week, month, trending], default: all}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 10}}
        - {name: offset, in: query, schema: {type: integer, minimum: 0, maximum: 10000, default: 0}}
        - {name: prefix, in: query, description: "Only pages whose path starts with it. A folder such as `/posts/` is not itself listed.", schema: {type: string, example: /posts/}}
        - {name: titled, in: query, description: Only pages with a title., schema: {type: boolean, default: false}}
      responses:
        "200":
          description: Highest score first, and ties in descending order of path. The home page, lists of posts and duplicates are left out.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [top]
                properties:
                  top:
                    type: array
                    maxItems: 100
                    items:
                      type: object
                      additionalProperties: false
                      required: [path, score]
                      properties:
                        path: {$ref: "#/components/schemas/Path"}
                        score: {type: number, minimum: 0, exclusiveMinimum: true, description: Only `trending` has fractions.}
                        slug: {type: string, minLength: 1, description: If the page was named by slug or fits `TALLY_SLUG_PATH`.}
                        title: {type: string, minLength: 1, description: As the site itself gives it. It is text and not HTML.}
                        url: {type: string, pattern: "^https?://", description: Comes with the title.}
        4XX: {$ref: "#/components/responses/Refused"}
        "429": {$ref: "#/components/responses/TryLater"}
        "503": {$ref: "#/components/responses/TryLater"}

  /heartbeat:
    post:
      operationId: heartbeat
      summary: Say that a tab is open, and get how many are
      description: Send it every 30 s. A tab that stops is gone within three minutes.
      security: [{}, apiKey: []]
      parameters: [$ref: "#/components/parameters/site"]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [tab]
              properties:
                site: {$ref: "#/components/schemas/Site"}
                tab: {type: string, minLength: 1, maxLength: 128, description: A random id that the tab keeps.}
      responses:
        "200":
          description: The open tabs on all instances.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [online]
                properties:
                  online: {$ref: "#/components/schemas/Count"}
        4XX: {$ref: "#/components/responses/Refused"}
        "429": {$ref: "#/components/responses/TryLater"}
        "503": {$ref: "#/components/responses/TryLater"}

  /badge.svg:
    get:
      operationId: getBadge
      summary: Draw one number, without counting
      description: With neither `path` nor `slug`, the number is the whole site's.
      parameters:
        - $ref: "#/components/parameters/site"
        - {name: path, in: query, schema: {$ref: "#/components/schemas/Spelling"}}
        - {name: slug, in: query, schema: {$ref: "#/components/schemas/Slug"}}
        - {name: metric, in: query, description: "`views`, `uniques` or a kind of reaction.", schema: {type: string, default: views}}
        - {name: label, in: query, description: By default the metric., schema: {type: string, maxLength: 64}}
        - {name: color, in: query, description: Hex or a CSS name., schema: {type: string, example: 2ea44f}}
      responses:
        "200":
          description: The badge.
          content:
            image/svg+xml: {}
        4XX: {$ref: "#/components/responses/Refused"}
        "429": {$ref: "#/components/responses/TryLater"}
        "503": {$ref: "#/components/responses/TryLater"}

  /widget.js:
    get:
      operationId: getWidget
      summary: Get the script for the page
      responses:
        "200":
          description: The script.
          content:
            text/javascript: {}
        "304": {description: It has not changed.}

  /solver.js:
    get:
      operationId: getSolver
      summary: Get the JavaScript module that solves challenges
      responses:
        "200":
          description: The module. Its `solve(challenge)` resolves to the `proof`.
          content:
            text/javascript: {}
        "304": {description: It has not changed.}

  /busuanzi.pure.mini.js:
    get:
      operationId: getBusuanziScript
      tags: [drop-in]
      summary: Get the script that stands in for Busuanzi's
      parameters: [$ref: "#/components/parameters/site"]
      responses:
        "200":
          description: The script. It calls `/view` itself.
          content:
            text/javascript: {}
        "304": {description: It has not changed.}

  /busuanzi:
    get:
      operationId: countBusuanziView
      tags: [drop-in]
      summary: Count a view through Busuanzi's JSONP call
      description: The page is `path`, or else `Referer`. If that is only an origin, the view counts for the site alone.
      parameters:
        - $ref: "#/components/parameters/site"
        - {name: jsonpCallback, in: query, required: true, description: The name of a function., schema: {type: string}}
        - {name: path, in: query, schema: {$ref: "#/components/schemas/Spelling"}}
        - {name: visitor, in: query, description: Without it uniques do not move., schema: {type: string, maxLength: 128}}
      responses:
        "200":
          description: A call with `site_pv`, `site_uv` and `page_pv`, which is `""` if the page is not known.
          content:
            text/javascript: {}
        default:
          description: A comment with the error's code. The callback is not called.
          content:
            text/javascript: {}

  /1.1/classes/Counter:
    parameters: [$ref: "#/components/parameters/site"]
    get:
      operationId: findCounters
      tags: [drop-in]
      summary: Read counts as rows of LeanCloud's Counter class
      parameters:
        - name: where
          in: query
          required: true
          description: JSON that gives `url` or `target` as a string, or up to 1,000 of them in `$in`.
          schema: {type: string, example: '{"url":"/posts/hello/"}'}
      responses:
        "200":
          description: A row for each page. `site-pv` and `site-uv` are the totals.
          content:
            application/json:
              schema:
                type: object
                required: [results]
                properties:
                  results:
                    type: array
                    items: {allOf: [$ref: "#/components/schemas/CounterRow", required: [time]]}
        default: {$ref: "#/components/responses/LeanCloudError"}
    post:
      operationId: createCounter
      tags: [drop-in]
      summary: Get a page's row, and count one view if `time` is 1 or more
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties: {url: {type: string}, target: {type: string}, time: {type: integer}}
      responses:
        2XX:
          description: The row.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CounterRow"}
        default: {$ref: "#/components/responses/LeanCloudError"}

  /1.1/classes/Counter/{objectId}:
    parameters:
      - $ref: "#/components/parameters/site"
      - {name: objectId, in: path, required: true, schema: {type: string}}
    put:
      operationId: incrementCounter
      tags: [drop-in]
      summary: Count one view, whatever the amount
      description: Anything but an `Increment` of `time` is refused.
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, example: {time: {__op: Increment, amount: 1}}}
      responses:
        "200":
          description: The row.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CounterRow"}
        default: {$ref: "#/components/responses/LeanCloudError"}
    delete:
      operationId: deleteCounter
      tags: [drop-in]
      summary: Always refused
      responses:
        "403": {$ref: "#/components/responses/LeanCloudError"}

  /1.1/batch:
    parameters: [$ref: "#/components/parameters/site"]
    post:
      operationId: batchCounters
      tags: [drop-in]
      summary: Make up to 20 of those writes
      description: Each spends from the limit on views. Beside a page, `site-pv` and `site-uv` add no view.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [requests]
              properties:
                requests:
                  type: array
                  maxItems: 20
                  items:
                    type: object
                    properties: {method: {type: string}, path: {type: string}, body: {type: object}}
      responses:
        "200":
          description: The outcomes in order, if any write succeeded.
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  oneOf: [required: [success], required: [error]]
                  properties:
                    success: {$ref: "#/components/schemas/CounterRow"}
                    error: {$ref: "#/components/schemas/LeanCloudError"}
        default: {$ref: "#/components/responses/LeanCloudError"}

  /api/article:
    parameters: [$ref: "#/components/parameters/site"]
    get:
      operationId: getWalineCounts
      tags: [drop-in]
      summary: Read counts as Waline gives them
      parameters:
        - $ref: "#/components/parameters/walinePaths"
        - $ref: "#/components/parameters/walineTypes"
      responses:
        "200": {$ref: "#/components/responses/Waline"}
        default: {$ref: "#/components/responses/WalineError"}
    post:
      operationId: countWaline
      tags: [drop-in]
      summary: Count a view or a reaction, or take a reaction back
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/WalineWrite"}
      responses:
        "200": {$ref: "#/components/responses/Waline"}
        default: {$ref: "#/components/responses/WalineError"}

  /article:
    parameters: [$ref: "#/components/parameters/site"]
    get:
      operationId: getWaline2Counts
      tags: [drop-in]
      summary: Read counts as Waline 2 gives them
      parameters:
        - $ref: "#/components/parameters/walinePaths"
        - $ref: "#/components/parameters/walineTypes"
      responses:
        "200": {$ref: "#/components/responses/Waline2"}
        default: {$ref: "#/components/responses/PlainError"}
    post:
      operationId: countWaline2
      tags: [drop-in]
      summary: Count as `/api/article` does, for Waline 2
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/WalineWrite"}
      responses:
        "200": {$ref: "#/components/responses/Waline2"}
        default: {$ref: "#/components/responses/PlainError"}

  /openheart/{path}:
    parameters:
      - $ref: "#/components/parameters/site"
      - {name: path, in: path, required: true, description: "The page's path, slashes and all. A query such as `?p=12` may follow.", schema: {type: string}}
    get:
      operationId: getOpenHearts
      tags: [drop-in]
      summary: Read a page's reactions by emoji
      responses:
        "200": {$ref: "#/components/responses/OpenHeart"}
        default: {$ref: "#/components/responses/PlainError"}
    post:
      operationId: sendOpenHeart
      tags: [drop-in]
      summary: Give a reaction
      description: ❤️, 👍, 👎 and 👏 are `love`, `like`, `dislike` and `clap`. A kind that is an emoji is itself.
      requestBody:
        required: true
        description: One emoji. What follows it is ignored.
        content:
          text/plain: {}
      responses:
        "200": {$ref: "#/components/responses/OpenHeart"}
        default: {$ref: "#/components/responses/PlainError"}

  /:
    get:
      operationId: getStatusPage
      summary: See whether Tally is ready, what it lacks, and the tag to paste
      responses:
        "200":
          description: >-
            A page in English or Chinese, even when Tally is not ready. Under `tally local`, the sample blog.
            On Vercel it also names any setting that has a mistake, and every other route then answers 503.
          content:
            text/html: {}

  /healthz:
    get:
      operationId: getHealth
      summary: Check that the process is up
      responses:
        "200": {$ref: "#/components/responses/OK"}

  /readyz:
    get:
      operationId: getReadiness
      summary: Check that Redis answers
      responses:
        "200": {$ref: "#/components/responses/OK"}
        "503": {$ref: "#/components/responses/TryLater"}

  /openapi.yaml:
    get:
      operationId: getOpenAPI
      summary: Get this description
      responses:
        "200":
          description: This file.
          content:
            application/yaml:
              schema: {type: object}

  /admin:
    get:
      operationId: dashboard
      tags: [admin]
      summary: Get the owner's dashboard
      responses:
        "200":
          description: One page, which asks for the token.
          content:
            text/html: {}
        "304": {description: The page has not changed.}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/overview:
    get:
      operationId: adminOverview
      tags: [admin]
      summary: Get a site's totals, days and rules
      security: [adminToken: []]
      parameters:
        - $ref: "#/components/parameters/adminSite"
        - name: days
          in: query
          description: The length of the period. `all` begins on the day of the site's first view.
          schema: {default: 30, oneOf: [{type: integer, minimum: 1, maximum: 366}, {type: string, enum: [all]}]}
        - $ref: "#/components/parameters/to"
      responses:
        "200":
          description: The site at a glance.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [site, sites, hosts, kinds, timezone, pages, views, uniques, reactions, online, onlineMeasured, today, keptFrom, days, period, hidden, moved, hasArchive, maxUpload]
                properties:
                  site: {type: string}
                  sites: {type: array, items: {type: string}}
                  hosts: {type: array, items: {type: string}}
                  kinds: {type: array, items: {type: string}}
                  timezone: {type: string}
                  pages: {$ref: "#/components/schemas/Count"}
                  views: {$ref: "#/components/schemas/Count"}
                  uniques: {$ref: "#/components/schemas/Uniques"}
                  reactions: {$ref: "#/components/schemas/Reactions"}
                  online: {$ref: "#/components/schemas/Count"}
                  onlineMeasured: {type: boolean, description: "False if no tab has sent a heartbeat for a week, so that an `online` of 0 means nothing."}
                  hasArchive: {type: boolean, description: "Whether `TALLY_ARCHIVE_URL` is set."}
                  maxUpload: {type: integer, description: "The most bytes in a file to import or restore: 32 MB, or 4 MB on Vercel."}
                  today: {type: string, format: date}
                  keptFrom: {type: string, format: date, description: The oldest day for which pages and referrers are kept.}
                  days: {$ref: "#/components/schemas/Days"}
                  period: {$ref: "#/components/schemas/SitePeriod"}
                  previous: {$ref: "#/components/schemas/SitePeriod"}
                  hidden: {type: array, items: {type: string}}
                  moved:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [from, to]
                      properties:
                        from: {type: string}
                        to: {type: string}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/pages:
    get:
      operationId: adminPages
      tags: [admin]
      summary: Search, sort and page through all pages
      security: [adminToken: []]
      parameters:
        - $ref: "#/components/parameters/adminSite"
        - {name: q, in: query, schema: {type: string}, description: "Part of a path or title, in any case; or a page's address."}
        - name: days
          in: query
          description: Adds `period` and `previous` to each page, and sorts `views` and `reactions` by the period.
          schema: {type: integer, minimum: 1, maximum: 90}
        - $ref: "#/components/parameters/to"
        - {name: sort, in: query, schema: {type: string, enum: [views, uniques, reactions, path], default: views}}
        - {name: order, in: query, schema: {type: string, enum: [desc, asc], default: desc}}
        - {name: offset, in: query, schema: {type: integer, minimum: 0, default: 0}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
        - {name: unranked, in: query, schema: {type: boolean}, description: "Only pages kept out of public rankings."}
      responses:
        "200":
          description: A stretch of the pages that match, and how many do.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [total, pages]
                properties:
                  total: {$ref: "#/components/schemas/Count"}
                  pages: {type: array, items: {$ref: "#/components/schemas/AdminPage"}}
                  titles:
                    type: object
                    description: Comes with `q` or `unranked`. While `read` is below `total`, they may miss pages.
                    additionalProperties: false
                    required: [read, total]
                    properties:
                      read: {$ref: "#/components/schemas/Count"}
                      total: {$ref: "#/components/schemas/Count"}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/page:
    get:
      operationId: adminPage
      tags: [admin]
      summary: Get a page's numbers and days
      security: [adminToken: []]
      parameters:
        - $ref: "#/components/parameters/adminSite"
        - {name: path, in: query, required: true, schema: {$ref: "#/components/schemas/Spelling"}}
        - $ref: "#/components/parameters/days"
        - $ref: "#/components/parameters/to"
      responses:
        "200":
          description: The page.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [page, days]
                properties:
                  page: {$ref: "#/components/schemas/AdminPage"}
                  days: {$ref: "#/components/schemas/Days"}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/referrers:
    get:
      operationId: adminReferrers
      tags: [admin]
      summary: List the hosts that sent readers to the site, or to one page
      security: [adminToken: []]
      parameters:
        - $ref: "#/components/parameters/adminSite"
        - {name: path, in: query, schema: {$ref: "#/components/schemas/Spelling"}}
        - $ref: "#/components/parameters/days"
        - $ref: "#/components/parameters/to"
      responses:
        "200":
          description: The 100 hosts that sent the most views, the most first.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [referrers, other]
                properties:
                  referrers:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [host, views]
                      properties:
                        host: {type: string}
                        views: {$ref: "#/components/schemas/Count"}
                  other: {type: integer, minimum: 0, description: The views that all other hosts sent.}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/titles:
    post:
      operationId: adminReadTitles
      tags: [admin]
      summary: Read the titles that are missing, for a few seconds
      security: [adminToken: []]
      parameters:
        - $ref: "#/components/parameters/adminSite"
      responses:
        "200":
          description: How far the reading has come. Call again while the state is `reading`.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [read, total, state]
                properties:
                  read: {type: integer, minimum: 0, description: "The pages that the site has answered about, with a title or without."}
                  total: {type: integer, minimum: 0, description: The pages that can have a title. Hash routes and bare slugs cannot.}
                  state: {type: string, enum: [reading, done, unreachable, no_address]}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/set:
    post:
      operationId: adminSet
      tags: [admin]
      summary: Give figures of a page, or of the whole site, new values
      security: [adminToken: []]
      parameters:
        - $ref: "#/components/parameters/adminSite"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [figures]
              properties:
                path: {$ref: "#/components/schemas/OwnersPage"}
                dryRun: {type: boolean}
                wholeSite: {type: boolean, description: In place of `path`.}
                day: {type: string, format: date, description: "Sets the page's `views` on this day, and the totals follow. It takes no other figure."}
                figures: {type: object, minProperties: 1, additionalProperties: {$ref: "#/components/schemas/Count"}, example: {views: 120, like: 3}}
      responses:
        "200":
          description: Each figure before and after. `uniques` is among them if the views were set below it.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [site, path, changes]
                properties:
                  site: {type: string}
                  path: {type: string, description: "The page's stored name, or `site`."}
                  title: {$ref: "#/components/schemas/PreviewTitle"}
                  matched: {type: integer, enum: [0, 1], description: 0 if the page had no counts. Absent for the whole site.}
                  changes:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [path, figure, from, to]
                      properties:
                        path: {type: string}
                        figure: {type: string}
                        from: {$ref: "#/components/schemas/Count"}
                        to: {$ref: "#/components/schemas/Count"}
                        days:
                          type: array
                          description: The page's score on each day that was set or lowered, the newest first.
                          items:
                            type: object
                            additionalProperties: false
                            required: [day, from, to]
                            properties:
                              day: {type: string, format: date}
                              from: {$ref: "#/components/schemas/Count"}
                              to: {$ref: "#/components/schemas/Count"}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/merge:
    post:
      operationId: adminMerge
      tags: [admin]
      summary: Move a page, a folder such as `/old/*` or an ending such as `/*.html` into another, now and from now on
      security: [adminToken: []]
      parameters:
        - $ref: "#/components/parameters/adminSite"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [from, to]
              properties:
                from: {$ref: "#/components/schemas/OwnersPattern"}
                to: {$ref: "#/components/schemas/OwnersPattern"}
                dryRun: {type: boolean}
      responses:
        "200":
          description: What the merge did, or would do. Its rule is stored even if it matches no page.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [site, from, to, into, pages, matched, moves, hidden, shown, dropped]
                properties:
                  site: {type: string}
                  source: {$ref: "#/components/schemas/MergedPage"}
                  target: {$ref: "#/components/schemas/MergedPage"}
                  into: {type: string, description: Where `to` leads after earlier merges.}
                  from: {type: string}
                  to: {type: string}
                  matched: {type: integer, description: How many pages had counts to move.}
                  pages: {type: integer, description: The same as `matched`.}
                  moves: {$ref: "#/components/schemas/Moves"}
                  hidden: {type: array, items: {type: string}, description: "The new names that are hidden, or the patterns that hide them."}
                  shown: {type: integer, description: How many hidden pages have a new name that is not hidden.}
                  dropped: {type: array, items: {type: string}, description: The `from` of each earlier merge that this one reverses.}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/twins:
    get:
      operationId: adminTwins
      tags: [admin]
      summary: List the pages whose counts are split between spellings such as /a/ and /a.html
      security: [adminToken: []]
      parameters:
        - $ref: "#/components/parameters/adminSite"
      responses:
        "200": {$ref: "#/components/responses/Twins"}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}
    post:
      operationId: adminMergeTwins
      tags: [admin]
      summary: Merge those pages
      security: [adminToken: []]
      parameters:
        - $ref: "#/components/parameters/adminSite"
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                paths: {type: array, items: {type: string}, description: "Only these, out of the `paths` that were listed."}
      responses:
        "200": {$ref: "#/components/responses/Twins"}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/hide:
    post:
      operationId: adminHide
      tags: [admin]
      summary: Keep pages out of public rankings, or let them back in
      security: [adminToken: []]
      parameters:
        - $ref: "#/components/parameters/adminSite"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [pattern]
              properties:
                pattern: {$ref: "#/components/schemas/OwnersPattern"}
                undo: {type: boolean}
                dryRun: {type: boolean}
      responses:
        "200":
          description: The pattern as it is stored, and what it matches. A rule is stored even if it matches no page.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [site, pattern, matched, hidden, pages]
                properties:
                  site: {type: string}
                  mergedInto: {type: string, description: "The pattern's present name, if a merge gave it another."}
                  pages: {$ref: "#/components/schemas/TouchedPages"}
                  pattern: {type: string}
                  matched: {type: integer, description: How many pages with counts it matches.}
                  hidden: {type: integer, description: "How many of those are hidden afterwards, by any rule."}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/delete:
    post:
      operationId: adminDelete
      tags: [admin]
      summary: Delete pages
      security: [adminToken: []]
      parameters:
        - $ref: "#/components/parameters/adminSite"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              oneOf: [required: [pattern], required: [paths]]
              properties:
                pattern: {$ref: "#/components/schemas/OwnersPattern"}
                paths: {type: array, items: {type: string}, description: "Exact names, out of a dry run's `paths`. Any that have no counts are passed over."}
                dryRun: {type: boolean}
      responses:
        "200":
          description: What was deleted, or would be.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [site, count, matched, pages, paths, loss]
                properties:
                  site: {type: string}
                  matched: {type: integer, description: How many pages match. A `pattern` that matches none gets a 400.}
                  count: {type: integer, description: The same as `matched`.}
                  pages: {$ref: "#/components/schemas/TouchedPages"}
                  paths: {type: array, items: {type: string}, description: All that match.}
                  loss:
                    type: object
                    description: What comes off the site's totals.
                    additionalProperties: false
                    required: [views, reactions]
                    properties:
                      views: {$ref: "#/components/schemas/Count"}
                      reactions: {$ref: "#/components/schemas/Count"}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/prune/suspects:
    get:
      operationId: adminPruneSuspects
      tags: [admin]
      summary: List the pages that the site may not have
      description: The first step of pruning. The answer is 400 if the site is down, or has no address.
      security: [adminToken: []]
      parameters:
        - $ref: "#/components/parameters/adminSite"
      responses:
        "200":
          description: The pages to check.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [host, total, pages]
                properties:
                  host: {type: string, description: Where the site is asked.}
                  total: {type: integer}
                  pages:
                    type: array
                    description: The 10,000 with the fewest views, in that order.
                    items:
                      type: object
                      additionalProperties: false
                      required: [path, views, reactions]
                      properties:
                        path: {type: string}
                        views: {$ref: "#/components/schemas/Count"}
                        reactions: {$ref: "#/components/schemas/Count"}
                        kept: {type: string, enum: [imported, popular], description: Why pruning will not delete it.}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/prune/check:
    post:
      operationId: adminPruneCheck
      tags: [admin]
      summary: Ask the site about some suspects
      description: It changes nothing. The answer is 400 if the site is down, or asks for a rest.
      security: [adminToken: []]
      parameters:
        - $ref: "#/components/parameters/adminSite"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [paths]
              properties:
                paths: {type: array, maxItems: 50, items: {type: string}, description: Exact names. No pattern is expanded.}
      responses:
        "200":
          description: What the site said.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [missing, unclear]
                properties:
                  missing: {type: array, items: {type: string}, description: The pages that answer 404 or 410 in every spelling.}
                  unclear: {type: integer, description: How many got neither that nor a 200.}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/prune/delete:
    post:
      operationId: adminPruneDelete
      tags: [admin]
      summary: Delete pages that a check found missing
      description: It does not ask the site again. It spares pages that are kept, have a title, or cannot be checked.
      security: [adminToken: []]
      parameters:
        - $ref: "#/components/parameters/adminSite"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [paths]
              properties:
                paths: {type: array, items: {type: string}, description: Exact names. No pattern is expanded.}
      responses:
        "200":
          description: What was deleted.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [deleted]
                properties:
                  deleted: {type: integer}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/export:
    get:
      operationId: adminExport
      tags: [admin]
      summary: Download a backup of every site, or a CSV of one
      security: [adminToken: []]
      parameters:
        - $ref: "#/components/parameters/adminSite"
        - {name: format, in: query, schema: {type: string, enum: [backup, csv], default: backup}}
      responses:
        "200":
          description: The file. If the export fails partway, the connection breaks before the last chunk.
          headers:
            Content-Disposition: {required: true, schema: {type: string}}
          content:
            application/x-ndjson: {}
            text/csv: {}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/import:
    post:
      operationId: adminImport
      tags: [admin]
      summary: Import another tool's export
      security: [adminToken: []]
      parameters:
        - $ref: "#/components/parameters/adminSite"
        - {name: format, in: query, schema: {type: string, enum: [auto, busuanzi], default: auto}, description: "With `busuanzi`, the body has a line of JSON for each answer of `/busuanzi/ask`, with its `page` added, oldest first, and is not gzipped."}
        - {name: filename, in: query, schema: {type: string}, description: "Names the import of a table or a report."}
        - {name: name, in: query, schema: {type: string}, description: "Record the import under this name."}
        - {name: dryRun, in: query, schema: {type: boolean}, description: "Change nothing."}
        - {name: plan, in: query, schema: {type: string}, description: "A dry run's `plan`. If the import would now change anything else, it answers 409 `plan_changed`."}
        - {name: add, in: query, schema: {type: boolean}, description: "Where another import covers the same pages, count both."}
        - {name: replace, in: query, schema: {type: array, items: {type: string}}, description: "Other imports to withdraw."}
        - {name: lower, in: query, schema: {type: boolean}, description: "Let a repeat of this import lower numbers."}
        - {name: topUp, in: query, schema: {type: boolean}, description: "Raise each number to the file's, and add nothing on top."}
        - {name: hosts, in: query, schema: {type: string}, description: "The other hosts whose rows to take: `none`, `all`, or a list with commas."}
        - {name: pathColumn, in: query, schema: {type: string}, description: "Like each column, by its header or its number from 1."}
        - {name: slugColumn, in: query, schema: {type: string}}
        - {name: viewsColumn, in: query, schema: {type: string}, description: "`none` for a table without views."}
        - {name: visitorsColumn, in: query, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema: {type: string, format: binary, description: "The file, of at most `maxUpload` bytes. It may be gzipped."}
      responses:
        "200":
          description: What changed, or would. Only a dry run answers 200 with a `conflict`.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [site, plan, name, format, applied, rows, pages, newPages, changedPages, views, visitors, reactions, withdrawn, changes, otherHosts, skippedRows, skipped, notes, noteCodes]
                properties:
                  site: {type: string}
                  plan: {type: string}
                  name: {type: string}
                  format: {type: string}
                  applied: {type: boolean}
                  rows: {$ref: "#/components/schemas/Count"}
                  pages: {$ref: "#/components/schemas/Count"}
                  newPages: {$ref: "#/components/schemas/Count"}
                  changedPages: {$ref: "#/components/schemas/Count"}
                  views: {type: integer, format: int64, description: The net change in the site's views.}
                  visitors: {type: integer, format: int64, description: The net change in the site's visitors.}
                  reactions:
                    type: object
                    description: The net change in each of the site's kinds that changes.
                    additionalProperties: {type: integer, format: int64}
                  withdrawn: {type: array, items: {type: string}}
                  changes:
                    type: array
                    description: The first 100 changed pages. `from` and `to` are their views.
                    items:
                      type: object
                      additionalProperties: false
                      required: [path, from, to, visitors, reactions]
                      properties:
                        path: {type: string}
                        from: {$ref: "#/components/schemas/Count"}
                        to: {$ref: "#/components/schemas/Count"}
                        visitors: {$ref: "#/components/schemas/FromTo"}
                        reactions:
                          type: object
                          additionalProperties: {$ref: "#/components/schemas/FromTo"}
                  otherHosts:
                    type: array
                    description: The file's hosts that are not the site's. The 100 with the most views.
                    items:
                      type: object
                      additionalProperties: false
                      required: [host, rows, views, taken]
                      properties:
                        host: {type: string}
                        rows: {$ref: "#/components/schemas/Count"}
                        views: {$ref: "#/components/schemas/Count"}
                        taken: {type: boolean}
                  skippedRows: {$ref: "#/components/schemas/Count"}
                  skipped:
                    type: array
                    description: The first 100.
                    items:
                      type: object
                      additionalProperties: false
                      required: [where, reason, code, line]
                      properties:
                        where: {type: string}
                        reason: {type: string}
                        code: {type: string, description: "The reason, for programs."}
                        line: {type: integer, description: "In a JSON document, the row."}
                        file: {type: string, description: Inside an archive.}
                        column: {type: string, description: Present if only this cell was left out.}
                        value: {type: string}
                  notes: {type: array, items: {type: string}}
                  noteCodes:
                    type: array
                    description: Each of `notes`, for programs.
                    items:
                      type: object
                      additionalProperties: false
                      required: [code]
                      properties:
                        code: {type: string}
                        value: {type: string}
                  conflict:
                    type: object
                    additionalProperties: false
                    required: [overlaps]
                    properties:
                      overlaps:
                        type: array
                        items:
                          type: object
                          additionalProperties: false
                          required: [name, pages]
                          properties:
                            name: {type: string}
                            pages: {$ref: "#/components/schemas/Count"}
                      hosts: {type: boolean, description: "`hosts` has to say which of `otherHosts` to take."}
                      counted:
                        type: object
                        description: The file is Tally's own table, and the site has counts on some of its pages. `add` or `topUp` settles it.
                        additionalProperties: false
                        required: [pages]
                        properties:
                          pages: {$ref: "#/components/schemas/Count"}
                      lowering:
                        type: object
                        additionalProperties: false
                        required: [pages]
                        properties:
                          pages: {$ref: "#/components/schemas/Count"}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/busuanzi/pages:
    get:
      operationId: adminBusuanziPages
      tags: [admin]
      summary: List the addresses in the site's sitemap, to ask Busuanzi about
      security: [adminToken: []]
      parameters:
        - $ref: "#/components/parameters/adminSite"
        - {name: sitemap, in: query, schema: {type: string, default: sitemap.xml}, description: "A path, or an address on the site. It is always read from the host of the site's home page."}
      responses:
        "200":
          description: The addresses, as browsers spell them.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [pages]
                properties:
                  pages: {type: array, maxItems: 5000, items: {type: string}}
        "429": {$ref: "#/components/responses/TryLater"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/busuanzi/ask:
    post:
      operationId: adminAskBusuanzi
      tags: [admin]
      summary: Wait a second, and ask Busuanzi about one page
      description: It asks `TALLY_BUSUANZI_URL`, and stores nothing. Asking probably adds a view there, so keep each answer.
      security: [adminToken: []]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [page]
              properties:
                page: {type: string, description: "An address from `/busuanzi/pages`. One that names no page gets zeros."}
                failures: {type: integer, minimum: 0, maximum: 4, description: How many tries for it have failed. Each doubles the wait.}
      responses:
        "200":
          description: Busuanzi's counts, with the view that asking added.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [page_pv, site_pv, site_uv]
                properties:
                  page_pv: {type: integer, format: int64}
                  site_pv: {type: integer, format: int64}
                  site_uv: {type: integer, format: int64}
        "502":
          description: Busuanzi gave no counts.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Error"}
        "429": {$ref: "#/components/responses/TryLater"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/restore:
    post:
      operationId: adminRestore
      tags: [admin]
      summary: Restore a backup
      description: It restores the backup's sites, whatever `site` says. If it is interrupted, the same request finishes it.
      security: [adminToken: []]
      parameters:
        - {name: mode, in: query, schema: {type: string, enum: [add, replace]}, description: "What becomes of a site's counts. Without it, a site that has any gives 409 `not_empty`."}
        - {name: only, in: query, schema: {type: string}, description: "One of the backup's sites, instead of all."}
        - {name: dryRun, in: query, schema: {type: boolean}, description: "Change nothing."}
        - {name: plan, in: query, schema: {type: string}, description: "A dry run's `plan`. If the owner has changed a site since, it answers 409 `plan_changed`. A repeat with it replaces nothing twice."}
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema: {type: string, format: binary, description: "The backup, of at most `maxUpload` bytes. It may be gzipped."}
      responses:
        "200":
          description: What was restored, or would be.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [plan, applied, savedAt, backupSites, sites]
                properties:
                  plan: {type: string}
                  applied: {type: boolean}
                  savedAt: {type: string, format: date-time}
                  backupSites: {type: array, items: {type: string}, description: "Every site in the backup, even with `only`."}
                  sites:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [site, held, saved, wasThere, resumes, notes]
                      description: "`held` is what Redis had before, and `saved` what the backup has."
                      properties:
                        site: {type: string}
                        held: {$ref: "#/components/schemas/SiteSize"}
                        saved: {$ref: "#/components/schemas/SiteSize"}
                        wasThere: {type: boolean, description: "An earlier request restored it, and this one changes nothing."}
                        resumes: {type: boolean, description: "An earlier request was interrupted, and this one finishes it."}
                        notes:
                          type: array
                          items: {type: string, enum: [not_served, over_max_pages, secret_kept, secret_replaced, visitors_as_number]}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/restore/archive:
    get:
      operationId: adminCompareArchive
      tags: [admin]
      summary: Compare the archive with Redis
      security: [adminToken: []]
      responses:
        "200":
          description: Each site in the archive. `held` is what Redis has, and `saved` what the archive has.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [sites]
                properties:
                  sites:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [site, held, saved, lacks]
                      properties:
                        site: {type: string}
                        held: {$ref: "#/components/schemas/SiteSize"}
                        saved: {$ref: "#/components/schemas/SiteSize"}
                        lacks: {type: string, enum: [all, some, evicted], description: "What Redis lacks of the archive. `evicted` is only the rankings that it has evicted, if any."}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}
    post:
      operationId: adminRestoreArchive
      tags: [admin]
      summary: Add to Redis what it lacks of the archive, for every site
      security: [adminToken: []]
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, additionalProperties: false}
      responses:
        "200":
          description: What each site got back.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [sites]
                properties:
                  sites:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [site, views, reactions, pages, days]
                      properties:
                        site: {type: string}
                        views: {type: integer, format: int64}
                        reactions: {type: integer, format: int64}
                        pages: {$ref: "#/components/schemas/Count"}
                        days: {type: integer, description: Daily rankings.}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/uncounted:
    get:
      operationId: adminUncounted
      tags: [admin]
      summary: Show the views and reactions that did not count today
      security: [adminToken: []]
      parameters:
        - $ref: "#/components/parameters/adminSite"
      responses:
        "200":
          description: Another instance's latest are missing until it has counted a reader.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [reasons, pages]
                properties:
                  reasons:
                    type: object
                    description: By the `reason` or the error's `code` that they were answered with. A challenge that was solved is left out.
                    additionalProperties: {type: integer, minimum: 1}
                  pages:
                    type: array
                    description: Those on which an allowance ran out, the most first.
                    maxItems: 20
                    items:
                      type: object
                      additionalProperties: false
                      required: [path, count]
                      properties:
                        path: {type: string}
                        count: {type: integer, minimum: 1}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/alerts:
    get:
      operationId: adminAlerts
      tags: [admin]
      summary: List what threatens the numbers, or has harmed them
      security: [adminToken: []]
      responses:
        "200":
          description: It covers every site, and is empty while all is well.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [alerts]
                properties:
                  alerts: {$ref: "#/components/schemas/Findings"}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

  /admin/api/setup:
    get:
      operationId: adminSetup
      tags: [admin]
      summary: Check the deployment
      security: [adminToken: []]
      parameters:
        - $ref: "#/components/parameters/adminSite"
      responses:
        "200":
          description: It answers without Redis too, but then has no `commands` or `previews`.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [findings, refused]
                properties:
                  findings: {$ref: "#/components/schemas/Findings"}
                  refused:
                    type: array
                    description: The last 20 hosts that this instance refused, newest first.
                    items:
                      type: object
                      additionalProperties: false
                      required: [host, count, last]
                      properties:
                        host: {type: string}
                        count: {$ref: "#/components/schemas/Count"}
                        last: {type: string, format: date-time}
                  previews:
                    type: object
                    description: Views and reactions from pages on localhost.
                    additionalProperties: false
                    required: [count, counted]
                    properties:
                      count: {type: integer, minimum: 0, description: How many did not count on this site today.}
                      counted: {type: boolean, description: "Whether they count, as they do under `tally local`."}
                  commands:
                    type: object
                    additionalProperties: false
                    required: [month, free, basis]
                    properties:
                      month: {type: integer, minimum: 0, description: "Tally's billed Redis commands so far this month (UTC), for all sites."}
                      free: {type: integer, minimum: 0, description: The commands a month in Upstash's free plan.}
                      basis: {type: string, description: "What `month` includes, in words."}
        "429": {$ref: "#/components/responses/TryLater"}
        "500": {$ref: "#/components/responses/Failed"}
        "503": {$ref: "#/components/responses/TryLater"}
        4XX: {$ref: "#/components/responses/AdminRefused"}

components:
  securitySchemes:
    adminToken:
      type: http
      scheme: bearer
      description: "`TALLY_ADMIN_TOKEN`. An address may send 10 wrong ones in 10 minutes."
    apiKey:
      type: http
      scheme: bearer
      description: "`TALLY_API_KEY`. Once it is set, a write with neither `Origin` nor `Referer` needs it. It lifts the limit on reads."

  parameters:
    walinePaths: {name: path, in: query, required: true, explode: false, schema: {type: array, maxItems: 1000, items: {type: string}}}
    walineTypes:
      name: type
      in: query
      explode: false
      description: "`time` for views, and `reaction0` to `reaction8` for the kinds of `TALLY_REACTIONS` in order."
      schema: {type: array, items: {type: string}}
    adminSite: {name: site, in: query, description: A name from `TALLY_SITES`., schema: {type: string, default: default}}
    days: {name: days, in: query, description: "The length of the period, all of which must be within the last 90 days.", schema: {type: integer, minimum: 1, maximum: 90, default: 30}}
    to: {name: to, in: query, description: The period's last day. It is today by default., schema: {type: string, format: date}}
    site: {name: site, in: query, schema: {$ref: "#/components/schemas/Site"}}

  responses:
    Twins:
      description: Each move leads to the spelling with the most views.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [site, matched, moves, paths]
            properties:
              site: {type: string}
              paths: {type: array, items: {type: string}, description: "The `from` of every move, beyond the first 100 too."}
              matched: {$ref: "#/components/schemas/Count"}
              moves: {$ref: "#/components/schemas/Moves"}
    Damaged:
      description: The page's record in Redis was edited by hand. `tally set` mends it.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Failed:
      description: The request was right, but Tally could not carry it out. Its log has the cause.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    OK:
      description: All is well.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [status]
            properties:
              status: {type: string, enum: [ok]}
    Batch:
      description: Numbers keyed by the spelling that was asked for. A page never seen has 0.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [views, sitePv, siteUv, todayPv, todayUv]
            properties:
              views: {type: object, additionalProperties: {$ref: "#/components/schemas/Count"}}
              uniques: {type: object, additionalProperties: {$ref: "#/components/schemas/Uniques"}}
              reactions: {type: object, additionalProperties: {$ref: "#/components/schemas/Reactions"}}
              paths: {type: object, additionalProperties: {$ref: "#/components/schemas/Path"}}
              labels: {type: object, description: The text of each kind's button., additionalProperties: {type: string, minLength: 1}}
              messages:
                type: object
                description: Comes with `labels`. What to tell a reader whose click did not count, by `reason` or `code`.
                required: [preview, allowance, refused, rate_limited, unavailable]
                additionalProperties: {type: string, minLength: 1}
              kinds:
                type: array
                description: "`TALLY_REACTIONS`, in order."
                items:
                  type: object
                  additionalProperties: false
                  required: [name, max, excludes]
                  properties:
                    name: {type: string}
                    max: {type: integer, minimum: 1, description: The most that one ticket may hold.}
                    excludes: {type: array, items: {type: string}}
              sitePv: {$ref: "#/components/schemas/Count"}
              siteUv: {$ref: "#/components/schemas/Uniques"}
              todayPv: {$ref: "#/components/schemas/TodayViews"}
              todayUv: {$ref: "#/components/schemas/TodayVisitors"}
    Refused:
      description: Bad input (400), a caller who may not write (403), or too large (413).
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    AdminRefused:
      description: |
        Bad input (400), a missing or wrong token (401), a call from another site (403), no `TALLY_ADMIN_TOKEN` (404),
        an import or restore that conflicts, or a transfer already under way (409), or too large (413).
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    TryLater:
      description: The address is over its limit (429), or Redis cannot be used (503).
      headers:
        Retry-After: {required: true, description: Seconds to wait., schema: {type: integer, minimum: 1}}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    LeanCloudError:
      description: A refusal.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/LeanCloudError"}
    Waline:
      description: The numbers of each page, in the order asked for.
      content:
        application/json:
          schema:
            type: object
            required: [errno, errmsg, data]
            properties:
              errno: {type: integer, enum: [0]}
              errmsg: {type: string}
              data: {type: array, items: {type: object, additionalProperties: {$ref: "#/components/schemas/Count"}}}
    WalineError:
      description: A refusal, whose `errno` is the status.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [errno, errmsg]
            properties:
              errno: {type: integer, minimum: 400}
              errmsg: {type: string, minLength: 1}
    Waline2:
      description: One page's numbers, or an array of them for several pages.
      content:
        application/json:
          schema:
            oneOf:
              - $ref: "#/components/schemas/Waline2Page"
              - {type: array, items: {$ref: "#/components/schemas/Waline2Page"}}
    OpenHeart:
      description: Every kind that has an emoji. One such as ❤️ that has a count is there with and without U+FE0F.
      content:
        application/json:
          schema: {type: object, additionalProperties: {$ref: "#/components/schemas/Count"}}
    PlainError:
      description: A refusal.
      content:
        text/plain: {}

  schemas:
    Site:
      type: string
      description: A name from `TALLY_SITES`. Without it, `Origin` and then `Referer` pick the site.
    Spelling:
      type: string
      minLength: 1
      description: A page's path in any spelling, at most 512 characters after decoding.
      example: /posts/hello/
    Path:
      type: string
      pattern: ^/
      description: The one name that a page's spellings share.
    Slug:
      description: A slug or an article's id, which `TALLY_SLUG_PATH` turns into a path.
      anyOf: [{type: string, minLength: 1}, {type: integer}]
    Paths: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/Spelling"}}
    Slugs: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/Slug"}}
    Include: {type: array, items: {type: string, enum: [uniques, reactions, paths, kinds, labels]}}
    Lang: {type: string, example: zh-CN, description: The language of `labels` and `messages`. English stands in for one that Tally lacks.}
    Count: {type: integer, format: int64, minimum: 0}
    WalineWrite:
      type: object
      required: [path]
      properties:
        path: {$ref: "#/components/schemas/Spelling"}
        type: {type: string, example: time}
        action: {type: string, enum: [inc, desc], default: inc}
    Waline2Page:
      description: A bare number if `type` is only `time`, and otherwise a number for each type.
      oneOf:
        - $ref: "#/components/schemas/Count"
        - {type: object, additionalProperties: {$ref: "#/components/schemas/Count"}}
    TodayViews: {type: integer, minimum: 0, description: "The site's views since midnight in `TALLY_TIMEZONE`."}
    TodayVisitors: {type: integer, minimum: 0, description: "The site's visitors since then, with a standard error of 1.3%."}
    Uniques:
      description: Distinct visitors. Beyond small numbers it is an estimate.
      allOf: [$ref: "#/components/schemas/Count"]
    Reactions:
      type: object
      description: Every configured kind.
      minProperties: 1
      additionalProperties: {$ref: "#/components/schemas/Count"}
      example: {like: 3, dislike: 0, love: 1, clap: 0}
    Write:
      type: object
      oneOf: [required: [path], required: [slug]]
      properties:
        site: {$ref: "#/components/schemas/Site"}
        path: {$ref: "#/components/schemas/Spelling"}
        slug: {$ref: "#/components/schemas/Slug"}
        ip: {type: string, description: The reader's address. Ignored without the API key.}
        userAgent: {type: string, description: The reader's user agent. Ignored without the API key.}
        proof: {type: string, description: "The answer to a `challenge`. It is good once, for the same address and page, for five minutes."}
    Moves:
      type: array
      description: The first 100.
      items:
        type: object
        additionalProperties: false
        required: [from, to, views, joins]
        properties:
          from: {type: string}
          to: {type: string}
          views: {$ref: "#/components/schemas/Count"}
          joins: {type: integer, description: The views that the new name had already.}
          isNew: {type: boolean, description: "Present, and true, if the new name had no counts."}
          fromTitle: {$ref: "#/components/schemas/PreviewTitle"}
          toTitle: {$ref: "#/components/schemas/PreviewTitle"}
    OwnersPage: {type: string, description: "A path, an address with or without its scheme, or a slug or id. A title is refused."}
    OwnersPattern: {type: string, description: "A page as a path, an address, a slug or an id; or a pattern such as `/tags/*`."}
    PreviewTitle: {type: string, description: "Only in a preview, and only if it has been read."}
    TouchedPages:
      type: array
      description: The first 100.
      items:
        type: object
        additionalProperties: false
        required: [path, views]
        properties:
          path: {type: string}
          title: {$ref: "#/components/schemas/PreviewTitle"}
          views: {$ref: "#/components/schemas/Count"}
    MergedPage:
      type: object
      description: One end of a merge of two single pages, as it was before.
      additionalProperties: false
      required: [path, views, exists]
      properties:
        path: {type: string}
        title: {$ref: "#/components/schemas/PreviewTitle"}
        views: {$ref: "#/components/schemas/Count"}
        exists: {type: boolean, description: Whether it had counts.}
    Challenge:
      type: object
      description: |
        Comes with the reason `challenge`. Find the number from 0 to `max` that, written after `prefix`, has the
        SHA-256 `hash`. Then send the same request again, with those two together as `proof`.
      additionalProperties: false
      required: [prefix, hash, max]
      properties:
        prefix: {type: string}
        hash: {type: string, pattern: "^[0-9a-f]{64}$"}
        max: {type: integer, minimum: 1, maximum: 1000000}
    Days:
      type: array
      description: The days of the period, oldest first, with none left out.
      items:
        type: object
        additionalProperties: false
        required: [day, views, reactions]
        properties:
          day: {type: string, format: date}
          views: {$ref: "#/components/schemas/Count"}
          reactions: {type: integer, format: int64}
          visitors: {type: integer, minimum: 0, description: "Only for the site, and absent on a day whose visitors were not counted."}
    SitePeriod:
      type: object
      description: "`previous` is the period of the same length just before. There is none with `days=all`."
      additionalProperties: false
      required: [from, to, views, reactions]
      properties:
        from: {type: string, format: date}
        to: {type: string, format: date}
        views: {$ref: "#/components/schemas/Count"}
        reactions: {$ref: "#/components/schemas/Count"}
        visitors: {type: integer, minimum: 0, description: "The sum of the days' visitors, and absent if any day's is."}
    PagePeriod:
      type: object
      description: "`previous` is the period of the same length just before. It is absent if one of its days is no longer kept."
      additionalProperties: false
      required: [views, reactions]
      properties:
        views: {$ref: "#/components/schemas/Count"}
        reactions: {type: integer, minimum: 0, description: "Those that rank, less those taken back."}
    AdminPage:
      type: object
      additionalProperties: false
      required: [path, views, uniques, reactions]
      properties:
        path: {$ref: "#/components/schemas/Path"}
        title: {type: string}
        url: {type: string}
        views: {$ref: "#/components/schemas/Count"}
        uniques: {$ref: "#/components/schemas/Uniques"}
        reactions: {$ref: "#/components/schemas/Reactions"}
        period: {$ref: "#/components/schemas/PagePeriod"}
        previous: {$ref: "#/components/schemas/PagePeriod"}
        unranked:
          type: object
          additionalProperties: false
          required: [reason]
          properties:
            reason: {type: string, description: "Why it stays out of public rankings: `hidden`, `home`, `noindex`, `list`, `duplicate`, or a status such as `404`."}
            pattern: {type: string}
    CounterRow:
      type: object
      required: [objectId]
      properties:
        objectId: {type: string, minLength: 1}
        url: {type: string}
        target: {type: string}
        time: {$ref: "#/components/schemas/Count"}
    LeanCloudError:
      type: object
      additionalProperties: false
      required: [code, error]
      properties:
        code: {type: integer, minimum: 400}
        error: {type: string, minLength: 1}
    Findings:
      type: array
      items:
        type: object
        additionalProperties: false
        required: [subject, level, text]
        properties:
          subject: {type: string}
          level: {type: string, enum: [ok, warning, fault]}
          text: {type: string}
          fix: {type: string}
          restore: {type: string, enum: [backup, archive], description: The restore that the fix calls for.}
    SiteSize:
      type: object
      additionalProperties: false
      required: [pages, views]
      properties:
        pages: {$ref: "#/components/schemas/Count"}
        views: {$ref: "#/components/schemas/Count"}
    FromTo:
      type: object
      additionalProperties: false
      required: [from, to]
      properties:
        from: {$ref: "#/components/schemas/Count"}
        to: {$ref: "#/components/schemas/Count"}
    Error:
      type: object
      additionalProperties: false
      required: [error, code]
      properties:
        error: {type: string, minLength: 1, description: What is wrong and how to fix it.}
        needs: {type: string, enum: [pages, views], description: "With `which_column`: what the column must hold."}
        columns: {type: array, items: {type: string}, description: "With `which_column`: the table's header, or else its first row."}
        backupSites: {type: array, items: {type: string}, description: "With a restore's 409: every site in the backup."}
        retry: {type: boolean, description: "With `no_answer`: whether to ask again, with one more in `failures`."}
        begun: {type: boolean, description: "Part or all of the change may have been made. Sending it again is safe."}
        code:
          type: string
          enum:
            - bad_request
            - too_many_pages
            - compressed
            - foreign_origin
            - key_required
            - unauthorized
            - blocked
            - not_found
            - method_not_allowed
            - which_column
            - conflict
            - not_empty
            - no_answer
            - plan_changed
            - busy
            - too_large
            - too_slow
            - rate_limited
            - damaged
            - internal
            - unavailable
