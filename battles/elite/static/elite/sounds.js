// Sounds and buzzes, and keeping the screen awake. A browser may withhold any of them.

// Each note is a pitch in hertz and a length in milliseconds.
const TUNES = {
  dry: [[220, 120], [147, 260]],
  refused: [[147, 140]],
  warning: [[880, 110], [880, 110]],
  over: [[660, 250], [520, 250], [390, 800]],
};
const GAP = 70;

let audio = null;

function isMuted() {
  try {
    return localStorage.getItem("muted") === "true";
  } catch {
    return false;
  }
}

export function signal(name) {
  if (isMuted()) return;
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(TUNES[name].flatMap(([, ms]) => [ms, GAP]));
  if (audio?.state !== "running") return;
  let at = audio.currentTime;
  for (const [frequency, ms] of TUNES[name]) {
    const note = new OscillatorNode(audio, { frequency, type: "square" });
    note.connect(new GainNode(audio, { gain: 0.15 })).connect(audio.destination);
    note.start(at);
    note.stop(at + ms / 1000);
    at += (ms + GAP) / 1000;
  }
}

let wakeLock = null;

async function stayAwake() {
  if (document.hidden || wakeLock?.released === false || !document.querySelector(".mission")) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
}

// A browser plays sound only after a tap.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => {
    // Otherwise an iPhone on silent plays nothing.
    if (navigator.audioSession && !isMuted()) navigator.audioSession.type = "playback";
    audio ??= new AudioContext();
    audio.resume();
    stayAwake();
  });
}

document.addEventListener("change", ({ target }) => {
  if (target.id !== "sound") return;
  localStorage.setItem("muted", !target.checked);
  signal("warning");
});

function showChoice() {
  const choice = document.getElementById("sound");
  if (choice) choice.checked = !isMuted();
}

document.addEventListener("screen:changed", showChoice);
document.addEventListener("visibilitychange", stayAwake);
showChoice();
stayAwake();
