export type EventState = Schema["EventState"];
export type Member = Schema["MemberState"];
export type PlaceRequest = Schema["PlaceRequest"];

export type Rules = import("../game/types").Table["rules"];
export type LiveEvent = ReturnType<typeof import("./event.js").followEvent>;
export type Game = Schema["State"];
export type Control = (order: string, details?: object, problem?: HTMLElement) => Promise<boolean>;
