/** One game as a page knows it, and what follows from that. It touches no element. */

import { penName } from "../../board/board.js";
import { fill, shownName } from "../../ui/dom.js";
import { verbatim } from "../../ui/sentences.js";

/** @import {Page, Presence, Ratings} from "./types" */

const NOTICE_LASTS_MS = 5_000;

export class Table {
  /** When the state came, on a clock that the device's date cannot upset. */
  stateAt = performance.now();
  /** How late it came, as far as pongs have shown. */
  lateMs = 0;
  /** The player's move, shown already but not yet acknowledged. */
  pending = /** @type {{ply: number, move: Move, revision?: number} | null} */ (null);
  /** Their next one, drawn before that acknowledgement, and whether it was marked as losing. */
  queued = /** @type {{move: Move, wasMarked: boolean} | null} */ (null);
  held = /** @type {number | null} */ (null);
  proposal = /** @type {Move | null} */ (null);
  /** How many moves a replay shows; null at the end of the game. */
  replayAt = /** @type {number | null} */ (null);
  hasReplayed = false;
  /** The next game began while this one was on the screen. */
  isNextNew = false;
  presence = /** @type {Presence | null} */ (null);
  presenceAt = 0;
  pick = /** @type {{seat: number, dot: number | null} | null} */ (null);
  /** The last phrase that anyone said. */
  said = /** @type {{seat: number, phrase: string} | null} */ (null);
  hint = /** @type {Line | null} */ (null);
  /** A message that takes the place of the instructions. */
  notice = /** @type {{text: string, url?: string} | null} */ (null);
  isOffline = false;
  /** The game is deleted, or no longer this person's to see. */
  isGone = false;
  chosenColour = 0;
  safeOnly = false;
  /** The streak game that was won just before this one. */
  previousId = "";
  ratings = /** @type {Ratings | null} */ (null);

  #views = /** @type {(() => void)[]} */ ([]);
  #lifetime = new AbortController();
  /** Aborts when the table is destroyed. */
  signal = this.#lifetime.signal;

  /** @param {Page} page */
  constructor({
    state,
    rules,
    best = 0,
    name = "",
    unsaved = null,
    maySave = true,
    isOnServer = true,
  }) {
    this.state = state;
    this.rules = rules;
    /** How many of the state's moves are on the board; the AI's wait for a beat. */
    this.revealed = state.moves.length;
    /** Whether the game was seen being played, rather than opened after its end. */
    this.wasLive = !this.isOver();
    this.best = best;
    this.chosenName = name;
    this.unsaved = unsaved;
    this.maySave = maySave;
    this.isOnServer = isOnServer;
  }

  /** Draws `view` now and after every change. @param {() => void} view */
  watch(view) {
    this.#views.push(view);
    view();
  }

  /** @param {Partial<Table>} changes */
  update(changes) {
    Object.assign(this, changes);
    for (const view of this.#views) view();
  }

  /** @param {EventTarget} target @param {string} type @param {(event: any) => unknown} listener */
  listen(target, type, listener) {
    target.addEventListener(type, listener, { signal: this.signal });
  }

  /** A timeout that a destroyed table ignores. @param {number} ms @param {() => unknown} run */
  after(ms, run) {
    return setTimeout(() => this.signal.aborted || run(), ms);
  }

  destroy() {
    this.#views = [];
    this.#lifetime.abort();
  }

  /** Shows a message for a moment, or to the next move if it has a link.
   * @param {string} text @param {string} [url]
   */
  notify(text, url) {
    const notice = { text, url };
    this.update({ notice });
    if (url) return;
    this.after(NOTICE_LASTS_MS, () => this.notice === notice && this.update({ notice: null }));
  }

  /** The player's seat, unless they are watching or hold several. */
  mySeat() {
    const seats = this.state.your_seats;
    return seats.length === 1 ? seats[0] : null;
  }

  isSeated = () => this.state.your_seats.length > 0;

  /** Whether someone on another device plays with this player. */
  isAwaited = () => this.state.terms.presence && this.isSeated();

  /** Whether this is a series between people in which a game has been played out. */
  showsScore() {
    const { terms, event, score, draws } = this.state;
    return (terms.presence || terms.one_device) && !event && [...score, draws].some(Boolean);
  }

  /** @param {number} ply */
  seatAt = (ply) => Math.floor(ply / this.rules.linesPerTurn) % this.state.seats.length;

  /** @param {number} seat */
  hasMoved = (seat) => this.state.moves.length > seat * this.rules.linesPerTurn;

  isCaughtUp = () => this.revealed === this.state.moves.length;

  isOver = () => this.isCaughtUp() && ["finished", "aborted"].includes(this.state.status);

  /** Whose line comes next, counting one that is on its way to the server. */
  nextSeat = () => this.seatAt(this.state.moves.length + (this.pending ? 1 : 0));

  canMove() {
    const { state, pending, queued } = this;
    if (state.turn === null || state.paused || queued) return false;
    return state.your_seats.includes(this.nextSeat()) && !(pending && this.completes(pending.move));
  }

  /** @param {Move} move */
  completes = ([a, b, colour]) =>
    this.state.poison[colour].some((line) => line.includes(a) && line.includes(b));

  /** @param {Move} move */
  loses = (move) => this.rules.goal !== "make" && this.completes(move);

  /** With one pen, colours are shared but there is none to choose. */
  choosesColour = () => this.rules.sharesColours && this.rules.colours > 1;

  /** The moves on the board. @returns {Move[]} */
  shownMoves() {
    const unsent = [this.pending, this.queued].flatMap((each) => (each ? [each.move] : []));
    return [...this.state.moves.slice(0, this.replayAt ?? this.revealed), ...unsent];
  }

  /** Whose turn the board shows, which runs ahead of the server and behind the AI. */
  shownTurn = () =>
    this.state.status === "waiting" || this.isOver() ? null : this.seatAt(this.shownMoves().length);

  /** The colour whose safe and poison lines matter to this viewer. */
  colourInHand = () =>
    this.rules.sharesColours ? this.chosenColour : (this.mySeat() ?? this.nextSeat());

  /** A seat's place above the board. The player's own comes first.
   * @param {number} seat
   */
  placeOf(seat) {
    const { seats, score, draws, result, terms } = this.state;
    const count = seats.length;
    if (!terms.one_device) return (seat - (this.mySeat() ?? 0) + count) % count;
    // Each rematch moves the seats on by one, but people who share a device keep their colours.
    const played = score.reduce((sum, wins) => sum + wins) / (count - 1) + draws;
    return (seat + played - (result ? 1 : 0)) % count;
  }

  /** In an event, a player's colour is the one on the host's wall. @param {number} colour */
  penOf = (colour) =>
    this.rules.sharesColours || this.state.event ? colour : this.placeOf(colour);

  /** @param {number} colour */
  safeCount(colour) {
    const [{ moves, poison }, { dots }] = [this.state, this.rules];
    return (dots * (dots - 1)) / 2 - moves.length - poison[colour].length;
  }

  /** @param {number} seat */
  isClockRunning = (seat) => Boolean(this.state.clock?.running) && seat === this.state.turn;

  /** The milliseconds on a seat's clock now. @param {number} seat */
  timeLeft(seat) {
    const spent = this.isClockRunning(seat) ? performance.now() - this.stateAt + this.lateMs : 0;
    return Math.max(0, (this.state.seats[seat].clock_ms ?? 0) - spent);
  }

  /** A name that no other seat has, to start a sentence with. @param {number} seat */
  nameOf(seat) {
    const { terms, seats } = this.state;
    const { kind, name, bot } = seats[seat];
    const place = this.placeOf(seat);
    const pen = this.rules.sharesColours
      ? fill(gettext("Player %(n)s"), { n: place + 1 })
      : penName(this.penOf(seat));
    if (kind === "open") return gettext("Open seat");
    if (kind === "human" && terms.one_device) return pen;
    const own = kind === "ai" && !bot ? gettext("The AI") : verbatim(shownName(name));
    const alike = seats.filter(
      (each) => each.kind === kind && each.name.toLowerCase() === name.toLowerCase(),
    );
    return alike.length > 1 ? fill(gettext("%(name)s (%(pen)s)"), { name: own, pen }) : own;
  }
}
