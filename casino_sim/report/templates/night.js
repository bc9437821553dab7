// Playing a night back: its controls.

import { counted, element, setText, shape } from "./dom.js";
import { fitTables } from "./fitting.js";
import { floorView, nameOf } from "./floor.js";
import { clockAt, momentOf, peakOf, playOverTime, queueOverTime, readNight } from "./moment.js";
import { visitView } from "./visit.js";

const MINUTES_A_SECOND = [1, 5, 15, 60];
const USUAL_SPEED = 5;

function queueOutline(night, counts, peak) {
  const steps = counts.map(({ time, count }) => `H${time.toFixed(2)}V${peak.count - count}`);
  const frame = {
    viewBox: `0 0 ${night.length} ${peak.count}`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": "The length of the queue through the night",
  };
  return shape("svg", frame, shape("path", { d: `M0 ${peak.count}${steps.join("")}Z` }));
}

function player(night) {
  const queue = queueOverTime(night);
  const longest = peakOf(queue);
  const peak = longest.count ? longest : peakOf(playOverTime(night));
  let time = peak.time;
  let chosen = null;
  let lastFrame = 0;
  let frame = null;
  const floor = floorView(night, (gambler) => {
    choose(gambler);
    visit.focus({ preventScroll: true });
  });
  const visit = element("div", { class: "visit", tabindex: -1 });
  const play = element(
    "button",
    { type: "button", class: "main play", onclick: () => (frame ? pause() : start()) },
    "Play",
  );
  const speeds = MINUTES_A_SECOND.map((value) =>
    element("option", { value, selected: value === USUAL_SPEED }, `${value} min a second`),
  );
  const speed = element("select", { "aria-label": "Speed" }, ...speeds);
  const scrub = element("input", {
    type: "range",
    class: "scrub",
    min: 0,
    max: night.length,
    step: 1,
    "aria-label": "Time of night",
  });
  const names = night.gamblers.map((gambler, index) =>
    element("option", { value: index }, nameOf(gambler)),
  );
  const chooser = element(
    "select",
    { "aria-label": "Gambler to follow" },
    element("option", { value: "" }, "Follow a gambler…"),
    ...names,
  );

  const toPeak = element(
    "button",
    {
      type: "button",
      class: "peak",
      onclick: () => {
        pause();
        showAt(peak.time);
      },
    },
    `${longest.count ? "Longest queue" : "No queue. Most at play"}: ${peak.count}, at ${clockAt(night, peak.time)}`,
  );

  function showAt(moment) {
    time = Math.min(moment, night.length);
    scrub.value = time;
    toPeak.setAttribute("aria-pressed", time === peak.time);
    scrub.setAttribute("aria-valuetext", clockAt(night, time));
    floor.show(momentOf(night, time), chosen);
  }

  function choose(gambler) {
    chosen = gambler;
    chooser.value = gambler ? night.gamblers.indexOf(gambler) : "";
    visit.replaceChildren(...(gambler ? visitView(night, gambler) : []));
    showAt(time);
    fitTables();
    visit.scrollIntoView({ block: "nearest" });
  }

  function advance(now) {
    // With reduced motion, the floor changes once a second and nothing glides.
    const leastSeconds = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : 0;
    const seconds = (now - lastFrame) / 1000;
    if (seconds >= leastSeconds) {
      lastFrame = now;
      showAt(time + Math.min(seconds, 1) * speed.value); // A hidden tab gets no frames; do not leap.
    }
    if (time < night.length && floor.node.isConnected) frame = requestAnimationFrame(advance);
    else pause();
  }

  function start() {
    if (time >= night.length) showAt(0);
    lastFrame = performance.now();
    frame ??= requestAnimationFrame(advance);
    setText(play, "Pause");
  }

  function pause() {
    cancelAnimationFrame(frame);
    frame = null;
    setText(play, "Play");
  }

  scrub.addEventListener("input", () => showAt(scrub.valueAsNumber));
  chooser.addEventListener("change", () => {
    const gambler = night.gamblers[chooser.value] ?? null;
    if (gambler && !(gambler.arrives <= time && time < gambler.leaves)) {
      time = Math.max(gambler.arrives, 0);
    }
    choose(gambler);
  });
  const again = element(
    "button",
    {
      type: "button",
      onclick: () => {
        showAt(0);
        start();
      },
    },
    "From the start",
  );
  const arrivals = night.gamblers.filter((gambler) => gambler.arrives >= 0);
  const facts = `${night.when[0].toUpperCase()}${night.when.slice(1)}: ${counted(arrivals.length, "arrival")}, ${counted(night.sales.length, "deck")}. ${night.ending}`;
  showAt(time);
  return [
    element("div", { class: "controls" }, play, again, speed, toPeak),
    element(
      "div",
      { class: "timeline" },
      ...(longest.count ? [queueOutline(night, queue, longest)] : []),
      scrub,
    ),
    floor.node,
    element("div", { class: "controls" }, chooser, element("span", { class: "quiet" }, facts)),
    visit,
  ];
}

export function showNights(root, house) {
  const stage = element("div");
  const buttons = house.nights.map((told) =>
    element(
      "button",
      { type: "button", onclick: () => watch(told) },
      `${told.kind}: ${told.profit}`,
    ),
  );
  function watch(told) {
    buttons.forEach((button, index) =>
      button.setAttribute("aria-pressed", house.nights[index] === told),
    );
    stage.replaceChildren(...player(readNight(told, house)));
  }
  root.replaceChildren(
    element(
      "div",
      { class: "controls", role: "group", "aria-label": "Night, by its profit" },
      ...buttons,
    ),
    stage,
  );
  watch(house.nights[0]);
}
