// Serves the page from caches, one per release. A browser can put off swapping workers for minutes, so nothing waits
// for that: whichever worker is in charge opens the newest release, and older ones stay until their tabs are closed.

interface LifetimeEvent extends Event {
  waitUntil(work: Promise<unknown>): void;
}

declare const self: {
  /** The files of this release, which the build fills in. */
  __WB_MANIFEST: { url: string }[];
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  oninstall: (event: LifetimeEvent) => void;
  onactivate: (event: LifetimeEvent) => void;
  onfetch: (event: { request: Request; respondWith(response: Promise<Response>): void }) => void;
  onmessage: (event: MessageEvent & LifetimeEvent) => void;
};

const FILES = self.__WB_MANIFEST.map(({ url }) => url);
const isForLessons = (path: string): boolean => path.includes("assets/lessons-");
const SCOPE = self.registration.scope;
const PAGE = "index.html";
/** `orrery site` rewrites it without making a new release. */
const LIBRARIES = "libraries/index.json";
const LIBRARIES_WAIT_MS = 3000;

/** Newest first. Other sites may share the origin. */
async function releases(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.endsWith(SCOPE)).reverse();
}

async function find(path: string): Promise<{ cacheName: string; response: Response } | undefined> {
  for (const cacheName of await releases()) {
    const response = await caches.match(path, { cacheName, ignoreVary: true });
    if (response) return { cacheName, response };
  }
  return undefined;
}

async function download(path: string): Promise<Response> {
  // A name under assets/ holds a hash of the content.
  const fixed = path.startsWith("assets/");
  const response =
    (fixed && (await find(path))?.response) || (await fetch(path, { cache: fixed ? "default" : "no-cache" }));
  if (!response.ok) throw new Error(`${path}: status ${response.status}`);
  // A response that was redirected cannot answer a navigation, but its copy can.
  const copy = new Response(response.body, response);
  // A cache refuses `Vary: *`.
  copy.headers.delete("Vary");
  return copy;
}

async function hasLessons(): Promise<boolean> {
  const kept = await Promise.all((await releases()).map(async (name) => (await caches.open(name)).keys()));
  return kept.flat().some(({ url }) => isForLessons(url));
}

/** From now on, every release comes with them. */
async function keepLessons(): Promise<void> {
  const current = await find(PAGE);
  if (!current) return;
  const cache = await caches.open(current.cacheName);
  await Promise.all(FILES.filter(isForLessons).map(async (path) => cache.put(path, await download(path))));
}

async function install(): Promise<void> {
  const withLessons = await hasLessons();
  const wanted = FILES.filter((path) => path !== PAGE && (withLessons || !isForLessons(path)));
  const name = `orrery ${Date.now()} ${SCOPE}`;
  const cache = await caches.open(name);
  const store = async (path: string): Promise<void> => cache.put(path, await download(path));
  try {
    await Promise.all([...wanted, LIBRARIES].map(store));
    // Last, so that a release is opened only once it is whole.
    await store(PAGE);
  } catch (error) {
    await caches.delete(name);
    throw error;
  }
}

async function dropOldReleases(): Promise<void> {
  const current = await find(PAGE);
  const names = await releases();
  if (current) await Promise.all(names.slice(names.indexOf(current.cacheName) + 1).map((name) => caches.delete(name)));
}

async function answer(request: Request, path: string): Promise<Response> {
  const kept = await find(path).catch(() => undefined);
  if (!kept) return fetch(request);
  if (path !== LIBRARIES) return kept.response;
  const fresh = await fetch(path, { cache: "no-cache", signal: AbortSignal.timeout(LIBRARIES_WAIT_MS) }).catch(
    () => undefined,
  );
  if (!fresh?.ok) return kept.response;
  await (await caches.open(kept.cacheName)).put(path, fresh.clone()).catch(() => {});
  return fresh;
}

self.oninstall = (event) => event.waitUntil(install());
self.onactivate = (event) => event.waitUntil(Promise.all([self.clients.claim(), dropOldReleases()]));
self.onfetch = (event) => {
  const { method, url } = event.request;
  if (method !== "GET" || !url.startsWith(SCOPE)) return;
  const path = url.slice(SCOPE.length).replace(/[?#].*/, "") || PAGE;
  if (path.startsWith("assets/") || path === LIBRARIES || FILES.includes(path))
    event.respondWith(answer(event.request, path));
};
self.onmessage = (event) => {
  if (event.data?.type === "KEEP_LESSONS") event.waitUntil(keepLessons());
  // The Update button of an older page that is still open sends this.
  if (event.data?.type === "SKIP_WAITING") void self.skipWaiting();
};

export {};
