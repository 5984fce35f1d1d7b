/** Taking a player to the game that their seek has led to. */

import { playSound } from "../../ui/sound.js";

/** Lets the sound be heard by someone who is looking at another window. */
const SOUND_MS = 300;

let isLeaving = false;
addEventListener("pageshow", () => {
  isLeaving = false;
});

/** @param {import("./types").Own} own */
export const pairedGame = ({ games }) => games.find(({ mode }) => mode === "paired")?.id;

/** @param {string} id */
export function goToPairedGame(id) {
  if (isLeaving || location.pathname === `/g/${id}`) return;
  isLeaving = true;
  playSound("start");
  setTimeout(() => location.assign(`/g/${id}`), SOUND_MS);
}
