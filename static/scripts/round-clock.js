// Counts a tournament's round down. The server says how much is left, and not when it ends, so a
// phone whose own clock is wrong still agrees with the big screen.

let told = null;
let endsAt = 0;

function tick() {
  const clock = document.getElementById("round-clock");
  if (!clock || !("running" in clock.dataset)) return;
  if (clock.dataset.left !== told) endsAt = Date.now() + 1000 * Number(told = clock.dataset.left);
  const left = Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
  clock.textContent = left ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "Time";
  clock.classList.toggle("bad", left <= 5 * 60);
}

tick();
setInterval(tick, 250);
document.addEventListener("screen:changed", () => {
  if (!document.querySelector("#round-clock[data-running]")) told = null;
  tick();
});
