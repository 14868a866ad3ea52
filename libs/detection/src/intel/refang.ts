const disguises: [RegExp, string][] = [
  [/ ?[[({](?:\.|dot)[\])}] ?|\\\./gi, '.'],
  [/[[({](:|:\/\/|\/)[\])}]/g, '$1'],
  [/^h(?:xx|\*\*|__|\[tt\]|\[t\]t)p(s?):/i, 'http$1:'],
  [/^fxp(s?):/i, 'ftp$1:'],
];

/** Undoes what reports do to keep a value from being clicked, as in `hxxp://evil[.]example`. */
export const refang = (text: string): string =>
  disguises.reduce((plain, [disguise, meaning]) => plain.replace(disguise, meaning), text);
