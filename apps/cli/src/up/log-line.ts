import { z } from 'zod';

const entrySchema = z.object({
  level: z.string(),
  message: z.string(),
  context: z.string().optional(),
});

/** A service's JSON log entry as a person would write it. Anything else stays as it is. */
export function readable(line: string): string {
  try {
    const { level, message, context } = entrySchema.parse(JSON.parse(line));
    return `${level}: ${context ? `${context}: ` : ''}${message}`;
  } catch {
    return line;
  }
}
