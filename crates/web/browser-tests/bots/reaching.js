// Tries every way out of a worker, towards the test's own server, and logs which are open.
async function reach(address) {
  const settled = (target) =>
    new Promise((resolve, reject) => {
      target.onload = target.onopen = target.onsuccess = resolve;
      target.onmessage = ({ data }) => (data === "refused" ? reject() : resolve());
      target.onerror = reject;
    });
  const script = `fetch("${address}").then(() => postMessage(1), () => postMessage("refused"))`;
  const ways = {
    page: () => self.parent.document ?? self.document.title,
    localStorage: () => self.localStorage.length,
    indexedDB: () => settled(indexedDB.open("gridfront")),
    caches: () => caches.keys(),
    files: () => navigator.storage.getDirectory(),
    fetch: () => fetch(address, { mode: "no-cors" }),
    request() {
      const request = new XMLHttpRequest();
      request.open("GET", address);
      request.send();
      return settled(request);
    },
    socket: () => settled(new WebSocket(address.replace("http", "ws"))),
    events: () => settled(new EventSource(address)),
    scripts: () => self.importScripts(address),
    module: () => Function("address", "return import(address)")(address),
    font: () => new FontFace("probe", `url(${address})`).load(),
    worker: () => settled(new Worker(URL.createObjectURL(new Blob([script])))),
    arithmetic: () => 1 + 1,
  };
  new BroadcastChannel("probe").postMessage("from the bot");
  const open = [];
  for (const [name, way] of Object.entries(ways))
    await (async () => way())().then(
      () => open.push(name),
      () => {},
    );
  return `open: ${open.join(", ")}`;
}

const waiting = setInterval(() => {}, 100);
reach("ADDRESS").then((found) => {
  console.error(found);
  clearInterval(waiting);
});
