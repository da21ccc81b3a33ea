// A tap lands a moment after it is aimed. Whatever has only just come under the finger ignores it.

const DOUBLE_TAP_MS = 400;
const AIMING_MS = 750;
const NUDGE_PX = 6;
const holds = new WeakMap();

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function hold(element, until) {
  holds.set(element, until);
  element.setAttribute("aria-disabled", "true");
  await until;
  if (holds.get(element) === until) element.removeAttribute("aria-disabled");
}

/** The second half of a double tap lands on whatever the first half brought up. */
export function settle(work) {
  hold(document.body, Promise.allSettled([work, pause(DOUBLE_TAP_MS)]));
}

function survey(within) {
  const seen = new Map();
  for (const button of within.querySelectorAll("button")) {
    const { x, y, width } = button.getBoundingClientRect();
    const job = [button.form?.getAttribute("id"), button.dataset.do, button.dataset.open, button.value].join();
    if (width) seen.set(button, { x, y, job });
  }
  return seen;
}

/** Makes a change, and holds each button that it brings, moves or gives another job. */
export function steadily(within, change) {
  const before = within.hasChildNodes() && survey(within);
  change();
  if (!before) return;
  // Someone else's doing comes as a surprise, so it takes longer to notice.
  const until = pause(document.body.hasAttribute("aria-disabled") ? DOUBLE_TAP_MS : AIMING_MS);
  for (const [button, now] of survey(within)) {
    const was = before.get(button);
    const same = was?.job === now.job && Math.hypot(was.x - now.x, was.y - now.y) < NUDGE_PX;
    if (!same && !button.closest("[data-repeatable]")) hold(button, until);
  }
}

addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button");
    const typed = event.detail === 0 && document.activeElement.matches("input") && document.activeElement.value;
    if (button?.closest("[aria-disabled]") && !typed && !button.closest("[data-repeatable]")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);
