/** Sending a class to an activity or a task, and naming the one that it is at. */

import { get, post } from "../../net/api.js";
import { byId, setText } from "../../ui/dom.js";
import { makeButton } from "../../ui/elements.js";
import { onSubmit } from "../forms.js";
import { offerKinds, readTask } from "../homework/task-form.js";
import { keyedList } from "./keyed-list.js";

/** @import {Control, LiveEvent} from "./types" */
/** @typedef {Schema["TaskState"]} Task */

/** @param {LiveEvent} event @param {Control} control */
export function mountTasks(event, control) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("lesson-dialog"));
  const form = /** @type {HTMLFormElement} */ (byId("new-task"));
  const [problem, route] = [byId("lesson-problem"), `/api/events/${event.code}/tasks`];
  /** @type {Task[]} */
  let tasks = [];
  let lookedFor = 0;

  /** @param {object} where */
  async function send(where) {
    if (await control("send", where, problem)) dialog.close();
  }

  const showTasks = keyedList(
    byId("tasks"),
    (/** @type {Task} */ { id }) =>
      makeButton({ class: "button", dir: "auto" }, () => send({ task: id })),
    (button, { title }) => setText(button, title),
  );

  function showCurrent() {
    const { activity, task: id } = event.state ?? {};
    const task = tasks.find((each) => each.id === id);
    const title = task?.title ?? dialog.querySelector(`[data-activity="${activity}"]`)?.textContent;
    setText(byId("activity"), title ?? "");
    byId("activity").hidden = !activity;
    const mayRead = task?.lesson || byId("answers").hasAttribute("data-homework-too");
    byId("answers").hidden = task?.kind !== "question" || !mayRead;
    if (task) byId("answers").setAttribute("href", `/tasks/${task.id}/answers`);
  }

  async function readTasks() {
    try {
      ({ tasks } = await get(route));
      showTasks(tasks);
      byId("earlier-tasks").hidden = !tasks.length;
      showCurrent();
    } catch (error) {
      lookedFor = 0;
      event.showProblem(problem, error);
    }
  }

  for (const button of dialog.querySelectorAll("[data-activity]")) {
    const activity = button.getAttribute("data-activity");
    button.addEventListener("click", () => send({ activity }));
  }
  offerKinds(form);
  onSubmit(form, async () => {
    try {
      await send({ task: (await post(route, readTask(form))).id });
    } catch (error) {
      event.showProblem(problem, error);
    }
  });
  byId("lesson").addEventListener("click", readTasks);
  event.watch(({ task }) => {
    showCurrent();
    if (!task || task === lookedFor) return;
    lookedFor = task;
    readTasks();
  });
}
