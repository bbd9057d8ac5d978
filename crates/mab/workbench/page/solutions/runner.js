// The button, the progress and the messages of a long job.

/** @import { Streams } from "../../api.js" */
import { reason, run } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { capital, duration } from "../lib/words.js";

/** How often, in milliseconds, the results so far are shown. */
const PACE = 200;
/** About as many as a browser's tab has room for. */
const MAX_RESULTS = 500_000;

export class Runner {
  /** @type {AbortController | undefined} */
  #job;
  #bar = h("progress", { "aria-label": "Progress", max: 1 });
  #clock = h("span", { class: "hint" });
  progress = h("div", { class: "row progress", hidden: true }, this.#bar, this.#clock);
  messages = h("div", { class: "remarks", role: "status" });

  /** @param {string} verb @param {() => unknown} start */
  constructor(verb, start) {
    this.verb = verb;
    this.button = button(verb, () => (this.#job ? this.stop() : start()), { class: "primary" });
    addEventListener("beforeunload", (event) => this.#job && event.preventDefault());
  }

  get isRunning() {
    return !!this.#job;
  }

  stop() {
    this.#job?.abort();
    this.#job = undefined;
    this.progress.hidden = true;
    fill(this.button, this.verb).className = "primary";
  }

  /**
   * Runs a job in place of any other, and calls `show` now and then and at the end.
   * @template {keyof Streams} R
   * @param {R} route @param {object} request @param {(result: Streams[R]) => void} take @param {() => void} show
   */
  async start(route, request, take, show) {
    this.stop();
    const [job, started] = [new AbortController(), performance.now()];
    let [done, results] = [0, 0];
    [this.#job, this.progress.hidden] = [job, false];
    fill(this.button, "Stop").className = "primary stop";
    fill(this.messages);
    const tick = () => {
      const seconds = (performance.now() - started) / 1000;
      if (done > 0) this.#bar.value = done;
      else this.#bar.removeAttribute("value");
      const left =
        done > 0.01 && seconds > 3 ? `, about ${duration((seconds * (1 - done)) / done)} left` : "";
      fill(this.#clock, `${duration(seconds)}${left}`);
      show();
    };
    const timer = setInterval(tick, PACE);
    tick();
    /** @type {Parameters<typeof run<R>>[2]} */
    const sort = (result) => {
      if ("done" in result) done = result.done;
      else if (result.type === "message" && "text" in result) this.tell(result.text, "warning");
      else take(/** @type {Streams[R]} */ (result));
      if (result.type === "progress" || ++results < MAX_RESULTS) return;
      this.tell("stopped, as the page has no room for more; the command line has no such limit", "warning");
      this.stop();
    };
    await run(route, request, sort, job.signal).catch((error) => this.tell(reason(error), "fault"));
    clearInterval(timer);
    if (this.#job === job) this.stop();
    show();
  }

  /** @param {string} text @param {string} kind */
  tell(text, kind) {
    this.messages.append(h("p", { class: kind }, capital(text)));
  }
}
