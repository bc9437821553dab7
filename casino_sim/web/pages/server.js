// Talking to casino-sim, and remembering things across a reload. Each tab has a memory of its own.

const token = new URLSearchParams(location.search).get("token");

export class Refusal extends Error {
  constructor({ error, causes }) {
    super(error);
    this.causes = causes;
  }
}

// The answer is lines of JSON. Each goes to `onMessage` as it comes, and the last is returned.
export async function ask(path, body, { onMessage = () => {}, signal } = {}) {
  let last = null;
  let unread = "";
  function take(line) {
    last = JSON.parse(line);
    if (last.error) throw new Refusal(last);
    onMessage(last);
  }
  try {
    const response = await fetch(`/api/${path}?token=${token}`, {
      method: "POST",
      body: JSON.stringify(body),
      signal,
    });
    if (!response.ok) throw new Refusal({ error: await response.text() });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      signal?.throwIfAborted();
      const lines = (unread + piece.value).split("\n");
      unread = lines.pop();
      lines.forEach(take);
    }
  } catch (error) {
    if (error instanceof TypeError)
      throw new Refusal({
        error: "casino-sim is not answering. Is it still running in its terminal?",
      });
    throw error;
  }
  if (unread) take(unread);
  return last;
}

// By token too, since the next server on this port may have another scenario.
export const recall = (name, otherwise) =>
  JSON.parse(sessionStorage.getItem(`${token} ${name}`)) ?? otherwise;
export const remember = (name, value) =>
  sessionStorage.setItem(`${token} ${name}`, JSON.stringify(value));

// A link holds these after its #, which is never sent anywhere. They reach a tab with no memory.
export const linkToTable = (changes, more = {}) =>
  `${location.origin}/play${location.search}#${new URLSearchParams({ ...changes, ...more })}`;
