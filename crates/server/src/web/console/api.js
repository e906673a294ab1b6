// The JSON API, and the token that this tab uses for it. There is no cookie, so no other site can act as the user.

/** @typedef {Record<string, any>} Row An object's attributes, by their MQSC names. */
/** @typedef {Record<string, string | number | boolean>} Query */

const TOKEN = "openmqi-token";

/** An error response from the server. */
export class Problem extends Error {
  /** @param {number} status @param {{error: string, reason?: number, reasonName?: string}} body */
  constructor(status, body) {
    super(body.reason ? `${body.reasonName} (${body.reason}): ${body.error}` : body.error);
    this.status = status;
  }
}

/** @param {string | null} token */
export function keepToken(token) {
  if (token) sessionStorage.setItem(TOKEN, token);
  else sessionStorage.removeItem(TOKEN);
}

/** @returns {boolean} */
export function hasToken() {
  return sessionStorage.getItem(TOKEN) !== null;
}

/** @param {Query} query @returns {string} */
export function queryString(query) {
  const text = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)])).toString();
  return text && `?${text}`;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {{query?: Query, body?: object, authorization?: string}} parts
 * @returns {Promise<any>}
 */
export async function call(method, path, { query = {}, body, authorization } = {}) {
  const headers = {
    Authorization: authorization ?? `Bearer ${sessionStorage.getItem(TOKEN)}`,
    "Content-Type": "application/json",
  };
  const options = { method, headers, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}${queryString(query)}`, options).catch(() => {
    throw new Error("The server does not answer.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Problem(response.status, answer);
  return answer;
}

/** @param {string} path @param {Query} [query] @returns {Promise<any>} */
export function get(path, query) {
  return call("GET", path, { query });
}
