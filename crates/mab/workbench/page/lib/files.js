// Files come and go through the browser. The server never sees their names.

import { notify } from "../widgets/notice.js";
import { h } from "./dom.js";

export const MAX_BYTES = 1 << 20;

/** @param {string} name @param {Blob | string} content */
export function download(name, content) {
  const href = URL.createObjectURL(typeof content === "string" ? new Blob([content]) : content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Lets the user choose a text file. @param {(text: string) => unknown} take */
export function chooseFile(take) {
  const input = h("input", { type: "file" });
  input.onchange = async () => {
    const file = input.files?.[0];
    if (!file) return;
    if (file.size > MAX_BYTES)
      return notify(`${file.name} is over 1 MiB. Split it, or use the command line.`);
    take(decode(new Uint8Array(await file.arrayBuffer())));
  };
  input.click();
}

/** As the command line reads files. @param {Uint8Array} bytes */
function decode(bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  try {
    return new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** @param {string} text */
export function copy(text) {
  return navigator.clipboard.writeText(text).then(
    () => notify("Copied."),
    () => notify("The browser would not copy it. Select the text, and copy it by hand."),
  );
}
