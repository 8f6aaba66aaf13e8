// Trades the token for a cookie. The token travels in a request's body, so no log of addresses can hold it.

import { byId } from "./dom.js";

async function unlock(token) {
  const response = await fetch("unlock", { method: "POST", body: token.trim() }).catch(() => null);
  if (response?.ok) location.reload();
  else byId("problem").textContent = response ? await response.text() : "The robot does not answer.";
}

function unlockFromAddress() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  history.replaceState(null, "", location.pathname);
  if (token) unlock(token);
}

byId("unlock").addEventListener("submit", (event) => {
  event.preventDefault();
  unlock(byId("token").value);
});
addEventListener("hashchange", unlockFromAddress);
unlockFromAddress();
