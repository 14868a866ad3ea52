/** A long-running program, and how to tell how it is doing. */
export interface Program {
  /** Names its log and its record in the data folder. */
  name: string;
  /** Names it in messages. */
  title: string;
  command: string;
  args: string[];
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** Nobody is waiting for its answers, so it gives way when the cores are busy. */
  background?: boolean;
  /** It is not ready before it has printed this. */
  readyText?: string;
  /** It is not ready before this succeeds. Tried again and again; the error says what is missing. */
  probe?: (signal: AbortSignal) => Promise<void>;
  /** What to show the operator for a line of output, if anything. */
  problemIn: (line: string, stream: 'stdout' | 'stderr') => string | undefined;
}

/** What slow work needs from its caller. */
export interface Progress {
  /** Tells the operator what is going on. */
  note: (message: string) => void;
  signal?: AbortSignal;
}
