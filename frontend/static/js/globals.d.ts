// Django's translation catalogue defines these before any module runs.
declare function gettext(text: string): string;
declare function pgettext(context: string, text: string): string;
declare function ngettext(one: string, many: string, count: number): string;
declare function interpolate(
  text: string,
  values: Record<string, string | number>,
  named: true,
): string;

/** The API's shapes by name, such as `Schema["State"]`. `npm run schema` generates them. */
type Schema = import("../../schema").components["schemas"];

type Line = [number, number];
type Move = [number, number, number];
