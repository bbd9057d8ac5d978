// The frame of the page: which view is in front, and the theme.

import { sheet } from "./board/figurines.js";
import { Compose } from "./compose/view.js";
import { Construct } from "./construct.js";
import { Design } from "./design.js";
import { Gallery } from "./gallery/view.js";
import { reason } from "./lib/api.js";
import { loadCatalogue } from "./lib/catalogue.js";
import { button, fill, h, offer } from "./lib/dom.js";
import * as store from "./lib/store.js";
import { capital } from "./lib/words.js";
import { receive } from "./play/games.js";
import { LINK } from "./play/postal.js";
import { Play } from "./play/view.js";
import { Dialog } from "./widgets/dialog.js";
import { showKeys } from "./widgets/keys.js";
import { notices, notify } from "./widgets/notice.js";

/** @typedef {{ element: HTMLElement, enter: () => unknown, leave?: () => void }} View */

const main = h("main");
/** @type {View | undefined} */
let front;

/**
 * A function that brings a view to the front, and makes it when it is first wanted.
 * @template {View} V
 * @param {string} name @param {() => V} make
 */
function door(name, make) {
  /** @type {V | undefined} */
  let view;
  return () => {
    view ??= make();
    if (location.hash !== `#${name}`) history.pushState(null, "", `#${name}`);
    if (view === front) return view;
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

const compose = door("compose", () => new Compose());
const construct = door("construct", () => new Construct((text) => compose().open(text)));
const play = door("play", () => new Play());
const design = door(
  "design",
  () => new Design({ play: (name) => play().offer(name), compose: (text) => compose().open(text) }),
);
const gallery = door("gallery", () => new Gallery({ compose, construct, play, design }));
const doors = new Map(Object.entries({ compose, construct, play, design, gallery }));
/** @type {HTMLAnchorElement[]} */
const links = [...doors.keys()].map((name) => h("a", { href: `#${name}` }, capital(name)));

async function route() {
  const { hash } = location;
  const wanted = hash.startsWith(LINK) ? "play" : hash.slice(1) || store.load("view", "compose");
  history.replaceState(null, "", `#${doors.has(wanted) ? wanted : "compose"}`);
  doors.get(location.hash.slice(1))?.();
  if (!hash.startsWith(LINK)) return;
  try {
    await play().open(await receive(hash), { facesMover: true });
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
await loadCatalogue().catch((error) => notify(reason(error)));
addEventListener("hashchange", route);
route();
