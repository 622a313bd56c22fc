/**
 * Drives the official client and reports what it saw. The class is passed in,
 * so that this file type-checks where the client is not installed.
 * @param {new (options: object) => any} Redis
 * @param {string} url
 * @param {string} token
 */
export async function observe(Redis, url, token) {
  const options = { url, token, enableTelemetry: false, retry: false };
  const batching = new Redis(options);
  const single = new Redis({ ...options, enableAutoPipelining: false });
  const plain = new Redis({ ...options, responseEncoding: false });
  /** @param {Promise<unknown>} call */
  const failure = (call) => call.then(() => "no error", firstClause);

  return {
    ping: await single.ping(),
    set: await single.set("title", "Żółć 🎉", { ex: 60 }),
    get: [await single.get("title"), await batching.get("title"), await plain.get("title")],
    missing: await single.get("missing"),
    batched: await Promise.all([batching.incr("n"), batching.incrby("n", 41)]),
    list: await batching.mget("n", "missing"),
    hash: await single.pipeline().hset("h", { a: "OK", b: 2 }).hgetall("h").exec(),
    transaction: await single.multi().incr("t").incr("t").exec(),
    pastAnError: (await single.pipeline().incr("h").incr("t").exec({ keepErrors: true })).map(
      (/** @type {{result: unknown, error?: string}} */ { result, error }) => error?.split(" ")[0] ?? result,
    ),
    script: await single.createScript("return {1, {ARGV[1]}}").exec([], ["nested"]),
    damaged: await plain.eval("return 'a\\255'", [], []),
    wrongType: await failure(single.incr("h")),
    discarded: await failure(single.multi().incr("t").eval("redis.replicate_commands()", [], []).exec()),
    afterDiscard: await single.get("t"),
    watch: await failure(single.exec(["WATCH", "t"])),
    wrongToken: await failure(new Redis({ ...options, token: "wrong" }).get("t")),
    synced: Boolean(single.readYourWritesSyncToken),
  };
}

/** @param {Error} error */
const firstClause = (error) => error.message.split(/[,:]/)[0];
