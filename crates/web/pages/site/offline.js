// The page's side of crates/site/service-worker.js.

import { offerUpdate, tellOfOffline } from "./notices.js";

const register = async () => navigator.serviceWorker.register("service-worker.js");

export async function keepForOffline() {
  // There is none over plain HTTP to another computer, and a browser may refuse it.
  const registration = await register().catch(() => undefined);
  if (!registration) return;
  const workers = navigator.serviceWorker;

  // Once a new release has taken over, this page would get that one's files among its own.
  let isServed = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    if (isServed) location.reload();
    isServed = true;
  });

  const look = () => {
    const { active, installing, waiting } = registration;
    installing?.addEventListener("statechange", look);
    if (active && waiting && workers.controller)
      offerUpdate(() => registration.waiting?.postMessage("take over"));
  };
  registration.addEventListener("updatefound", look);
  look();
  await workers.ready;
  tellOfOffline();
}
