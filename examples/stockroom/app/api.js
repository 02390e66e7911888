/* global API -- the API's origin, which the bundler fills in */

export function request(path, method = 'GET', body) {
  const headers = body ? { 'content-type': 'application/json' } : {};
  return fetch(API + path, { method, credentials: 'include', headers, body: body && JSON.stringify(body) });
}

/** Gives the answer's data, and rejects unless the call went well. */
export async function api(path, method, body) {
  const response = await request(path, method, body);
  const data = await response.json();
  if (!response.ok) throw new Error(data.error);
  return data;
}
