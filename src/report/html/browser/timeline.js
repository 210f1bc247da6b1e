// A failed case's requests: the reply that the failure was about, and all of them on a timeline.

/** @import { Step, Timeline } from "./data.js" */
import { copyButton, filterBox, oneTabStop } from "./controls.js";
import { counted, disclosure, element, timeText, titled } from "./dom.js";
import { formattedJson } from "./syntax.js";

/** The file's name and the line, without the folders. @param {Step} step */
function shortPlace({ place }) {
  return place.replace(/.*[/\\]/, "");
}

/** @param {Step} step */
function drawExchange({ method, params, reply, error, times, is_cut }) {
  return element("div", "exchange",
    element("pre", "sent", `→ ${method} ${params}`),
    error !== null && element("p", "failed", error),
    reply !== "" && element("div", "copyable", formattedJson(reply), copyButton("Copy", reply)),
    times > 1 && element("p", "faint", `This is the last of ${times} replies.`),
    is_cut && element("p", "faint", "This reply is cut short. The trace has all of it."));
}

/** @param {Timeline} timeline */
export function drawCulprit({ steps, culprit }) {
  if (culprit === null) return null;
  const section = titled(`The reply behind the failure, from ${shortPlace(steps[culprit])}`, drawExchange(steps[culprit]));
  section.className = "culprit";
  return section;
}

/** @param {Step} step @param {{ from: number, length: number }} axis @param {boolean} isCulprit */
function drawStep(step, { from, length }, isCulprit) {
  const took = step.to_ms - step.from_ms;
  const bar = element("span", "");
  bar.style.left = `${(99 * (step.from_ms - from)) / length}%`;
  bar.style.width = `${(99 * took) / length}%`;
  const row = disclosure("step", [
    element("span", "number", timeText(step.from_ms)),
    element("span", "number", timeText(took)),
    element("span", "", element("b", "", step.method, step.times > 1 && ` ×${step.times}`), element("span", "faint", ` ${step.params}`)),
    element("span", { className: "place faint", title: step.place }, shortPlace(step)),
    element("span", "track", bar),
  ], () => drawExchange(step));
  row.details.classList.toggle("refused", step.error !== null);
  row.details.classList.toggle("marked", isCulprit);
  return row;
}

/** @param {Timeline} timeline */
export function drawTimeline({ steps, culprit }) {
  if (steps.length === 0) return null;
  const [from, to] = [Math.min(...steps.map((step) => step.from_ms)), Math.max(...steps.map((step) => step.to_ms))];
  const rows = steps.map((step, index) => drawStep(step, { from, length: to - from || 1 }, index === culprit));
  const moveStop = oneTabStop(rows.map((row) => row.heading));
  moveStop(rows[culprit ?? 0].heading);

  const list = element("div", "timeline",
    element("div", "labels", element("span", "number", "Start"), element("span", "number", "Duration"),
      element("span", "", "Request"), element("span", "place", "From"), element("span", "axis", `${timeText(from)} to ${timeText(to)}`)),
    steps.flatMap((step, index) => [
      step.is_clean_up && !steps[index - 1]?.is_clean_up && element("p", "divider", "The case has failed. Its clean-up follows."),
      rows[index].details,
      step.omitted > 0 && element("p", "divider omitted", `${counted(step.omitted, "request")} left out here. The trace has them.`),
    ]));

  const total = counted(steps.reduce((sum, step) => sum + step.times + step.omitted, 0), "request");
  const tally = element("span", { ariaLive: "polite" }, total);
  const filter = filterBox("Filter requests", (matches) => {
    steps.forEach(({ method, params, place, reply, error }, index) => {
      rows[index].details.hidden = !matches(`${method} ${params} ${place} ${reply} ${error ?? ""}`);
    });
    const shown = rows.filter((row) => !row.details.hidden);
    moveStop(shown[0]?.heading);
    tally.textContent = shown.length === rows.length ? total : `${total}; the filter hides ${rows.length - shown.length} of ${counted(rows.length, "row")}`;
  });
  return titled([tally, filter], list);
}
