// The two live charts. They are drawn at the width that they are shown, so their text stays legible.

import { element, shape } from "../report/dom.js";

const BLUE = "#0072b2";
const INK = "#1c1c1c";
const GRID = "#e9e6df";
const HEIGHT = 200;
const MARGIN = { left: 52, right: 10, top: 6, bottom: 22 };
const dollars = new Intl.NumberFormat("en-US", {
  style: "currency",
  currency: "USD",
  notation: "compact",
  maximumSignificantDigits: 3,
});

function roundTicks(least, most, leastStep = 0) {
  const rough = Math.max((most - least) / 5, leastStep) || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((each) => each * power >= rough);
  const ticks = [];
  for (let count = Math.ceil(least / step); count * step <= most; count++)
    ticks.push(count * step + 0);
  return ticks;
}

const scale = (least, most, from, to) => (value) =>
  from + ((to - from) * (value - least)) / (most - least || 1);

export function profitChart(root, fan, baseline) {
  const width = root.clientWidth;
  const levels = [0, ...fan.p5, ...fan.p95, ...(baseline?.median ?? [])];
  const least = Math.min(...levels);
  const most = Math.max(...levels);
  const lastNight = Math.max(fan.nights.at(-1), baseline?.nights.at(-1) ?? 0);
  const x = scale(0, lastNight, MARGIN.left, width - MARGIN.right);
  const y = scale(least, most, HEIGHT - MARGIN.bottom, MARGIN.top);
  const points = (of, level) =>
    of.nights.map((night, index) => `${x(night)},${y(of[level][index])}`);
  const band = (low, high, opacity) =>
    shape("polygon", {
      points: [...points(fan, low), ...points(fan, high).reverse()].join(" "),
      fill: BLUE,
      opacity,
    });
  const median = (of, look) =>
    shape("polyline", {
      points: points(of, "median").join(" "),
      fill: "none",
      "stroke-width": 2,
      ...look,
    });
  const rules = roundTicks(least, most).flatMap((tick) => [
    shape("line", {
      x1: x(0),
      x2: x(lastNight),
      y1: y(tick),
      y2: y(tick),
      stroke: tick ? GRID : INK,
    }),
    shape("text", { x: x(0) - 6, y: y(tick) + 4, "text-anchor": "end" }, dollars.format(tick)),
  ]);
  const nights = roundTicks(0, lastNight, 1).map((night) =>
    shape("text", { x: x(night), y: HEIGHT - 5, "text-anchor": "middle" }, night),
  );
  const description = `The median season ends with a profit of ${dollars.format(fan.median.at(-1))}.`;
  const dashed = baseline ? [median(baseline, { stroke: INK, "stroke-dasharray": "5 4" })] : [];
  root.replaceChildren(
    shape(
      "svg",
      { height: HEIGHT, role: "img", "aria-label": description },
      ...rules,
      ...nights,
      band("p5", "p95", 0.15),
      band("p25", "p75", 0.3),
      ...dashed,
      median(fan, { stroke: BLUE }),
    ),
    element(
      "p",
      {},
      `By night: the median season, and 50% and 90% of seasons.${baseline ? " Dashed is the baseline's median." : ""}`,
    ),
  );
}

export function edgeChart(root, edges) {
  const ends = [0, ...edges.flatMap(({ mean, low, high }) => [mean ?? 0, low ?? 0, high ?? 0])];
  const x = scale(Math.min(...ends), Math.max(...ends), 1, root.clientWidth - 1);
  const rows = edges.flatMap(({ name, text, ink, mean, low, high }) => [
    element("div", { class: "edge-row" }, element("span", {}, name), element("span", {}, text)),
    shape(
      "svg",
      { height: 22, "aria-hidden": "true" },
      shape("rect", {
        x: x(Math.min(mean, 0)),
        width: Math.abs(x(mean ?? 0) - x(0)),
        y: 3,
        height: 16,
        fill: ink,
      }),
      shape("line", { x1: x(0), x2: x(0), y1: 0, y2: 22, stroke: INK }),
      shape("line", {
        x1: x(low ?? mean),
        x2: x(high ?? mean),
        y1: 11,
        y2: 11,
        stroke: INK,
        "stroke-width": 2,
      }),
    ),
  ]);
  root.replaceChildren(...rows, element("p", {}, "To the left of the line, they beat the house."));
}
