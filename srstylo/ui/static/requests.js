// Talking to srstylo. A request that fails throws an error whose message is for the user.

export const settings = document.body.dataset;

export function formData(fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) data.append(name, value);
  return data;
}

async function ask(address, options) {
  let response;
  try {
    response = await fetch(new URL(address, location.origin + settings.root), options);
  } catch (error) {
    throw error.name === "AbortError" ? error : new Error(settings.offline);
  }
  if (response.status === 403) throw new Error(settings.offline);
  return response;
}

export async function post(address, body, signal) {
  const response = await ask(address, { method: "POST", body, signal });
  const answer = await response.json().catch(() => ({ error: settings.tooLarge }));
  if (answer.error) throw new Error(answer.error);
  return answer;
}

// A part of a page, as the server's templates wrote and escaped it.
export async function part(address) {
  const response = await ask(address);
  return response.ok ? (await response.text()).trim() : "<div data-reload></div>";
}

export function say(alert, message) {
  alert.textContent = message ?? "";
  alert.hidden = !message;
  if (message) alert.scrollIntoView({ block: "nearest" });
}

export const pageAlert = document.querySelector("#page-alert");
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
