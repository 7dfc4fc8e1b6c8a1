import { computed } from "@preact/signals";
import { render } from "preact";
import { StoreContext } from "./controls/use-store.ts";
import { connectClocks } from "./engine/play.ts";
import { connectEngine } from "./engine/runner.ts";
import { cannotRead } from "./model/messages.ts";
import { openGame } from "./model/reading.ts";
import { defaultSettings } from "./model/settings.ts";
import { readLink } from "./model/share-link.ts";
import { Store } from "./model/store.ts";
import { Page } from "./page.tsx";
import { listenForShortcuts } from "./shortcuts.ts";
import { connectStorage } from "./storage/autosave.ts";
import { setLanguage, text } from "./text/language.ts";

/** Components take their words from `text` as they draw, so another language makes them all anew. */
function showPage(store: Store): void {
  const root = document.body.insertBefore(document.createElement("div"), document.body.firstChild);
  computed(() => store.settings.value.language).subscribe((language) => {
    setLanguage(language);
    document.documentElement.lang = language;
    document.title = text.title;
    render(
      <StoreContext.Provider value={store}>
        <Page key={language} />
      </StoreContext.Provider>,
      root,
    );
  });
}

function followLink(store: Store): void {
  try {
    const game = readLink(location.href);
    if (!game) return;
    openGame(store, game);
  } catch (error) {
    store.announce(cannotRead(error), "error");
  }
  // Left in the address bar, the link would be opened, or refused, again at every reload.
  history.replaceState(null, "", location.pathname + location.search);
}

const store = new Store(defaultSettings(navigator.language, navigator.hardwareConcurrency));
await connectStorage(store);
followLink(store);
showPage(store);
addEventListener("hashchange", () => followLink(store));
listenForShortcuts(store);
connectEngine(store);
connectClocks(store);
