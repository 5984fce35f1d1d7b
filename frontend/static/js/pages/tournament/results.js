/** The chart on a tournament's results page, where its host can still correct it. */

import { pageData } from "../../ui/dom.js";
import { followEvent } from "../events/event.js";
import { mountChart } from "./chart.js";

const { state: first, rules } = pageData("page");
const event = followEvent(first.code, first);

/** @type {import("./types").Control} */
async function control(order, details, problem) {
  try {
    await event.send("control", { do: order, ...details });
    // The rest of the page was drawn by the server.
    location.reload();
    return true;
  } catch (error) {
    if (problem) event.showProblem(problem, error);
    return false;
  }
}

mountChart(event, rules, first.you?.host ? { control } : {});
