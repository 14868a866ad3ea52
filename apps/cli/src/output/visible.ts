/** Control characters, and the marks that reverse the direction of text. */
const invisible = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** Spells out whatever could move a terminal's cursor or disguise a line. Also valid in JSON. */
export const visible = (text: string): string =>
  text.replace(invisible, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`);
