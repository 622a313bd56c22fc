// A clock that stands still until a test moves it, so that no result depends on the machine's speed.
// Timers under half a second only put work off, and run by themselves.
(() => {
  const { setTimeout, clearTimeout, fetch } = window;
  const started = Date.now();
  /** @type {Map<number, {at: number, run: Function, every?: number}>} */
  const timers = new Map();
  /** @type {Set<unknown>} the requests and short timers under way */
  const busy = new Set();
  let now = 0;
  let nextId = 1e6;

  Date.now = () => started + now;
  performance.now = () => now;

  window.setTimeout = (run, delay = 0, ...args) => {
    if (delay >= 500) {
      timers.set(++nextId, { at: now + delay, run: () => run(...args) });
      return nextId;
    }
    const id = setTimeout(() => busy.delete(id) && run(...args), delay);
    busy.add(id);
    return id;
  };
  window.setInterval = (run, every) => {
    timers.set(++nextId, { at: now + every, run, every });
    return nextId;
  };
  window.clearTimeout = window.clearInterval = (id) => {
    timers.delete(id);
    busy.delete(id);
    clearTimeout(id);
  };
  AbortSignal.timeout = (delay) => {
    const controller = new AbortController();
    window.setTimeout(() => controller.abort(new DOMException("timed out", "TimeoutError")), delay);
    return controller.signal;
  };
  window.fetch = async (...args) => {
    busy.add(args);
    try {
      const response = await fetch(...args);
      await response.clone().arrayBuffer();
      return response;
    } finally {
      busy.delete(args);
    }
  };

  /** Waits until the page has nothing under way. */
  async function settle() {
    for (let quiet = 0; quiet < 3; quiet = busy.size ? 0 : quiet + 1) {
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
  }

  /** Moves the clock, and calls `between` before each timer and at the end. */
  async function move(seconds, between) {
    const end = now + seconds * 1000;
    for (;;) {
      await between?.();
      const [id, timer] = [...timers].sort(([, a], [, b]) => a.at - b.at)[0] ?? [];
      if (!timer || timer.at > end) break;
      now = timer.at;
      if (timer.every) timer.at += timer.every;
      else timers.delete(id);
      timer.run();
    }
    now = end;
  }

  window.clock = {
    /** Lets time pass, with every request answered in no time. */
    pass: (seconds) => move(seconds, settle),
    /** Lets time pass without waiting for answers. */
    jump: (seconds) => move(seconds),
  };
})();
