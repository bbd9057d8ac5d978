// The frame of the page: which view is in front, and the theme.

import { sheet } from "./board/figurines.js";
import { reason } from "./lib/api.js";
import { loadCatalogue } from "./lib/catalogue.js";
import { button, fill, h, offer } from "./lib/dom.js";
import * as store from "./lib/store.js";
import { capital } from "./lib/words.js";
import { LINK } from "./play/postal.js";
import { Dialog } from "./widgets/dialog.js";
import { showKeys } from "./widgets/keys.js";
import { notices, notify } from "./widgets/notice.js";

/** @typedef {{ element: HTMLElement, enter: () => unknown, leave?: () => void }} View */

/** Milliseconds after the first view until the others are loaded, to be at hand if the server goes. */
const LULL = 1500;

const catalogued = loadCatalogue().catch((error) => notify(reason(error)));
const main = h("main");
/** @type {View | undefined} */
let front;

/**
 * A function that brings a view to the front. It is loaded and made when it is first wanted.
 * @template M
 * @template {View} V
 * @param {string} name @param {() => Promise<M>} load @param {(module: M) => V} make
 */
function door(name, load, make) {
  /** @type {V | undefined} */
  let view;
  return async () => {
    if (location.hash !== `#${name}`) history.pushState(null, "", `#${name}`);
    const [module] = await Promise.all([load(), catalogued]);
    view ??= make(module);
    if (view === front || location.hash !== `#${name}`) return view;
    front?.leave?.();
    front = view;
    fill(main, view.element);
    scrollTo(0, 0);
    document.title = `${capital(name)} – Mab`;
    for (const link of links) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
    store.save("view", name);
    view.enter();
    return view;
  };
}

const modules = {
  compose: () => import("./compose/view.js"),
  construct: () => import("./construct.js"),
  play: () => import("./play/view.js"),
  design: () => import("./design.js"),
  gallery: () => import("./gallery/view.js"),
};
const openProblem = async (/** @type {string} */ text) => (await compose()).open(text);
const offerGame = async (/** @type {string} */ variant) => (await play()).offer(variant);
const compose = door("compose", modules.compose, ({ Compose }) => new Compose());
const construct = door("construct", modules.construct, ({ Construct }) => new Construct(openProblem));
const play = door("play", modules.play, ({ Play }) => new Play());
const design = door(
  "design",
  modules.design,
  ({ Design }) => new Design({ play: offerGame, compose: openProblem }),
);
const gallery = door(
  "gallery",
  modules.gallery,
  ({ Gallery }) => new Gallery({ compose, construct, play, design }),
);
const doors = new Map(Object.entries({ compose, construct, play, design, gallery }));
/** @type {HTMLAnchorElement[]} */
const links = [...doors.keys()].map((name) => h("a", { href: `#${name}` }, capital(name)));

async function route() {
  const { hash } = location;
  const wanted = hash.startsWith(LINK) ? "play" : hash.slice(1) || store.load("view", "compose");
  history.replaceState(null, "", `#${doors.has(wanted) ? wanted : "compose"}`);
  await doors
    .get(location.hash.slice(1))?.()
    .catch((/** @type {unknown} */ error) => notify(`${reason(error)}; reload the page`));
  if (!hash.startsWith(LINK)) return;
  try {
    const { receive } = await import("./play/games.js");
    await (await play()).open(await receive(hash), { facesMover: true });
  } catch (error) {
    new Dialog("The game cannot be opened", h("p", {}, capital(reason(error))));
  }
}

const themes = ["auto", "light", "dark"];
const theme = h("select", { "aria-label": "Theme", title: "Theme" });
offer(
  theme,
  themes.map((name) => [name, capital(name)]),
  store.load("theme", "auto"),
);
document.documentElement.dataset.theme = theme.value;
theme.onchange = () => {
  document.documentElement.dataset.theme = theme.value;
  store.save("theme", theme.value);
};

const header = h(
  "header",
  { class: "top" },
  h("h1", {}, "Mab"),
  h("nav", { "aria-label": "Views" }, ...links),
  h("span", { class: "group end" }, button("Keys", showKeys, { class: "keys" }), theme),
);
fill(document.body, sheet, header, main, notices);
addEventListener("hashchange", route);
await route();
setTimeout(() => Promise.allSettled(Object.values(modules).map((load) => load())), LULL);
