// The page as a site: working offline, being installed, and being updated.

import { signal } from "@preact/signals";

/** The one file has no manifest, wherever it is served from. */
export const IS_SITE =
  location.protocol !== "file:" && document.querySelector("link[rel=manifest]") !== null;

export const isInstalled = signal(matchMedia("(display-mode: standalone)").matches);

/** Asks the browser to install the site, where the browser lets a page do that. */
export const install = signal<(() => void) | undefined>(undefined);

/** Reloads the page as a new version, once there is one. Nothing else ever reloads it. */
export const update = signal<(() => void) | undefined>(undefined);

/** Another tab may have taken the update already. */
function takeUpdate({ waiting }: ServiceWorkerRegistration): void {
  if (waiting) {
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    waiting.postMessage("take over");
  } else {
    location.reload();
  }
}

function watchForUpdates(registration: ServiceWorkerRegistration): void {
  const first =
    navigator.serviceWorker.controller ?? registration.active ?? registration.installing;
  const follow = (worker: ServiceWorker | null): void => {
    const offer = (): void => {
      if (worker?.state === "installed" && worker !== first && registration.active) {
        update.value = () => takeUpdate(registration);
      }
    };
    worker?.addEventListener("statechange", offer);
    offer();
  };
  follow(registration.waiting);
  follow(registration.installing);
  registration.addEventListener("updatefound", () => follow(registration.installing));
  // An installed page may stay open for weeks, so it looks whenever it is come back to.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) {
      registration.update().catch(() => undefined);
    }
  });
}

export function watchForInstalling(): void {
  addEventListener("beforeinstallprompt", (event) => {
    install.value = () => {
      install.value = undefined;
      void (event as Event & { prompt(): Promise<unknown> }).prompt();
    };
  });
  addEventListener("appinstalled", () => (isInstalled.value = true));
}

/** A browser has no service workers on plain HTTP, and may refuse them in a private window. The
 * page then works while there is a network. */
export function workOffline(): void {
  if (IS_SITE && "serviceWorker" in navigator) {
    navigator.serviceWorker.register("service-worker.js").then(watchForUpdates, () => undefined);
  }
}
