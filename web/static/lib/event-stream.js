// A stream of events that mends itself after sleep, a lost network or a restart of the box.

// The server is never silent for more than 7.5 s.
const SILENCE_MS = 11000;
const RETRY_MS = 1000;

async function reloadIfUpgraded() {
  const answer = await fetch("/ui/release").catch(() => null);
  if (answer?.ok && !import.meta.url.includes((await answer.json()).release)) location.reload();
}

export function follow(url, { onValue, onLost }) {
  let source = null;
  let timer;
  let wasLost = false;

  function close() {
    wasLost ||= source !== null;
    clearTimeout(timer);
    source?.close();
    source = null;
  }

  function lose(refused = false) {
    close();
    onLost(refused);
    timer = setTimeout(open, RETRY_MS);
  }

  function expectMore() {
    clearTimeout(timer);
    timer = setTimeout(lose, SILENCE_MS);
  }

  function open() {
    close();
    // A browser has few connections to one host, and a hidden page must not use one up.
    if (document.hidden) return onLost(false);
    let first = true;
    source = new EventSource(url);
    source.onmessage = (event) => {
      expectMore();
      if (first && wasLost) reloadIfUpgraded();
      onValue(JSON.parse(event.data), first);
      first = false;
    };
    source.addEventListener("alive", expectMore);
    source.onerror = () => lose(source.readyState === EventSource.CLOSED);
    expectMore();
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("offline", () => lose());
  open();
}
