// Keeping the screen on. Plain http has no wake lock, but browsers leave a playing video alone.

export function stayAwake() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 9 });
  const video = Object.assign(document.createElement("video"), {
    className: "awake",
    muted: true,
    playsInline: true,
  });
  video.setAttribute("aria-hidden", "true");
  video.srcObject = canvas.captureStream?.() ?? null;
  document.body.prepend(video);
  const pen = canvas.getContext("2d");
  const play = () => {
    if (document.hidden) return;
    pen.fillStyle = getComputedStyle(document.body).backgroundColor;
    pen.fillRect(0, 0, canvas.width, canvas.height);
    video.play().catch(() => {});
  };
  const lock = () => navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", lock);
  setInterval(play, 2000);
  play();
  lock();
}
