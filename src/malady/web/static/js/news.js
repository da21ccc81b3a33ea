// On a player's page, lifts the lines that have just arrived to the top, so that a roll's result is never missed.
// They are found by comparing one update with the last: the server sends no count that could tell of hidden events.

const READING_MS = 15000;
let before; // The text of each line at the last update.
let unread = 0; // How many of the last lines are news.
let arrived = 0;

/** Where the lines that were already there end in `now`. Lines drop off the start, and an undo takes them off the end. */
function endOfOld(old, now) {
  let best = { run: 0, end: 0 };
  const consider = (from, start) => {
    let run = 0;
    while (from + run < old.length && old[from + run] === now[start + run]) run += 1;
    if (run > best.run) best = { run, end: start + run };
  };
  old.forEach((_, from) => consider(from, 0));
  now.forEach((_, start) => consider(0, start));
  return best.end;
}

/** What is on show has been read, so the next lines take its place. */
export function markRead() {
  arrived = 0;
}

/** Shows the news, and says whether more has come. */
export function showNews() {
  const news = document.getElementById("news");
  if (!news) return false;
  const lines = [...document.querySelectorAll("#earlier .line"), ...document.querySelectorAll("#lately .line")];
  const now = lines.map((line) => line.textContent);
  const added = before ? now.length - endOfOld(before, now) : 0;
  if (added) {
    unread = added + (Date.now() - arrived < READING_MS ? unread : 0);
    arrived = Date.now();
  } else if (String(before) !== String(now)) unread = 0;
  before = now;
  const fresh = unread ? lines.slice(-unread) : [];
  if (added || !unread) news.replaceChildren(...fresh.map((line) => line.cloneNode(true)));
  for (const line of fresh) line.hidden = true;
  if (!added) return false;
  const newest = [...news.children].at(-added);
  newest.classList.add("newest");
  news.scrollTop = newest.offsetTop - news.firstElementChild.offsetTop;
  return true;
}
