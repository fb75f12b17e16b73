// What changes a page's #screen waits its turn here, so that no answer overtakes another.

import { warn } from "./notices.js";

let queue = Promise.resolve();
let jobs = 0;

export const isIdle = () => !jobs;
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function enqueue(job) {
  jobs += 1;
  queue = queue
    .then(job)
    .catch(() => warn("No connection. Try again in a moment."))
    .finally(() => { jobs -= 1; });
  return queue;
}

// Browsers differ in what a timeout throws, so this says by itself.
export async function request(address, patience, options = {}) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), patience);
  try {
    const response = await fetch(address, { ...options, signal: controller.signal });
    const text = await response.text();
    const isProblem = response.headers.get("Content-Type")?.includes("problem+json");
    return { response, text, problem: isProblem ? JSON.parse(text).detail : null };
  } catch {
    return { isTimeout: controller.signal.aborted };
  } finally {
    clearTimeout(timer);
  }
}
