// Logging in, with a password or with the token that the server printed.

import { Problem, call, keepToken } from "./api.js";
import { box, element, field, form } from "./dom.js";

/** @param {string} user @param {string} password @returns {string} */
function basic(user, password) {
  return `Basic ${btoa(String.fromCharCode(...new TextEncoder().encode(`${user}:${password}`)))}`;
}

/** @param {unknown} error @returns {never} */
function reword(error) {
  const isRefusal = error instanceof Problem && error.status === 401;
  throw isRefusal ? new Error("The password or token is wrong, or that user may not connect.") : error;
}

/** @param {() => void} onLogin @returns {HTMLElement} */
export function loginPage(onLogin) {
  const user = element("input", { autocomplete: "username", autofocus: true });
  const secret = element("input", { type: "password", autocomplete: "current-password", required: true });
  async function logIn() {
    if (user.value) {
      keepToken((await call("POST", "session", { authorization: basic(user.value, secret.value) })).token);
    } else {
      await call("GET", "session", { authorization: `Bearer ${secret.value.trim()}` });
      keepToken(secret.value.trim());
    }
    onLogin();
    return null;
  }
  const advice = "Leave the user empty to give the token that the server printed as it started.";
  return box(
    "login card",
    element("h1", {}, "openmqi"),
    form("Log in", () => logIn().catch(reword), field("User", user), field("Password or token", secret)),
    element("p", { className: "quiet" }, advice),
  );
}
