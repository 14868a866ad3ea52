/** Valid queries that mean something else in Lucene. Each is tried with its phrases emptied. */
const lookalikes: [RegExp, string][] = [
  [
    /:\s*\(\s*(?!(?:AND|OR|NOT)\s)[^\s()*+-]+\s+(?!(?:AND|OR|NOT)\s|&&|\|\|)[^\s()*!+-]/i,
    'Values side by side must all match. Write OR between them to find either.',
  ],
  [/"":/, "A field's name takes no quotes."],
  [/[“„]/, 'Curly quotes are text. Use straight ones for a phrase.'],
  [
    /[~^][\d.]*(?![^\s)])/,
    'There are no fuzzy or proximity searches and no boosts. Use a wildcard.',
  ],
  [
    /(?:^|[\s:(])\/[^\s/]*(?:\||\[|\.\+)[^\s/]*\/(?![^\s)])/,
    'There are no regular expressions. Use * and ?.',
  ],
];

/** A likely reason why a valid query has found nothing. */
export function adviceOn(query: string): string | undefined {
  const bare = query.replace(/"(?:[^"\\]|\\.)*"/gs, '""');
  return lookalikes.find(([shape]) => shape.test(bare))?.[1];
}
