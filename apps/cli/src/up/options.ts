export interface UpOptions {
  dataDir: string;
  port: number;
  host?: string;
  demo?: boolean;
}

export function parsePort(text: string): number | undefined {
  const port = Number(text);
  return /^\d+$/.test(text) && port >= 1 && port <= 65_535 ? port : undefined;
}
