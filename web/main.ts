import { messageOf } from "../src/base/errors.ts";
import { type View, whenChanged } from "./dom.ts";
import { connectEngine } from "./engine/runner.ts";
import { replaceRecord } from "./model/record-actions.ts";
import { defaultSettings } from "./model/settings.ts";
import { readLink } from "./model/share-link.ts";
import { Store } from "./model/store.ts";
import { createPage } from "./page.ts";
import { listenForShortcuts } from "./shortcuts.ts";
import { connectStorage } from "./storage.ts";
import { setLanguage, text } from "./text/language.ts";

function showPage(store: Store): void {
  let page: View | undefined;
  const renderLanguage = whenChanged(
    () => [store.settings.language],
    () => {
      setLanguage(store.settings.language);
      document.documentElement.lang = store.settings.language;
      document.title = text.title;
      page?.element.remove();
      page = createPage(store);
      document.body.prepend(page.element);
    },
  );
  function render(): void {
    renderLanguage();
    page!.render();
  }
  store.listen(render);
  render();
}

function followLink(store: Store): void {
  try {
    const game = readLink(location.href);
    if (!game) return;
    replaceRecord(store, game.record);
    if (game.warnings[0]) store.notify(`${text.readInPart} ${game.warnings[0].message}`);
    // Left in the address bar, the link would replace the user's later work at every reload.
    history.replaceState(null, "", location.pathname + location.search);
  } catch (error) {
    store.notify(`${text.cannotRead} ${messageOf(error)}`, "error");
  }
}

const store = new Store(defaultSettings(navigator.language, navigator.hardwareConcurrency));
setLanguage(store.settings.language);
connectStorage(store);
showPage(store);
followLink(store);
addEventListener("hashchange", () => followLink(store));
listenForShortcuts(store);
connectEngine(store);
