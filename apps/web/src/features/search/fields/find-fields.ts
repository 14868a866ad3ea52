interface Field {
  name: string;
  count: number;
}

/** The fields whose names hold a text: those that start with it first, then the most common. */
export function findFields(fields: Field[], text: string): Field[] {
  const wanted = text.trim().toLowerCase();
  const starts = ({ name }: Field) => Number(name.toLowerCase().startsWith(wanted));
  return fields
    .filter(({ name }) => name.toLowerCase().includes(wanted))
    .sort(
      (one, other) =>
        starts(other) - starts(one) ||
        other.count - one.count ||
        one.name.localeCompare(other.name),
    );
}
