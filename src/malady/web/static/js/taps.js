// The second half of a double tap lands on whatever the first half brought up. For a moment, it is ignored.

const DOUBLE_TAP_MS = 400;
const holds = new WeakMap();

export async function settle(element, work) {
  const hold = Promise.allSettled([work, new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS))]);
  holds.set(element, hold);
  element.ariaDisabled = "true";
  await hold;
  if (holds.get(element) === hold) element.ariaDisabled = null;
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
