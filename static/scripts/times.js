// Times in the reader's own zone. The server, which doesn't know it, writes them in UTC.

const WHEN = new Intl.DateTimeFormat("en-GB", { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });
const DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short" });

export function showLocalTimes(root = document) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    time.textContent = ("day" in time.dataset ? DAY : WHEN).format(new Date(time.dateTime));
  }
  for (const field of root.querySelectorAll("[data-zone]")) field.value = WHEN.resolvedOptions().timeZone;
  for (const field of root.querySelectorAll("input[data-moment]")) {
    const moment = new Date(field.dataset.moment);
    field.defaultValue = new Date(moment - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  }
}

showLocalTimes();
document.addEventListener("screen:changed", () => showLocalTimes());
