/** Returns the JSON at `/api/<path>`. Throws an error response, which the route's error boundary handles. */
export async function fetchJson(path) {
  const response = await fetch(`/api/${path}`);
  if (!response.ok) throw response;
  return response.json();
}
