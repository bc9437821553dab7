// Looking back on a finished game: what its decisions cost, and then what hindsight adds.

import { withSigns } from "../report/cards.js";
import { element, table } from "../report/dom.js";
import { gamesView } from "../report/game.js";
import { Refusal, ask } from "./server.js";

const paragraph = (text, look = null) => element("p", { class: look }, withSigns(text));
const heading = (text) => element("h2", {}, text);

// `root` gets the review, and `beside` the other players' results.
export function reviewView(root, beside, beforeRetry) {
  let asking = null;

  function showFound({ costs, method, hindsight, games, rules, others }) {
    root.replaceChildren(
      heading("On what you could know"),
      ...costs.map((text) => paragraph(text, "cost")),
      paragraph(method, costs.length ? "quiet" : null),
      heading("With hindsight"),
      paragraph(hindsight, "hindsight"),
      heading("Move by move"),
      gamesView(games, rules),
    );
    const title = "On the same deck";
    beside.replaceChildren(heading(title), table(others.header, others.rows, title));
  }

  function showFailure(error, game) {
    const retry = () => {
      beforeRetry();
      show(game);
    };
    root.replaceChildren(
      element("p", { class: "mistake", role: "alert" }, `The review failed: ${error.message}`),
      element(
        "div",
        { class: "controls" },
        element("button", { type: "button", onclick: retry }, "Try again"),
      ),
    );
  }

  async function show(game) {
    asking = new AbortController();
    root.replaceChildren(paragraph("Playing your decisions out again…"));
    try {
      showFound(await ask("review", game, { signal: asking.signal }));
    } catch (error) {
      if (error instanceof Refusal) showFailure(error, game);
      else if (error.name !== "AbortError") throw error;
    }
  }

  function clear() {
    asking?.abort();
    root.replaceChildren();
    beside.replaceChildren();
  }

  return { show, clear };
}
