/** @import { Answers, Aside, Fault, Streams } from "../../api.js" */

/** What the server refused, or why it could not be asked. */
export class Refusal extends Error {
  /** @param {Omit<Fault, "type">} fault */
  constructor(fault) {
    super(describe(fault));
    this.fault = fault;
  }
}

/** @param {Omit<Fault, "type">} fault */
export function describe({ message, help }) {
  const cause = message.replace(/^(problem|design|--\w+): /, "");
  return help ? `${cause}; ${help}` : cause;
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}

const GONE = { message: "the server does not answer", help: "start it again with: mab serve" };

/** @param {string} route @param {object} request @param {AbortSignal} [signal] */
export async function post(route, request, signal) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, signal };
  const response = await fetch(`/api/${route}`, { ...options, body: JSON.stringify(request) }).catch(() => {
    throw new Refusal(GONE);
  });
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}

/**
 * @template {keyof Answers} R
 * @param {R} route
 * @param {object} request
 * @returns {Promise<Answers[R]>}
 */
export async function ask(route, request) {
  return (await post(route, request)).json();
}

/** The longest stretch, in milliseconds, for which results may keep the page from its user. */
const SLICE = 12;

/**
 * Passes each result of a job to `take` as it comes. The job ends, quietly, when `signal` aborts.
 * An error among the results does not end them, and is thrown at the end.
 * @template {keyof Streams} R
 * @param {R} route
 * @param {object} request
 * @param {(result: Streams[R] | Aside) => void} take
 * @param {AbortSignal} [signal]
 */
export async function run(route, request, take, signal) {
  /** @type {Fault | undefined} */
  let fault;
  try {
    const reader = (await post(route, request, signal)).body
      ?.pipeThrough(new TextDecoderStream())
      .getReader();
    let [rest, rested] = ["", performance.now()];
    while (reader) {
      const { value } = await reader.read().catch(() => Promise.reject(new Refusal(GONE)));
      if (value === undefined) break;
      const lines = (rest + value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) {
        if (signal?.aborted) return;
        const result = JSON.parse(line);
        if (result.type === "error") fault ??= result;
        else take(result);
        if (performance.now() - rested > SLICE) {
          await breathe();
          rested = performance.now();
        }
      }
    }
  } catch (error) {
    if (!signal?.aborted) throw error;
  }
  if (fault) throw new Refusal(fault);
}

/** Lets the page handle its events. A timer would be slowed down in a tab that is out of sight. */
function breathe() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}
