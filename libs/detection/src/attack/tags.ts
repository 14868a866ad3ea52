/** The ATT&CK ids among a rule's tags: `attack.t1110.001` gives T1110.001. */
export const techniquesOf = (tags: string[]): string[] => [
  ...new Set(
    tags.flatMap((tag) => /^attack\.(t\d{4}(\.\d{3})?)$/i.exec(tag)?.[1]?.toUpperCase() ?? []),
  ),
];
