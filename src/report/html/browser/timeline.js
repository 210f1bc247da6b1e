// Draws the requests of a failed case on a timeline, and the reply that the failure was about.

/** @import { Step, Timeline } from "./data.js" */
import { copyButton, filterBox, makeArrowKeyGroup } from "./controls.js";
import { countText, element, lazyDetails, timeText, titledSection } from "./dom.js";
import { formattedJson } from "./syntax.js";

/** Gives the file's name and the line, without the folders. @param {Step} step */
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
export function drawFailingReply({ steps, failing_step }) {
  if (failing_step === null) return null;
  const section = titledSection(`The reply behind the failure, from ${shortPlace(steps[failing_step])}`, drawExchange(steps[failing_step]));
  section.className = "failing-reply";
  return section;
}

/** @param {Step} step @param {{ from: number, length: number }} axis @param {boolean} isFailingStep */
function drawStep(step, { from, length }, isFailingStep) {
  const took = step.to_ms - step.from_ms;
  const bar = element("span", "");
  bar.style.left = `${(99 * (step.from_ms - from)) / length}%`;
  bar.style.width = `${(99 * took) / length}%`;
  const row = lazyDetails("step", [
    element("span", "number", timeText(step.from_ms)),
    element("span", "number", timeText(took)),
    element("span", "", element("b", "", step.method, step.times > 1 && ` ×${step.times}`), element("span", "faint", ` ${step.params}`)),
    element("span", { className: "place faint", title: step.place }, shortPlace(step)),
    element("span", "track", bar),
  ], () => drawExchange(step));
  row.details.classList.toggle("refused", step.error !== null);
  row.details.classList.toggle("marked", isFailingStep);
  return row;
}

/** @param {Timeline} timeline */
export function drawTimeline({ steps, failing_step }) {
  if (steps.length === 0) return null;
  const [from, to] = [Math.min(...steps.map((step) => step.from_ms)), Math.max(...steps.map((step) => step.to_ms))];
  const rows = steps.map((step, index) => drawStep(step, { from, length: to - from || 1 }, index === failing_step));
  const setTabStop = makeArrowKeyGroup(rows.map((row) => row.heading));
  setTabStop(rows[failing_step ?? 0].heading);

  const list = element("div", "timeline",
    element("div", "labels", element("span", "number", "Start"), element("span", "number", "Duration"),
      element("span", "", "Request"), element("span", "place", "From"), element("span", "axis", `${timeText(from)} to ${timeText(to)}`)),
    steps.flatMap((step, index) => [
      step.is_clean_up && !steps[index - 1]?.is_clean_up && element("p", "divider", "The case has failed. Its clean-up follows."),
      rows[index].details,
      step.omitted > 0 && element("p", "divider omitted", `${countText(step.omitted, "request")} left out here. The trace has them.`),
    ]));

  const total = countText(steps.reduce((sum, step) => sum + step.times + step.omitted, 0), "request");
  const countLabel = element("span", { ariaLive: "polite" }, total);
  const filter = filterBox("Filter requests", (matches) => {
    steps.forEach(({ method, params, place, reply, error }, index) => {
      rows[index].details.hidden = !matches(`${method} ${params} ${place} ${reply} ${error ?? ""}`);
    });
    const shown = rows.filter((row) => !row.details.hidden);
    setTabStop(shown[0]?.heading);
    countLabel.textContent = shown.length === rows.length ? total : `${total}; the filter hides ${rows.length - shown.length} of ${countText(rows.length, "row")}`;
  });
  return titledSection([countLabel, filter], list);
}
