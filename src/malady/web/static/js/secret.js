// The secret in this page's link, and the other links that this device has opened.
//
// Secrets are kept in storage and not in a cookie: storage belongs to one port, whereas a cookie would be sent to every
// other server on this computer. A secret leaves the address bar at once, since screens get shared. A player's address
// names their character instead, so that a tab or a bookmark stays that character's.

const role = document.body.dataset.link;
const [LATEST, KNOWN] = [`malady-${role}`, `malady-${role}-links`];

const known = () => new Map(JSON.parse(localStorage.getItem(KNOWN)));
const addressOf = (name) => location.pathname + (role === "player" ? `?${new URLSearchParams({ as: name })}` : "");

function chosen() {
  if (/^#[\w-]+$/.test(location.hash)) return location.hash.slice(1);
  const name = new URLSearchParams(location.search).get("as");
  return name === null ? (sessionStorage.getItem(LATEST) ?? localStorage.getItem(LATEST)) : known().get(name);
}

export const secret = chosen() ?? "";

/** Makes a secret this tab's own, from its next load on. */
export const adopt = (next) => sessionStorage.setItem(LATEST, next);

/** Only a link that works is remembered, so that an old one cannot push out its replacement. */
export function remember(name) {
  const links = known();
  links.delete(name);
  localStorage.setItem(KNOWN, JSON.stringify([...links.set(name, secret)]));
  localStorage.setItem(LATEST, secret);
  history.replaceState(null, "", addressOf(name));
}

/** Lists the other links that have worked here, each under its holder's latest name. */
export function offerOthers() {
  const names = new Map([...known()].map(([name, other]) => [other, name]));
  names.delete(secret);
  const links = [...names].map(([other, name]) => {
    const link = Object.assign(document.createElement("a"), { href: addressOf(name), textContent: name });
    link.addEventListener("click", () => adopt(other));
    return link;
  });
  const list = document.getElementById("others");
  list.replaceChildren(list.firstElementChild, ...links);
  list.hidden = !links.length;
}

if (secret) adopt(secret);
if (location.hash) history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.reload());
addEventListener("storage", ({ key }) => key === KNOWN && offerOthers());
