// Keeping the screen on. Plain http has no wake lock, but browsers leave a playing video alone.

import { audioContext } from "./page.js";

let stop = null;

export function stayAwake(wanted = true) {
  if (wanted) stop ??= playVideo();
  else {
    stop?.();
    stop = null;
  }
}

// Gives the function that stops it.
function playVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 9 });
  const video = Object.assign(document.createElement("video"), {
    className: "awake",
    muted: true,
    playsInline: true,
  });
  video.setAttribute("aria-hidden", "true");
  const picture = canvas.captureStream();
  video.srcObject = picture;
  document.body.prepend(video);
  const pen = canvas.getContext("2d");
  const play = () => {
    if (document.hidden) return;
    pen.fillStyle = getComputedStyle(document.body).backgroundColor;
    pen.fillRect(0, 0, canvas.width, canvas.height);
    video.play().catch(() => {});
  };
  // Safari wants sound as well, which it allows only after a tap. The track is silent.
  // It is made now, since that is slow enough to hold a tap up.
  const silence = audioContext().createMediaStreamDestination().stream;
  const addSound = () => {
    audioContext().resume();
    video.srcObject = new MediaStream([...picture.getVideoTracks(), ...silence.getAudioTracks()]);
    video.muted = false;
    play();
  };
  addEventListener("click", addSound, { once: true });
  const timer = setInterval(play, 2000);
  play();
  return () => {
    clearInterval(timer);
    removeEventListener("click", addSound);
    video.remove();
  };
}
