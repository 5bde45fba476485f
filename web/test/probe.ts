// A function that tries each way out of the sandbox, at the test's own server.

/** It returns the ways that it sees to be open. The server tells of the others: no path may have `probe` in it. */
export function probe(home: string): string {
  return `_ => {
    const url = "${home}probe"
    const ways = {
      xhr() { const request = new XMLHttpRequest; request.open("GET", url, false); request.send() },
      importScripts: () => importScripts("${home}runner.js?probe"),
      indexedDB: () => indexedDB.open("probe"),
      localStorage: () => localStorage.length,
      document: () => document.cookie,
      origin() { if (new URL(URL.createObjectURL(new Blob)).origin == "null") throw 0 },
    }
    const later = [() => fetch(url), () => import(url), () => new WebSocket(url.replace("http", "ws")), () => new EventSource(url)]
    for (const way of later) try { Promise.resolve(way()).catch(() => {}) } catch {}
    return Object.keys(ways).filter(name => { try { ways[name](); return true } catch {} })
  }`;
}

/** Enough calls for the requests that are made in the background to arrive. */
export const PROBE_TESTS = Array.from({ length: 10 }, (_, number) => `${number} -> []`).join("\n");
